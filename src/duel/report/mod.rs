//! Puts a bug into words and boards that fit one screen.

mod boards;
mod crossing;
mod password;

use std::fmt::Display;

pub use self::password::{decode_password, facing_word};
use super::case::{Case, find};
use super::investigate::Found;
use super::judge::FailedRun;
use super::spelling::Spelling;
use crate::driver::Replay;
use crate::model::{Action, Cell, Options, Part, Puzzle};

/// A report fits a screen of 60 lines, together with the notes that a command prints before it.
const MOST_LINES: usize = 56;
/// A line that is longer than this is taken to wrap.
const SCREEN_WIDTH: usize = 100;
/// How many lines of the screen go to each quotation of a solver's output or error message.
const LINES_OF_OUTPUT: usize = 12;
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

/// The input, its boards, what went wrong, the caller's `details`, and how to open it in the player.
pub fn report(found: &Found<impl FailedRun>, details: &[String], file: CaseFile, coloured: bool) -> String {
    let (input, part) = (found.run.input(), found.run.part());
    let start = Replay::new(input, Options::default().part(part)).expect("only valid inputs are run");
    let mut ending =
        vec![format!("Found {}, on an input of {}.", found.run.mistake(), counted(start.len(), "step"))];
    ending.extend(details.iter().cloned());
    ending.extend(found.step.map(|step| format!("Your solver {step}.")));
    ending.extend(player_lines(file, part, start.len()));

    // The last step matters most, then the input, then the overview. Each gets the room that is left.
    let mut room = MOST_LINES.saturating_sub(height(&ending));
    let last_step = boards::last_step(&start, room.saturating_sub(SUMMARY_LINES), coloured);
    room = room.saturating_sub(last_step.len());
    let input = listing(input).filter(|lines| height(lines) <= room).unwrap_or_else(|| summary(input));
    room = room.saturating_sub(height(&input));
    let overview = boards::overview(&start, coloured).filter(|lines| lines.len() <= room);
    [input, overview.unwrap_or_default(), last_step, ending].concat().join("\n")
}

/// The command that opens `file` in the player, and a line that introduces it. The small input is
/// opened at its `last_step`.
pub fn player_lines(file: CaseFile, part: Part, last_step: usize) -> [String; 2] {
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
    [introduction, format!("  gridjump show {path} --part {part} --step {step} -o run.html")]
}

pub fn compare_answers(part: Part, right: u64, given: impl Display) -> String {
    format!("  Part {part}: the answer is {right}, yours is {given}")
}

/// The last of a solver's quoted `lines`, as many as fit their share of the screen.
pub fn last_that_fit(lines: impl DoubleEndedIterator<Item = String>) -> Vec<String> {
    let mut last: Vec<String> = lines.rev().take(LINES_OF_OUTPUT).collect();
    while height(&last) > LINES_OF_OUTPUT && last.len() > 1 {
        last.pop();
    }
    last.reverse();
    last
}

/// How many lines of a screen `lines` take.
fn height(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count().div_ceil(SCREEN_WIDTH).max(1)).sum()
}

/// The whole input, if it is UTF-8 and could fit a screen.
fn listing(input: &[u8]) -> Option<Vec<String>> {
    let text = str::from_utf8(input).ok().filter(|text| text.len() <= MOST_LINES * SCREEN_WIDTH)?;
    let rows = text.trim_end().lines().map(|line| line.chars().map(escaped).collect());
    Some([format!("Input{}:", saved_with(input))].into_iter().chain(rows).chain([String::new()]).collect())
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
    let mut steps: String = case.steps.iter().map(Action::to_string).collect();
    if steps.len() > SCREEN_WIDTH {
        steps.replace_range(..steps.len() - SCREEN_WIDTH + "...".len(), "...");
    }
    vec![format!("Input{}: {heading}, and these steps:", saved_with(input)), steps, String::new()]
}

fn saved_with(input: &[u8]) -> String {
    let quirks: Vec<&str> = Spelling::of(input).quirks().map(|quirk| quirk.phrase(true)).collect();
    if quirks.is_empty() { String::new() } else { format!(", saved with {}", quirks.join(" and ")) }
}

/// The beginning of one line of the user's text, with nothing in it that could steer a terminal.
pub fn printable(line: &str) -> String {
    line.chars().take(2 * SCREEN_WIDTH).map(escaped).collect()
}

fn escaped(character: char) -> String {
    match character {
        '\t' | '\'' | '"' | '\\' => character.into(),
        _ => character.escape_debug().collect(),
    }
}

/// `1 input`, `2 inputs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
