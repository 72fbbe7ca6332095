//! One solver in a race, and how it has done on each input.

use std::ffi::OsString;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gridjump::duel::internal::Mistake;
use gridjump::{Options, Solver};

use super::input::Input;
use super::setback::Setback;
use crate::failure::Failure;
use crate::rival::process::Memory;
use crate::rival::referee::{Referee, Terms};
use crate::rival::verdict::{Cost, Verdict};
use crate::rival::work_dir::WorkDir;

/// A solver's command, as it was given and as words.
#[derive(Clone)]
pub struct Entry {
    given: String,
    words: Vec<OsString>,
}

impl Entry {
    pub fn parse(given: &str) -> Result<Self, &'static str> {
        let words = shlex::split(given).ok_or("a quote is not closed, or a backslash comes last")?;
        if words.is_empty() {
            return Err("the command is empty");
        }
        Ok(Self { given: given.into(), words: words.into_iter().map(OsString::from).collect() })
    }

    pub fn words(&self) -> &[OsString] {
        &self.words
    }
}

/// How a solver did on one input. One bad run spoils it.
pub enum Attempt {
    Right(Vec<Duration>),
    Wrong,
    Failed,
}

pub struct Entrant<'a> {
    entry: Entry,
    referee: Referee<'a>,
    terms: &'a Terms,
    /// Times gridjump where the others time themselves.
    in_memory: Option<Solver>,
    attempts: Vec<Attempt>,
    memory: Option<Memory>,
    /// The first.
    setback: Option<Setback>,
}

impl<'a> Entrant<'a> {
    pub fn new(entry: &Entry, work_dir: &'a WorkDir, terms: &'a Terms) -> Result<Self, Failure> {
        Ok(Self::with(entry.clone(), Referee::new(&entry.words, work_dir, terms)?, terms))
    }

    pub fn gridjump(work_dir: &'a WorkDir, terms: &'a Terms) -> Result<Self, Failure> {
        let entry = Entry { given: "gridjump".into(), words: vec!["gridjump".into(), "solve".into()] };
        let in_memory =
            terms.patterns.time.as_ref().map(|_| Solver::new(Options::default().part(terms.part)));
        Ok(Self { in_memory, ..Self::with(entry, Referee::of_gridjump(work_dir, terms)?, terms) })
    }

    fn with(entry: Entry, referee: Referee<'a>, terms: &'a Terms) -> Self {
        Self { entry, referee, terms, in_memory: None, attempts: Vec::new(), memory: None, setback: None }
    }

    pub fn command(&self) -> &str {
        &self.entry.given
    }

    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    /// Over its timed runs.
    pub fn memory(&self) -> Option<Memory> {
        self.memory
    }

    pub fn setback(&self) -> Option<&Setback> {
        self.setback.as_ref()
    }

    /// Moves on to `input`. A warm-up is checked, and not timed.
    pub fn begin(&mut self, input: &Input, warms_up: bool) -> Result<(), Failure> {
        self.attempts.push(Attempt::Right(Vec::new()));
        if warms_up && self.setback.is_none() { self.run(input).map(drop) } else { Ok(()) }
    }

    /// One run on the input begun. A solver that will not be ranked needs just one, for the counts.
    pub fn time(&mut self, input: &Input) -> Result<(), Failure> {
        let Some(Attempt::Right(times)) = self.attempts.last() else { return Ok(()) };
        if self.setback.is_some() && !times.is_empty() {
            return Ok(());
        }
        if let (Some(cost), Some(Attempt::Right(times))) = (self.run(input)?, self.attempts.last_mut()) {
            times.push(cost.time);
            self.memory = self.memory.max(cost.memory);
        }
        Ok(())
    }

    /// `None` if it went wrong, which is then on record.
    fn run(&mut self, input: &Input) -> Result<Option<Cost>, Failure> {
        let finding = match self.referee.run(&input.bytes, input.key)? {
            Verdict::Right(cost) => {
                let time = self.in_memory.as_mut().map_or(cost.time, |solver| time_in_memory(solver, input));
                return Ok(Some(Cost { time, ..cost }));
            }
            Verdict::Failed(finding) => finding,
        };
        let setback = match self.setback.take() {
            Some(first) => first,
            None => Setback::new(&mut self.referee, &finding, input, &self.entry.words, self.terms)?,
        };
        let is_wrong = matches!(finding.mistake, Mistake::Wrong(_)) && !setback.excuses_answers();
        *self.attempts.last_mut().expect("an input has been begun") =
            if is_wrong { Attempt::Wrong } else { Attempt::Failed };
        self.setback = Some(setback);
        Ok(None)
    }
}

fn time_in_memory(solver: &mut Solver, input: &Input) -> Duration {
    let started = Instant::now();
    let answers = solver.solve(black_box(&input.bytes));
    let time = started.elapsed();
    let answers = answers.expect("the input is valid");
    assert!(input.key.asked().all(|(part, right)| answers.get(part) == Some(right)), "the answers changed");
    time
}
