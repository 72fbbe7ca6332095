//! Rules out other causes before a solver is accused of a bug in the puzzle's rules.
//!
//! The control run has shown how the solver does on an ordinary input. It now gets the failing input again,
//! and saved in other ways. It also gets the [easy input](easy_input), which tells a solver that cannot read
//! its input from one that has a bug. A cause rests on an input that fails and a similar one that does not,
//! and it is believed only once both have been repeated.

use super::case::Case;
use super::cause::MistakeCause;
use super::control::{Control, easy_input};
use super::failed_run::FailedRun;
use super::formatting::{Formatting, Quirk};
use super::judge::{Harness, Stopped};
use super::which_step::{first_steps, places_to_cut};
use crate::model::{Part, Puzzle};

/// How often both sides of a cause are repeated. A solver that slips on one run in eight passes this by
/// chance once in tens of thousands of duels.
pub const REPEATS: usize = 5;

/// Finds out why the solver `failed`, and replaces that run if another shows the cause better. For a bug, it
/// is left as a run in the formatting that shrinking should use.
pub fn find_cause(
    harness: &mut Harness,
    failed: &mut FailedRun,
    control: &Control,
) -> Result<MistakeCause, Stopped> {
    if let Some(ordinary) = &control.failed {
        if failed.printed.missing_file.is_some() && ordinary.printed.missing_file.is_some() {
            return Ok(MistakeCause::MissingFile);
        }
        if failed.printed.is_right_but_misread && ordinary.printed.is_right_but_misread {
            *failed = ordinary.clone();
            return Ok(MistakeCause::Printing);
        }
    }
    let case = Case::parse(&failed.input);
    let (plain, own, easy) = (case.text(), Formatting::of(&failed.input), easy_input(&case));
    // Each time-out takes long, so after one only the likeliest causes are tried.
    let is_slow = failed.is_time_out();
    let fails_easy = harness.test(&own.apply(easy.clone()))?.is_some() && !is_slow;
    if !is_slow && let Some(varies) = variation(harness, failed, None, 2)? {
        return Ok(varies);
    }

    // The runs on the failing input, in each formatting that has been tried.
    let mut runs = vec![failed.clone()];
    // The first formatting in which the solver is right on the easy input.
    let mut readable = (!fails_easy).then(|| own.clone());
    for formatting in alternatives(&own, is_slow, fails_easy) {
        let input = formatting.apply(plain.clone());
        if runs.iter().any(|run| run.input == input) {
            continue;
        }
        // A solver that misreads a quirk can be right on one short input by luck, so a formatting that
        // adds a quirk has to pass the easy input as well.
        let adds_quirk = formatting.quirks().any(|quirk| !own.has(quirk));
        let passes_easy =
            (adds_quirk || readable.is_none()) && harness.test(&formatting.apply(easy.clone()))?.is_none();
        if adds_quirk && !passes_easy {
            continue;
        }
        if let Some(run) = harness.test(&input)? {
            runs.push(run);
            readable = readable.or(passes_easy.then_some(formatting));
            continue;
        }
        // A solver that misreads every line break seems to depend on the final newline, if that is the only
        // one among the moves. The ordinary input has many lines of moves, so it tells the two apart.
        if case.puzzle == Puzzle::Warehouse
            && let Some(run) = harness.test(&formatting.apply(control.case.text()))?
            && let Some(joined) = right_on_one_line(harness, &run)?
        {
            *failed = run;
            return confirmed(harness, MistakeCause::LineBreak, failed, &joined);
        }
        return confirmed(harness, MistakeCause::Formatting { from: own, to: formatting }, failed, &input);
    }

    if let Some(joined) = right_on_one_line(harness, failed)? {
        return confirmed(harness, MistakeCause::LineBreak, failed, &joined);
    }
    if readable.is_none() && control.failed.as_ref().is_some_and(|ordinary| failed.ignores_input(ordinary)) {
        return Ok(MistakeCause::IgnoresInput);
    }
    // A solver that has given no answer so far may only have a bug that the first few steps run into.
    for step in first_steps(case.puzzle) {
        if !harness.has_answered {
            harness.test(&own.apply(control.case.with_steps(vec![step]).text()))?;
        }
    }
    if !harness.has_answered {
        return Ok(MistakeCause::FailsEverywhere);
    }
    let is_short = case.steps.len() < control.case.steps.len();
    if is_short && control.failed.is_none() && fails_when_cut_short(harness, &control.case, &own)? {
        return confirmed(harness, MistakeCause::NeedsFullLength, failed, &own.apply(control.case.text()));
    }

    // The plain formatting is the best one to report, unless the solver behaves differently in it.
    let run_in = |formatting: Formatting| {
        let input = formatting.apply(plain.clone());
        runs.iter().find(|run| run.input == input).unwrap_or(&runs[0])
    };
    let plain_run = run_in(Formatting::default());
    *failed = readable.map(run_in).filter(|run| !run.is_like(plain_run)).unwrap_or(plain_run).clone();
    Ok(MistakeCause::Bug)
}

/// Whether the solver fails on `case` wherever it is cut short. Five places are tried, so that a bug which
/// only the last step shows is unlikely to meet them all.
fn fails_when_cut_short(
    harness: &mut Harness,
    case: &Case,
    formatting: &Formatting,
) -> Result<bool, Stopped> {
    for steps in places_to_cut(case).into_iter().step_by(8) {
        if harness.test(&formatting.apply(case.cut_after(steps).text()))?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `cause`, unless the solver's answer varies on either side of it.
fn confirmed(
    harness: &mut Harness,
    cause: MistakeCause,
    failed: &mut FailedRun,
    right_input: &[u8],
) -> Result<MistakeCause, Stopped> {
    Ok(variation(harness, failed, Some(right_input), REPEATS)?.unwrap_or(cause))
}

/// Repeats a `failed` run, and one on an input that the solver got right, until either ends differently. If
/// the right one does, that run replaces `failed`.
pub fn variation(
    harness: &mut Harness,
    failed: &mut FailedRun,
    right_input: Option<&[u8]>,
    repeats: usize,
) -> Result<Option<MistakeCause>, Stopped> {
    let part = failed.part();
    for _ in 0..if failed.is_time_out() { 1 } else { repeats } {
        let again =
            harness.test(&failed.input)?.map_or_else(|| right_answer(failed), |run| outcome(&run, part));
        if again != outcome(failed, part) {
            let varies = MistakeCause::Varies(part, outcome(failed, part), again);
            return Ok(Some(if harness.is_merely_slow(failed) { MistakeCause::TooSlow } else { varies }));
        }
        if let Some(varies) = variation_where_right(harness, failed, right_input)? {
            return Ok(Some(varies));
        }
    }
    Ok(None)
}

/// Repeats, once, a run on an input that the solver got right. If it now fails, that run replaces `failed`.
pub fn variation_where_right(
    harness: &mut Harness,
    failed: &mut FailedRun,
    right_input: Option<&[u8]>,
) -> Result<Option<MistakeCause>, Stopped> {
    Ok(right_input.map(|input| harness.test(input)).transpose()?.flatten().map(|run| {
        *failed = run;
        MistakeCause::Varies(failed.part(), outcome(failed, failed.part()), right_answer(failed))
    }))
}

fn outcome(run: &FailedRun, part: Part) -> String {
    run.answer(part).map_or_else(|| run.mistake.to_string(), |answer| answer.to_string())
}

fn right_answer(run: &FailedRun) -> String {
    run.expected.compared[run.part()].unwrap_or_default().to_string()
}

/// The input of `failed` with its lines of moves joined, if it has several and the solver is then right.
fn right_on_one_line(harness: &mut Harness, failed: &FailedRun) -> Result<Option<Vec<u8>>, Stopped> {
    let lines = failed.input.split(|&byte| byte == b'\n');
    if lines.filter(|line| line.first().is_some_and(|first| b"<>^v".contains(first))).count() < 2 {
        return Ok(None);
    }
    let joined = Formatting::of(&failed.input).apply(Case::parse(&failed.input).text_in_lines_of(usize::MAX));
    for input in [&joined, joined.trim_ascii_end()] {
        if harness.test(input)?.is_none() {
            return Ok(Some(input.into()));
        }
    }
    Ok(None)
}

/// The formattings to try in place of `own`, starting with those that change least.
fn alternatives(own: &Formatting, is_slow: bool, fails_easy_input: bool) -> Vec<Formatting> {
    let without = |quirk| own.quirks().filter(move |&other| other != quirk);
    let mut formattings = vec![own.clone()];
    formattings.extend(own.quirks().map(|quirk| without(quirk).collect()));
    formattings.push(Formatting::default());
    formattings.push(without(Quirk::BlankLastLine).chain([Quirk::NoFinalNewline]).collect());
    if !is_slow {
        formattings.push(own.quirks().chain([Quirk::Padded]).collect());
    }
    if fails_easy_input {
        formattings.push(Formatting::from_iter([Quirk::Crlf]));
        formattings.push(Formatting::from_iter([Quirk::Crlf, Quirk::NoFinalNewline]));
    }
    formattings
}
