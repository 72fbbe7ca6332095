//! A duel against a function, in Rust or in a binding's language.

use super::cause::MistakeCause;
use super::finding::Finding;
use super::found::{Conclusion, Effort, Found};
use super::investigate::investigate;
use super::judge::{AnswerKey, FailedRun, Judge, SolverMistake};
use super::plan::Plan;
use super::report::{self, CaseFile, counted, printable};
use crate::model::{Part, PerPart};

/// How one call of a solver ended, for [`Duel::run_replies`](super::Duel::run_replies).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reply {
    /// Each answer as decimal text. That of a part which is not compared is ignored.
    Answers(PerPart<String>),
    /// The solver panicked or raised an exception.
    Failed {
        /// Such as "an exception (IndexError)". Shrinking keeps to failures with the same words.
        what: String,
        /// The report quotes the last lines of this.
        message: String,
    },
    /// The duel is to end at once.
    Stop,
}

pub fn find(plan: &Plan, solver: &mut dyn FnMut(&str) -> Reply) -> Option<Finding> {
    let Conclusion { found, effort, .. } = investigate(&mut FunctionJudge(solver), plan, &mut |_| {});
    let found = found?;
    let (call, part) = (&found.run, found.run.part());
    Some(Finding {
        report: report_on(&found, &effort),
        input: call.input.clone(),
        part,
        expected: call.expected.compared[part].expect("the part that went wrong was compared"),
        got: call.result.as_ref().ok().map(|answers| answers[part].clone()),
    })
}

struct FunctionJudge<'a>(&'a mut dyn FnMut(&str) -> Reply);

impl Judge for FunctionJudge<'_> {
    type Failed = FailedCall;
    type Stop = ();

    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<FailedCall>, ()> {
        let input = String::from_utf8_lossy(input);
        let (mistake, result) = match self.0(&input) {
            Reply::Stop => return Err(()),
            Reply::Failed { what, message } => (SolverMistake::Crash(printable(&what)), Err(message)),
            Reply::Answers(answers) => {
                let wrong =
                    expected.asked().find(|&(part, right)| number(&answers[part]) != Some(right.into()));
                let Some((part, _)) = wrong else { return Ok(None) };
                (SolverMistake::Wrong(part), Ok(answers))
            }
        };
        Ok(Some(FailedCall { input: input.into(), expected, mistake, result }))
    }
}

fn number(answer: &str) -> Option<i128> {
    answer.trim().parse().ok()
}

#[derive(Clone)]
struct FailedCall {
    input: String,
    expected: AnswerKey,
    mistake: SolverMistake,
    /// The solver's answers, or the message that it failed with.
    result: Result<PerPart<String>, String>,
}

impl FailedRun for FailedCall {
    fn input(&self) -> &[u8] {
        self.input.as_bytes()
    }

    fn expected(&self) -> AnswerKey {
        self.expected
    }

    fn mistake(&self) -> &SolverMistake {
        &self.mistake
    }

    fn answer(&self, part: Part) -> Option<i128> {
        number(&self.result.as_ref().ok()?[part])
    }

    fn is_like(&self, other: &Self) -> bool {
        self.mistake == other.mistake && self.result.as_ref().ok() == other.result.as_ref().ok()
    }
}

fn report_on(found: &Found<FailedCall>, effort: &Effort) -> String {
    let mut details = answers_and_message(&found.run);
    // State that is left over from one call spoils the next, whatever its input is.
    let is_wrong_from_the_start = found.cause == MistakeCause::Bug && !found.is_last_step_wrong;
    if is_wrong_from_the_start || matches!(found.cause, MistakeCause::Varies(..)) {
        details.push("Check that it keeps no state between calls.".into());
    }
    let (tried, calls) = (counted(effort.tried, "input"), counted(effort.runs, "time"));
    details.push(format!("Tried {tried}; called the solver {calls}."));
    let case_file = CaseFile::Unsaved { how_to_save: "write the finding's input to" };
    report::report(found, &details, case_file, false)
}

fn answers_and_message(call: &FailedCall) -> Vec<String> {
    let mut lines = Vec::new();
    for (part, _) in call.expected.asked() {
        let answer = call.result.as_ref().ok().map(|answers| printable(&answers[part]));
        lines.extend(report::compare_answers(call, part, answer.as_deref()));
    }
    if let Err(message) = &call.result {
        lines.extend(report::last_that_fit(message.lines().map(|line| format!("  | {}", printable(line)))));
    }
    lines
}
