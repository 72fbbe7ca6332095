//! The search, the diagnosis and the shrinking, against solvers that are closures.

use std::process::ExitStatus;

use gridjump::{Action, Cell, Options, Part, Puzzle, Replay, Step, WarehouseGenerator};

use super::case::{Case, find};
use super::diagnose::{Cure, Deafness};
use super::judge::Judge;
use super::shrink::{CutShort, Limits};
use super::{Blame, Found, Outcome, pursue, search};
use crate::failure::Failure;
use crate::rival::answers::Key;
use crate::rival::process::Output;
use crate::rival::spelling::{Quirk, Spelling};
use crate::rival::verdict::{Finding, Mistake, Patterns, Verdict};

const LIMITS: Limits = Limits { runs: 200, any_shape: false };

/// Judges part 2 of a `solver` that is told the right answer, and prints what it likes.
struct Pretender<F> {
    solver: F,
    runs: usize,
    interrupted_at: usize,
}

fn pretender<F: FnMut(&str, u64) -> u64>(solver: F) -> Pretender<F> {
    Pretender { solver, runs: 0, interrupted_at: usize::MAX }
}

impl<F: FnMut(&str, u64) -> u64> Judge for Pretender<F> {
    fn part(&self) -> Option<Part> {
        Some(Part::Two)
    }

    fn runs(&self) -> usize {
        self.runs
    }

    fn run(&mut self, input: &[u8], key: Key) -> Result<Verdict, Failure> {
        if self.runs >= self.interrupted_at {
            return Err(Failure::Interrupted);
        }
        self.runs += 1;
        let (_, right) = key.asked().next().unwrap();
        let stdout = (self.solver)(str::from_utf8(input).unwrap(), right).to_string();
        let output = Output { status: Some(ExitStatus::default()), stdout, ..Output::default() };
        Ok(Verdict::on(input, key, output, &Patterns::default()))
    }
}

fn steps(input: impl AsRef<[u8]>) -> Replay {
    Replay::new(input, Options::default().part(Part::Two)).unwrap()
}

/// Wrong on every input with such a step.
fn trips_on(is_hard: impl Fn(Step) -> bool) -> impl Fn(&str, u64) -> u64 {
    move |input, right| right + 4 * u64::from(steps(input).any(&is_hard))
}

fn warehouse() -> String {
    WarehouseGenerator::default().moves(300).generate(1).unwrap()
}

fn outcome(judge: &mut impl Judge, input: impl AsRef<[u8]>, limits: Limits) -> Outcome {
    let first = judge.judge(input.as_ref()).ok().flatten().unwrap();
    pursue(judge, first, limits).ok().unwrap()
}

fn found(judge: &mut impl Judge, input: impl AsRef<[u8]>, limits: Limits) -> Found {
    match outcome(judge, input, limits) {
        Outcome::Found(found) => *found,
        _ => panic!("nothing was found"),
    }
}

fn search(judge: &mut impl Judge, puzzle: Puzzle, tries: usize) -> Option<Finding> {
    let inputs = search::inputs(puzzle, judge.part(), 0, false).map(String::into_bytes);
    search::first_finding(judge, inputs, tries).ok().unwrap()
}

#[test]
fn the_search_stops_at_the_first_finding_or_after_its_tries() {
    let mut right = pretender(|_, right| right);
    assert!(search(&mut right, Puzzle::Warehouse, 5).is_none());
    assert_eq!(right.runs, 5);

    let mut wrong = pretender(trips_on(|step| step.pushed == 4));
    let finding = search(&mut wrong, Puzzle::Warehouse, 5).unwrap();
    assert_eq!((finding.mistake, wrong.runs), (Mistake::Wrong(Part::Two), 3));
}

#[test]
fn a_push_shrinks_to_its_boxes() {
    let found = found(&mut pretender(trips_on(|step| step.pushed >= 2)), warehouse(), LIMITS);
    let case = Case::parse(&found.finding.input);
    assert_eq!((find(&case.rows, &[Cell::Box]).count(), case.size()), (2, (50, 50)));
    assert!(case.steps.len() <= 3 && found.cut_short.is_none());
}

#[test]
fn a_path_still_alternates_when_shrunk() {
    let input = include_str!("../../../../inputs/examples/monkey-map.txt");
    let found = found(&mut pretender(trips_on(|step| !step.crossings.is_empty())), input, LIMITS);
    let path = Case::parse(&found.finding.input).steps;
    assert!(
        matches!(path[..], [Action::Forward(_)] | [Action::Forward(_), _, Action::Forward(_)]),
        "{path:?}"
    );
}

#[test]
fn shrinking_keeps_to_its_budget() {
    let mut judge = pretender(trips_on(|step| step.pushed >= 2));
    let found = found(&mut judge, warehouse(), Limits { runs: 4, ..LIMITS });
    assert_eq!((found.cut_short, judge.runs - found.checks), (Some(CutShort::Budget), 1 + 4 + 1));
}

#[test]
fn an_interrupt_at_any_run_keeps_a_finding() {
    let input = "########\n#@.OO..#\n#...O..#\n########\n\nv^>>>><\n";
    let judge = || pretender(trips_on(|step| step.pushed >= 2));
    let mut whole = judge();
    found(&mut whole, input, LIMITS);
    for interrupted_at in 1..whole.runs {
        let found = found(&mut Pretender { interrupted_at, ..judge() }, input, LIMITS);
        assert_eq!(found.cut_short, Some(CutShort::Interrupted));
        assert!(steps(&found.finding.input).any(|step| step.pushed >= 2));
    }
}

#[test]
fn a_constant_answer_is_deafness_and_a_single_slip_is_nothing() {
    let deaf = outcome(&mut pretender(|_, _| 1234), warehouse(), LIMITS);
    assert!(matches!(deaf, Outcome::Deaf(_, Deafness::SameAnswer)));

    let mut slip = 7;
    let once = outcome(&mut pretender(|_, right| right + std::mem::take(&mut slip)), warehouse(), LIMITS);
    assert!(matches!(once, Outcome::Unrepeatable));
}

#[test]
fn the_quirk_that_matters_is_singled_out() {
    use Quirk::{BlankLastLine, ByteOrderMark, Crlf, NoFinalNewline};
    let spelling = |quirks: &[Quirk]| quirks.iter().copied().collect::<Spelling>();
    let cases: [(&[Quirk], &[Quirk]); 7] = [
        (&[Crlf, ByteOrderMark], &[Crlf]),
        (&[Crlf, ByteOrderMark], &[ByteOrderMark]),
        (&[Crlf, ByteOrderMark], &[]),
        (&[BlankLastLine], &[]),
        (&[NoFinalNewline], &[]),
        (&[], &[NoFinalNewline]),
        (&[], &[Crlf]),
    ];
    for (from, to) in cases.map(|(from, to)| (spelling(from), spelling(to))) {
        let mut fussy =
            pretender(|input, right| if Spelling::of(input.as_bytes()) == to { right } else { 0 });
        let found = found(&mut fussy, from.apply(warehouse()), LIMITS);
        assert_eq!(found.blame, Blame::Saving(Cure { from, to }));
    }
}

#[test]
fn a_bug_is_shrunk_in_a_spelling_that_the_solver_reads() {
    let (buggy, crlf) =
        (trips_on(|step| step.number > 50 && step.pushed > 0), Spelling::from_iter([Quirk::Crlf]));
    for (saved, needed) in [(crlf.clone(), Spelling::default()), (Spelling::default(), crlf)] {
        let solver = |input: &str, right| {
            if Spelling::of(input.as_bytes()) == needed { buggy(input, right) } else { 0 }
        };
        let found = found(&mut pretender(solver), saved.apply(warehouse()), Limits { runs: 20, ..LIMITS });
        assert_eq!(Spelling::of(&found.finding.input), needed);
        assert!(steps(&found.finding.input).len() < 100);
    }
}
