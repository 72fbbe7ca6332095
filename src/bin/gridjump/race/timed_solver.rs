//! One solver in a race, and how it has done on each input.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridjump::duel::internal::{AnswerKey, FailedRun};
use gridjump::{Part, Solver};

use super::first_failure::SolverFailure;
use super::input::RaceInput;
use super::solver_spec::SolverSpec;
use crate::external::launch::{Launcher, PLACEHOLDER};
use crate::external::process::Memory;
use crate::external::settings::RunSettings;
use crate::external::solver::ExternalSolver;
use crate::external::verdict::Verdict;
use crate::external::work_dir::WorkDir;
use crate::failure::Failure;

/// How a solver did on one input. It counts as right only if every run was.
#[derive(Clone, Copy, PartialEq)]
pub enum InputResult {
    Right,
    Wrong,
    Failed,
}

pub struct TimedSolver<'a> {
    pub spec: SolverSpec,
    /// For each input that has been started, how the solver did and the time of each right run.
    pub results: Vec<(InputResult, Vec<Duration>)>,
    /// The peak over its timed runs.
    pub memory: Option<Memory>,
    pub first_failure: Option<SolverFailure>,
    solver: ExternalSolver<'a>,
    /// When the other solvers report their own times, gridjump's time is that of a call to this.
    in_memory: Option<Solver>,
}

impl<'a> TimedSolver<'a> {
    pub fn new(spec: &SolverSpec, work_dir: &'a WorkDir, settings: &RunSettings) -> Result<Self, Failure> {
        let settings = RunSettings { part: spec.part, ..settings.clone() };
        Ok(Self::with(spec.clone(), Launcher::new(&spec.words, work_dir)?, work_dir, settings))
    }

    /// Runs `gridjump solve`, as a process like any other.
    pub fn gridjump(
        part: Option<Part>,
        work_dir: &'a WorkDir,
        theirs: &RunSettings,
    ) -> Result<Self, Failure> {
        let program = std::env::current_exe().map_err(|error| Failure::file("gridjump".as_ref(), error))?;
        let mut words = vec![program.into(), "solve".into(), PLACEHOLDER.into()];
        words.extend(part.map(|part| format!("--part={part}").into()));
        words.extend(theirs.flat_flag.flat.then(|| "--flat".into()));
        // The user's patterns describe the output of their own solvers.
        let settings = RunSettings { part, answer_pattern: None, time_pattern: None, ..theirs.clone() };
        let in_memory =
            theirs.time_pattern.as_ref().map(|_| Solver::new(settings.options()).single_threaded());
        let spec = SolverSpec { command: "gridjump".into(), words: words.clone(), name: None, part };
        Ok(Self { in_memory, ..Self::with(spec, Launcher::in_place(words), work_dir, settings) })
    }

    fn with(spec: SolverSpec, launcher: Launcher, work_dir: &'a WorkDir, settings: RunSettings) -> Self {
        let mut solver = ExternalSolver::new(launcher, work_dir, settings);
        solver.has_session = false;
        Self { spec, results: Vec::new(), memory: None, first_failure: None, solver, in_memory: None }
    }

    /// Moves on to `input`. The answers of a warm-up run are checked, and its time is not used.
    pub fn start_input(&mut self, input: &RaceInput, warms_up: bool) -> Result<(), Failure> {
        self.results.push((InputResult::Right, Vec::new()));
        if warms_up
            && self.first_failure.is_none()
            && let Verdict::Failed(run) = self.run(input)?
        {
            self.record_failure(&run, input)?;
        }
        Ok(())
    }

    /// Times one run on the current input. A solver that has already failed will not be ranked, so it
    /// runs only once on each input, for the counts.
    pub fn time(&mut self, input: &RaceInput) -> Result<(), Failure> {
        let Some((InputResult::Right, times)) = self.results.last() else { return Ok(()) };
        if self.first_failure.is_some() && !times.is_empty() {
            return Ok(());
        }
        let mut verdict = self.run(input)?;
        // A run that Ctrl-Z cut into is made again. A tool that throttles us may cut into every one.
        for _ in 0..3 {
            if matches!(&verdict, Verdict::Right(output) if output.was_suspended) {
                verdict = self.run(input)?;
            }
        }
        let output = match verdict {
            Verdict::Right(output) => output,
            Verdict::Failed(run) => return self.record_failure(&run, input),
        };
        let pattern = self.solver.settings.time_pattern.as_ref();
        let time = pattern.map_or(Ok(output.elapsed), |it| it.total([&output.stdout, &output.stderr]));
        let (result, times) = self.results.last_mut().expect("an input has been started");
        match time {
            Ok(time) => times.push(time),
            Err(matched) => {
                *result = InputResult::Failed;
                self.first_failure.get_or_insert_with(|| SolverFailure::no_time(input, &output, matched));
            }
        }
        self.memory = self.memory.max(output.memory);
        Ok(())
    }

    fn run(&mut self, input: &RaceInput) -> Result<Verdict, Failure> {
        let expected = input.expected[&self.spec.part];
        let mut verdict = self.solver.run(&input.bytes, expected)?;
        if let (Verdict::Right(output), Some(solver)) = (&mut verdict, &mut self.in_memory) {
            output.elapsed = time_in_memory(solver, &input.bytes, expected);
        }
        Ok(verdict)
    }

    fn record_failure(&mut self, run: &FailedRun, input: &RaceInput) -> Result<(), Failure> {
        let first = match self.first_failure.take() {
            Some(first) => first,
            None => SolverFailure::new(&mut self.solver, run, input, &self.spec.words)?,
        };
        let is_wrong = run.has_answers() && !first.reads_another_file;
        self.results.last_mut().expect("an input has been started").0 =
            if is_wrong { InputResult::Wrong } else { InputResult::Failed };
        self.first_failure = Some(first);
        Ok(())
    }
}

fn time_in_memory(solver: &mut Solver, input: &[u8], expected: AnswerKey) -> Duration {
    let started = Instant::now();
    let answers = solver.solve(black_box(input));
    let time = started.elapsed();
    let answers = answers.expect("the input is valid");
    assert!(expected.asked().all(|(part, right)| answers.get(part) == Some(right)), "the answers changed");
    time
}
