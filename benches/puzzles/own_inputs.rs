//! Reads the user's own inputs. The `gridjump` command finds them, so they may be whatever `solve` takes.

use std::cell::LazyCell;
use std::env;
use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::rc::Rc;

use gridjump::Puzzle;

use crate::fail;
use crate::workload::{DISTINCT, Input, Workload};

const VARIABLE: &str = "GRIDJUMP_BENCH_INPUTS";

/// Each puzzle's workload, which may be empty, if the user has named any inputs.
pub fn workloads() -> Option<[(Puzzle, Workload); 2]> {
    let path = env::var_os(VARIABLE).filter(|path| !path.is_empty())?;
    let dump = Rc::new(LazyCell::new(move || dump(&path)));
    Some(Puzzle::ALL.map(|puzzle| {
        let dump = dump.clone();
        (puzzle, Workload::new(move || inputs_of(puzzle, &dump)))
    }))
}

/// What `gridjump bench --dump` prints for `path`. It runs in the checkout, where a relative path starts.
fn dump(path: &OsStr) -> Vec<u8> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args("run --release --package gridjump -- bench --dump --skip-unrelated --".split(' '))
        .arg(path)
        // Cargo runs a benchmark in its package's folder.
        .current_dir("..")
        .stdin(Stdio::inherit())
        .stderr(Stdio::inherit())
        .output()
        .unwrap_or_else(|error| fail(format_args!("cannot run cargo: {error}")));
    // The command has named any invalid inputs, and they cost the others nothing.
    if output.stdout.is_empty() {
        fail(format_args!(
            "{VARIABLE}: no input was read from {path:?}; a relative path starts at the checkout"
        ));
    }
    output.stdout
}

fn inputs_of(puzzle: Puzzle, mut dump: &[u8]) -> Vec<Input> {
    let mut inputs = Vec::new();
    while !dump.is_empty() {
        let (of_puzzle, name, bytes) = take_input(&mut dump).expect("gridjump prints whole inputs");
        if of_puzzle == puzzle.name() {
            inputs.push(Input::new(name.into(), bytes.into()));
        }
    }
    let is_few = (1..DISTINCT).contains(&inputs.len());
    let caveat = if is_few { ", too few to defeat the branch predictor" } else { "" };
    eprintln!("{puzzle} inputs: {}{caveat}", inputs.len());
    inputs
}

/// Takes the line `PUZZLE LENGTH NAME`, and the bytes that follow it.
fn take_input<'a>(dump: &mut &'a [u8]) -> Option<(&'a str, &'a str, &'a [u8])> {
    let line = dump.split_off(..=dump.iter().position(|&byte| byte == b'\n')?)?;
    let mut fields = str::from_utf8(line).ok()?.trim_end_matches('\n').splitn(3, ' ');
    let (puzzle, length, name) = (fields.next()?, fields.next()?.parse::<usize>().ok()?, fields.next()?);
    Some((puzzle, name, dump.split_off(..length)?))
}
