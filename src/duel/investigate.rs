//! Runs the stages of a duel in order, and keeps the best result so far in case it is stopped.

use super::case::Case;
use super::diagnose::{Diagnosis, MistakeCause, REPEATS, diagnose, right_side_variation, variation};
use super::judge::{FailedRun, Judge, SolverMistake, WithPart};
use super::plan::{Event, Inputs, Plan};
use super::search;
use super::shrink::{self, Shrinker, StopShrinking};
use super::spelling::Spelling;
use super::which_step::{self, Bisection, WrongStep};

pub struct Conclusion<J: Judge> {
    /// `None` if the solver was right on every input tried.
    pub found: Option<Found<J::Failed>>,
    pub effort: Effort,
    /// Why the duel ended early, if it did.
    pub stop: Option<J::Stop>,
}

pub struct Found<F> {
    pub run: F,
    pub cause: MistakeCause,
    /// Where the solver goes wrong in the user's own input.
    pub step: Option<WrongStep>,
    /// Whether the solver has been seen to be right before the last step of `run`'s input.
    pub is_last_step_wrong: bool,
    /// Whether shrinking ended only because it had used all its runs or all its time.
    pub is_over_budget: bool,
    /// Whether monkey maps are meant to be flat, which the player must be told too.
    pub is_flat: bool,
}

#[derive(Default)]
pub struct Effort {
    /// Inputs that the search tried, up to and including the first that failed.
    pub tried: usize,
    /// All runs of the solver, including the two kinds below.
    pub runs: usize,
    /// Runs that looked for the cause, or confirmed it.
    pub checking_runs: usize,
    /// Runs that looked for the wrong step.
    pub bisecting_runs: usize,
}

pub fn investigate<J: Judge>(judge: &mut J, plan: &Plan, notify: &mut dyn FnMut(Event)) -> Conclusion<J> {
    let judge = &mut WithPart { part: judge.part(), judge };
    let mut duel = Investigation { judge, plan, notify, effort: Effort::default(), smaller: None };
    let mut first = None;
    let mut result = duel.search(&mut first);
    let (cause, is_flat) = (MistakeCause::Bug { fails_easy_input: false }, duel.judge.is_flat());
    let mut found = first.map(|run| Found {
        run,
        cause,
        step: None,
        is_last_step_wrong: false,
        is_over_budget: false,
        is_flat,
    });
    if let Some(found) = &mut found {
        // From here on, compare only the parts that the failing input has. `WithPart` says why.
        duel.judge.part = found.run.expected().only_part();
        result = result.and_then(|()| duel.explain(found));
        if let Some(smaller) = duel.smaller {
            found.run = smaller;
        }
    }
    Conclusion { found, effort: Effort { runs: duel.judge.runs(), ..duel.effort }, stop: result.err() }
}

struct Investigation<'a, J: Judge> {
    judge: &'a mut J,
    plan: &'a Plan,
    notify: &'a mut dyn FnMut(Event),
    effort: Effort,
    /// The smallest input so far that fails as the first did.
    smaller: Option<J::Failed>,
}

impl<J: Judge> Investigation<'_, J> {
    /// Leaves the first failed run in `first`.
    fn search(&mut self, first: &mut Option<J::Failed>) -> Result<(), J::Stop> {
        let Plan { inputs, spelling, any_shape, .. } = self.plan;
        match *inputs {
            Inputs::Generated { puzzle, seed, tries } => {
                let inputs = search::inputs(puzzle, self.judge.part(), seed, *any_shape).take(tries);
                *first = self.try_each(inputs.map(|text| spelling.apply(text)), tries)?;
            }
            Inputs::Own(ref file) => {
                let whole = spelling.rewrite(file.clone());
                let (case, spelling) = (Case::parse(&whole), Spelling::of(&whole));
                let cut = |steps| spelling.apply(case.cut_after(steps).text());
                let places = which_step::places_to_cut(&case);
                // A command's first run may take minutes, in case it has to build. Spending that run on
                // the shortest input means that a hang on the whole one is noticed in the usual time.
                if let Some(&shortest) = places.first() {
                    *first = self.judge.test(&cut(shortest))?;
                    self.effort.checking_runs += 1;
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
    ) -> Result<Option<J::Failed>, J::Stop> {
        for input in inputs {
            let failed = self.judge.test(&input)?;
            self.effort.tried += 1;
            if failed.is_some() {
                return Ok(failed);
            }
            (self.notify)(Event::Searching { tried: self.effort.tried, total });
        }
        Ok(None)
    }

    /// Finds the cause of the first failure and, if that is a bug, a small input that shows it.
    fn explain(&mut self, found: &mut Found<J::Failed>) -> Result<(), J::Stop> {
        (self.notify)(Event::FoundDifference { tried: self.effort.tried });
        let is_hang = *found.run.mistake() == SolverMistake::TimeOut;
        self.judge.use_short_time_limit(is_hang);

        let runs_before = self.judge.runs();
        let diagnosis = diagnose(self.judge, &found.run);
        self.effort.checking_runs += self.judge.runs() - runs_before;
        let Diagnosis { cause, spelling, run } = diagnosis?;
        found.cause = cause;
        if let Some(run) = run {
            found.run = run;
        }
        if !matches!(found.cause, MistakeCause::Bug { .. }) {
            return Ok(());
        }

        let mut other_cause = self.narrow(found, &spelling)?;
        // A short time limit can mistake a slow run for a hang. If it did, start again without it.
        self.judge.use_short_time_limit(false);
        if is_hang && other_cause.is_some() && !self.judge.is_slow() {
            (self.smaller, found.step) = (None, None);
            other_cause = self.narrow(found, &spelling)?;
        }
        if let Some(Diagnosis { cause, run, .. }) = other_cause {
            (found.cause, found.step, found.is_over_budget, self.smaller) = (cause, None, false, run);
        }
        Ok(())
    }

    /// Finds the wrong step and shrinks the input. Returns a diagnosis if it proves to be no bug after all.
    fn narrow(
        &mut self,
        found: &mut Found<J::Failed>,
        spelling: &Spelling,
    ) -> Result<Option<Diagnosis<J::Failed>>, J::Stop> {
        let is_hang = *found.run.mistake() == SolverMistake::TimeOut;
        let mut bisection = self.bisect(&found.run, spelling)?;
        if is_hang && self.judge.is_slow() {
            return Ok(Some(MistakeCause::TooSlow.into()));
        }
        if let Inputs::Own(file) = &self.plan.inputs {
            let total = Case::parse(file).steps.len();
            let is_right_at_the_end = bisection.step.total < total;
            let step = WrongStep { total, is_right_at_the_end, ..bisection.step };
            (self.notify)(Event::FoundStep(*found.step.insert(step)));
        }

        let start = self.smaller.as_ref().unwrap_or(&found.run);
        let parts = start.suspect_parts();
        let mut shrinker = Shrinker::new(self.judge, start, spelling, self.plan, self.notify);
        found.is_over_budget = shrink::run_passes(&mut shrinker, &parts) == Err(StopShrinking::OverBudget);
        let (smallest, stop) = shrinker.finish();
        let has_shrunk = smallest.is_some();
        self.smaller = smallest.or(self.smaller.take());
        stop.map_or(Ok(()), Err)?;
        if is_hang && self.judge.is_slow() {
            return Ok(Some(MistakeCause::TooSlow.into()));
        }
        // In what is left the mistake may come sooner, and the last step be innocent.
        if has_shrunk {
            bisection = self.bisect(&found.run, spelling)?;
        }

        self.judge.use_short_time_limit(false);
        let runs_before = self.judge.runs();
        let varies = self.confirm(&found.run, bisection.right_input.as_deref());
        self.effort.checking_runs += self.judge.runs() - runs_before;
        let varies = varies?;
        found.is_last_step_wrong = varies.is_none() && bisection.step.is_right_before;
        Ok(varies.map(|diagnosis| Diagnosis { run: diagnosis.run.or(self.smaller.take()), ..diagnosis }))
    }

    /// Repeats the smallest failing run, and the right one before it. Returns a diagnosis if either varies,
    /// or if a time-out proves to be no hang.
    fn confirm(
        &mut self,
        first: &J::Failed,
        right_input: Option<&[u8]>,
    ) -> Result<Option<Diagnosis<J::Failed>>, J::Stop> {
        let smallest = self.smaller.as_ref().unwrap_or(first);
        // One more wait is enough for a hang. It is that run, with the full time limit, that is reported.
        if *smallest.mistake() == SolverMistake::TimeOut
            && let Some(again) = self.judge.test(smallest.input())?
            && again.mistake() == smallest.mistake()
        {
            self.smaller = Some(again);
            let varies = right_side_variation(self.judge, right_input)?;
            return Ok(if self.judge.is_slow() { Some(MistakeCause::TooSlow.into()) } else { varies });
        }
        variation(self.judge, smallest, right_input, REPEATS)
    }

    /// Bisects the smallest failing input so far, which is that of `first` if there is no other.
    fn bisect(&mut self, first: &J::Failed, spelling: &Spelling) -> Result<Bisection, J::Stop> {
        let (runs_before, mut shorter) = (self.judge.runs(), None);
        let bisection =
            which_step::bisect(self.judge, self.smaller.as_ref().unwrap_or(first), spelling, &mut shorter);
        self.effort.bisecting_runs += self.judge.runs() - runs_before;
        self.smaller = shorter.or(self.smaller.take());
        bisection
    }
}
