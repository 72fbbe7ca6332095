//! The inputs of the benchmarks: generated ones, or those that `GRIDJUMP_BENCH_INPUTS` names.

use std::collections::HashSet;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::case::TestCase;
use crate::files::{Corpus, escape};
use crate::model::{Answers, Options, PerPart, Puzzle};
use crate::{MonkeyMapGenerator, WarehouseGenerator};

/// A branch predictor cannot learn this many full-size inputs.
pub const DISTINCT: usize = 256;

pub const NONE_SUITS: &str = "GRIDJUMP_BENCH_INPUTS holds no valid input of the puzzle and part to be run";

pub fn own_path() -> Option<OsString> {
    std::env::var_os("GRIDJUMP_BENCH_INPUTS").filter(|path| !path.is_empty())
}

/// A puzzle's inputs, with gridjump's answers. The user's own may have none of this puzzle.
pub fn cases(puzzle: Puzzle) -> Vec<TestCase> {
    // The path is read only once, as it may be a pipe.
    static OWN: OnceLock<[Vec<TestCase>; 2]> = OnceLock::new();
    match own_path() {
        Some(path) => OWN.get_or_init(|| read(path))[puzzle as usize].clone(),
        None => (0..DISTINCT as u64).map(|seed| generate(puzzle, seed)).collect(),
    }
}

fn generate(puzzle: Puzzle, seed: u64) -> TestCase {
    let text = match puzzle {
        Puzzle::Warehouse => WarehouseGenerator::default().generate(seed),
        Puzzle::MonkeyMap => MonkeyMapGenerator::default().generate(seed),
    };
    let text = text.expect("the default shape is valid");
    let answers = crate::solve(&text).expect("a generated input is valid");
    case(format!("seed {seed} (gridjump gen {puzzle} --seed {seed})"), text, answers)
}

/// Each puzzle's valid inputs. An invalid one is named and left out.
fn read(path: OsString) -> [Vec<TestCase>; 2] {
    let mut cases = [Vec::new(), Vec::new()];
    // Starting rayon's global pool here would keep a user's function from configuring it.
    let corpus = Corpus::new([path]).skip_unrelated(true).keep_bytes(true).single_threaded(true);
    corpus.solve(Options::default(), |record| {
        let name = escape::path(record.path());
        match record.result {
            Ok(answers) => {
                let text = as_downloaded(&record.bytes.expect("a valid input's bytes are kept"));
                cases[answers.puzzle as usize].push(case(name, text, answers));
            }
            Err(problem) => eprintln!("warning: {name} is left out: {problem}"),
        }
        ControlFlow::Continue(())
    });
    for (puzzle, cases) in Puzzle::ALL.into_iter().zip(&cases) {
        let distinct = cases.iter().map(|case| &case.text).collect::<HashSet<_>>().len();
        if (1..DISTINCT).contains(&distinct) {
            eprintln!(
                "warning: the branch predictor may learn so few distinct {puzzle} inputs ({distinct}), and \
                 make these times too good"
            );
        }
    }
    cases
}

/// The text that a user's function expects: without a byte-order mark, and with one LF to end each line.
fn as_downloaded(saved: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(saved).0.replace("\r\n", "\n").replace('\r', "\n");
    format!("{}\n", text.trim_matches('\n'))
}

fn case(name: String, text: String, answers: Answers) -> TestCase {
    TestCase { name, text: text.into(), expected: PerPart::from_fn(|part| answers.get(part)) }
}
