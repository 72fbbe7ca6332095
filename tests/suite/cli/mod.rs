//! The binary, run as a user would run it.

mod archives;
mod bench;
mod check;
mod damage;
mod external_solvers;
mod folders;
mod formats;
mod generate;
mod lists;
#[cfg(target_os = "linux")]
mod memory;
mod packing;
#[cfg(target_os = "linux")]
mod saving;
mod shards;
mod solve;
#[cfg(target_os = "linux")]
mod system;
#[cfg(target_os = "linux")]
mod terminal;
mod unrelated;
mod view;
mod zips;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_gridjump");
const WAREHOUSE: &str = include_str!("../../../inputs/examples/warehouse.txt");
const MONKEY_MAP: &str = include_str!("../../../inputs/examples/monkey-map.txt");

/// `arguments` are split at spaces.
fn gridjump(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Assert {
    gridjump(arguments).current_dir(&folder).assert()
}

/// Runs a shell script, in which `gridjump` is the binary.
#[cfg(target_os = "linux")]
fn shell_in(folder: impl AsRef<Path>, script: &str) -> Assert {
    let script = format!("gridjump() {{ \"$0\" \"$@\"; }}; {script}");
    Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder).assert()
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn stdout(run: &Assert) -> &str {
    str::from_utf8(&run.get_output().stdout).unwrap()
}

fn stderr(run: &Assert) -> &str {
    str::from_utf8(&run.get_output().stderr).unwrap()
}

fn json_lines(run: &Assert) -> Vec<serde_json::Value> {
    stdout(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_says(run: &Assert, message: &str) {
    assert!(stderr(run).contains(message), "expected {message:?} in:\n{}", stderr(run));
}

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [
        "",
        "solve --part 3",
        "solve --threads 0",
        "solve - -",
        "check",
        "gen",
        "bench x --seconds 0",
        "bench x --part 1 --phase part2",
        "solve --null",
        "duel -- true",
    ] {
        gridjump(arguments).assert().code(2).stdout("");
    }
}

#[test]
fn wrong_usage_passes_no_escapes_through() {
    const NAME: &str = "\x1b]0;title\x07\x1b[5m\u{202e}.txt";
    for before in ["", "show a.txt", "solve --format", "gen monkey-map --net"] {
        let run = gridjump(before).arg(NAME).env("CLICOLOR_FORCE", "1").assert().code(2);
        assert_says(&run, "\\x1b]0;title\\x07\\x1b[5m");
        assert!(!stderr(&run).contains(['\x07', '\u{202e}']) && !stderr(&run).contains("\x1b[5m"));
    }
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout(&gridjump("completions").arg(shell).assert().success()).contains("files-from"));
    }
}

/// Scripts depend on the flags, so each command's tests keep a snapshot of this.
fn help(commands: &[&str]) -> String {
    let help =
        |command| stdout(&gridjump(command).arg("-h").env("COLUMNS", "100").assert().success()).to_owned();
    commands.iter().copied().map(help).collect::<Vec<_>>().join("\n").replace("gridjump.exe", "gridjump")
}
