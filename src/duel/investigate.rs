//! Runs the stages of a duel in order. The [`Diagnosis`] always holds the best result so far, which stands if
//! the judge stops.

use super::case::Case;
use super::cause::MistakeCause;
use super::conclusion::{Conclusion, Diagnosis};
use super::diagnose::{REPEATS, variation, variation_where_right};
use super::failed_run::FailedRun;
use super::formatting::Formatting;
use super::judge::{Harness, Judge, Stopped};
use super::plan::{DuelEvent, Inputs, Plan};
use super::search;
use super::shrink::{self, Shrinker, StopShrinking};
use super::which_step::{WrongStep, bisect, places_to_cut};
use crate::model::Options;

pub fn investigate(judge: &mut dyn Judge, plan: &Plan, notify: &mut dyn FnMut(DuelEvent)) -> Conclusion {
    let (mut harness, mut first) = (Harness::new(judge, plan.options, notify), None);
    let searched = find_failure(&mut harness, plan, &mut first);
    let mut found = first.map(Diagnosis::new);
    if let (Some(found), Ok(())) = (&mut found, searched) {
        let _ = explain(&mut harness, plan, found);
    }
    Conclusion { found, effort: harness.effort }
}

/// Finds only the cause of a `run` that the caller has made, as a race needs.
pub fn diagnose_run(judge: &mut dyn Judge, run: FailedRun, options: Options) -> MistakeCause {
    let mut found = Diagnosis::new(run);
    let _ = found.diagnose(&mut Harness::new(judge, options, &mut |_| {}), false);
    found.cause
}

/// Leaves the first failed run in `first`.
fn find_failure(harness: &mut Harness, plan: &Plan, first: &mut Option<FailedRun>) -> Result<(), Stopped> {
    match plan.inputs {
        Inputs::Generated { puzzle, seed, tries } => {
            let inputs = search::inputs(puzzle, plan.options.wanted(), seed, plan.any_shape).take(tries);
            *first = try_each(harness, inputs.map(|text| plan.formatting.apply(text)), tries)?;
        }
        Inputs::Own(ref file) => {
            let whole = plan.formatting.rewrite(file.clone());
            let (case, formatting) = (Case::parse(&whole), Formatting::of(&whole));
            let cut = |steps| formatting.apply(case.cut_after(steps).text());
            let places = places_to_cut(&case);
            // A command's first run may take minutes, in case it has to build. Spending that run on
            // the shortest input means that a hang on the whole one is noticed in the usual time.
            if let Some(&shortest) = places.first() {
                *first = harness.test(&cut(shortest))?;
            }
            // The whole input is preferred even if the short one failed: it is as the user saved it.
            let cuts = places.iter().skip(1).filter(|_| first.is_none()).map(|&steps| cut(steps));
            let failed = try_each(harness, std::iter::once(whole).chain(cuts), places.len().max(1))?;
            *first = failed.or(first.take());
        }
    }
    Ok(())
}

fn try_each(
    harness: &mut Harness,
    inputs: impl Iterator<Item = Vec<u8>>,
    total: usize,
) -> Result<Option<FailedRun>, Stopped> {
    for input in inputs {
        let failed = harness.test(&input)?;
        harness.effort.tried += 1;
        if failed.is_some() {
            return Ok(failed);
        }
        (harness.notify)(DuelEvent::Searching { tried: harness.effort.tried, total });
    }
    Ok(None)
}

/// Finds the cause of the first failure and, if that is a bug, a small input that shows it.
fn explain(harness: &mut Harness, plan: &Plan, found: &mut Diagnosis) -> Result<(), Stopped> {
    (harness.notify)(DuelEvent::FoundDifference { tried: harness.effort.tried });
    let is_hang = found.run.is_time_out();
    found.diagnose(harness, is_hang)?;
    if found.cause != MistakeCause::Bug {
        return Ok(());
    }

    let unshrunk = found.run.clone();
    let mut other_cause = narrow(harness, plan, found)?;
    // A short time limit can mistake a slow run for a hang. If it did, start again without it.
    harness.judge.use_short_time_limit(false);
    if is_hang && other_cause.is_some() && !harness.judge.is_slow() {
        (found.run, found.step) = (unshrunk.clone(), None);
        other_cause = narrow(harness, plan, found)?;
    }
    if let Some(cause) = other_cause {
        // The input to profile is the one that ran out of the full time limit.
        if cause == MistakeCause::TooSlow {
            found.run = unshrunk;
        }
        found.set_cause(cause);
        (found.step, found.is_over_budget) = (None, false);
    }
    Ok(())
}

/// Finds the wrong step and shrinks the input. Returns the cause if it proves to be no bug after all.
fn narrow(
    harness: &mut Harness,
    plan: &Plan,
    found: &mut Diagnosis,
) -> Result<Option<MistakeCause>, Stopped> {
    let mut bisection = bisect(harness, &mut found.run)?;
    if harness.is_merely_slow(&found.run) {
        return Ok(Some(MistakeCause::TooSlow));
    }
    if let Inputs::Own(file) = &plan.inputs {
        let total = Case::parse(file).steps.len();
        let is_right_at_the_end = bisection.step.total < total;
        let step = WrongStep { total, is_right_at_the_end, ..bisection.step };
        (harness.notify)(DuelEvent::FoundStep(*found.step.insert(step)));
    }

    let (bisected, parts) = (found.run.input.clone(), found.run.suspect_parts());
    let ending = shrink::run_passes(&mut Shrinker::new(harness, &mut found.run, plan), &parts);
    found.is_over_budget = ending == Err(StopShrinking::OverBudget);
    if ending == Err(StopShrinking::JudgeStopped) {
        return Err(Stopped);
    }
    if harness.is_merely_slow(&found.run) {
        return Ok(Some(MistakeCause::TooSlow));
    }
    // Deleting steps and boxes changes the run, so the solver may now go wrong before the last step. The
    // report draws the last step, so the smaller input is cut at the wrong step again.
    if found.run.input != bisected {
        bisection = bisect(harness, &mut found.run)?;
    }

    harness.judge.use_short_time_limit(false);
    let other_cause = confirm(harness, &mut found.run, bisection.right_input.as_deref())?;
    found.is_last_step_wrong = other_cause.is_none() && bisection.step.is_right_before;
    Ok(other_cause)
}

/// Repeats the `smallest` failing run, and the right one before it. Returns the cause if either varies, or if
/// a time-out proves to be no hang.
fn confirm(
    harness: &mut Harness,
    smallest: &mut FailedRun,
    right_input: Option<&[u8]>,
) -> Result<Option<MistakeCause>, Stopped> {
    // One more wait is enough for a hang. It is that run, with the full time limit, that is reported.
    if smallest.is_time_out()
        && let Some(again) = harness.test(&smallest.input)?.filter(FailedRun::is_time_out)
    {
        *smallest = again;
        let varies = variation_where_right(harness, smallest, right_input)?;
        return Ok(harness.judge.is_slow().then_some(MistakeCause::TooSlow).or(varies));
    }
    variation(harness, smallest, right_input, REPEATS)
}
