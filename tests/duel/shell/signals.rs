//! Ctrl-C, a hang-up and a kill.

use std::fs;
use std::process::{Command, Output, Stdio};

use rustix::process::Signal;

use super::{GRIDJUMP, Home, WAREHOUSE, WRONG, signal_once_there_is, wait_until};

trials![
    an_interrupt_leaves_nothing_behind,
    two_interrupts_keep_the_finding,
    an_interrupted_race_shows_the_inputs_done,
    nohup_outlives_a_hang_up,
    a_kill_changes_no_file,
];

const HANG: &str = "sleep 600 & echo $! > pids.tmp; mv pids.tmp pids; wait";

/// Sends `signals` once the solver hangs.
fn interrupted(home: &Home, mut command: Command, signals: &[Signal]) -> String {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    signals.iter().for_each(|&signal| signal_once_there_is(&home.path("pids"), &child, signal));
    let Output { status, stdout, .. } = child.wait_with_output().unwrap();
    assert_eq!(status.code(), Some(130));
    home.assert_nothing_left();
    String::from_utf8(stdout).unwrap()
}

/// Does as `script` does, but hangs on run `number`.
fn hangs_on_run(number: usize, script: &str) -> String {
    format!("echo >> runs; if [ $(wc -l < runs) = {number} ]; then {HANG}; fi; {script}")
}

fn an_interrupt_leaves_nothing_behind() {
    let home = Home::with(&[]);
    let duel = home.duel("--puzzle warehouse --timeout 600", &hangs_on_run(3, "$GRIDJUMP solve"));
    assert!(interrupted(&home, duel, &[Signal::INT]).contains("the answers agree on 2 inputs"));
}

fn two_interrupts_keep_the_finding() {
    for run in [2, 3, 12] {
        let home = Home::with(&[("input.txt", WAREHOUSE)]);
        let duel = home.duel("--input input.txt --timeout 600 -o case.txt", &hangs_on_run(run, WRONG));
        let report = interrupted(&home, duel, &[Signal::INT, Signal::INT]);
        let saved = fs::read_to_string(home.path("case.txt")).unwrap();
        assert!(report.contains("Found a wrong answer") && report.contains(saved.trim_end()), "{report}");
        assert_eq!(fs::read(home.path("runs")).unwrap().len(), run);
    }
}

fn an_interrupted_race_shows_the_inputs_done() {
    let home = Home::with(&[("solve.sh", &hangs_on_run(4, "$GRIDJUMP solve"))]);
    let race = home.gridjump("race --puzzle monkey-map --runs 1 --timeout 600 --solver 'sh solve.sh'");
    assert!(interrupted(&home, race, &[Signal::TERM]).contains("2 inputs, 1 run on each"));
}

fn nohup_outlives_a_hang_up() {
    let home = Home::with(&[]);
    let mut nohup = home.command("nohup");
    nohup.args([GRIDJUMP, "duel", "--puzzle", "warehouse", "--tries", "2", "--", "sh", "-c"]);
    super::assert_ends(nohup.arg("kill -HUP $PPID $$; $GRIDJUMP solve"), 0, &["agree on 2 inputs"]);
}

fn a_kill_changes_no_file() {
    let home = Home::with(&[("input.txt", WAREHOUSE)]);
    let before = home.contents();
    let script = "echo spoilt > input.txt; kill -KILL $PPID; touch $TMPDIR/done";
    assert_eq!(home.duel("--puzzle warehouse --as input.txt", script).status().unwrap().code(), None);
    wait_until(|| home.path("../tmp/done").exists());
    assert_eq!(home.contents(), before);
}
