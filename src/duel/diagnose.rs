//! Rules out other causes before a solver is accused of a bug in the puzzle's rules.
//!
//! The solver gets the failing input again, and saved in other ways. It also gets an *easy input*: another
//! one, of the real shape and so short that few bugs show on it. A cause rests on an input that fails and a
//! like one that does not, and it is believed only once both have been repeated.

use std::fmt;

use super::case::{Case, rows_of};
use super::judge::{FailedRun, Judge, SolverMistake, WithPart};
use super::spelling::{Quirk, Spelling};
use crate::model::{Part, Puzzle};
use crate::monkey_map::MonkeyMapGenerator;
use crate::warehouse::WarehouseGenerator;

/// How often both sides of a cause are repeated. A solver that slips on one run in eight passes this by
/// chance once in tens of thousands of duels.
pub const REPEATS: usize = 5;

/// Why a run went wrong. It displays as the words that follow the solver's name.
#[derive(Debug, PartialEq)]
pub enum MistakeCause {
    Bug {
        /// Whether the solver goes wrong in the same way on the easy input.
        fails_easy_input: bool,
    },
    /// The solver fails only because of how the input was saved, and is right in the other spelling. If the
    /// two are the same, it was enough to lay the input out afresh.
    Spelling { from: Spelling, to: Spelling },
    /// It is right only if a warehouse's moves stand on one line.
    LineBreak,
    /// It relies on the number of steps that real inputs have.
    NeedsFullLength,
    /// It times out, and already needs much of its time without the steps that it times out on.
    TooSlow,
    /// Its answers are right, on the easy input too, but are not printed so that they count.
    Printing,
    /// It looks for a file that is missing, in place of reading the input.
    MissingFile,
    /// It gives the same answer to different inputs.
    IgnoresInput,
    /// It gave these two answers, or failures, to one part of the same input.
    Varies(Part, [String; 2]),
}

pub struct Diagnosis<F> {
    pub cause: MistakeCause,
    /// The spelling in which to look into a bug.
    pub spelling: Spelling,
    /// A failed run that shows the cause better than the first does.
    pub run: Option<F>,
}

impl<F> From<MistakeCause> for Diagnosis<F> {
    fn from(cause: MistakeCause) -> Self {
        Self { cause, spelling: Spelling::default(), run: None }
    }
}

impl fmt::Display for MistakeCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bug { .. } => "has a bug.",
            Self::Spelling { from, to } => {
                return write!(f, "fails only because of how the file was saved: {}, it is right.", change(from, to));
            }
            Self::LineBreak => {
                "fails only because of a line break among the moves. With all of them on one line it is right, \
                 but real inputs have a line break after every 1,000."
            }
            Self::NeedsFullLength => {
                "is right on inputs of the real length, and fails on short ones. So it cannot be tried step by step."
            }
            Self::TooSlow => "is too slow for --timeout: it needs half of that time even where it finishes.",
            Self::Printing => "prints a right answer, on two inputs, but not so that it counts.",
            Self::MissingFile => "does not seem to read the input that it is given: it looks for a file that is missing.",
            Self::IgnoresInput => {
                "does not seem to read the input that it is given: it gives the same answer to different inputs."
            }
            Self::Varies(part, [one, other]) => {
                return write!(f, "is not repeatable: its answer varies on the same input. For part {part}, one run gave {one} and another gave {other}.");
            }
        })
    }
}

fn change(from: &Spelling, to: &Spelling) -> String {
    let removed = from.quirks().filter(|&quirk| !to.has(quirk));
    let changed: Vec<Quirk> = removed.chain(to.quirks().filter(|&quirk| !from.has(quirk))).collect();
    let describe = |spelling: &Spelling| {
        changed.iter().map(|&quirk| quirk.phrase(spelling.has(quirk))).collect::<Vec<_>>().join(" and ")
    };
    match changed.is_empty() {
        true => "its encoding, spacing or line lengths. Laid out as real inputs are".into(),
        false => format!("it has {}. With {}", describe(from), describe(to)),
    }
}

type Diagnosed<J> = Result<Diagnosis<<J as Judge>::Failed>, <J as Judge>::Stop>;

pub fn diagnose<J: Judge>(judge: &mut J, first: &J::Failed) -> Diagnosed<J> {
    // `race` calls this directly, with a judge that may still compare both parts.
    let judge = &mut WithPart { judge, part: first.expected().only_part() };
    let case = Case::parse(first.input());
    let (plain, own, easy) = (case.text(), Spelling::of(first.input()), easy_input(&case));
    // Each time-out takes long, so after one only the likeliest causes are tried.
    let is_slow = *first.mistake() == SolverMistake::TimeOut;
    let failed_easy = judge.test(&own.apply(easy.clone()))?.filter(|_| !is_slow);
    let on_both = |sign: fn(&J::Failed) -> bool| sign(first) && failed_easy.as_ref().is_some_and(sign);
    if on_both(FailedRun::reports_missing_file) {
        return Ok(MistakeCause::MissingFile.into());
    }
    if on_both(FailedRun::printed_right_answers) {
        return Ok(MistakeCause::Printing.into());
    }
    if !is_slow && let Some(varies) = variation(judge, first, None, 2)? {
        return Ok(varies);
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
            None if passes_easy || !adds_quirk => {
                // What looks like the final newline, or the layout, may be any line break.
                if case.puzzle == Puzzle::Warehouse
                    && let Some(run) = judge.test(&spelling.apply(full_size_input(&case, 0)))?
                    && let Some(joined) = right_on_one_line(judge, &run, &spelling)?
                {
                    let diagnosis = confirmed(judge, MistakeCause::LineBreak, &run, &joined)?;
                    return Ok(Diagnosis { run: diagnosis.run.or(Some(run)), ..diagnosis });
                }
                return confirmed(judge, MistakeCause::Spelling { from: own, to: spelling }, first, &input);
            }
            None => {}
            Some(run) => {
                failed_respelled.push(run);
                readable = readable.or(passes_easy.then_some(spelling));
            }
        }
    }

    if let Some(joined) = right_on_one_line(judge, first, &own)? {
        return confirmed(judge, MistakeCause::LineBreak, first, &joined);
    }
    let failed_easy = failed_easy.filter(|_| readable.is_none());
    if failed_easy.as_ref().is_some_and(|easy| first.ignores_input(easy)) {
        return Ok(MistakeCause::IgnoresInput.into());
    }
    if failed_easy.is_some()
        && let Some(whole) = right_at_full_length_alone(judge, &case, &own)?
    {
        return confirmed(judge, MistakeCause::NeedsFullLength, first, &whole);
    }
    let index_of = |spelling: &Spelling| {
        let input = spelling.apply(plain.clone());
        failed_respelled.iter().position(|run| run.input() == input)
    };
    let run_in = |spelling: &Spelling| index_of(spelling).map_or(first, |index| &failed_respelled[index]);
    // The plain spelling is the best one to report, unless the solver behaves differently in it.
    let spelling =
        readable.filter(|it| !run_in(it).is_like(run_in(&Spelling::default()))).unwrap_or_default();
    let run = index_of(&spelling).map(|index| failed_respelled.swap_remove(index));
    let fails_easy_input = failed_easy.is_some_and(|easy| easy.mistake() == first.mistake());
    Ok(Diagnosis { cause: MistakeCause::Bug { fails_easy_input }, spelling, run })
}

/// `cause`, unless the solver's answer varies on either side of it.
fn confirmed<J: Judge>(
    judge: &mut J,
    cause: MistakeCause,
    failed: &J::Failed,
    right_input: &[u8],
) -> Diagnosed<J> {
    Ok(variation(judge, failed, Some(right_input), REPEATS)?.unwrap_or_else(|| cause.into()))
}

/// Repeats a `failed` run, and one on an input that the solver got right, until either ends differently.
pub fn variation<J: Judge>(
    judge: &mut J,
    failed: &J::Failed,
    right_input: Option<&[u8]>,
    repeats: usize,
) -> Result<Option<Diagnosis<J::Failed>>, J::Stop> {
    let (part, is_time_out) = (failed.part(), *failed.mistake() == SolverMistake::TimeOut);
    for _ in 0..if is_time_out { 1 } else { repeats } {
        let again =
            judge.test(failed.input())?.map_or_else(|| right_answer(failed), |run| outcome(&run, part));
        if again != outcome(failed, part) {
            let is_slow = is_time_out && judge.is_slow();
            return Ok(Some(
                if is_slow {
                    MistakeCause::TooSlow
                } else {
                    MistakeCause::Varies(part, [outcome(failed, part), again])
                }
                .into(),
            ));
        }
        if let Some(varies) = right_side_variation(judge, right_input)? {
            return Ok(Some(varies));
        }
    }
    Ok(None)
}

/// Repeats, once, a run on an input that the solver got right.
pub fn right_side_variation<J: Judge>(
    judge: &mut J,
    right_input: Option<&[u8]>,
) -> Result<Option<Diagnosis<J::Failed>>, J::Stop> {
    Ok(right_input.map(|input| judge.test(input)).transpose()?.flatten().map(|run| {
        let cause = MistakeCause::Varies(run.part(), [outcome(&run, run.part()), right_answer(&run)]);
        Diagnosis { run: Some(run), ..cause.into() }
    }))
}

fn outcome(run: &impl FailedRun, part: Part) -> String {
    match (run.mistake(), run.answer(part)) {
        (SolverMistake::Wrong(_), Some(answer)) => answer.to_string(),
        (mistake, _) => mistake.to_string(),
    }
}

fn right_answer(run: &impl FailedRun) -> String {
    run.expected().compared[run.part()].unwrap_or_default().to_string()
}

/// The input of `failed` with its lines of moves joined, if it has several and the solver is then right.
fn right_on_one_line<J: Judge>(
    judge: &mut J,
    failed: &J::Failed,
    spelling: &Spelling,
) -> Result<Option<Vec<u8>>, J::Stop> {
    let lines = failed.input().split(|&byte| byte == b'\n');
    if lines.filter(|line| line.first().is_some_and(|first| b"<>^v".contains(first))).count() < 2 {
        return Ok(None);
    }
    let joined = spelling.apply(Case::parse(failed.input()).text_in_lines_of(usize::MAX));
    for input in [&joined, joined.trim_ascii_end()] {
        if judge.test(input)?.is_none() {
            return Ok(Some(input.into()));
        }
    }
    Ok(None)
}

/// An input of the real length, if the solver is right on a few of those but not on their first step.
fn right_at_full_length_alone<J: Judge>(
    judge: &mut J,
    failed: &Case,
    spelling: &Spelling,
) -> Result<Option<Vec<u8>>, J::Stop> {
    let mut whole = None;
    for number in 0..3 {
        let case = Case::parse(full_size_input(failed, number).as_bytes());
        if failed.steps.len() >= case.steps.len()
            || judge.test(whole.insert(spelling.apply(case.text())))?.is_some()
            || judge.test(&spelling.apply(case.cut_after(1).text()))?.is_none()
        {
            return Ok(None);
        }
    }
    Ok(whole)
}

/// Any seed will do that a user is unlikely to have made the failing input from.
const SEED: u64 = 20_241_215;

fn full_size_input(failed: &Case, number: u64) -> String {
    let input = match failed.puzzle {
        Puzzle::Warehouse => WarehouseGenerator::default().generate(SEED + number),
        Puzzle::MonkeyMap => MonkeyMapGenerator::default().generate(SEED + number),
    };
    widened_like(failed, input.expect("these shapes are valid"))
}

fn easy_input(failed: &Case) -> String {
    let input = match failed.puzzle {
        Puzzle::Warehouse => WarehouseGenerator::default().moves(40).generate(SEED),
        Puzzle::MonkeyMap => MonkeyMapGenerator::default().moves(3).max_count(20).generate(SEED),
    };
    widened_like(failed, input.expect("these shapes are valid"))
}

/// Widens a generated `input` if the case that `failed` is wide, because the solver may read only wide maps.
fn widened_like(failed: &Case, input: String) -> String {
    if !failed.is_wide() {
        return input;
    }
    let narrow = Case::parse(input.as_bytes());
    let wide = narrow.replay(Part::Two, 0).expect("a generated warehouse has both parts");
    narrow.with_rows(rows_of(&wide)).text()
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
