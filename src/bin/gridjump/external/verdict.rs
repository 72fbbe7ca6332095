//! Compares one run of a solver with the right answers.

use gridjump::PerPart;
use gridjump::duel::internal::{AnswerKey, FailedRun, OutputSummary, SolverMistake};

use super::answers::PrintedAnswers;
use super::explain;
use super::process::Output;
use super::settings::RunSettings;

pub enum Verdict {
    Right(Output),
    Failed(Box<FailedRun>),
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
            from_stderr.filter(|printed| printed.first_wrong().is_none() || !is_error_message());
        let printed = from_stderr.unwrap_or_else(|| read(&output.stdout));
        let mistake = match (output.status, printed.first_wrong()) {
            (None, _) => SolverMistake::TimeOut,
            (Some(status), _) if !has_ended_well => SolverMistake::Crash(format!("a crash ({status})")),
            _ if !printed.is_complete() => SolverMistake::NoAnswer,
            (_, Some(part)) => SolverMistake::Wrong(part),
            (_, None) => return Self::Right(output),
        };
        let is_answered = matches!(mistake, SolverMistake::Wrong(_));
        let answer = |part| Some(printed.given[part].as_ref().filter(|_| is_answered)?.value.to_string());
        let mut notes = if is_answered { Vec::new() } else { explain::streams(&output) };
        notes.extend(explain::advice(&mistake, &printed, &output));
        let (answers, printed) = (PerPart::from_fn(answer), summary(&mistake, &printed, &output));
        Self::Failed(Box::new(FailedRun {
            input: input.to_vec(),
            expected,
            mistake,
            answers,
            notes,
            printed,
        }))
    }
}

fn summary(mistake: &SolverMistake, printed: &PrintedAnswers, output: &Output) -> OutputSummary {
    let missing_file = regex!(
        "(?i)no such file|(?:FileNotFound|NoSuchFile)(?:Error|Exception)?\\b.*:|kind: NotFound|error: FileNotFound\
         |missing input|(?:file|input)\\b.* (?:not found|does not exist|doesn't exist)\
         |(?:cannot|can't|could not|couldn't|unable to|failed to|error) (?:open|read|find)(?:ing)? \
         (?:the |an? )?(?:file|input|path|\\S+\\.(?:txt|in)\\b)"
    );
    let mut lines = output.stdout.lines().chain(output.stderr.lines());
    OutputSummary {
        numbers: printed.offered().iter().map(|it| (it.value, explain::printable(&it.line))).collect(),
        missing_file: lines.rfind(|line| missing_file.is_match(line)).map(String::from),
        has_a_right_answer: printed.has_a_right_answer(),
        is_right_but_misread: match mistake {
            SolverMistake::Wrong(_) => printed.expected.asked().all(|(_, it)| printed.find(it).is_some()),
            SolverMistake::NoAnswer => printed.has_a_right_answer(),
            SolverMistake::Crash(_) | SolverMistake::TimeOut => printed.first_wrong().is_none(),
        },
    }
}
