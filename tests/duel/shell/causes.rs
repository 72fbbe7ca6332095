//! Solvers that are right, but do not read their input as it is handed to them.

use std::fs;

use super::{Home, MONKEY_MAP, WAREHOUSE, assert_ends};

trials![
    a_fixed_file_is_noticed,
    a_missing_file_is_noticed,
    a_bad_formatting_is_named,
    a_right_answer_that_does_not_count_is_no_bug,
    a_needed_formatting_can_be_given,
    edges_are_not_blamed_for_other_causes,
];

fn a_fixed_file_is_noticed() {
    let home = Home::with(&[("data/b.txt", WAREHOUSE)]);
    let mut duel = home.duel("--puzzle warehouse -o case.txt", "$GRIDJUMP solve data/b.txt");
    let report =
        assert_ends(&mut duel, 1, &["same answer to different inputs", "| Part 2: 9021", "--as PATH"]);
    assert!(!report.contains("wrong") && !home.path("case.txt").exists());
}

fn edges_are_not_blamed_for_other_causes() {
    let home = Home::with(&[("a.txt", MONKEY_MAP)]);
    for (script, advice) in [
        ("$GRIDJUMP solve a.txt", "--as PATH"),
        ("sed 's/.$//' | $GRIDJUMP solve", "--spelling crlf"),
        ("$GRIDJUMP solve; echo 55 tiles", "--pattern says"),
    ] {
        let report = assert_ends(&mut home.duel("--edges", script), 1, &[advice]);
        assert!(!report.contains("crossings"), "{report}");
    }
    // Neither a wrong part 1 nor the net of the example is a wrong edge.
    let mut duel = home.duel("--edges --input a.txt", "echo 1234; $GRIDJUMP solve --part 2");
    assert_ends(&mut duel, 0, &["rows 1-4, column 12, right", "14 of the 14 crossings are right"]);
}

fn a_missing_file_is_noticed() {
    let home = Home::with(&[("day/solve.sh", "name='in/15.txt'; echo could not open the input; exit 1")]);
    let mut duel = home.duel("--puzzle warehouse --as other.txt", "cat $PWD/in/15.txt");
    // The path is the user's own, though the solver saw that of the copy.
    let quoted = format!("| cat: {}", home.path("in/15.txt").display());
    assert_ends(&mut duel, 1, &["file that is missing", &quoted, "Is --as the path"]);
    assert_ends(&mut home.gridjump("duel --puzzle warehouse -- sh day/solve.sh"), 1, &["--as PATH"]);
}

fn a_bad_formatting_is_named() {
    let home = Home::with(&[("input.txt", &format!("\u{feff}{}", WAREHOUSE.replace('\n', "\r\n")))]);
    let mut duel = home.duel("--input input.txt -o case.txt", r"tr '\r' '<' | $GRIDJUMP solve");
    let report = assert_ends(&mut duel, 1, &["how the file was saved: it has CRLF line endings."]);
    assert!(!report.contains("before step"));
    assert_eq!(fs::read(home.path("case.txt")).unwrap(), fs::read(home.path("input.txt")).unwrap());
}

fn a_needed_formatting_can_be_given() {
    let (home, script) = (Home::with(&[]), "sed 's/.$//' | $GRIDJUMP solve");
    assert_ends(
        &mut home.duel("--puzzle warehouse", script),
        1,
        &["it has LF line endings", "--spelling crlf"],
    );
    assert_ends(&mut home.duel("--puzzle warehouse --tries 2 --spelling crlf", script), 0, &["agree"]);
}

fn a_right_answer_that_does_not_count_is_no_bug() {
    for (script, advice) in [
        ("$GRIDJUMP solve --part 2", "--part 2 asks"),
        ("$GRIDJUMP solve; echo 55 boxes", "--pattern says"),
        ("$GRIDJUMP solve; exit 101", "failed after printing"),
    ] {
        let report = assert_ends(&mut Home::with(&[]).duel("--puzzle warehouse", script), 1, &[advice]);
        assert!(!report.contains("Found"), "{report}");
    }
}
