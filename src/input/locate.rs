//! Turns a [`Fault`] into an [`Error`]: a line, a column and an excerpt of the file as it was saved.

use std::collections::VecDeque;

use super::{Cause, Expected, Fault, decode};
use crate::model::{Error, Location, Puzzle};

/// Characters of context shown on each side of the one at fault.
const CONTEXT: usize = 40;

impl Fault {
    #[cold]
    pub fn locate(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        let Some(offset) = self.offset else {
            return Error::new(self.cause.kind(), self.cause.to_string(), None, puzzle);
        };
        let mut characters = decode::characters(input);
        let (mut line, mut column, mut previous) = (1, 1, '\0');
        let mut before = VecDeque::new();
        for character in characters.by_ref().take(offset) {
            if is_line_end(character) {
                line += usize::from((previous, character) != ('\r', '\n'));
                column = 1;
                before.clear();
            } else {
                column += 1;
                if before.len() == CONTEXT {
                    before.pop_front();
                }
                before.push_back(character);
            }
            previous = character;
        }
        let after: Vec<char> = characters.take_while(|&c| !is_line_end(c)).take(CONTEXT + 1).collect();

        let lead = ellipsis(column - 1 > CONTEXT).to_owned() + &escaped(&before);
        let rest = escaped(after.iter().take(CONTEXT)) + ellipsis(after.len() > CONTEXT);
        let excerpt = format!("{lead}{rest}\n{}^", " ".repeat(lead.chars().count()));
        let message = self.message(column, &after, &rest);
        Error::new(self.cause.kind(), message, Some(Location { line, column, excerpt }), puzzle)
    }

    /// The cause in words, naming the likely slip where the text from the fault onward gives it away.
    fn message(self, column: usize, after: &[char], quoted: &str) -> String {
        use Expected::{Cell, Move, PathStep, Tile};
        let cause = self.cause;
        match (cause, after) {
            (Cause::NotAMap | Cause::Stray(_), ['\0', ..] | [_, '\0', ..]) => {
                "NUL bytes: a binary file, or UTF-16 without its byte-order mark".into()
            }
            (Cause::NotAMap, _) => format!("{cause}: \"{quoted}\""),
            (Cause::Stray(Cell | Tile), ['\t', ..]) => "a tab in the map: its width is unknown".into(),
            (Cause::Stray(Cell), ['0', ..]) => "digit 0 where the letter O is meant".into(),
            (Cause::Stray(Move | PathStep), ['#' | '.', ..]) if column == 1 => {
                "a map row among the moves: a blank line inside the map, or two inputs in one file".into()
            }
            (Cause::Stray(Move), ['&', 'l' | 'g', 't', ';', ..]) => {
                format!("& {cause}; the text seems to be HTML-escaped")
            }
            (Cause::Stray(_), [' ', ..]) => format!("a space {cause}"),
            (Cause::Stray(_), [stray, ..]) => format!("{} {cause}", escaped([stray])),
            _ => cause.to_string(),
        }
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

fn ellipsis(cut: bool) -> &'static str {
    if cut { "…" } else { "" }
}

/// Only printable ASCII stays as it is: it cannot steer a terminal, and keeps the caret in line.
fn escaped<'a>(characters: impl IntoIterator<Item = &'a char>) -> String {
    let mut text = String::new();
    for &character in characters {
        match character {
            ' '..='~' => text.push(character),
            _ => text.extend(character.escape_default()),
        }
    }
    text
}
