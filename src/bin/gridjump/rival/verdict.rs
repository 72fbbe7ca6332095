//! Compares one run of a solver with the right answers.

use std::time::Duration;

use gridjump::Part;
use gridjump::duel::internal::{Expected, FailedRun, SolverMistake};
use regex_lite::Regex;

use super::answers::Reading;
use super::process::{Memory, Output};
use super::times::TimePattern;

/// The user's patterns for the answers in a solver's output, and for the time that it reports.
#[derive(Clone, Default)]
pub struct Patterns {
    pub answer: Option<Regex>,
    pub time: Option<TimePattern>,
}

pub enum Verdict {
    Right(Cost),
    Failed(Box<FailedCommand>),
}

/// What a run with the right answers took.
pub struct Cost {
    /// The solver's own figure if there is a pattern for it, or else that of its whole process.
    pub time: Duration,
    pub was_suspended: bool,
    pub memory: Option<Memory>,
}

/// An input, and what a solver did wrong on it.
pub struct FailedCommand {
    pub input: Vec<u8>,
    pub mistake: SolverMistake,
    pub expected: Expected,
    pub reading: Reading,
    pub output: Output,
    /// Whether the solver ran in the copy that `--as` makes, which may lack files that it needs.
    pub was_in_copy: bool,
}

impl Verdict {
    pub fn on(input: &[u8], expected: Expected, output: Output, patterns: &Patterns) -> Self {
        let has_ended_well = output.status.is_some_and(|status| status.success());
        let read = |text: &str| match patterns {
            Patterns { answer: None, time: Some(time) } => {
                Reading::of(&time.blank_out(text), None, &expected)
            }
            _ => Reading::of(text, patterns.answer.as_ref(), &expected),
        };
        // In some languages the easiest way to print goes to standard error. Error messages go there too,
        // and their numbers must not be taken for wrong answers.
        let is_error_message =
            || ["error", "warning"].iter().any(|it| output.stderr.to_lowercase().contains(it));
        let from_stderr = (has_ended_well && output.stdout.trim().is_empty()).then(|| read(&output.stderr));
        let from_stderr =
            from_stderr.filter(|reading| reading.first_wrong(&expected).is_none() || !is_error_message());
        let reading = from_stderr.unwrap_or_else(|| read(&output.stdout));
        let reported = |pattern: &TimePattern| pattern.total([&output.stdout, &output.stderr]);
        let time = patterns.time.as_ref().map_or(Ok(output.elapsed), reported);
        let mistake = match (output.status, reading.first_wrong(&expected), time) {
            (None, ..) => SolverMistake::TimeOut,
            (Some(status), ..) if !has_ended_well => SolverMistake::Crash(format!("a crash ({status})")),
            _ if !reading.is_complete() => SolverMistake::NoAnswer,
            (_, Some(part), _) => SolverMistake::Wrong(part),
            (_, None, Err(matched)) => SolverMistake::NoTime(matched),
            (_, None, Ok(time)) => {
                return Self::Right(Cost {
                    time,
                    was_suspended: output.was_suspended,
                    memory: output.memory,
                });
            }
        };
        Self::Failed(Box::new(FailedCommand {
            input: input.to_vec(),
            mistake,
            expected,
            reading,
            output,
            was_in_copy: false,
        }))
    }
}

impl FailedCommand {
    /// The last line in which the solver says that it found no file.
    pub fn missing_file_line(&self) -> Option<&str> {
        let missing_file = regex!(
            "(?i)no such file|(?:FileNotFound|NoSuchFile)(?:Error|Exception)?\\b.*:|kind: NotFound|error: FileNotFound\
             |missing input|(?:file|input)\\b.* (?:not found|does not exist|doesn't exist)\
             |(?:cannot|can't|could not|couldn't|unable to|failed to|error) (?:open|read|find)(?:ing)? \
             (?:the |an? )?(?:file|input|path|\\S+\\.(?:txt|in)\\b)"
        );
        self.output.stdout.lines().chain(self.output.stderr.lines()).rfind(|line| missing_file.is_match(line))
    }

    /// Whether the answer to either part stands anywhere in the output.
    fn shows_a_right_answer(&self) -> bool {
        self.reading.numbers.iter().any(|number| self.expected.contains(number.value))
    }
}

impl FailedRun for FailedCommand {
    fn input(&self) -> &[u8] {
        &self.input
    }

    fn expected(&self) -> Expected {
        self.expected
    }

    fn mistake(&self) -> &SolverMistake {
        &self.mistake
    }

    fn answer(&self, part: Part) -> Option<i128> {
        self.reading.given[part].as_ref().map(|number| number.value)
    }

    fn is_like(&self, other: &Self) -> bool {
        let values = |it: &Self| it.reading.offered().iter().map(|number| number.value).collect::<Vec<_>>();
        values(self) == values(other)
            && std::mem::discriminant(&self.mistake) == std::mem::discriminant(&other.mistake)
    }

    fn reports_missing_file(&self) -> bool {
        self.missing_file_line().is_some()
    }

    fn printed_right_answers(&self) -> bool {
        match self.mistake {
            SolverMistake::Wrong(_) => {
                self.expected.asked().all(|(_, right)| self.reading.find(right).is_some())
            }
            SolverMistake::NoAnswer => self.shows_a_right_answer(),
            SolverMistake::Crash(_) | SolverMistake::TimeOut | SolverMistake::NoTime(_) => {
                self.reading.first_wrong(&self.expected).is_none()
            }
        }
    }

    fn ignores_input(&self, other: &Self) -> bool {
        // A solver that prints the other input's answer anywhere has read it, whatever constant follows.
        matches!(self.mistake, SolverMistake::Wrong(_) | SolverMistake::NoAnswer)
            && !self.reading.numbers.is_empty()
            && self.is_like(other)
            && !other.shows_a_right_answer()
    }
}
