//! One solver in a race, and how it has done on each input.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridjump::duel::internal::{Expected, SolverMistake};
use gridjump::{Options, Solver};

use super::first_failure::SolverFailure;
use super::input::Input;
use super::solver_spec::SolverSpec;
use crate::failure::Failure;
use crate::rival::process::Memory;
use crate::rival::runner::{RunSettings, Runner};
use crate::rival::verdict::{FailedCommand, Verdict};
use crate::rival::work_dir::WorkDir;

/// How a solver did on one input. It counts as right only if every run was.
pub enum InputResult {
    /// The time of each run.
    Right(Vec<Duration>),
    Wrong,
    Failed,
}

pub struct TimedSolver<'a> {
    pub spec: SolverSpec,
    /// One for each input that has been started.
    pub results: Vec<InputResult>,
    /// The peak over its timed runs.
    pub memory: Option<Memory>,
    pub first_failure: Option<SolverFailure>,
    runner: Runner<'a>,
    settings: &'a RunSettings,
    /// When the other solvers report their own times, gridjump's time is that of a call to this.
    in_memory: Option<Solver>,
}

impl<'a> TimedSolver<'a> {
    pub fn new(spec: &SolverSpec, work_dir: &'a WorkDir, settings: &'a RunSettings) -> Result<Self, Failure> {
        Ok(Self::with(spec.clone(), Runner::new(&spec.words, work_dir, settings)?, settings))
    }

    pub fn gridjump(work_dir: &'a WorkDir, settings: &'a RunSettings) -> Result<Self, Failure> {
        let options = Options::default().part(settings.part).flat(settings.flat);
        let in_memory = settings.patterns.time.as_ref().map(|_| Solver::new(options));
        let runner = Runner::of_gridjump(work_dir, settings)?;
        Ok(Self { in_memory, ..Self::with(SolverSpec::gridjump(settings.part), runner, settings) })
    }

    fn with(spec: SolverSpec, mut runner: Runner<'a>, settings: &'a RunSettings) -> Self {
        runner.has_session = false;
        Self {
            spec,
            results: Vec::new(),
            memory: None,
            first_failure: None,
            runner,
            settings,
            in_memory: None,
        }
    }

    /// Moves on to `input`. The answers of a warm-up run are checked, and its time is not used.
    pub fn start_input(&mut self, input: &Input, warms_up: bool) -> Result<(), Failure> {
        self.results.push(InputResult::Right(Vec::new()));
        if !warms_up || self.first_failure.is_some() {
            return Ok(());
        }
        match self.run(input)? {
            // A warm-up may include a build, whose messages can happen to match the pattern for times.
            Verdict::Failed(run) if !matches!(run.mistake, SolverMistake::NoTime(_)) => {
                self.record_failure(&run, input)
            }
            _ => Ok(()),
        }
    }

    /// Times one run on the current input. A solver that has already failed will not be ranked, so it
    /// runs only once on each input, for the counts.
    pub fn time(&mut self, input: &Input) -> Result<(), Failure> {
        let Some(InputResult::Right(times)) = self.results.last() else { return Ok(()) };
        if self.first_failure.is_some() && !times.is_empty() {
            return Ok(());
        }
        let mut verdict = self.run(input)?;
        // A run that Ctrl-Z cut into is made again. A tool that throttles us may cut into every one.
        for _ in 0..3 {
            if matches!(&verdict, Verdict::Right(cost) if cost.was_suspended) {
                verdict = self.run(input)?;
            }
        }
        let cost = match verdict {
            Verdict::Right(cost) => cost,
            Verdict::Failed(run) => return self.record_failure(&run, input),
        };
        if let Some(InputResult::Right(times)) = self.results.last_mut() {
            times.push(cost.time);
        }
        self.memory = self.memory.max(cost.memory);
        Ok(())
    }

    fn run(&mut self, input: &Input) -> Result<Verdict, Failure> {
        let expected = input.expected(self.spec.part);
        let mut verdict = self.runner.run(&input.bytes, expected)?;
        if let (Verdict::Right(cost), Some(solver)) = (&mut verdict, &mut self.in_memory) {
            cost.time = time_in_memory(solver, &input.bytes, expected);
        }
        Ok(verdict)
    }

    fn record_failure(&mut self, run: &FailedCommand, input: &Input) -> Result<(), Failure> {
        let first = match self.first_failure.take() {
            Some(first) => first,
            None => SolverFailure::new(&mut self.runner, run, input, &self.spec.words, self.settings)?,
        };
        let is_wrong = matches!(run.mistake, SolverMistake::Wrong(_)) && !first.reads_another_file;
        *self.results.last_mut().expect("an input has been started") =
            if is_wrong { InputResult::Wrong } else { InputResult::Failed };
        self.first_failure = Some(first);
        Ok(())
    }
}

fn time_in_memory(solver: &mut Solver, input: &[u8], expected: Expected) -> Duration {
    let started = Instant::now();
    let answers = solver.solve(black_box(input));
    let time = started.elapsed();
    let answers = answers.expect("the input is valid");
    assert!(expected.asked().all(|(part, right)| answers.get(part) == Some(right)), "the answers changed");
    time
}
