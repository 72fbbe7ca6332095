//! Turns an [`InputFault`] into an [`Error`]: a line, a column and an excerpt of the file as it was saved.

use std::collections::VecDeque;

use super::{Expected, InputFault, InputFlaw, text};
use crate::model::{Error, ErrorKind, Location, Puzzle};

/// Characters of context shown on each side of the one at fault.
const CONTEXT: usize = 40;

const NUL_BYTES: &str = "NUL bytes: a binary file, or UTF-16 without its byte-order mark";

impl InputFault {
    #[cold]
    pub fn locate(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        let kind = self.flaw.kind();
        let Some(offset) = self.offset else {
            return Error::new(kind, self.flaw.to_string(), None, puzzle);
        };
        let Place { line, column, before, after } = Place::find(input, offset);
        let lead = ellipsis(column - 1 > CONTEXT).to_owned() + &escaped(&before);
        let rest = escaped(after.iter().take(CONTEXT)) + ellipsis(after.len() > CONTEXT);
        let excerpt = Some(format!("{lead}{rest}\n{}^", " ".repeat(lead.chars().count())));
        Error::new(kind, self.message(&after), Some(Location { line, column, excerpt }), puzzle)
    }

    /// The error for a file that is neither puzzle. The file may hold a secret, so not one of its characters
    /// is quoted. The flaw and its place are still given, in case it was meant as an input.
    pub(super) fn locate_unquoted(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        let place = self.offset.map(|offset| Place::find(input, offset));
        let message = match (self.flaw, &place) {
            (_, Some(place)) if self.is_about_nuls(&place.after) => NUL_BYTES.into(),
            (InputFlaw::Stray(_), _) => format!("this character {}", self.flaw),
            (flaw, _) => flaw.to_string(),
        };
        let location = place.filter(|_| self.flaw != InputFlaw::NotAMap);
        let location = location.map(|Place { line, column, .. }| Location { line, column, excerpt: None });
        Error::new(ErrorKind::Unrelated, message, location, puzzle)
    }

    fn is_about_nuls(self, after: &[char]) -> bool {
        matches!(self.flaw, InputFlaw::NotAMap | InputFlaw::Stray(_) | InputFlaw::TextAfterMoves)
            && matches!(after, ['\0', ..] | [_, '\0', ..])
    }

    /// Puts the flaw into words, and names the likely mistake if the characters from the fault on reveal it.
    fn message(self, after: &[char]) -> String {
        use Expected::{Cell, Move, Tile};
        let flaw = self.flaw;
        match (flaw, after) {
            _ if self.is_about_nuls(after) => NUL_BYTES.into(),
            (InputFlaw::Stray(Cell | Tile), ['\t', ..]) => "a tab in the map: its width is unknown".into(),
            (InputFlaw::Stray(Cell), ['0', ..]) => "digit 0 where the letter O is meant".into(),
            (InputFlaw::Stray(Move), ['&', 'l' | 'g', 't', ';', ..]) => {
                format!("& {flaw}; the text seems to be HTML-escaped")
            }
            (InputFlaw::Stray(_), [' ', ..]) => format!("a space {flaw}"),
            (InputFlaw::Stray(_), [stray, ..]) => format!("{} {flaw}", escaped([stray])),
            _ => flaw.to_string(),
        }
    }
}

/// A character of an input as an editor shows it, and its neighbours on the line.
struct Place {
    line: usize,
    column: usize,
    before: VecDeque<char>,
    /// The text from the character itself onward. It holds one more character than is shown, which tells
    /// whether to add an ellipsis.
    after: Vec<char>,
}

impl Place {
    fn find(input: &[u8], offset: usize) -> Self {
        let mut place = Self { line: 1, column: 1, before: VecDeque::new(), after: Vec::new() };
        let (mut passed, mut previous, mut done) = (0, '\0', false);
        text::decode(input, |piece| {
            for character in piece.chars() {
                if passed < offset {
                    place.advance(previous, character);
                    (passed, previous) = (passed + 1, character);
                } else if done || is_line_end(character) || place.after.len() > CONTEXT {
                    done = true;
                    return;
                } else {
                    place.after.push(character);
                }
            }
        });
        place
    }

    fn advance(&mut self, previous: char, character: char) {
        if is_line_end(character) {
            self.line += usize::from((previous, character) != ('\r', '\n'));
            self.column = 1;
            self.before.clear();
        } else {
            self.column += 1;
            if self.before.len() == CONTEXT {
                self.before.pop_front();
            }
            self.before.push_back(character);
        }
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

fn ellipsis(cut: bool) -> &'static str {
    if cut { "…" } else { "" }
}

/// Escapes everything but printable ASCII, so that an excerpt cannot control a terminal and its caret
/// lines up.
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
