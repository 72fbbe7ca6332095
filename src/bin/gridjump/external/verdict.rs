//! Compares one run of a solver with the right answers.

use gridjump::Part;
use gridjump::duel::internal::{AnswerKey, FailedRun, SolverMistake};

use super::answers::PrintedAnswers;
use super::process::Output;
use super::settings::RunSettings;

pub enum Verdict {
    Right(Output),
    Failed(Box<FailedCommand>),
}

/// An input, and what a solver did wrong on it.
#[derive(Clone)]
pub struct FailedCommand {
    pub input: Vec<u8>,
    pub mistake: SolverMistake,
    pub expected: AnswerKey,
    pub printed: PrintedAnswers,
    pub output: Output,
}

impl Verdict {
    pub fn on(input: &[u8], expected: AnswerKey, output: Output, settings: &RunSettings) -> Self {
        let has_ended_well = output.status.is_some_and(|status| status.success());
        let read = |text: &str| match (&settings.answer_pattern, &settings.time_pattern) {
            (None, Some(time)) => PrintedAnswers::of(&time.blank_out(text), None, &expected),
            (pattern, _) => PrintedAnswers::of(text, pattern.as_ref(), &expected),
        };
        // In some languages the easiest way to print goes to standard error. Error messages go there too,
        // and their numbers must not be taken for wrong answers.
        let is_error_message =
            || ["error", "warning"].iter().any(|it| output.stderr.to_lowercase().contains(it));
        let from_stderr = (has_ended_well && output.stdout.trim().is_empty()).then(|| read(&output.stderr));
        let from_stderr =
            from_stderr.filter(|printed| printed.first_wrong(&expected).is_none() || !is_error_message());
        let printed = from_stderr.unwrap_or_else(|| read(&output.stdout));
        let mistake = match (output.status, printed.first_wrong(&expected)) {
            (None, _) => SolverMistake::TimeOut,
            (Some(status), _) if !has_ended_well => SolverMistake::Crash(format!("a crash ({status})")),
            _ if !printed.is_complete() => SolverMistake::NoAnswer,
            (_, Some(part)) => SolverMistake::Wrong(part),
            (_, None) => return Self::Right(output),
        };
        Self::Failed(Box::new(FailedCommand { input: input.to_vec(), mistake, expected, printed, output }))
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
}

impl FailedRun for FailedCommand {
    fn input(&self) -> &[u8] {
        &self.input
    }

    fn expected(&self) -> AnswerKey {
        self.expected
    }

    fn mistake(&self) -> &SolverMistake {
        &self.mistake
    }

    fn answer(&self, part: Part) -> Option<i128> {
        self.printed.given[part].as_ref().map(|number| number.value)
    }

    fn is_like(&self, other: &Self) -> bool {
        let values = |it: &Self| it.printed.offered().iter().map(|number| number.value).collect::<Vec<_>>();
        values(self) == values(other)
            && std::mem::discriminant(&self.mistake) == std::mem::discriminant(&other.mistake)
    }

    fn reports_missing_file(&self) -> bool {
        self.missing_file_line().is_some()
    }

    fn printed_right_answers(&self) -> bool {
        match self.mistake {
            SolverMistake::Wrong(_) => {
                self.expected.asked().all(|(_, right)| self.printed.find(right, &self.expected).is_some())
            }
            SolverMistake::NoAnswer => self.printed.has_a_right_answer(&self.expected),
            SolverMistake::Crash(_) | SolverMistake::TimeOut => {
                self.printed.first_wrong(&self.expected).is_none()
            }
        }
    }

    fn ignores_input(&self, other: &Self) -> bool {
        // A solver that prints the other input's answer anywhere has read it, whatever constant follows.
        matches!(self.mistake, SolverMistake::Wrong(_) | SolverMistake::NoAnswer)
            && !self.printed.numbers.is_empty()
            && self.is_like(other)
            && !other.printed.has_a_right_answer(&other.expected)
    }
}
