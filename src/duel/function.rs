//! A duel against a function, in Rust or in a binding's language.

use super::answer_key::AnswerKey;
use super::cause::MistakeCause;
use super::conclusion::{Conclusion, Diagnosis, Effort};
use super::failed_run::{FailedRun, SolverMistake};
use super::finding::Finding;
use super::investigate::investigate;
use super::judge::{Judge, Stopped};
use super::plan::Plan;
use super::report::{self, CaseFile, counted, last_that_fit, printable};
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
    let Conclusion { found, effort } = investigate(&mut FunctionJudge(solver), plan, &mut |_| {});
    found.map(|found| Finding { report: report_on(&found, &effort), run: Box::new(found.run) })
}

struct FunctionJudge<'a>(&'a mut dyn FnMut(&str) -> Reply);

impl Judge for FunctionJudge<'_> {
    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<FailedRun>, Stopped> {
        let (mistake, answers, notes) = match self.0(&String::from_utf8_lossy(input)) {
            Reply::Stop => return Err(Stopped),
            Reply::Failed { what, message } => {
                let notes = last_that_fit(message.lines().map(|line| format!("  | {}", printable(line))));
                (SolverMistake::Crash(printable(&what)), PerPart::default(), notes)
            }
            Reply::Answers(answers) => {
                let is_wrong =
                    |&(part, right): &(Part, u64)| answers[part].trim().parse() != Ok(i128::from(right));
                let Some((part, _)) = expected.asked().find(is_wrong) else { return Ok(None) };
                let compared = |part| expected.compared[part].map(|_| answers[part].clone());
                (SolverMistake::Wrong(part), PerPart::from_fn(compared), Vec::new())
            }
        };
        Ok(Some(FailedRun {
            input: input.into(),
            expected,
            mistake,
            answers,
            notes,
            printed: Default::default(),
        }))
    }
}

fn report_on(found: &Diagnosis, effort: &Effort) -> String {
    let mut details = Vec::new();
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
