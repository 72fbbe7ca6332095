//! Duels against functions. Those against processes are in `tests/duel`.

mod causes;
mod edges;
mod functions;
mod hangs;
mod own_input;
#[path = "../../duel/planted.rs"]
mod planted;
mod reports;

use gridjump::duel::internal::{AnswerKey, FailedRun, SolverMistake, Stopped};
use gridjump::duel::{Duel, Finding};
use gridjump::{Options, Part, PerPart, Replay, Step, WarehouseGenerator};

const EXAMPLE_MAP: &str = include_str!("../../../inputs/examples/monkey-map.txt");

/// A failed run, for the tests that bring a judge of their own.
fn failed(input: &[u8], expected: AnswerKey, mistake: SolverMistake, password: Option<usize>) -> FailedRun {
    let answers = PerPart { part1: None, part2: password.map(|password| password.to_string()) };
    FailedRun {
        input: input.into(),
        expected,
        mistake,
        answers,
        notes: Vec::new(),
        printed: Default::default(),
    }
}

/// The steps of part 2.
fn steps(input: &str) -> Replay {
    Replay::new(input, Options::default().part(Part::Two)).unwrap()
}

fn right(input: &str) -> u64 {
    gridjump::solve_with(input, Options::default().part(Part::Two)).unwrap().part2.unwrap()
}

/// A solver of part 2 that is wrong on every input with such a step.
fn wrong_after(is_hard: impl Fn(Step) -> bool) -> impl Fn(&str) -> u64 {
    move |input| right(input) + 4 * u64::from(steps(input).any(&is_hard))
}

fn with_bug(bug: &str) -> impl Fn(&str) -> (i32, i32) {
    move |input| planted::solve(input, bug).into()
}

fn short_warehouse() -> String {
    WarehouseGenerator::default().moves(300).generate(1).unwrap()
}

#[track_caller]
fn finding_on(input: &str, solver: impl FnMut(&str) -> u64) -> Finding {
    Duel::from_input(input).unwrap().run_part(Part::Two, solver).unwrap_err()
}

#[track_caller]
fn assert_says(finding: &Finding, phrases: &[&str]) {
    let report = finding.to_string();
    assert!(phrases.iter().all(|phrase| report.contains(phrase)), "{report}");
    assert!(report.lines().count() <= 60, "{report}");
}
