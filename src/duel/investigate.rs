//! Runs the stages of a duel in order, and keeps the best result so far in case it is stopped.

use super::case::Case;
use super::cause::MistakeCause;
use super::diagnose::{Diagnosis, REPEATS, variation, variation_where_right};
use super::failed_run::{FailedRun, SolverMistake};
use super::formatting::Formatting;
use super::found::{Conclusion, Effort, Found};
use super::judge::{Harness, Judge, Stopped};
use super::plan::{DuelEvent, Inputs, Plan};
use super::search;
use super::shrink::{self, Shrinker, StopShrinking};
use super::which_step::{self, Bisection, WrongStep};

pub fn investigate(judge: &mut dyn Judge, plan: &Plan, notify: &mut dyn FnMut(DuelEvent)) -> Conclusion {
    let harness = Harness::new(judge, plan.options);
    let mut duel = Investigation { harness, plan, notify, effort: Effort::default(), smaller: None };
    let mut first = None;
    let searched = duel.search(&mut first);
    let mut found = first.map(|run| Found::new(run, plan.options));
    if let Some(found) = &mut found {
        // If the judge stops, the best result so far stands.
        let _ = searched.and_then(|()| duel.explain(found));
        if let Some(smaller) = duel.smaller {
            found.run = smaller;
        }
    }
    Conclusion { found, effort: Effort { runs: duel.harness.runs, ..duel.effort } }
}

struct Investigation<'a> {
    harness: Harness<'a>,
    plan: &'a Plan,
    notify: &'a mut dyn FnMut(DuelEvent),
    effort: Effort,
    /// The smallest input so far that fails as the first did.
    smaller: Option<FailedRun>,
}

impl Investigation<'_> {
    /// Leaves the first failed run in `first`.
    fn search(&mut self, first: &mut Option<FailedRun>) -> Result<(), Stopped> {
        let Plan { inputs, formatting, any_shape, options, .. } = self.plan;
        match *inputs {
            Inputs::Generated { puzzle, seed, tries } => {
                let inputs = search::inputs(puzzle, options.wanted(), seed, *any_shape).take(tries);
                *first = self.try_each(inputs.map(|text| formatting.apply(text)), tries)?;
            }
            Inputs::Own(ref file) => {
                let whole = formatting.rewrite(file.clone());
                let (case, formatting) = (Case::parse(&whole), Formatting::of(&whole));
                let cut = |steps| formatting.apply(case.cut_after(steps).text());
                let places = which_step::places_to_cut(&case);
                // A command's first run may take minutes, in case it has to build. Spending that run on
                // the shortest input means that a hang on the whole one is noticed in the usual time.
                if let Some(&shortest) = places.first() {
                    *first = self.harness.test(&cut(shortest))?;
                }
                // The whole input is preferred even if the short one failed: it is as the user saved it.
                let cuts = places.iter().skip(1).filter(|_| first.is_none()).map(|&steps| cut(steps));
                let failed = self.try_each(std::iter::once(whole).chain(cuts), places.len().max(1))?;
                *first = failed.or(first.take());
            }
        }
        Ok(())
    }

    fn try_each(
        &mut self,
        inputs: impl Iterator<Item = Vec<u8>>,
        total: usize,
    ) -> Result<Option<FailedRun>, Stopped> {
        for input in inputs {
            let failed = self.harness.test(&input)?;
            self.effort.tried += 1;
            if failed.is_some() {
                return Ok(failed);
            }
            (self.notify)(DuelEvent::Searching { tried: self.effort.tried, total });
        }
        Ok(None)
    }

    /// Finds the cause of the first failure and, if that is a bug, a small input that shows it.
    fn explain(&mut self, found: &mut Found) -> Result<(), Stopped> {
        (self.notify)(DuelEvent::FoundDifference { tried: self.effort.tried });
        let is_hang = found.run.mistake == SolverMistake::TimeOut;
        let formatting = found.diagnose(&mut self.harness, is_hang)?;
        if found.cause != MistakeCause::Bug {
            return Ok(());
        }

        let mut other_cause = self.narrow(found, &formatting)?;
        // A short time limit can mistake a slow run for a hang. If it did, start again without it.
        self.harness.judge.use_short_time_limit(false);
        if is_hang && other_cause.is_some() && !self.harness.judge.is_slow() {
            (self.smaller, found.step) = (None, None);
            other_cause = self.narrow(found, &formatting)?;
        }
        if let Some(Diagnosis { cause, run, .. }) = other_cause {
            found.set_cause(cause);
            (found.step, found.is_over_budget, self.smaller) = (None, false, run);
        }
        Ok(())
    }

    /// Finds the wrong step and shrinks the input. Returns a diagnosis if it proves to be no bug after all.
    fn narrow(&mut self, found: &mut Found, formatting: &Formatting) -> Result<Option<Diagnosis>, Stopped> {
        let is_hang = found.run.mistake == SolverMistake::TimeOut;
        let mut bisection = self.bisect(&found.run, formatting)?;
        if is_hang && self.harness.judge.is_slow() {
            return Ok(Some(MistakeCause::TooSlow.into()));
        }
        if let Inputs::Own(file) = &self.plan.inputs {
            let total = Case::parse(file).steps.len();
            let is_right_at_the_end = bisection.step.total < total;
            let step = WrongStep { total, is_right_at_the_end, ..bisection.step };
            (self.notify)(DuelEvent::FoundStep(*found.step.insert(step)));
        }

        let start = self.smaller.as_ref().unwrap_or(&found.run);
        let parts = start.suspect_parts();
        let mut shrinker = Shrinker::new(&mut self.harness, start, formatting, self.plan, self.notify);
        let ending = shrink::run_passes(&mut shrinker, &parts);
        found.is_over_budget = ending == Err(StopShrinking::OverBudget);
        self.effort.shrinking_runs += shrinker.spent;
        let has_shrunk = shrinker.best_run.is_some();
        self.smaller = shrinker.best_run.or(self.smaller.take());
        if ending == Err(StopShrinking::JudgeStopped) {
            return Err(Stopped);
        }
        if is_hang && self.harness.judge.is_slow() {
            return Ok(Some(MistakeCause::TooSlow.into()));
        }
        // Deleting steps and boxes changes the run, so the solver may now go wrong before the last step. The
        // report draws the last step, so the smaller input is cut at the wrong step again.
        if has_shrunk {
            bisection = self.bisect(&found.run, formatting)?;
        }

        self.harness.judge.use_short_time_limit(false);
        let varies = self.confirm(&found.run, bisection.right_input.as_deref())?;
        found.is_last_step_wrong = varies.is_none() && bisection.step.is_right_before;
        Ok(varies.map(|diagnosis| Diagnosis { run: diagnosis.run.or(self.smaller.take()), ..diagnosis }))
    }

    /// Repeats the smallest failing run, and the right one before it. Returns a diagnosis if either varies,
    /// or if a time-out proves to be no hang.
    fn confirm(
        &mut self,
        first: &FailedRun,
        right_input: Option<&[u8]>,
    ) -> Result<Option<Diagnosis>, Stopped> {
        let smallest = self.smaller.as_ref().unwrap_or(first);
        // One more wait is enough for a hang. It is that run, with the full time limit, that is reported.
        if smallest.mistake == SolverMistake::TimeOut
            && let Some(again) = self.harness.test(&smallest.input)?
            && again.mistake == smallest.mistake
        {
            self.smaller = Some(again);
            let varies = variation_where_right(&mut self.harness, right_input)?;
            let is_slow = self.harness.judge.is_slow();
            return Ok(is_slow.then(|| MistakeCause::TooSlow.into()).or(varies));
        }
        variation(&mut self.harness, smallest, right_input, REPEATS)
    }

    /// Bisects the smallest failing input so far, which is that of `first` if there is no other.
    fn bisect(&mut self, first: &FailedRun, formatting: &Formatting) -> Result<Bisection, Stopped> {
        let (runs_before, mut shorter) = (self.harness.runs, None);
        let smallest = self.smaller.as_ref().unwrap_or(first);
        let bisection = which_step::bisect(&mut self.harness, smallest, formatting, &mut shorter);
        self.effort.bisecting_runs += self.harness.runs - runs_before;
        self.smaller = shorter.or(self.smaller.take());
        bisection
    }
}
