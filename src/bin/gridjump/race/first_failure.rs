//! The first thing that went wrong for a solver in a race, and what to do about it.

use std::ffi::OsString;
use std::path::Path;

use gridjump::duel::internal::{FailedRun, MistakeCause, describe_run, diagnose_run};
use serde::Serialize;

use super::input::{Origin, RaceInput};
use crate::external::explain::{self, shell_word};
use crate::external::process::Output;
use crate::external::settings::{DEFAULT_TIMEOUT, RunSettings};
use crate::external::solver::ExternalSolver;
use crate::failure::Failure;
use crate::output::escape;

#[derive(Clone, Serialize)]
pub struct SolverFailure {
    pub input: String,
    /// One or more lines, which continue a sentence that begins with the solver's name.
    pub message: String,
    /// The command that shrinks the input, where that would help.
    pub duel: Option<String>,
    /// Whether the solver ignores the input that it is given. Its answers then do not count as wrong.
    #[serde(skip)]
    pub reads_another_file: bool,
}

impl SolverFailure {
    pub fn new(
        solver: &mut ExternalSolver,
        run: &FailedRun,
        input: &RaceInput,
        command: &[OsString],
    ) -> Result<Self, Failure> {
        let (name, options) = (input.name(), solver.settings.options());
        let cause = diagnose_run(solver, run.clone(), options);
        solver.stopped_by.take().map_or(Ok(()), Err)?;
        let places = &solver.settings.places;
        if let Some(unread) = explain::unread_input(run, &cause, places) {
            return Ok(Self { input: name, message: unread, duel: None, reads_another_file: true });
        }
        let mut lines = vec![match &cause {
            // The diagnosis does not know how the solver did on the other inputs of the race.
            MistakeCause::Bug | MistakeCause::FailsEverywhere => {
                format!("ends with {} on {name}.", run.mistake)
            }
            cause => format!("{cause}\nOn {name}:"),
        }];
        lines.extend(describe_run(run).into_iter().chain(explain::remedy(run, &cause, places)));
        let duel = duel_command(&input.origin, command, &solver.settings);
        Ok(Self { input: name, message: lines.join("\n"), duel, reads_another_file: false })
    }

    /// The answers in `output` are right, but it holds no time. `--time-pattern` has `matched` this, if anything.
    pub fn no_time(input: &RaceInput, output: &Output, matched: Option<String>) -> Self {
        let advice = matched.map_or("--time-pattern matches no number in it.".into(), |matched| {
            format!(
                "--time-pattern matches this:\n{}\nThe match must hold one whole duration, such as 12 ms, 1m2.5s or \
                 0:01.25; or its group a bare number alone, whose unit --printed-unit gives.",
                explain::quoted(&matched)
            )
        });
        let (name, streams) = (input.name(), explain::streams(output).join("\n"));
        let message = format!("ends with no time that can be read on {name}.\n{streams}\n{advice}");
        Self { input: name, message, duel: None, reads_another_file: false }
    }
}

fn duel_command(origin: &Origin, command: &[OsString], settings: &RunSettings) -> Option<String> {
    let quoted = |path: &Path| shell_word(&escape::path(path));
    // A value that begins with a dash would be taken for a flag, unless `=` joins it to its own.
    let flag = |name: &str, value: String| match value.trim_start_matches(['\'', '"']).starts_with('-') {
        true => format!("--{name}={value}"),
        false => format!("--{name} {value}"),
    };
    let mut words = vec![match origin {
        Origin::File(path) => format!("gridjump duel --input {}", explain::as_argument(path)?),
        Origin::Generated(puzzle, seed) => {
            format!("gridjump gen {puzzle} --seed {seed} | gridjump duel --input -")
        }
    }];
    words.extend(settings.part.map(|part| flag("part", part.to_string())));
    words.extend(settings.flat_flag.flat.then(|| "--flat".into()));
    words.extend(settings.places.iter().map(|place| flag("as", quoted(place))));
    words.extend(settings.project.iter().map(|folder| flag("project", quoted(folder))));
    words.extend(settings.quirks.iter().map(|quirk| flag("spelling", quirk.name().into())));
    words.extend(settings.answer_pattern.iter().map(|it| flag("pattern", quoted(it.as_str().as_ref()))));
    words.extend(
        (settings.timeout != DEFAULT_TIMEOUT)
            .then(|| flag("timeout", settings.timeout.as_secs_f64().to_string())),
    );
    words.push("--".into());
    words.extend(command.iter().map(|word| quoted(word.as_ref())));
    Some(words.join(" "))
}
