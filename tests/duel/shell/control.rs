//! Solvers whose failure means something else once it is known how they do on an ordinary input.

use std::fs;

use serde_json::Value;

use super::{Home, WRONG, assert_ends};

trials![
    a_solver_that_never_answers_is_not_shrunk,
    a_bug_is_reported_after_the_control,
    a_crash_on_the_test_maps_blames_no_edge,
    a_crash_for_want_of_walls_blames_no_edge,
    a_wrong_facing_blames_no_edge,
    a_solver_that_is_right_on_the_control_reads_its_input,
    part_1_is_not_taken_for_a_misplaced_part_2,
];

const RIGHT_ON_THE_CONTROL: &str = "Your solver is right on an ordinary full-size input.\n";

fn a_solver_that_never_answers_is_not_shrunk() {
    for (options, script, mistake, output) in [
        ("", "echo no module named numpy >&2; exit 1", "a crash (exit status: 1)", "| no module named numpy"),
        ("--as in", "$GRIDJUMP solve in > out", "no answer in the output", "Its standard output was empty."),
    ] {
        for puzzle in ["--puzzle warehouse", "--puzzle monkey-map", "--edges"] {
            let home = Home::with(&[]);
            let mut duel = home.duel(&format!("{puzzle} {options}"), script);
            let report =
                assert_ends(&mut duel, 1, &["fails on every input", output, "ran the command 1 time,"]);
            let control = format!("Your solver ends with {mistake} on an ordinary full-size input.\n");
            assert!(report.starts_with(&control), "{report}");
            assert!(
                !["Input:", "gridjump show", "crossings"].iter().any(|it| report.contains(it)),
                "{report}"
            );
        }
    }
}

fn a_bug_is_reported_after_the_control() {
    let home = Home::with(&[]);
    let report =
        assert_ends(&mut home.duel("--puzzle warehouse --shrink-runs 0", WRONG), 1, &["Found a wrong"]);
    assert!(report.starts_with("Your solver ends with a wrong answer to part 1 on an ordinary"), "{report}");
}

fn a_crash_on_the_test_maps_blames_no_edge() {
    let (home, script) = (Home::with(&[]), "cat > in; head -1 in | grep -q '#' && $GRIDJUMP solve in");
    let phrases = ["a crash (exit status: 1) on the nearly empty test maps, so the edges were not tested"];
    let report = assert_ends(&mut home.duel("--edges -o case.txt", script), 1, &phrases);
    assert!(report.starts_with(RIGHT_ON_THE_CONTROL) && !report.contains("crossings"), "{report}");
    assert!(!fs::read_to_string(home.path("case.txt")).unwrap().contains('#'));

    let printed = assert_ends(&mut home.duel("--edges --format json", script), 1, &phrases);
    let document: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
    let problems = Vec::from_iter(document["edges"].as_array().unwrap().iter().map(|edge| &edge["problem"]));
    assert_eq!(problems, ["before-the-edge"; 14]);
}

/// On a map with no walls, this solver gets through only the paths that cross no edge.
fn a_crash_for_want_of_walls_blames_no_edge() {
    let script = "cat > in; grep -qE '#|^1(R1)*$' in && $GRIDJUMP solve in";
    let phrases = ["on the nearly empty test maps, so the edges were not tested"];
    let report = assert_ends(&mut Home::with(&[]).duel("--edges", script), 1, &phrases);
    assert!(report.starts_with(RIGHT_ON_THE_CONTROL) && !report.contains("crossings"), "{report}");
}

fn a_solver_that_is_right_on_the_control_reads_its_input() {
    let script = "cat > in; if [ $(wc -c < in) -gt 22500 ]; then $GRIDJUMP solve in; else echo 7 7; fi";
    let report =
        assert_ends(&mut Home::with(&[]).duel("--puzzle warehouse", script), 1, &["fails on short ones"]);
    assert!(report.starts_with(RIGHT_ON_THE_CONTROL), "{report}");
}

fn a_wrong_facing_blames_no_edge() {
    let script =
        "password=$($GRIDJUMP solve --part 2 | sed 's/.* //'); echo $((password + (password % 4 == 1)))";
    let phrases = ["wrong on the path 1R1, which crosses no edge", "facing left instead of down"];
    let report = assert_ends(&mut Home::with(&[]).duel("--edges", script), 1, &phrases);
    assert!(report.starts_with(RIGHT_ON_THE_CONTROL) && !report.contains("crossings"), "{report}");
}

/// On a path that crosses no edge, both parts have the same answer.
fn part_1_is_not_taken_for_a_misplaced_part_2() {
    for options in ["--puzzle monkey-map", "--puzzle monkey-map --part 2", "--edges"] {
        let home = Home::with(&[]);
        let report =
            assert_ends(&mut home.duel(options, "$GRIDJUMP solve --part 1; echo 0"), 1, &["yours is 0"]);
        assert!(!report.contains("a right answer"), "{report}");
    }
}
