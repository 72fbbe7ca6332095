//! A walk accounts for every visible file, and names what it cannot solve.

use super::*;

/// Its answers are 505 and 609.
const SMALL: &str = "######\n#....#\n#@O..#\n#.O..#\n#....#\n######\n\n>>v<\n";

fn names(run: &Assert) -> Vec<String> {
    json_lines(run).iter().map(|record| record["input"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn the_content_tells_an_input_from_an_answer_file() {
    let folder =
        folder_with(&[("demo.txt", WAREHOUSE), ("demo-part1.txt", "10092"), ("demo-part2.txt", SMALL)]);
    let run = run_in(&folder, "solve . --format jsonl").success().stderr("note: left out 1 answer file\n");
    assert_eq!(names(&run), ["./demo-part2.txt", "./demo.txt"]);
    run_in(&folder, "check .")
        .success()
        .stdout("1 input, 1 answer: 1 right, 0 wrong; 1 input has no answers\n");
}

#[test]
fn the_only_input_of_a_walk_is_named() {
    let folder = folder_with(&[("input.txt", WAREHOUSE), ("part1.txt", "10092"), ("part2.txt", "")]);
    for (options, printed) in [("", "Part 1: 10092\nPart 2: 9021\n"), ("--part 2", "9021\n")] {
        let run = run_in(&folder, &format!("solve . {options}")).success().stdout(printed);
        assert_eq!(
            stderr(&run).replace('\\', "/"),
            "note: the only input is ./input.txt\nnote: left out 2 answer files\n"
        );
    }
}

#[test]
fn other_extensions_are_counted_and_a_glob_takes_them_in() {
    let files = ["a.txt", "b.dat", "sub/c.dat", "sub/d.aoc", "sub/deep/e.aoc", ".hidden.dat"];
    let folder = folder_with(&files.map(|name| (name, SMALL)));
    let run = run_in(&folder, "solve . --format jsonl").success();
    run.stderr(
        "note: left out 4 files with another extension (*.aoc *.dat), which --glob PATTERN takes in\n",
    );

    let run = run_in(&folder, "solve . --format jsonl --glob *.dat --glob sub/*.aoc").success();
    assert_eq!(names(&run), ["./a.txt", "./b.dat", "./sub/c.dat", "./sub/d.aoc"]);
    assert_says(&run, "left out 1 file with");

    let run = run_in(&folder, "bench . --glob *.dat --seconds 0.01 --phase parse --format json").success();
    assert_eq!(json_lines(&run)[0]["puzzles"][0]["inputs"], 3);
    assert_says(&run, "left out 2 files with");
    run_in(&folder, "solve . --glob [").code(2);
}

#[cfg(unix)]
#[test]
fn race_takes_a_glob_too() {
    let folder = folder_with(&[("b.dat", SMALL)]);
    let race = |options: &str| {
        let mut command = gridjump(&format!("race . --runs 1 --part 2 {options}"));
        command.args(["--solver", "echo 609"]).current_dir(&folder).assert()
    };
    assert_says(&race("").code(1), "--glob");
    race("--glob *.dat").success();
}

#[test]
fn what_other_days_print_is_unrelated() {
    let picture = include_str!("../../unrelated/picture-and-number.txt");
    let folder = folder_with(&[
        ("output.txt", picture),
        ("patrol.txt", "...#.\n.^...\n#....\n>>> 4\n"),
        ("real.txt", SMALL),
    ]);
    let run = run_in(&folder, "solve . --part 1 --skip-unrelated").success();
    assert_eq!(stdout(&run).lines().count(), 1);
    assert_says(&run, "skipped 2 unrelated files");
}

#[test]
fn files_that_git_crypt_has_locked_share_one_line() {
    let locked = "\0GITCRYPT\0secret";
    let folder = folder_with(&[
        ("01.in", locked),
        ("01.out", "1"),
        ("02.in", locked),
        ("a.in", SMALL),
        ("a.out", "505"),
    ]);
    for (command, status, said) in [
        ("solve .", 1, "error: skipped 2 files that git-crypt has locked"),
        ("solve . --skip-unrelated", 0, "note: skipped 2 files that git-crypt has locked"),
        ("solve 01.in", 1, "01.in: git-crypt has locked this file"),
        ("check .", 1, "01.in): files that git-crypt has locked"),
        ("check . --skip-unrelated", 0, "note: skipped 1 file that git-crypt has locked"),
    ] {
        let run = run_in(&folder, command).code(status);
        assert_says(&run, said);
        assert!(!stderr(&run).contains("secret") && !stderr(&run).contains(" unrelated"));
    }
    assert_eq!(
        json_lines(&run_in(&folder, "solve . --format jsonl"))[0]["error"]["message"],
        "git-crypt has locked this file"
    );
}

#[test]
fn split_and_joined_inputs_are_named_for_what_they_are() {
    let (map, moves) = SMALL.split_once("\n\n").unwrap();
    for (files, said) in [
        (
            &[("map.txt", map), ("moves.txt", moves)][..],
            "no moves after the map; if they are in another file, join",
        ),
        (&[("both.txt", &MONKEY_MAP.repeat(2))], "two inputs in one file"),
    ] {
        let run = run_in(folder_with(files), "solve . --skip-unrelated").code(1);
        assert_says(&run, said);
    }
}

#[test]
fn check_says_when_the_expected_number_is_the_other_parts() {
    let run = run_in(folder_with(&[("01.in", SMALL), ("01.out", "609\n")]), "check 01.in").code(1);
    assert!(
        stdout(&run).contains("part 1: expected 609, got 505; 609 is the answer to part 2\n"),
        "{}",
        stdout(&run)
    );
}

#[test]
fn no_result_depends_on_the_name_of_the_folder_or_those_above_it() {
    for root in ["plain", "backup-2024-12-15", "2022/22/copy"] {
        let files = [
            ("day15/input.txt", SMALL),
            ("day15/part2.txt", "609"),
            ("day01/input.txt", "3 4"),
            ("day01/part1.txt", "11"),
        ];
        let files = files.map(|(name, text)| (format!("{root}/{name}"), text));
        let folder = folder_with(&files.each_ref().map(|(name, text)| (name.as_str(), *text)));
        run_in(&folder, &format!("check {root} --skip-unrelated")).success();
        run_in(folder.path().join(root), "check . --skip-unrelated").success();
    }
}

#[test]
fn a_glob_has_ripgreps_syntax() {
    let files = ["demo.txt", "demos/a.txt", "sub/y.dat", "x.dat", "y.dat", "z.raw", "z.txt"];
    let folder = folder_with(&files.map(|name| (name, SMALL)));
    for (globs, taken) in [
        ("*.{dat,raw}", "demo.txt demos/a.txt sub/y.dat x.dat y.dat z.raw z.txt"),
        ("!demo*", "z.txt"),
        ("!demo*/ [^y].dat", "demo.txt x.dat z.txt"),
        ("!*.txt z.* /y.dat", "y.dat z.raw z.txt"),
    ] {
        let globs: String = globs.split(' ').map(|glob| format!(" --glob {glob}")).collect();
        let run = run_in(&folder, &format!("solve . --format jsonl{globs}")).success();
        assert_eq!(names(&run).join(" ").replace("./", ""), taken, "{globs}");
    }
}

#[test]
fn a_git_lfs_pointer_is_named_for_what_it_is() {
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 22571\n", "0".repeat(64));
    let folder = folder_with(&[("a.in", &pointer), ("a.out", "1"), ("b.in", SMALL)]);
    for command in ["solve .", "solve a.in", "check ."] {
        assert_says(&run_in(&folder, command).code(1), "Git LFS has not fetched");
    }
}
