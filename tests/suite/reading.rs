//! Files as people save them, and as they damage them.

use gridjump::{ErrorKind, MonkeyMap, MonkeyMapGenerator, Net, Options, Part, Puzzle, Replay, Solver};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::strategies::{any_input, damaged};
use crate::{flat, reference, seeded, solve_flat};

/// Ways to save a file that change no answer.
#[derive(Debug, Clone)]
struct Formatting {
    line_ends: Vec<&'static str>,
    indent: usize,
    trailing: Vec<usize>,
    blank_lines: [usize; 3],
    final_newline: bool,
    other_case: bool,
    /// What to put after every so many moves.
    between_moves: (&'static str, usize),
    no_break_spaces: bool,
    encoding: usize,
}

fn formatting() -> impl Strategy<Value = Formatting> {
    let pick = proptest::sample::select;
    let layout = (
        vec(pick(&["\n", "\r\n", "\r"][..]), 1..4),
        prop_oneof![0..3usize, 60..70usize],
        vec(0..3usize, 1..4),
    );
    let moves = (pick(&["", " ", "\n", "\t", "\n\n"][..]), 1..80usize);
    (layout, [0..3usize, 0..3, 0..3], any::<[bool; 3]>(), moves, 0..4usize).prop_map(
        |(
            (line_ends, indent, trailing),
            blank_lines,
            [final_newline, other_case, no_break_spaces],
            between_moves,
            encoding,
        )| {
            Formatting {
                line_ends,
                indent,
                trailing,
                blank_lines,
                final_newline,
                other_case,
                between_moves,
                no_break_spaces,
                encoding,
            }
        },
    )
}

impl Formatting {
    fn apply(&self, clean: &str) -> Vec<u8> {
        let (map, moves) = clean.split_once("\n\n").unwrap();
        let (separator, every) = self.between_moves;
        let tokens: Vec<&[u8]> =
            moves.trim_end().as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).collect();
        let groups: Vec<String> =
            tokens.chunks(every).map(|group| String::from_utf8(group.concat()).unwrap()).collect();
        let [before, between, after] = self.blank_lines.map(|count| "\n".repeat(count));
        let lines = format!("{before}{map}\n{between}{}{after}", groups.join(separator));

        let mut text = String::new();
        for ((line, end), &trailing) in
            lines.split('\n').zip(self.line_ends.iter().cycle()).zip(self.trailing.iter().cycle())
        {
            text.extend([&" ".repeat(self.indent), line, &" ".repeat(trailing), end]);
        }
        if !self.final_newline {
            text.truncate(text.trim_end_matches(['\r', '\n']).len());
        }
        if self.other_case {
            text = text.to_lowercase().replace('v', "V");
        }
        if self.no_break_spaces {
            text = text.replace(' ', "\u{a0}");
        }
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_accepted_formatting_gives_the_clean_answers(clean in any_input(), formatting in formatting()) {
        let expected = solve_flat(&clean);
        prop_assert!(expected.is_some());
        prop_assert_eq!(solve_flat(formatting.apply(&clean)), expected);
    }

    #[test]
    fn damaged_inputs_are_refused_or_solved_as_the_reference_does(input in damaged()) {
        prop_assert_eq!(solve_flat(&input), reference::solve(&input));
    }

    #[test]
    fn solve_parts_gives_what_asking_for_each_part_does(input in prop_oneof![damaged(), any_input().prop_map(Vec::from)]) {
        let results = gridjump::solve_parts(&input);
        for part in Part::BOTH {
            let alone = gridjump::solve_with(&input, Options::default().part(part));
            prop_assert_eq!(&results[part], &alone.map(|answers| answers.get(part).unwrap()));
        }
    }

    #[test]
    fn arbitrary_bytes_get_an_error_that_is_safe_to_print(input in vec(any::<u8>(), 0..300), forced in any::<Option<bool>>()) {
        let puzzle = forced.map(|warehouse| if warehouse { Puzzle::Warehouse } else { Puzzle::MonkeyMap });
        let error = Solver::new(Options::default().puzzle(puzzle)).solve(&input).unwrap_err();
        let printed = format!("{error}\n{}", error.excerpt().unwrap_or_default());
        prop_assert!(printed.chars().all(|character| character == '\n' || !character.is_control()), "{printed:?}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_reused_solver_is_as_good_as_new_after_anything(inputs in vec(prop_oneof![damaged(), any_input().prop_map(Vec::from)], 20)) {
        let mut solver = Solver::default();
        for input in inputs {
            prop_assert_eq!(solver.solve(&input), gridjump::solve(&input));
        }
    }
}

#[test]
fn places_are_those_of_the_file_as_saved() {
    let text = "\u{feff}\r\n\r\u{a0}\u{a0}#####\n\u{a0} #@é.#\r\n  #####\r\n\r\n>";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &utf16] {
        let error = gridjump::solve(input).unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(4), Some(5)));
        assert_eq!(error.to_string(), format!("line 4, column 5: {}", error.message()));
        assert_eq!((error.kind(), error.puzzle()), (ErrorKind::InvalidMap, Some(Puzzle::Warehouse)));
        assert_eq!(error.excerpt(), Some("\\u{a0} #@\\u{e9}.#\n         ^"));
    }
}

#[test]
fn errors_name_their_cause() {
    let long_line = format!("###\n#@#\n###\n\n{0}\x1b[2J{0}", "<>".repeat(100));
    let inputs = [
        "#####\n#@.]#\n#####\n\n>",
        "######\n#@O[]#\n######\n\n>",
        "####\n#@..\n####\n\n>",
        "####\n #@.#\n####\n\n>",
        "####\n#@ #\n####\n\n>",
        "####\n#@.#\n\n####\n\n>",
        "####\n#@.#\n####\n\n>\n####\n#@.#\n####\n\n>",
        "#\0#\0#\0\n\0",
        "<<>>",
        "..\n.x\n\n1",
        "....\n...x\n\n1R",
        "...\n\nR1 2",
        "...\n\n1R2\nmy notes",
        "...\n\n-1R2",
        "...\n...\n\n1",
        ". ...\n..\n\n1",
        " ..\n..\n ..\n\n1",
        "..\n  ....\n\n1",
        "....\n....\n....\n....\n ....\n ....\n\n1",
        "......\n......\n....\n.....\n.\n..\n\n1",
        &long_line,
    ];
    let describe = |input: &&str| {
        let error = gridjump::solve(input).unwrap_err();
        format!("{input:?}\n{error}\n{}\n", error.excerpt().unwrap_or("(no place)"))
    };
    insta::assert_snapshot!(inputs.iter().map(describe).collect::<Vec<_>>().join("\n"));
}

const WAREHOUSE: &str = include_str!("../../inputs/examples/warehouse.txt");
const MONKEY_MAP: &str = include_str!("../../inputs/examples/monkey-map.txt");

#[track_caller]
fn assert_reads_as(input: impl AsRef<[u8]>, expected: Option<reference::Parts>) {
    let (input, shown) = (input.as_ref(), input.as_ref().escape_ascii());
    assert_eq!(solve_flat(input), expected, "{shown}");
    assert_eq!(reference::solve(input), expected, "{shown}");
}

#[test]
fn only_indentation_that_the_path_shares_is_the_files() {
    for (path, margin) in [("1R1", 3), (" 1R1", 2), ("   1R1", 0), ("     1R1", 0), ("  1\n\n R1", 2)] {
        assert_reads_as(format!("   ..#\n   ...\n\n{path}\n"), Some([Some(2009 + 4 * margin), None]));
    }
    assert_reads_as("   ..#\n   ...\n\n\t1R1\n", None);
    assert_reads_as("..#\n...\n\n\t1R1\n", Some([Some(2009), None]));
    assert_reads_as("  #####\n  #@O.#\n  #####\n\n>>", Some([Some(103), Some(105)]));
}

#[test]
fn a_last_line_that_could_be_an_answer_is_no_count() {
    for gap in ["\n", "\r", "\r\n", " \n\n  ", "\r\r", "\r\n\r\n"] {
        assert_reads_as(format!("...\n\nRL{gap}1004\n"), None);
        assert_reads_as(format!("...\n\nRL{gap}998\n"), Some([Some(1012), None]));
        assert_reads_as(format!("...\n\nRL{gap}1004{gap}RL"), Some([Some(1012), None]));
    }
    assert_reads_as("...\n\n1004", Some([Some(1012), None]));
    assert_reads_as("...\n\nRL 1004", Some([Some(1012), None]));
}

#[test]
fn a_lone_number_is_a_path_only_below_a_blank_line() {
    for line_end in ["\n", "\r", "\r\n", " \n"] {
        assert_reads_as(format!("...{line_end}4"), None);
        assert_reads_as(format!("...{line_end}{line_end}4"), Some([Some(1008), None]));
        assert_reads_as(format!("...{line_end}4RL"), Some([Some(1008), None]));
    }
    let error = gridjump::solve(" .\n....\n .\n4").unwrap_err();
    assert!(error.message().starts_with("a lone number directly below the map"), "{error}");
}

/// `whole` as pasting may leave it: trimmed as one text, trimmed line by line, and with spaces squeezed.
fn pasted(whole: &str) -> [String; 3] {
    let each_line = |space: &str| {
        let change = |line: &str| match line.strip_prefix(' ') {
            Some(rest) => format!("{space}{}\n", rest.trim_start()),
            None => format!("{line}\n"),
        };
        whole.lines().map(change).collect()
    };
    [whole.trim().to_owned(), each_line(""), each_line(" ")]
}

/// `whole` with its top row lost, a row repeated, its spaces doubled, or its rows wrapped.
fn garbled(whole: &str) -> [String; 4] {
    let (top, rest) = whole.split_once('\n').unwrap();
    let wrapped = format!("{}\n{}\n{rest}", &top[..top.len() - 1], &top[top.len() - 1..]);
    [rest.to_owned(), format!("{top}\n{whole}"), whole.replace(' ', "  "), wrapped]
}

#[test]
fn a_map_that_does_not_fold_gets_no_answer_unless_it_is_said_to_be_flat() {
    let first = Options::default().part(Part::One);
    let mut refused = 0;
    for (net, side, indent) in Net::all().flat_map(|net| [(net, 2, ""), (net, 5, ""), (net, 4, "   ")]) {
        let shape = MonkeyMapGenerator::default().net(net).side(side).walls(0.0).moves(9);
        let whole: String =
            shape.generate(1).unwrap().lines().flat_map(|line| [indent, line, "\n"]).collect();
        for text in pasted(&whole).into_iter().chain(garbled(&whole)) {
            let answers = solve_flat(&text);
            assert_eq!(answers, reference::solve(text.as_bytes()), "{text}");
            // Some of these changes leave a net, which nothing tells from one that was meant.
            let Some([part1, None]) = answers else { continue };
            refused += 1;
            let both = gridjump::solve_parts(&text);
            for error in [
                both.part1.unwrap_err(),
                both.part2.unwrap_err(),
                gridjump::solve_with(&text, first).unwrap_err(),
                gridjump::solve_with(&text, flat().part(Part::Two)).unwrap_err(),
                gridjump::solve_batch(&[&text], first).remove(0).unwrap_err(),
                MonkeyMap::parse(&text).unwrap_err(),
                Replay::new(&text, first).unwrap_err(),
            ] {
                assert_eq!(error.kind(), ErrorKind::NotACube, "{text}");
                assert!(error.message().contains("does not fold") && error.message().contains("--flat"));
            }
            assert_eq!(Replay::new(&text, flat()).unwrap().last().map(|step| step.score), part1);
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn the_one_row_that_breaks_a_nets_pattern_is_named() {
    for net in Net::all() {
        let whole = MonkeyMapGenerator::default().net(net).side(4).walls(0.0).moves(9).generate(1).unwrap();
        let lines: Vec<&str> = whole.lines().collect();
        for (at, row) in lines.iter().enumerate().take_while(|(_, row)| !row.is_empty()) {
            let (shorter, gapped) = (row.replacen('.', "", 1), row.replacen("...", ". .", 1));
            for damaged in [shorter, gapped, format!("{row}."), format!(" {row}")] {
                let text = [&lines[..at], &[&damaged], &lines[at + 1..]].concat().join("\n");
                let error = gridjump::solve(&text).unwrap_err();
                assert_eq!((error.kind(), error.line()), (ErrorKind::NotACube, Some(at + 1)), "{text}");
            }
        }
    }
}

#[test]
fn a_token_above_or_below_a_map_is_not_quoted() {
    for token in ["53616c7465645f5f9d2e8a0b", "c7465645f5f9d2e8a0b53616", "session=53616c7465645f5f9d2e8a0b"]
    {
        for input in [WAREHOUSE, MONKEY_MAP] {
            let (map, moves) = input.split_once("\n\n").unwrap();
            for text in [
                format!("{token}\n{input}"),
                format!("{token}\n\n{input}"),
                format!("{map}\n{token}\n\n{moves}"),
                format!("{map}\n\n{token}\n{moves}"),
                format!("{input}{token}"),
                format!("{input}\n{token}\n"),
            ] {
                let error = gridjump::solve(&text).unwrap_err();
                assert!(error.line().is_some() && error.excerpt().is_none(), "{error:?}");
                assert!(!format!("{error:?}").contains("5f5f"), "{error:?}");
            }
            let error = gridjump::solve(format!("{map}\n\n{}{token}", moves.replace('\n', "").repeat(9)))
                .unwrap_err();
            assert!(error.excerpt().is_some_and(|excerpt| !excerpt.contains("7465")), "{error:?}");
        }
    }
}

#[test]
fn a_monkey_map_that_was_cut_off_in_its_top_faces_is_not_unrelated() {
    let whole = MonkeyMapGenerator::default().generate(1).unwrap();
    let first_tile = whole.find(['.', '#']).unwrap();
    assert!(first_tile > 0);
    for length in (first_tile + 1..whole.find("\n\n").unwrap()).step_by(97) {
        assert_eq!(
            gridjump::solve(&whole[..length]).unwrap_err().kind(),
            ErrorKind::InvalidMoves,
            "{length}"
        );
    }
}

#[test]
fn no_error_quotes_a_file_that_is_neither_puzzle() {
    let files =
        ["?53616c74", "0%53616c74", "#.#?53616c74", "#.#.\n#?53616c74", "...\n\n?53616c74", "..\n\n5 3616"];
    for (file, puzzle) in files.into_iter().flat_map(|file| {
        [None, Some(Puzzle::Warehouse), Some(Puzzle::MonkeyMap)].map(|puzzle| (file, puzzle))
    }) {
        let options = Options::default().puzzle(puzzle);
        for error in
            [gridjump::solve_with(file, options).unwrap_err(), Replay::new(file, options).unwrap_err()]
        {
            assert_eq!((error.kind(), error.excerpt()), (ErrorKind::Unrelated, None), "{file}");
            let all = format!("{error:?}");
            assert!(
                !all.contains("3616")
                    && !error.message().contains(['%', '0'])
                    && !error.message().starts_with('?'),
                "{all}"
            );
        }
    }
}

#[test]
fn notes_and_answers_after_the_moves_are_named_as_the_cause() {
    let notes = [
        "\n10092",
        "\n\n2018\n5031",
        "\n\nPart 1: 6032",
        "\nresult: 6032",
        " # from day 15",
        "\n---\nvery good",
    ];
    for input in [WAREHOUSE, MONKEY_MAP, "...\n\n1R"] {
        for note in notes {
            let error = gridjump::solve([input.trim_end(), note].concat()).unwrap_err();
            assert!(
                error.message().ends_with("notes and answers belong in another file"),
                "{note:?}: {error}"
            );
        }
    }
}

#[test]
fn two_inputs_in_one_file_are_named_as_that() {
    for (first, second) in
        [WAREHOUSE, MONKEY_MAP].into_iter().flat_map(|first| [(first, WAREHOUSE), (first, MONKEY_MAP)])
    {
        for between in ["", "\n", "\r\n\r\n", "\n\u{feff}"] {
            let error = gridjump::solve([first.trim_end(), between, second].concat()).unwrap_err();
            assert!(error.message().contains("two inputs in one file"), "{between:?}: {error}");
        }
    }
}

#[test]
fn a_marked_note_below_another_puzzles_grid_is_no_moves() {
    for grid in ["...#.\n.^...\n#....", "#####\n#S.E#\n#####", "O..#.\n.O..#", "..@@.\n@@@.@"] {
        for note in ["\n>>> 4", "\n\n>>>4", "\n\n>>>>>> 41", "\n<<< 7 >>>"] {
            let error = gridjump::solve([grid, note].concat()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Unrelated, "{grid}{note}");
        }
    }
    assert_eq!(gridjump::solve("...#.\n.^...\n#....\n>>>").unwrap_err().kind(), ErrorKind::Unrelated);
}

#[test]
fn a_file_that_git_crypt_has_locked_is_named_as_that() {
    for rest in [&b"\xf5\xb1e\"JX"[..], b"\n\n>>", b"\n#.#\n\n1R"] {
        let error = gridjump::solve([b"\0GITCRYPT\0", rest].concat()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Encrypted);
        assert!(error.message().starts_with("git-crypt has locked"), "{error}");
    }
}

#[test]
fn a_git_lfs_pointer_is_named_as_that() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:73cb3858\nsize 22571\n";
    let error = gridjump::solve(pointer).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LfsPointer);
    assert!(error.message().contains("Git LFS has not fetched"), "{error}");
}

#[test]
fn a_damaged_input_is_not_unrelated() {
    for input in [WAREHOUSE, MONKEY_MAP] {
        let (map, moves) = input.split_once("\n\n").unwrap();
        for damaged in [
            map.to_owned(),
            map[..map.len() * 2 / 3].to_owned(),
            format!("Day 15\n\n{input}"),
            format!("```\n{input}```\n"),
            format!("{map}\n\nmoves: {moves}"),
            format!("{map}\n\n{}?", moves.replace('<', "&lt;").replace('>', "&gt;")),
            input.replace('\n', "\n\n"),
            input.replace('.', ".\0").replace('\n', "\n\0"),
            input.repeat(2),
        ] {
            assert_ne!(gridjump::solve(&damaged).unwrap_err().kind(), ErrorKind::Unrelated, "{damaged}");
        }
    }
}

/// Older editors save a no-break space as the byte A0 of Windows-1252.
#[test]
fn a_byte_that_is_not_utf_8_gets_the_advice_to_save_as_utf_8() {
    let indented: String = WAREHOUSE.lines().flat_map(|line| ["  ", line, "\n"]).collect();
    let with_spaces = [WAREHOUSE, MONKEY_MAP].into_iter().flat_map(|input| {
        [
            input.replace('\n', " \n"),
            input.replace("\n\n", "\n \n"),
            format!("{input} \n"),
            format!(" \n{input}"),
        ]
    });
    let in_windows_1252 = with_spaces
        .chain([indented, MONKEY_MAP.into()])
        .map(|text| text.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect::<Vec<_>>());
    let unmarked_utf_16 = [WAREHOUSE, MONKEY_MAP].into_iter().flat_map(|input| {
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| input.encode_utf16().flat_map(bytes).collect())
    });
    for input in in_windows_1252.chain(unmarked_utf_16) {
        assert_reads_as(&input, None);
        let error = gridjump::solve(&input).unwrap_err();
        assert!(error.message().ends_with("save the file as UTF-8"), "{error}: {}", input.escape_ascii());
        assert!(error.kind() != ErrorKind::Unrelated && error.line().is_some(), "{}", input.escape_ascii());
    }
    assert_eq!(gridjump::solve(b"\x89PNG\r\n\x1a\n\0\0").unwrap_err().kind(), ErrorKind::Unrelated);
}

/// Rows are found by their likeness to the one before, so each of these differs from it only just.
#[test]
fn a_run_of_like_rows_ends_where_they_differ() {
    let path = "1R70L2R1".repeat(10);
    for width in [3, 62, 63, 64, 130] {
        let row = ".".repeat(width);
        let ends = [
            format!("{row}\n{row}\n{path}"),
            format!("{row}\r{row}\r\n{row}\r\n{path}"),
            format!("{} \n{row}\n{path}", &row[1..]),
            format!(" {}\n{row}\n{path}", &row[1..]),
            format!(".\n{}\n{path}", &row[2..]),
            format!("{}\n{path}", "R".repeat(width)),
            format!("{}\n{path}", " ".repeat(width)),
        ];
        for (end, line_end) in
            ends.iter().flat_map(|end| ["\n", "\r", "\r\n"].map(|line_end| (end, line_end)))
        {
            crate::assert_matches_reference(&(format!("{row}{line_end}").repeat(40) + end));
        }
    }
}
