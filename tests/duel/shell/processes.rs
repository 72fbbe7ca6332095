//! Commands that crash, hang, flood or say nothing.

use std::fs;

use super::{GRIDJUMP, Home, MONKEY_MAP, WAREHOUSE, WRONG, assert_ends};

trials![
    a_crash_is_a_finding_with_its_message,
    output_without_an_answer_is_shown,
    a_pattern_skips_timings,
    a_pattern_matches_lines,
    answers_may_be_on_standard_error,
    an_answer_that_varies_is_saved,
    long_lines_of_output_still_fit_the_screen,
    a_first_run_may_build,
    a_hang_is_shrunk_with_a_short_limit,
    a_slow_solver_is_not_accused,
    a_suspension_is_no_time_out,
    the_last_line_opens_the_player,
    a_map_that_is_meant_to_be_flat_is_taken,
    a_solver_of_wide_warehouses_is_asked_only_for_part_2,
    a_time_out_leaves_nothing_behind,
    a_command_that_cannot_start_is_wrong_usage,
    a_solver_keeps_the_users_setting_for_huge_pages,
    a_solver_that_touches_the_terminal_does_not_hang,
    an_ignored_sigchld_is_not_inherited,
    a_closed_pipe_undoes_no_finding,
    the_output_is_never_an_input,
];

#[track_caller]
fn assert_duel(options: &str, script: &str, status: i32, phrases: &[&str]) {
    assert_ends(&mut Home::with(&[]).duel(options, script), status, phrases);
}

/// Is right unless the robot moves up. Then it does as `script` does.
fn on_a_move_up(script: &str) -> String {
    format!("cat > in; grep -qF ^ in || exec $GRIDJUMP solve in; {script}")
}

fn a_crash_is_a_finding_with_its_message() {
    let phrases = ["Found a crash (exit status: 3), on an input of 1 step.", "| index out of range"];
    let script = on_a_move_up(r"printf '\033[31mindex out of range' >&2; exit 3");
    assert_duel("--puzzle warehouse", &script, 1, &phrases);
}

fn output_without_an_answer_is_shown() {
    let script = on_a_move_up("echo Part 1: todo");
    assert_duel("--puzzle warehouse --part 1", &script, 1, &["Found no answer", "| Part 1: todo"]);
}

fn a_pattern_skips_timings() {
    let script = "echo answer=$($GRIDJUMP solve --part 2) took 17";
    assert_duel(
        r"--puzzle monkey-map --part 2 --tries 3 --pattern 'answer=(\d+)'",
        script,
        0,
        &["agree on 3 inputs"],
    );
    let unmarked = script.replace("answer=", "");
    assert_duel("--puzzle monkey-map --part 2 --shrink-runs 0", &unmarked, 1, &["yours is 17", "--pattern"]);
}

fn a_pattern_matches_lines() {
    let script = r"echo 55 boxes; $GRIDJUMP solve | sed 's/.*: //; s/$/\r/'; echo took 17";
    assert_duel(r"--puzzle warehouse --tries 1 --pattern '^\d+$'", script, 0, &["agree"]);
}

fn answers_may_be_on_standard_error() {
    assert_duel("--puzzle warehouse --tries 1", "$GRIDJUMP solve >&2", 0, &["agree"]);
    assert_duel(
        "--puzzle warehouse --shrink-runs 0",
        "echo Error at 12, 13 >&2",
        1,
        &["ends with no answer"],
    );
}

fn an_answer_that_varies_is_saved() {
    let script = "if mkdir once; then echo 0 0; else $GRIDJUMP solve; fi";
    for options in ["--puzzle warehouse", "--edges"] {
        let home = Home::with(&[]);
        let mut duel = home.duel(&format!("{options} -o case.txt"), script);
        assert_ends(&mut duel, 1, &["its answer varies", "one run gave 0 and another gave"]);
        gridjump::solve(fs::read(home.path("case.txt")).unwrap()).unwrap();
    }
}

/// Is right on its first run, which gets minutes, and then does as `script` does.
fn after_a_first_run(script: &str) -> String {
    format!("if mkdir built; then exec $GRIDJUMP solve; fi; {script}")
}

fn long_lines_of_output_still_fit_the_screen() {
    let script =
        "for n in $(seq 40); do printf 'x%0300d\\n' $n | tee /dev/stderr; done; echo the end >&2; false";
    let home = Home::with(&[]);
    let report = assert_ends(
        &mut home.duel("--puzzle warehouse", &on_a_move_up(script)),
        1,
        &["Found a crash", "  | the end"],
    );
    let height: usize = report.lines().map(|line| line.len().div_ceil(100).max(1)).sum();
    assert!(height <= 60, "{report}");
}

fn a_first_run_may_build() {
    let script = "if mkdir built; then sleep 2.5; fi; $GRIDJUMP solve";
    assert_duel(
        "--puzzle warehouse --tries 1 --timeout 0.2",
        script,
        0,
        &["past --timeout", "in case it builds", "Ctrl-C", "agree"],
    );
}

fn a_hang_is_shrunk_with_a_short_limit() {
    // Only a run that has the full limit lasts long enough to write to `slow`.
    let hang = "echo >> hung; sleep 5; echo >> slow; sleep 600";
    let script = &format!("cat > in; if grep -q v in; then {hang}; fi; $GRIDJUMP solve in");
    let home = Home::with(&[("input.txt", "#####\n#@..#\n#####\n\n>><v<>\n")]);
    let phrases = ["Found a time-out, on an input of 1 step", "at step 4 of the 6", "stopped after 6s"];
    assert_ends(&mut home.duel("--input input.txt --timeout 6", script), 1, &phrases);
    // The counts are not fixed, because a duel starts again with the full limit if the machine has stalled.
    let [hung, slow] = ["hung", "slow"].map(|name| fs::read(home.path(name)).unwrap().len());
    assert!(slow < hung, "{slow} of {hung} hangs had the full limit");
}

/// It takes a millisecond for each move.
fn a_slow_solver_is_not_accused() {
    let script = "cat > in; sleep $(tr -cd '<>^v' < in | wc -c)e-3; $GRIDJUMP solve in";
    let home = Home::with(&[]);
    let report = assert_ends(
        &mut home.duel("--puzzle warehouse --part 1 --timeout 2", script),
        1,
        &["too slow for --timeout"],
    );
    assert!(!report.contains("before step"), "{report}");
}

fn a_suspension_is_no_time_out() {
    let script =
        after_a_first_run("kill -STOP $PPID; sleep 2.5; kill -CONT $PPID; sleep 0.1; $GRIDJUMP solve");
    assert_duel("--puzzle warehouse --tries 2 --timeout 2", &script, 0, &["agree on 2 inputs"]);
}

fn the_last_line_opens_the_player() {
    let home = Home::with(&[("my input.txt", WAREHOUSE)]);
    for (options, file) in [
        ("--puzzle warehouse", "run again with -o case.txt, and then:\n  gridjump show case.txt"),
        ("--puzzle warehouse -o=-small.txt", "gridjump show ./-small.txt"),
        ("--input 'my input.txt'", "gridjump show 'my input.txt'"),
    ] {
        assert_ends(&mut home.duel(options, WRONG), 1, &[&format!("{file} --part 1 --step 1 -o run.html\n")]);
    }
}

fn a_map_that_is_meant_to_be_flat_is_taken() {
    let trimmed: String = MONKEY_MAP.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
    let right = "$GRIDJUMP solve --part 1 --flat";
    let wrong = format!("{right} | sed 's/$/7/'");
    let timed = format!("{right}; echo took 1ms");
    let home = Home::with(&[("flat.txt", &trimmed), ("wrong.sh", &wrong), ("timed.sh", &timed)]);

    assert_ends(&mut home.duel("--input flat.txt --part 1", right), 1, &["does not fold", "--flat"]);
    assert_ends(&mut home.duel("--input flat.txt --flat", right), 0, &["agree"]);
    let phrases = ["Found a wrong answer to part 1", "gridjump show flat.txt --part 1 --flat --step"];
    assert_ends(&mut home.duel("--input flat.txt --part 1 --flat", &wrong), 1, &phrases);
    assert_ends(&mut home.duel("--input flat.txt --flat", &wrong), 1, &phrases);
    // The diagnosis also runs the solver on cubes, and must not ask it for their part 2.
    assert_ends(&mut home.duel("--input flat.txt --flat", "echo 5"), 1, &["does not seem to read the input"]);

    let race = |options| home.gridjump(&format!("race flat.txt --flat --runs 1 {options}"));
    assert_ends(&mut race("--solver 'sh timed.sh'"), 0, &[]);
    assert_ends(&mut race("--solver 'sh timed.sh' --time-pattern 'took (.*)'"), 0, &[]);
    assert_ends(&mut race("--solver 'sh wrong.sh'"), 1, &["duel --input flat.txt --flat --"]);
    let each_part = "--solver true --solver-part 1 --solver true --solver-part 2";
    assert_ends(&mut race(each_part), 1, &["flat.txt: the map is flat, so it has no part 2"]);
}

fn a_solver_of_wide_warehouses_is_asked_only_for_part_2() {
    let home = Home::with(&[("wide.txt", "##########\n##@.[]..##\n##......##\n##########\n\n>>v<\n")]);
    let duel = |fault| {
        let script = format!("cat > in; grep -q O in && exit 3; {fault}; $GRIDJUMP solve in --part 2");
        home.duel("--input wide.txt", &script)
    };
    assert_ends(&mut duel("true"), 0, &["agree"]);
    assert_ends(&mut duel("echo 5; exit"), 1, &["does not seem to read the input"]);
    let fails_on_final_newline = r#"test -z "$(tail -c 1 in)" && exit 3"#;
    assert_ends(&mut duel(fails_on_final_newline), 1, &["only because of how the file was saved"]);
    // Shrinking must keep the box. A map without one has both parts, where a single answer is "no answer" too.
    let silent_if_a_box_and_a_move_down = r"grep -qF [ in && grep -q v in && exit";
    assert_ends(&mut duel(silent_if_a_box_and_a_move_down), 1, &["Found no answer", "[]"]);
}

fn a_time_out_leaves_nothing_behind() {
    let home = Home::with(&[]);
    let script = after_a_first_run("sleep 600 & echo $! >> pids; yes");
    let mut duel = home.duel("--puzzle warehouse --timeout 2 --shrink-runs 1", &script);
    assert_ends(&mut duel, 1, &["Found a time-out", "No board is drawn"]);
    home.assert_nothing_left();
}

fn a_command_that_cannot_start_is_wrong_usage() {
    for arguments in
        ["duel --puzzle warehouse -- ./no-such-solver", "race --puzzle warehouse --solver ./no-such-solver"]
    {
        assert_ends(&mut Home::with(&[]).gridjump(arguments), 2, &["cannot start ./no-such-solver"]);
    }
}

fn a_solver_keeps_the_users_setting_for_huge_pages() {
    for is_off in [0, 1] {
        // 41 is PR_SET_THP_DISABLE, and 42 reads it back.
        let start = format!(
            "import ctypes, os, sys; ctypes.CDLL(None).prctl(41, {is_off}, 0, 0, 0); os.execv(sys.argv[1], sys.argv[1:])"
        );
        let script = format!(
            "python3 -c 'import ctypes; assert ctypes.CDLL(None).prctl(42, 0, 0, 0, 0) == {is_off}' && $GRIDJUMP solve"
        );
        assert_agrees_when_started_by(&start, &script);
    }
}

/// `start` is a Python program, whose arguments are a duel against `script`.
#[track_caller]
fn assert_agrees_when_started_by(start: &str, script: &str) {
    let home = Home::with(&[]);
    let mut python = home.command("python3");
    python.args([
        "-c",
        start,
        GRIDJUMP,
        "duel",
        "--puzzle",
        "warehouse",
        "--tries",
        "2",
        "--",
        "sh",
        "-c",
        script,
    ]);
    assert_ends(&mut python, 0, &["agree on 2 inputs"]);
}

fn a_solver_that_touches_the_terminal_does_not_hang() {
    let home = Home::with(&[("run", "stty -echo < /dev/tty; read key < /dev/tty; $GRIDJUMP solve")]);
    for arguments in
        ["duel --puzzle warehouse --tries 2 -- sh run", "race --puzzle warehouse --count 1 --solver 'sh run'"]
    {
        let mut python = home.command("python3");
        python.args(["-c", "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) != 0)", GRIDJUMP]);
        assert_ends(python.args(shlex::split(arguments).unwrap()).env("NO_COLOR", "1"), 0, &[]);
    }
}

fn an_ignored_sigchld_is_not_inherited() {
    let start = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execv(sys.argv[1], sys.argv[1:])";
    assert_agrees_when_started_by(start, "$GRIDJUMP solve");
}

fn a_closed_pipe_undoes_no_finding() {
    let home = Home::with(&[]);
    let (_, closed) = std::io::pipe().unwrap();
    assert_ends(home.duel("--puzzle warehouse --shrink-runs 0 -o case.txt", WRONG).stdout(closed), 1, &[]);
    gridjump::solve(fs::read(home.path("case.txt")).unwrap()).unwrap();
}

fn the_output_is_never_an_input() {
    let home = Home::with(&[("input.txt", WAREHOUSE)]);
    let before = home.contents();
    for options in ["--input input.txt", "--puzzle warehouse --as input.txt"] {
        assert_ends(&mut home.duel(&format!("{options} -o ./input.txt"), WRONG), 2, &["is the input"]);
    }
    for command in ["cat input.txt", "cat --file=input.txt", "sh -c 'cat ../aoc/input.txt | wc'"] {
        let mut duel = home.gridjump(&format!("duel --puzzle warehouse -o ./input.txt -- {command}"));
        assert_ends(&mut duel, 2, &["command names ./input.txt"]);
    }
    assert_ends(
        &mut home.duel("--puzzle warehouse -o new.txt", "cat ./new.txt"),
        2,
        &["command names new.txt"],
    );
    assert_eq!(home.contents(), before);
}
