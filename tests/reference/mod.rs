//! Plain solvers that follow the puzzles' words one step at a time. They share nothing with the
//! engine, not even its reader, and are the oracle for the tests, the benchmarks and the fuzzer.

mod monkey_map;
mod warehouse;

/// The answers to parts 1 and 2, where the input has them.
pub type Parts = [Option<u64>; 2];

/// `None` if `input` is valid as neither puzzle.
pub fn solve(input: &[u8]) -> Option<Parts> {
    let text = decode(input)?.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ").replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_end_matches([' ', '\t']));
    let lines: Vec<&str> = lines.skip_while(|line| line.is_empty()).collect();
    let height = lines.iter().take_while(|line| line.trim_start_matches(' ').starts_with(['#', '.'])).count();
    let indent = lines[..height].iter().map(|line| line.len() - line.trim_start_matches(' ').len()).min()?;

    // A line that starts with a tab is a row of unknown width, unless a blank line has ended the map.
    if lines.get(height)?.trim_start_matches(' ').starts_with('\t') {
        return None;
    }
    let map: Vec<Vec<char>> = lines[..height].iter().map(|line| line[indent..].chars().collect()).collect();
    let moves = lines[height..].join(" ").replace('\t', " ");
    let words: Vec<&str> = moves.split(' ').filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return None;
    }
    warehouse::solve(&map, &words.concat()).or_else(|| monkey_map::solve(&map, &words))
}

fn decode(input: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    match input {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let mut text = String::new();
            for chunk in rest.utf8_chunks() {
                text += chunk.valid();
                text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
            }
            Some(text)
        }
    }
}
