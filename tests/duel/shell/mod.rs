//! Solvers that are shell scripts. In them, `$GRIDJUMP solve` stands for a right solver.

/// A trial for each of these functions, under its name.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            vec![$(crate::trial(stringify!($test), $test)),*]
        }
    };
}

mod cargo;
mod causes;
mod control;
mod places;
mod processes;
mod race;
mod signals;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use libtest_mimic::Trial;
use rustix::process::{Pid, Signal};
use tempfile::TempDir;

const GRIDJUMP: &str = env!("CARGO_BIN_EXE_gridjump");
const WAREHOUSE: &str = include_str!("../../../inputs/examples/warehouse.txt");
const MONKEY_MAP: &str = include_str!("../../../inputs/examples/monkey-map.txt");
/// Reads its input, and is wrong on every one.
const WRONG: &str = "$GRIDJUMP solve | sed 's/$/7/'";

pub fn trials() -> impl Iterator<Item = Trial> {
    [
        cargo::trials(),
        causes::trials(),
        control::trials(),
        places::trials(),
        processes::trials(),
        race::trials(),
        signals::trials(),
    ]
    .into_iter()
    .flatten()
}

/// A user's home, with a project in `aoc` and a temporary directory in `tmp`.
struct Home(TempDir);

impl Home {
    /// `files` are relative to the project.
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        for folder in ["aoc", "tmp"] {
            fs::create_dir(home.0.path().join(folder)).unwrap();
        }
        for (name, text) in files {
            fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
            fs::write(home.path(name), text).unwrap();
        }
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("aoc").join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("GRIDJUMP", GRIDJUMP);
        command.env("TMPDIR", self.0.path().join("tmp")).env("HOME", self.0.path());
        command
    }

    /// `arguments` are split as a shell would.
    fn gridjump(&self, arguments: &str) -> Command {
        let mut command = self.command(GRIDJUMP);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    fn duel(&self, options: &str, script: &str) -> Command {
        let mut command = self.gridjump(&format!("duel {options} -- sh -c"));
        command.arg(script);
        command
    }

    /// Every file and link of the user's, with what it holds.
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.0.path())
            .into_iter()
            .filter_entry(|it| it.depth() != 1 || it.file_name() != "tmp");
        let paths = entries.map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }

    /// No temporary file is left, and no process whose number is in `pids`.
    fn assert_nothing_left(&self) {
        assert_eq!(fs::read_dir(self.path("../tmp")).unwrap().count(), 0);
        let pids = fs::read_to_string(self.path("pids")).unwrap();
        assert!(!pids.is_empty());
        // A zombie's command line is empty.
        wait_until(|| {
            pids.lines().all(|pid| fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty())
        });
    }
}

/// Returns all that it printed.
#[track_caller]
fn assert_ends(command: &mut Command, status: i32, phrases: &[&str]) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.code() == Some(status) && phrases.iter().all(|phrase| text.contains(phrase)),
        "{text}"
    );
    assert!(text.len() < 40_000 && !text.contains('\x1b'));
    text
}

fn wait_until(condition: impl Fn() -> bool) {
    let came_true = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(came_true);
}

fn signal_once_there_is(file: &Path, child: &Child, signal: Signal) {
    wait_until(|| file.exists());
    rustix::process::kill_process(Pid::from_child(child), signal).unwrap();
}
