//! Puts a bug into words and boards that fit one screen.

mod boards;
mod crossing;
mod password;
mod screen;

use self::screen::{MOST_LINES, SCREEN_WIDTH, escaped, height};
pub use self::screen::{last_that_fit, printable};
use super::case::{Case, find};
use super::cause::MistakeCause;
use super::conclusion::Diagnosis;
use super::failed_run::FailedRun;
use super::formatting::Formatting;
use crate::driver::Replay;
use crate::model::{Cell, Options, Puzzle};
pub use crate::render::labels::counted;

/// The summary of an input that is too large to print takes this many lines.
const SUMMARY_LINES: usize = 3;

/// The file that the player is to open. Paths are quoted for a shell.
#[derive(Clone, Copy)]
pub enum CaseFile<'a> {
    /// The small input was saved here.
    Saved(&'a str),
    /// It was not saved, but the user's own input is here, and goes wrong at this step.
    OwnInput { path: &'a str, step: usize },
    /// There is no file yet. These words, followed by a file name, say how to get one.
    Unsaved { how_to_save: &'a str },
}

/// How the control run went, what went wrong, and any `details` of the caller's. A bug also gets its input, its
/// boards, and the command that opens it in the player.
pub fn report(found: &Diagnosis, details: &[String], file: CaseFile, coloured: bool) -> String {
    let control = Vec::from_iter(found.control.as_ref().map(|control| control.summary.clone()));
    let details = [&describe_run(&found.run), details].concat();
    if found.cause != MistakeCause::Bug {
        let cause = [format!("It {}", found.cause), "Where it failed:".into()];
        let saved = match file {
            CaseFile::Saved(path) | CaseFile::OwnInput { path, .. } => format!("That input is in {path}."),
            CaseFile::Unsaved { how_to_save } => format!("To keep that input, {how_to_save} case.txt."),
        };
        return [&control[..], &cause, &details, &[saved]].concat().join("\n");
    }
    let (input, start) = (&found.run.input, found.run.replay(found.run.part()));
    let mut ending =
        vec![format!("Found {}, on an input of {}.", found.run.mistake, counted(start.len(), "step"))];
    if !found.is_last_step_wrong {
        ending.push("No board is drawn, because it was not seen to be right before the last step.".into());
    }
    ending.extend(details);
    ending.extend(found.step.map(|step| format!("Your solver {step}.")));
    ending.extend(player_lines(file, &found.run));

    // The last step matters most, then the input, then the overview. Each gets the room that is left.
    let mut room = MOST_LINES.saturating_sub(height(&control) + height(&ending));
    let last_step = match found.is_last_step_wrong {
        true => boards::last_step(&start, room.saturating_sub(SUMMARY_LINES), coloured),
        false => Vec::new(),
    };
    room = room.saturating_sub(last_step.len());
    let input = listing(input).filter(|lines| height(lines) <= room).unwrap_or_else(|| summary(input));
    room = room.saturating_sub(height(&input));
    let overview =
        boards::overview(&start, coloured).filter(|lines| found.is_last_step_wrong && lines.len() <= room);
    [control, input, overview.unwrap_or_default(), last_step, ending].concat().join("\n")
}

/// The command that opens `file` in the player, and a line that introduces it. The input of `run` is
/// opened at its last step.
pub fn player_lines(file: CaseFile, run: &FailedRun) -> [String; 2] {
    let (part, last_step) = (run.part(), run.replay(run.part()).len());
    let (introduction, path, step) = match file {
        CaseFile::Saved(path) => ("To step through it in a browser:".into(), path, last_step),
        CaseFile::OwnInput { path, step } => {
            ("-o saves the small input. To see that step of yours in a browser:".into(), path, step)
        }
        CaseFile::Unsaved { how_to_save } => (
            format!("To step through it in a browser, {how_to_save} case.txt, and then:"),
            "case.txt",
            last_step,
        ),
    };
    // The input is valid, so only a map that does not fold is refused without the flag.
    let flat = if Replay::new(&run.input, Options::default().part(part)).is_ok() { "" } else { " --flat" };
    [introduction, format!("  gridjump show {path} --part {part}{flat} --step {step} -o run.html")]
}

/// The right answer to each part beside the solver's, what a wrong password stands for, and the run's notes.
pub fn describe_run(run: &FailedRun) -> Vec<String> {
    let (mut lines, mut printed) = (Vec::new(), run.printed.numbers.iter());
    for (part, right) in run.expected.asked() {
        let given = run.answers[part].as_deref().map(printable);
        lines.push(format!(
            "  Part {part}: the answer is {right}, yours is {}",
            given.as_deref().unwrap_or("none")
        ));
        let decoded = run.answer(part).and_then(|given| password::decode(&run.replay(part), right, given));
        lines.extend(decoded.map(|words| format!("    {words}")));
        lines.extend(given.and(printed.next()).map(|(_, line)| format!("    read from: {line}")));
    }
    [&lines[..], &run.notes].concat()
}

/// The whole input, if it is UTF-8 and could fit a screen.
fn listing(input: &[u8]) -> Option<Vec<String>> {
    let text = str::from_utf8(input).ok().filter(|text| text.len() <= MOST_LINES * SCREEN_WIDTH)?;
    let rows = text.trim_end().lines().map(|line| line.chars().map(escaped).collect());
    Some(
        [format!("Input{}:", Formatting::of(input).describe())]
            .into_iter()
            .chain(rows)
            .chain([String::new()])
            .collect(),
    )
}

/// The size of the map, what is on it, and as many of the last steps as fit one line.
fn summary(input: &[u8]) -> Vec<String> {
    let case = Case::parse(input);
    let (height, width) = case.size();
    let walls = counted(find(&case.rows, &[Cell::Wall]).filter(|&at| !case.is_border(at)).count(), "wall");
    let heading = match case.puzzle {
        Puzzle::Warehouse => {
            let boxes = find(&case.rows, &[Cell::Box, Cell::LeftHalf]).count();
            let boxes = format!("{boxes} {}", if boxes == 1 { "box" } else { "boxes" });
            format!("a warehouse of {height} by {width} with {boxes} and {walls} inside")
        }
        Puzzle::MonkeyMap => format!("a map of {height} rows and {width} columns with {walls}"),
    };
    let mut steps = case.path();
    if steps.len() > SCREEN_WIDTH {
        steps.replace_range(..steps.len() - SCREEN_WIDTH + "...".len(), "...");
    }
    vec![
        format!("Input{}: {heading}, and these steps:", Formatting::of(input).describe()),
        steps,
        String::new(),
    ]
}
