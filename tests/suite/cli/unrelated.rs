//! Folders as people keep them, with much in them that is neither puzzle.

use super::*;

const SECRET: &str = "not-a-real-secret-0123456789abcdef";

fn repository() -> TempDir {
    folder_with(&[
        ("2022/22.txt", MONKEY_MAP),
        ("2023/14.txt", "O..#.\n.O..#\n"),
        ("2024/15.txt", WAREHOUSE),
        ("empty.txt", ""),
        ("token", SECRET),
    ])
}

#[test]
fn in_text_they_share_one_line() {
    let solved = "./2022/22.txt: monkey-map  Part 1: 6032\n./2024/15.txt: warehouse  Part 1: 10092\n";
    for (flag, status, told) in [
        ("", 1, "error: 3 unrelated files, of neither puzzle; --skip-unrelated passes over them\n"),
        ("--skip-unrelated", 0, "note: skipped 3 unrelated files\n"),
    ] {
        let run = run_in(repository(), &format!("solve . --part 1 {flag}")).code(status);
        assert_eq!(stdout(&run).replace('\\', "/"), solved);
        assert!(stderr(&run).ends_with(told) && !stderr(&run).contains(".txt"), "{}", stderr(&run));
    }
}

#[test]
fn scripts_get_their_records_unless_they_skip_them_and_never_their_contents() {
    for (options, header) in [("jsonl", 0), ("csv", 1), ("jsonl --puzzle warehouse", 0)] {
        let run = run_in(repository(), &format!("solve . --format {options}")).code(1);
        assert_eq!(stdout(&run).lines().count(), header + 5);
        let printed = [stdout(&run), stderr(&run)].concat();
        assert!(!printed.contains(&SECRET[..8]) && !printed.contains("O..#"), "{printed}");
    }
    let run = run_in(repository(), "solve . --format jsonl --skip-unrelated").success();
    assert_eq!(json_lines(&run).len(), 2);
}

#[test]
fn a_file_that_was_named_or_is_damaged_keeps_its_error() {
    let folder = folder_with(&[("dir/bad.txt", "###\n#0#\n###\n\n>"), ("token", SECRET), ("list", "token")]);
    for (paths, error) in [("dir", "digit 0"), ("token", "not a map"), ("--files-from list", "not a map")] {
        assert_says(&run_in(&folder, &format!("solve --skip-unrelated {paths}")).code(1), error);
    }
}

#[test]
fn finding_no_input_is_an_error() {
    let folder = folder_with(&[("token", SECRET)]);
    assert_says(&run_in(&folder, "solve . --skip-unrelated").code(1).stdout(""), "no input of either puzzle");
    assert_says(&run_in(&folder, "bench . --skip-unrelated").code(1).stdout(""), "no valid input");
}

#[test]
fn bench_treats_them_as_solve_does() {
    for (flag, status) in [("", 1), ("--skip-unrelated", 0)] {
        let run = run_in(repository(), &format!("bench . --seconds 0.01 --phase parse {flag}")).code(status);
        assert_says(&run, "3 unrelated files");
        assert!(!stderr(&run).contains(&SECRET[..8]));
    }
}

#[test]
fn check_passes_over_their_answers_whatever_they_hold() {
    let folder = folder_with(&[
        ("2024_15_input.txt", WAREHOUSE),
        ("2024_15a_answer.txt", "10092"),
        ("2024_16_input.txt", "#####\n#S.E#\n#####\n"),
        ("2024_16a_answer.txt", "2"),
        ("2024_17_input.txt", SECRET),
        ("2024_17a_answer.txt", "4,6,3,5"),
        ("notes/part1.txt", "The elves have lost a sock."),
    ]);
    let summary = "1 input, 1 answer: 1 right, 0 wrong; passed over 2 unrelated inputs\n";
    run_in(&folder, "check . --skip-unrelated").success().stdout(summary).stderr("");
}

#[test]
fn an_input_that_has_answers_and_was_not_verified_fails_check() {
    for damaged in [&WAREHOUSE[..7], "\0\0\0\0", "<html>Please log in</html>"] {
        let files =
            [("a.in", WAREHOUSE), ("a.out", "10092"), ("b/input.txt", damaged), ("b/part1.txt", "10092")];
        let run = run_in(folder_with(&files), "check .").code(1);
        assert!(stderr(&run).contains("input.txt"), "{}", stderr(&run));
        assert!(damaged.len() < 9 || stderr(&run).contains("--skip-unrelated"));
    }
}

#[test]
fn check_does_not_quote_a_file_that_only_has_an_answer_files_name() {
    for name in ["a.out", "a-part1.txt"] {
        let run = run_in(folder_with(&[("a.txt", WAREHOUSE), (name, SECRET)]), "check .").code(1);
        assert_says(&run, name);
        assert!(![stdout(&run), stderr(&run)].concat().contains(&SECRET[..8]));
    }
}

#[test]
fn check_fails_an_input_that_was_meant_to_be_ours() {
    for (input, text, answers, error) in [
        ("a.txt", Some("\n"), "a-part1.txt", "the file is empty"),
        ("2022/day22/input.txt", Some(SECRET), "2022/day22/part1.txt", "not an input of either puzzle"),
        ("gone.txt", None, "gone-part1.txt", "gone.txt"),
    ] {
        let mut files = vec![("w.txt", WAREHOUSE), ("w.out", "10092"), (answers, "7")];
        files.extend(text.map(|text| (input, text)));
        let run = run_in(folder_with(&files), "check . --skip-unrelated").code(1);
        assert_says(&run, error);
        assert!(stdout(&run).contains("1 right, 0 wrong; 1 input ") && !stderr(&run).contains(&SECRET[..8]));
    }
    let in_a_row = folder_with(&[("a.txt", "1\n2\n"), ("answers.csv", "input,part1,part2\na.txt,3,\n")]);
    for path in [".", "a.txt", "answers.csv"] {
        assert_says(&run_in(&in_a_row, &format!("check {path} --skip-unrelated")).code(1), "not verified");
    }
}

#[test]
fn only_unrelated_answers_are_nothing_to_check() {
    let run =
        run_in(folder_with(&[("a.in", "1\n2\n"), ("a.out", "3\n")]), "check . --skip-unrelated").code(1);
    for words in ["nothing to check", "answers.csv", "NAME-part1.txt", "NAMEa_answer.txt", "NAME.out"] {
        assert_says(&run, words);
    }
}
