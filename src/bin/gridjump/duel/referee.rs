//! Compares one run of the user's command with the right answers.

use std::fmt;
use std::process::ExitStatus;

use gridjump::{Part, Solver};
use regex_lite::Regex;

use crate::commands::duel::Args;
use crate::failure::Failure;
use crate::rival::answers;
use crate::rival::run::{Output, Rival};

/// A way to go wrong. Shrinking keeps to the one first found, lest it slide to another bug.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Wrong(Part),
    Crash(ExitStatus),
    TimeOut,
    NoAnswer,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(part) => write!(f, "a wrong answer to part {part}"),
            Self::Crash(status) => write!(f, "a crash ({status})"),
            Self::TimeOut => write!(f, "a time-out"),
            Self::NoAnswer => write!(f, "no answer in the output"),
        }
    }
}

pub struct Finding {
    pub input: Vec<u8>,
    pub fault: Fault,
    /// Each part compared and its right answer.
    pub expected: Vec<(Part, u64)>,
    /// Every number printed. The last ones stand for the parts.
    pub printed: Vec<i128>,
    pub output: Output,
}

impl Finding {
    /// The parts whose rules may have been at play, likeliest first.
    pub fn suspects(&self) -> Vec<Part> {
        match self.fault {
            Fault::Wrong(part) => vec![part],
            _ => self.expected.iter().rev().map(|&(part, _)| part).collect(),
        }
    }
}

pub struct Referee<'a> {
    rival: Rival<'a>,
    solver: Solver,
    pattern: Option<&'a Regex>,
    runs: usize,
}

impl<'a> Referee<'a> {
    pub fn new(args: &'a Args) -> Result<Self, Failure> {
        let rival = Rival::new(&args.command, args.timeout)?;
        Ok(Self {
            rival,
            solver: Solver::new(args.selection.options()),
            pattern: args.pattern.as_ref(),
            runs: 0,
        })
    }

    /// How often the command has been run.
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// What the command does wrong on `input`. An invalid input is never handed to it.
    pub fn judge(&mut self, input: Vec<u8>) -> Result<Option<Finding>, Failure> {
        let Ok(right) = self.solver.solve(&input) else {
            return Ok(None);
        };
        let expected: Vec<_> =
            Part::BOTH.into_iter().filter_map(|part| Some((part, right.get(part)?))).collect();
        let output = self.rival.run(&input)?;
        self.runs += 1;

        let printed = answers::find(&output.stdout, self.pattern);
        let mut compared = expected.iter().rev().zip(printed.iter().rev());
        let fault = match output.status {
            None => Some(Fault::TimeOut),
            Some(status) if !status.success() => Some(Fault::Crash(status)),
            Some(_) if printed.len() < expected.len() => Some(Fault::NoAnswer),
            Some(_) => compared
                .rfind(|&(&(_, right), &given)| i128::from(right) != given)
                .map(|(&(part, _), _)| Fault::Wrong(part)),
        };
        Ok(fault.map(|fault| Finding { input, fault, expected, printed, output }))
    }
}
