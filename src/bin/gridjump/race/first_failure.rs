//! The first thing that went wrong for a solver in a race, and what to do about it.

use std::ffi::OsString;
use std::path::Path;

use gridjump::duel::internal::{MistakeCause, SolverMistake, diagnose};
use serde::Serialize;

use super::input::{Input, Origin};
use crate::failure::Failure;
use crate::output::escape;
use crate::rival::explain::{self, shell_word};
use crate::rival::runner::{RunSettings, Runner};
use crate::rival::verdict::FailedCommand;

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
        runner: &mut Runner,
        run: &FailedCommand,
        input: &Input,
        command: &[OsString],
        settings: &RunSettings,
    ) -> Result<Self, Failure> {
        let name = match &input.origin {
            Origin::File(path) => escape::path(path),
            Origin::Generated(puzzle, seed) => format!("the {puzzle} of seed {seed}"),
        };
        let lacks_only_a_time = matches!(run.mistake, SolverMistake::NoTime(_));
        let cause = if lacks_only_a_time { None } else { Some(diagnose(runner, run)?.cause) };
        let details = explain::answers(run).join("\n");
        let unread = cause.as_ref().and_then(|cause| explain::unread_input(run, cause, &settings.places));
        let (message, reads_another_file) = match (unread, cause) {
            (Some(unread), _) => (unread, true),
            (_, None | Some(MistakeCause::Bug { .. })) => {
                (format!("ends with {} on {name}.\n{details}", run.mistake), false)
            }
            (_, Some(cause)) => (format!("{}\nOn {name}:\n{details}", explain::cause(&cause)), false),
        };
        let would_help = !lacks_only_a_time && !reads_another_file;
        let duel = duel_command(&input.origin, command, settings).filter(|_| would_help);
        Ok(Self { input: name, message, duel, reads_another_file })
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
        // Standard input or a pipe cannot be read a second time.
        Origin::File(path) if !gridjump::files::archive_holding(path).unwrap_or(path).is_file() => {
            return None;
        }
        Origin::File(path) => format!("gridjump duel {}", flag("input", quoted(path))),
        Origin::Generated(puzzle, seed) => {
            format!("gridjump gen {puzzle} --seed {seed} | gridjump duel --input -")
        }
    }];
    words.extend(settings.part.map(|part| flag("part", part.to_string())));
    words.extend(settings.flat.then(|| "--flat".into()));
    words.extend(settings.places.iter().map(|place| flag("as", quoted(place))));
    words.extend(settings.project.iter().map(|folder| flag("project", quoted(folder))));
    words.extend((!settings.spelling.is_plain()).then(|| flag("spelling", settings.spelling.names())));
    words.extend(settings.patterns.answer.iter().map(|it| flag("pattern", quoted(it.as_str().as_ref()))));
    words.extend(
        (settings.timeout != RunSettings::TIMEOUT)
            .then(|| flag("timeout", settings.timeout.as_secs_f64().to_string())),
    );
    words.push("--".into());
    words.extend(command.iter().map(|word| quoted(word.as_ref())));
    Some(words.join(" "))
}
