//! Rules out what is no bug in the puzzle's rules, before a solver is accused of one.
//!
//! The solver gets the failing input saved in other ways, and a *probe*: another input, of the real
//! shape and so short that few bugs show on it.

use gridjump::{MonkeyMapGenerator, Puzzle, WarehouseGenerator};

use super::case::Case;
use super::judge::Judge;
use super::own_file;
use crate::failure::Failure;
use crate::rival::spelling::{Quirk, Spelling};
use crate::rival::verdict::{Finding, Mistake};

pub enum Diagnosis {
    Deaf(Deafness),
    /// It fails only because of how the file was saved.
    Saving(Cure),
    /// Its answers are right, on the probe too, but are not printed so as to count.
    Printing,
    Bug {
        /// The spelling in which to look into it.
        spelling: Spelling,
        /// The finding in that spelling, if the first was in another.
        respelled: Option<Box<Finding>>,
        is_everywhere: bool,
    },
}

/// How it shows that a solver does not read what it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deafness {
    MissingFile,
    SameAnswer,
}

/// The spelling of the file, and one in which the solver is right. If they are the same, it was
/// enough to lay the input out afresh.
#[derive(Debug, PartialEq)]
pub struct Cure {
    pub from: Spelling,
    pub to: Spelling,
}

pub fn diagnose(judge: &mut impl Judge, first: &Finding) -> Result<Diagnosis, Failure> {
    let case = Case::parse(&first.input);
    let (plain, own, probe) = (case.text(), Spelling::of(&first.input), probe(case.puzzle));
    // To run into a time-out takes long, so there only the likeliest causes are tried.
    let is_slow = first.mistake == Mistake::TimeOut;
    let probed = if is_slow { None } else { judge.judge(&own.apply(probe.clone()))? };
    let misses_file = |finding: &Finding| own_file::complaint(&finding.output).is_some();
    if misses_file(first) && probed.as_ref().is_some_and(misses_file) {
        return Ok(Diagnosis::Deaf(Deafness::MissingFile));
    }

    if first.is_right_underneath() && probed.as_ref().is_some_and(Finding::is_right_underneath) {
        return Ok(Diagnosis::Printing);
    }

    // The findings in other spellings, and the first of those spellings that passes the probe.
    let mut failing: Vec<Finding> = Vec::new();
    let mut readable = probed.is_none().then(|| own.clone());
    for spelling in alternatives(&own, is_slow, probed.is_some()) {
        let input = spelling.apply(plain.clone());
        if input == first.input || failing.iter().any(|finding| finding.input == input) {
            continue;
        }
        let finding = judge.judge(&input)?;
        // A solver that misreads a spelling can be right on one short input by luck.
        let is_new = spelling.quirks().any(|quirk| !own.has(quirk));
        let needs_probe = if finding.is_none() { is_new } else { readable.is_none() };
        let passes_probe = needs_probe && judge.judge(&spelling.apply(probe.clone()))?.is_none();
        match finding {
            None if (passes_probe || !is_new) && judge.judge(&first.input)?.is_some() => {
                return Ok(Diagnosis::Saving(Cure { from: own, to: spelling }));
            }
            None => {}
            Some(finding) => {
                failing.push(finding);
                readable = readable.or(passes_probe.then_some(spelling));
            }
        }
    }

    let is_everywhere = readable.is_none() && probed.as_ref().is_some_and(|it| it.mistake == first.mistake);
    if readable.is_none() && probed.is_some_and(|probed| answers_alike(first, &probed)) {
        return Ok(Diagnosis::Deaf(Deafness::SameAnswer));
    }
    let in_spelling = |spelling: &Spelling| {
        let input = spelling.apply(plain.clone());
        failing.iter().position(|finding| finding.input == input)
    };
    let finding_in = |spelling: &Spelling| in_spelling(spelling).map_or(first, |index| &failing[index]);
    // Plain is best, unless the solver needs another.
    let spelling = readable.filter(|it| !finding_in(it).is_like(finding_in(&Spelling::default())));
    let spelling = spelling.unwrap_or_default();
    let respelled = in_spelling(&spelling).map(|index| Box::new(failing.swap_remove(index)));
    Ok(Diagnosis::Bug { spelling, respelled, is_everywhere })
}

fn probe(puzzle: Puzzle) -> String {
    // Any seed that a user is unlikely to have made the failing input from.
    const SEED: u64 = 20_241_215;
    let input = match puzzle {
        Puzzle::Warehouse => WarehouseGenerator::default().moves(40).generate(SEED),
        Puzzle::MonkeyMap => MonkeyMapGenerator::default().moves(3).max_count(20).generate(SEED),
    };
    input.expect("these shapes are valid")
}

/// Spellings to try in place of `own`, the least change first.
fn alternatives(own: &Spelling, is_slow: bool, fails_probe: bool) -> Vec<Spelling> {
    let without = |quirk| own.quirks().filter(move |&other| other != quirk);
    let mut spellings = vec![own.clone()];
    spellings.extend(own.quirks().map(|quirk| without(quirk).collect()));
    spellings.push(Spelling::default());
    spellings.push(without(Quirk::BlankLastLine).chain([Quirk::NoFinalNewline]).collect());
    if !is_slow {
        spellings.push(own.quirks().chain([Quirk::Padded]).collect());
    }
    if fails_probe {
        spellings.push(Spelling::from_iter([Quirk::Crlf]));
        spellings.push(Spelling::from_iter([Quirk::Crlf, Quirk::NoFinalNewline]));
    }
    spellings
}

/// A solver that prints the probe's answer anywhere has read it, whatever constant follows.
fn answers_alike(first: &Finding, probed: &Finding) -> bool {
    matches!(first.mistake, Mistake::Wrong(_) | Mistake::NoAnswer)
        && !first.reading.numbers.is_empty()
        && first.is_like(probed)
        && !probed.shows_a_right_answer()
}
