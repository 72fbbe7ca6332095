//! A duel against a function, in Rust or in a binding's language.

use super::Duel;
use super::diagnose::Cause;
use super::finding::Finding;
use super::investigate::{Conclusion, Effort, Found, Plan, investigate};
use super::judge::{Expected, FailedRun, Judge, Mistake};
use super::report::{self, CaseFile, counted, printable};
use crate::driver::solve_with;
use crate::model::{Error, Options, Part, PerPart};

/// How one call of the solver ended.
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

/// Runs `duel` for a binding, on `input` if there is one.
///
/// # Errors
/// If `input` is not an input of the duel's puzzle that has this `part`.
pub fn run_function(
    duel: &Duel,
    part: Option<Part>,
    input: Option<&str>,
    solver: &mut dyn FnMut(&str) -> Reply,
) -> Result<Option<Finding>, Error> {
    if let Some(input) = input {
        solve_with(input, Options::default().puzzle(duel.puzzle).part(part))?;
    }
    Ok(find(&duel.plan(input), part, solver))
}

pub fn find(plan: &Plan, part: Option<Part>, solver: &mut dyn FnMut(&str) -> Reply) -> Option<Finding> {
    let Conclusion { found, effort, .. } =
        investigate(&mut FunctionJudge::new(part, solver), plan, &mut |_| {});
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

pub struct FunctionJudge<'a> {
    solver: &'a mut dyn FnMut(&str) -> Reply,
    part: Option<Part>,
    runs: usize,
}

impl<'a> FunctionJudge<'a> {
    pub fn new(part: Option<Part>, solver: &'a mut dyn FnMut(&str) -> Reply) -> Self {
        Self { solver, part, runs: 0 }
    }
}

impl Judge for FunctionJudge<'_> {
    type Failed = FailedCall;
    type Stop = ();

    fn part(&self) -> Option<Part> {
        self.part
    }

    fn runs(&self) -> usize {
        self.runs
    }

    fn compare(&mut self, input: &[u8], expected: Expected) -> Result<Option<FailedCall>, ()> {
        let input = String::from_utf8_lossy(input);
        self.runs += 1;
        let (mistake, result) = match (self.solver)(&input) {
            Reply::Stop => return Err(()),
            Reply::Failed { what, message } => (Mistake::Crash(printable(&what)), Err(message)),
            Reply::Answers(answers) => {
                let wrong =
                    expected.asked().find(|&(part, right)| number(&answers[part]) != Some(right.into()));
                let Some((part, _)) = wrong else { return Ok(None) };
                (Mistake::Wrong(part), Ok(answers))
            }
        };
        Ok(Some(FailedCall { input: input.into(), expected, mistake, result }))
    }
}

fn number(answer: &str) -> Option<i128> {
    answer.trim().parse().ok()
}

pub struct FailedCall {
    input: String,
    expected: Expected,
    mistake: Mistake,
    /// The solver's answers, or the message that it failed with.
    result: Result<PerPart<String>, String>,
}

impl FailedRun for FailedCall {
    fn input(&self) -> &[u8] {
        self.input.as_bytes()
    }

    fn expected(&self) -> Expected {
        self.expected
    }

    fn mistake(&self) -> &Mistake {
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
    if let Cause::Spelling(fix) = &found.cause {
        return format!(
            "Your solver fails on this input {fix}\nOn the input as it is:\n{}",
            details.join("\n")
        );
    }
    let remark = match found.cause {
        Cause::Unrepeatable => Some("It did not do so again on the same input."),
        Cause::Bug { fails_easy_input: true } => Some("It does so on an easy input too."),
        _ => None,
    };
    details.extend(remark.map(|remark| format!("{remark} Check that it keeps no state between calls.")));
    let (tried, calls) = (counted(effort.tried, "input"), counted(effort.runs, "time"));
    details.push(format!("Tried {tried}; called the solver {calls}."));
    let case_file = CaseFile::Unsaved { how_to_save: "write the finding's input to" };
    report::report(found, &details, case_file, false)
}

fn answers_and_message(call: &FailedCall) -> Vec<String> {
    let mut lines = Vec::new();
    for (part, right) in call.expected.asked() {
        let answer = call.result.as_ref().map_or("none".into(), |answers| printable(&answers[part]));
        lines.push(report::compare_answers(part, right, answer));
        lines.extend(report::decode_password(call, part));
    }
    if let Err(message) = &call.result {
        lines.extend(report::last_that_fit(message.lines().map(|line| format!("  | {}", printable(line)))));
    }
    lines
}
