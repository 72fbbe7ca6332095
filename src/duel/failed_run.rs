//! The record of a run that went wrong, whether the solver is a function or a program.

use std::mem::discriminant;

use super::answer_key::AnswerKey;
use super::case::allowing_flat;
use crate::driver::Replay;
use crate::model::{Part, PerPart};

/// An input, and what a solver did wrong on it.
#[derive(Clone, PartialEq, Eq)]
pub struct FailedRun {
    pub input: Vec<u8>,
    pub expected: AnswerKey,
    pub mistake: SolverMistake,
    /// The answers as the solver gave them. It has some only if the mistake is a wrong answer.
    pub answers: PerPart<Option<String>>,
    /// Lines that follow the answers in a report: the solver's error message, its output, and advice.
    pub notes: Vec<String>,
    pub printed: OutputSummary,
}

/// What a program's output tells about the cause of its failure. For a function, this is empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct OutputSummary {
    /// The numbers that were taken for answers, or would be if there were enough, each with its line.
    pub numbers: Vec<(i128, String)>,
    /// The last line in which the solver says that it cannot find a file.
    pub missing_file: Option<String>,
    /// Whether the answer to either part stands anywhere in the output.
    pub has_a_right_answer: bool,
    /// Whether the solver printed right answers, but not where they count, or failed afterwards.
    pub is_right_but_misread: bool,
}

/// A way to go wrong. Shrinking keeps to the one first found, so that it does not drift to another bug.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverMistake {
    #[error("a wrong answer to part {0}")]
    Wrong(Part),
    /// A bad exit status, a panic or an exception, in words such as "a crash (signal: 11)".
    #[error("{0}")]
    Crash(String),
    #[error("a time-out")]
    TimeOut,
    #[error("no answer in the output")]
    NoAnswer,
}

impl FailedRun {
    pub fn is_time_out(&self) -> bool {
        self.mistake == SolverMistake::TimeOut
    }

    /// Whether the solver gave answers, of which one is wrong.
    pub fn has_answers(&self) -> bool {
        matches!(self.mistake, SolverMistake::Wrong(_))
    }

    /// A replay of the input, at its start. `part` must be one of those compared.
    pub fn replay(&self, part: Part) -> Replay {
        Replay::new(&self.input, allowing_flat().part(part)).expect("only valid inputs are run")
    }

    /// The solver's answer to `part`, if it gave a number.
    pub fn answer(&self, part: Part) -> Option<i128> {
        self.answers[part].as_ref()?.trim().parse().ok()
    }

    /// The part that went wrong. Where that cannot be told, it is the last of those compared.
    pub fn part(&self) -> Part {
        self.suspect_parts()[0]
    }

    /// The parts whose rules may have caused the mistake, the likeliest first.
    pub fn suspect_parts(&self) -> Vec<Part> {
        match self.mistake {
            SolverMistake::Wrong(part) => vec![part],
            _ => self.expected.asked().rev().map(|(part, _)| part).collect(),
        }
    }

    /// Whether both runs went wrong in the same way, with the same numbers for answers.
    pub fn is_like(&self, other: &Self) -> bool {
        let values = |run: &Self| Vec::from_iter(run.printed.numbers.iter().map(|&(value, _)| value));
        discriminant(&self.mistake) == discriminant(&other.mistake)
            && self.answers == other.answers
            && values(self) == values(other)
    }

    /// Whether `other`, a run on another input, shows that the solver reads neither of the two.
    pub fn ignores_input(&self, other: &Self) -> bool {
        // A solver that prints the other input's answer anywhere has read it, whatever constant follows.
        matches!(self.mistake, SolverMistake::Wrong(_) | SolverMistake::NoAnswer)
            && !self.printed.numbers.is_empty()
            && self.is_like(other)
            && !other.printed.has_a_right_answer
    }
}
