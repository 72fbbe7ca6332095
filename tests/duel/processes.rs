//! Commands that crash, hang, flood or say nothing.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use libtest_mimic::Trial;
use tempfile::TempDir;

use super::{duel, trial};

pub fn trials() -> [Trial; 7] {
    [
        trial("a_crash_is_a_finding_with_its_message", a_crash_is_a_finding_with_its_message),
        trial("output_without_an_answer_is_shown", output_without_an_answer_is_shown),
        trial("a_pattern_skips_timings", a_pattern_skips_timings),
        trial(
            "a_failure_that_does_not_repeat_is_not_reported",
            a_failure_that_does_not_repeat_is_not_reported,
        ),
        trial("a_time_out_leaves_nothing_behind", a_time_out_leaves_nothing_behind),
        trial("an_interrupt_leaves_nothing_behind", an_interrupt_leaves_nothing_behind),
        trial("a_command_that_cannot_start_is_wrong_usage", a_command_that_cannot_start_is_wrong_usage),
    ]
}

/// A duel against `script`, run in a new folder whose `tmp` is its temporary directory.
fn scripted(options: &str, script: &str) -> (Command, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tmp")).unwrap();
    let mut command = duel(options);
    command.args(["--", "sh", "-c", script]).current_dir(&folder).env("TMPDIR", folder.path().join("tmp"));
    (command, folder)
}

#[track_caller]
fn assert_ends(command: &mut Command, status: i32, phrases: &[&str]) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.code() == Some(status) && phrases.iter().all(|phrase| text.contains(phrase)),
        "{text}"
    );
    assert!(text.len() < 40_000 && !text.contains('\x1b'));
}

fn wait_until(condition: impl Fn() -> bool) {
    let came_true = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(came_true);
}

fn assert_nothing_left(folder: &Path) {
    assert_eq!(fs::read_dir(folder.join("tmp")).unwrap().count(), 0);
    let pids = fs::read_to_string(folder.join("pids")).unwrap();
    assert!(!pids.is_empty());
    // A zombie's command line is empty.
    wait_until(|| {
        pids.lines().all(|pid| fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty())
    });
}

fn a_crash_is_a_finding_with_its_message() {
    let (mut command, _folder) =
        scripted("--puzzle warehouse", r"printf '\033[31mindex out of range' >&2; exit 3");
    assert_ends(
        &mut command,
        1,
        &["Found a crash (exit status: 3), on an input of 1 step.", "| index out of range"],
    );
}

fn output_without_an_answer_is_shown() {
    let (mut command, _folder) = scripted("--puzzle warehouse --part 1", "echo Part 1: todo");
    assert_ends(&mut command, 1, &["Found no answer", "| Part 1: todo"]);
}

fn a_pattern_skips_timings() {
    let script = format!("echo answer=$({} solve --part 2) took 17", env!("CARGO_BIN_EXE_gridjump"));
    let (mut command, _folder) =
        scripted(r"--puzzle monkey-map --part 2 --tries 3 --pattern answer=(\d+)", &script);
    assert_ends(&mut command, 0, &["agree on 3 inputs"]);
    let (mut command, _folder) =
        scripted("--puzzle monkey-map --part 2 --shrink-runs 0", &script.replace("answer=", ""));
    assert_ends(&mut command, 1, &["yours is 17", "--pattern"]);
}

fn a_failure_that_does_not_repeat_is_not_reported() {
    let script = format!("if mkdir once; then echo 0 0; else {} solve; fi", env!("CARGO_BIN_EXE_gridjump"));
    let (mut command, _folder) = scripted("--puzzle warehouse", &script);
    assert_ends(&mut command, 1, &["not when run again"]);
}

fn a_time_out_leaves_nothing_behind() {
    let (mut command, folder) =
        scripted("--puzzle warehouse --timeout 0.3 --shrink-runs 20", "sleep 600 & echo $! >> pids; yes");
    assert_ends(&mut command, 1, &["Found a time-out", "ran the command 3 times"]);
    assert_nothing_left(folder.path());
}

fn an_interrupt_leaves_nothing_behind() {
    let (mut command, folder) =
        scripted("--puzzle warehouse --timeout 600", "sleep 600 & echo $! > draft; mv draft pids; wait");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| folder.path().join("pids").exists());
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_nothing_left(folder.path());
}

fn a_command_that_cannot_start_is_wrong_usage() {
    assert_ends(&mut duel("--puzzle warehouse -- ./no-such-solver"), 2, &["cannot start ./no-such-solver"]);
}
