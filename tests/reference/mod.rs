//! Plain solvers that follow the puzzles' words one step at a time. They share nothing with the
//! engine, not even its reader, and are the oracle for the tests, the benchmarks and the fuzzer.

pub mod monkey_map;
mod warehouse;

/// The answers to parts 1 and 2, where the input has them.
pub type Parts = [Option<u64>; 2];

/// Returns `None` if `input` is valid as neither puzzle. A map that does not fold gets part 1, as it does from
/// gridjump under the option `flat`.
pub fn solve(input: &[u8]) -> Option<Parts> {
    let text = decode(input)?.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ").replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_end_matches([' ', '\t']));
    let lines: Vec<&str> = lines.skip_while(|line| line.is_empty()).collect();
    let height = lines.iter().take_while(|line| line.trim_start_matches(' ').starts_with(['#', '.'])).count();
    let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let map_indent = lines[..height].iter().map(|line| indent_of(line)).min()?;

    // A line that starts with a tab is a row of unknown width, unless a blank line has ended the map.
    if lines.get(height)?.trim_start_matches(' ').starts_with('\t') {
        return None;
    }
    let map =
        |indent| lines[..height].iter().map(|line| line[indent..].chars().collect()).collect::<Vec<_>>();
    let move_lines: Vec<&str> = lines[height..].iter().copied().filter(|line| !line.is_empty()).collect();
    let words: Vec<&str> =
        move_lines.iter().flat_map(|line| line.split([' ', '\t'])).filter(|word| !word.is_empty()).collect();
    let least_indented = move_lines.iter().min_by_key(|line| indent_of(line))?;
    warehouse::solve(&map(map_indent), &words.concat()).or_else(|| {
        // What indentation the path does not share is the map's margin.
        let indent = map_indent.min(indent_of(least_indented));
        let margin_is_unknown = indent < map_indent && least_indented[indent..].starts_with('\t');
        let last = move_lines.last()?.trim_start_matches([' ', '\t']);
        let may_be_answer =
            move_lines.len() > 1 && last.len() >= 4 && last.bytes().all(|byte| byte.is_ascii_digit());
        let is_below_picture =
            words.len() == 1 && !lines[height].is_empty() && last.bytes().all(|byte| byte.is_ascii_digit());
        if margin_is_unknown || may_be_answer || is_below_picture {
            None
        } else {
            monkey_map::solve(&map(indent), &words)
        }
    })
}

fn decode(input: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    match input {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    }
}
