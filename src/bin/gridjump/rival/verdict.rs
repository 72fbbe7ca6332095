//! Compares one run of a solver with the right answers.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use gridjump::Part;
use regex_lite::Regex;

use super::answers::{Key, Reading};
use super::process::{Memory, Output};
use super::times;

/// A way to go wrong. Shrinking keeps to the one first found, lest it slide to another bug.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    Wrong(Part),
    Crash(ExitStatus),
    TimeOut,
    NoAnswer,
    /// Nothing matched the pattern for its time.
    NoTime,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(part) => write!(f, "a wrong answer to part {part}"),
            Self::Crash(status) => write!(f, "a crash ({status})"),
            Self::TimeOut => write!(f, "a time-out"),
            Self::NoAnswer => write!(f, "no answer in the output"),
            Self::NoTime => write!(f, "no time in the output"),
        }
    }
}

/// What marks the answers in a solver's output, and the time that it reports.
#[derive(Default)]
pub struct Patterns {
    pub answer: Option<Regex>,
    pub time: Option<Regex>,
}

pub enum Verdict {
    Right(Cost),
    Found(Box<Finding>),
}

pub struct Cost {
    /// The solver's own figure if there is a pattern for it, or else that of its whole process.
    pub time: Duration,
    pub memory: Option<Memory>,
}

/// An input, and what a solver did wrong on it.
pub struct Finding {
    pub input: Vec<u8>,
    pub mistake: Mistake,
    pub key: Key,
    pub reading: Reading,
    pub output: Output,
}

impl Verdict {
    pub fn on(input: &[u8], key: Key, output: Output, patterns: &Patterns) -> Self {
        let has_ended_well = output.status.is_some_and(|status| status.success());
        let read = |text: &str| match patterns {
            Patterns { answer: None, time: Some(time) } => {
                Reading::of(&without_times(text, time), None, &key)
            }
            _ => Reading::of(text, patterns.answer.as_ref(), &key),
        };
        // Some languages' handiest way to print goes to standard error, but so do complaints.
        let is_complaint = || ["error", "warning"].iter().any(|it| output.stderr.to_lowercase().contains(it));
        let aside = (has_ended_well && output.stdout.trim().is_empty()).then(|| read(&output.stderr));
        let aside = aside.filter(|reading| reading.first_wrong(&key).is_none() || !is_complaint());
        let reading = aside.unwrap_or_else(|| read(&output.stdout));
        let time = patterns.time.as_ref().map_or(Some(output.elapsed), |pattern| {
            let times =
                [&output.stdout, &output.stderr].into_iter().flat_map(|text| times::find(text, pattern));
            times.map(|(time, _)| time).reduce(Duration::saturating_add)
        });
        let mistake = match (output.status, reading.first_wrong(&key), time) {
            (None, ..) => Mistake::TimeOut,
            (Some(status), ..) if !has_ended_well => Mistake::Crash(status),
            _ if !reading.is_complete() => Mistake::NoAnswer,
            (_, Some(part), _) => Mistake::Wrong(part),
            (_, None, None) => Mistake::NoTime,
            (_, None, Some(time)) => return Self::Right(Cost { time, memory: output.memory }),
        };
        Self::Found(Box::new(Finding { input: input.to_vec(), mistake, key, reading, output }))
    }

    pub fn finding(self) -> Option<Finding> {
        match self {
            Self::Right(_) => None,
            Self::Found(finding) => Some(*finding),
        }
    }
}

/// A time with no unit after it would pass for an answer.
fn without_times(text: &str, pattern: &Regex) -> String {
    let mut text = text.to_owned();
    for (_, digits) in times::find(&text, pattern) {
        text.replace_range(digits.clone(), &"_".repeat(digits.len()));
    }
    text
}

impl Finding {
    /// The parts whose rules may have been at play, likeliest first.
    pub fn suspects(&self) -> Vec<Part> {
        match self.mistake {
            Mistake::Wrong(part) => vec![part],
            _ => self.key.asked().rev().map(|(part, _)| part).collect(),
        }
    }

    /// Whether both runs went wrong in the same way, with the same numbers for answers.
    pub fn is_like(&self, other: &Self) -> bool {
        let values = |it: &Self| it.reading.offered().iter().map(|number| number.value).collect::<Vec<_>>();
        values(self) == values(other)
            && std::mem::discriminant(&self.mistake) == std::mem::discriminant(&other.mistake)
    }

    /// Whether the sums are right, and what is amiss is how they are printed, or what comes after.
    pub fn is_right_underneath(&self) -> bool {
        match self.mistake {
            Mistake::Wrong(_) => self.key.asked().all(|(_, right)| self.reading.find(right).is_some()),
            Mistake::NoAnswer => self.shows_a_right_answer(),
            Mistake::Crash(_) | Mistake::TimeOut | Mistake::NoTime => {
                self.reading.first_wrong(&self.key).is_none()
            }
        }
    }

    /// Whether a right answer stands anywhere in the output.
    pub fn shows_a_right_answer(&self) -> bool {
        self.reading.numbers.iter().any(|number| self.key.holds(number))
    }
}
