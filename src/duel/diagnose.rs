//! Rules out other causes before a solver is accused of a bug in the puzzle's rules.
//!
//! The solver gets the failing input saved in other ways, and an *easy input*: another one, of the real
//! shape and so short that few bugs show on it.

use std::fmt;

use super::case::Case;
use super::judge::{FailedRun, Judge, Mistake};
use super::spelling::{Quirk, Spelling};
use crate::model::Puzzle;
use crate::monkey_map::MonkeyMapGenerator;
use crate::warehouse::WarehouseGenerator;

/// Why a run went wrong.
#[derive(Debug, PartialEq)]
pub enum Cause {
    Bug {
        /// Whether the solver goes wrong in the same way on the easy input.
        fails_easy_input: bool,
    },
    /// The solver fails only because of how the input was saved.
    Spelling(SpellingFix),
    /// Its answers are right, on the easy input too, but are not printed so that they count.
    Printing,
    /// It looks for a file that is missing, in place of reading the input.
    MissingFile,
    /// It gives the same answer to different inputs.
    IgnoresInput,
    /// It was right when it was run again on the same input.
    Unrepeatable,
}

pub struct Diagnosis<F> {
    pub cause: Cause,
    /// The spelling in which to look into a bug.
    pub spelling: Spelling,
    /// The failed run in that spelling, if the first was in another.
    pub respelled: Option<F>,
}

impl<F> From<Cause> for Diagnosis<F> {
    fn from(cause: Cause) -> Self {
        Self { cause, spelling: Spelling::default(), respelled: None }
    }
}

/// The spelling of the failing input, and one in which the solver is right. If they are the same, it
/// was enough to lay the input out afresh. It displays as the words that follow "It fails".
#[derive(Debug, PartialEq)]
pub struct SpellingFix {
    pub from: Spelling,
    pub to: Spelling,
}

impl fmt::Display for SpellingFix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to } = self;
        let removed = from.quirks().filter(|&quirk| !to.has(quirk));
        let changed: Vec<Quirk> = removed.chain(to.quirks().filter(|&quirk| !from.has(quirk))).collect();
        let describe = |spelling: &Spelling| {
            changed.iter().map(|&quirk| quirk.phrase(spelling.has(quirk))).collect::<Vec<_>>().join(" and ")
        };
        let cause = match changed.is_empty() {
            true => "its encoding, spacing or line lengths. Laid out as real inputs are".into(),
            false => format!("it has {}. With {}", describe(from), describe(to)),
        };
        write!(f, "only because of how the file was saved: {cause}, it is right.")
    }
}

pub fn diagnose<J: Judge>(judge: &mut J, first: &J::Failed) -> Result<Diagnosis<J::Failed>, J::Stop> {
    let case = Case::parse(first.input());
    let (plain, own, easy) = (case.text(), Spelling::of(first.input()), easy_input(case.puzzle));
    // Each time-out takes long, so after one only the likeliest causes are tried.
    let is_slow = *first.mistake() == Mistake::TimeOut;
    let failed_easy = if is_slow { None } else { judge.test(&own.apply(easy.clone()))? };
    let on_both = |sign: fn(&J::Failed) -> bool| sign(first) && failed_easy.as_ref().is_some_and(sign);
    if on_both(FailedRun::reports_missing_file) {
        return Ok(Cause::MissingFile.into());
    }
    if on_both(FailedRun::printed_right_answers) {
        return Ok(Cause::Printing.into());
    }

    let mut failed_respelled: Vec<J::Failed> = Vec::new();
    // The first spelling in which the solver is right on the easy input.
    let mut readable = failed_easy.is_none().then(|| own.clone());
    for spelling in alternatives(&own, is_slow, failed_easy.is_some()) {
        let input = spelling.apply(plain.clone());
        if input == first.input() || failed_respelled.iter().any(|run| run.input() == input) {
            continue;
        }
        let failed = judge.test(&input)?;
        // A solver that misreads a quirk can be right on one short input by luck, so a spelling that
        // adds a quirk has to pass the easy input as well.
        let adds_quirk = spelling.quirks().any(|quirk| !own.has(quirk));
        let needs_easy = if failed.is_none() { adds_quirk } else { readable.is_none() };
        let passes_easy = needs_easy && judge.test(&spelling.apply(easy.clone()))?.is_none();
        match failed {
            None if (passes_easy || !adds_quirk) && judge.test(first.input())?.is_some() => {
                return Ok(Cause::Spelling(SpellingFix { from: own, to: spelling }).into());
            }
            None => {}
            Some(run) => {
                failed_respelled.push(run);
                readable = readable.or(passes_easy.then_some(spelling));
            }
        }
    }

    let failed_easy = failed_easy.filter(|_| readable.is_none());
    if failed_easy.as_ref().is_some_and(|easy| first.ignores_input(easy)) {
        return Ok(Cause::IgnoresInput.into());
    }
    let index_of = |spelling: &Spelling| {
        let input = spelling.apply(plain.clone());
        failed_respelled.iter().position(|run| run.input() == input)
    };
    let run_in = |spelling: &Spelling| index_of(spelling).map_or(first, |index| &failed_respelled[index]);
    // The plain spelling is the best one to report, unless the solver behaves differently in it.
    let spelling =
        readable.filter(|it| !run_in(it).is_like(run_in(&Spelling::default()))).unwrap_or_default();
    let respelled = index_of(&spelling).map(|index| failed_respelled.swap_remove(index));
    let fails_easy_input = failed_easy.is_some_and(|easy| easy.mistake() == first.mistake());
    Ok(Diagnosis { cause: Cause::Bug { fails_easy_input }, spelling, respelled })
}

fn easy_input(puzzle: Puzzle) -> String {
    // Any seed will do that a user is unlikely to have made the failing input from.
    const SEED: u64 = 20_241_215;
    let input = match puzzle {
        Puzzle::Warehouse => WarehouseGenerator::default().moves(40).generate(SEED),
        Puzzle::MonkeyMap => MonkeyMapGenerator::default().moves(3).max_count(20).generate(SEED),
    };
    input.expect("these shapes are valid")
}

/// The spellings to try in place of `own`, starting with those that change least.
fn alternatives(own: &Spelling, is_slow: bool, fails_easy_input: bool) -> Vec<Spelling> {
    let without = |quirk| own.quirks().filter(move |&other| other != quirk);
    let mut spellings = vec![own.clone()];
    spellings.extend(own.quirks().map(|quirk| without(quirk).collect()));
    spellings.push(Spelling::default());
    spellings.push(without(Quirk::BlankLastLine).chain([Quirk::NoFinalNewline]).collect());
    if !is_slow {
        spellings.push(own.quirks().chain([Quirk::Padded]).collect());
    }
    if fails_easy_input {
        spellings.push(Spelling::from_iter([Quirk::Crlf]));
        spellings.push(Spelling::from_iter([Quirk::Crlf, Quirk::NoFinalNewline]));
    }
    spellings
}
