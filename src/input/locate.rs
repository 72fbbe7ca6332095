//! Turns an [`InputFault`] into an [`Error`]: a line, a column and an excerpt of the file as it was saved.

use super::{Expected, InputFault, InputFlaw, text};
use crate::model::{Error, ErrorKind, Location, Puzzle};

/// Characters of context shown on each side of the one at fault.
const CONTEXT: usize = 40;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

impl InputFault {
    #[cold]
    pub fn locate(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        let kind = self.flaw.kind();
        let Some(offset) = self.offset else {
            return Error::new(kind, self.flaw.to_string(), None, puzzle);
        };
        let place = Place::find(input, offset);
        let location = Location { line: place.line, column: place.column, excerpt: Some(place.excerpt()) };
        Error::new(kind, self.message(&place.after), Some(location), puzzle)
    }

    /// The error for a file that is neither puzzle. The file may hold a secret, so not one of its characters
    /// is quoted. The flaw and its place are still given, in case it was meant as an input.
    pub(super) fn locate_unquoted(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        let Some(offset) = self.offset.filter(|_| self.flaw != InputFlaw::NotAMap) else {
            return Error::new(ErrorKind::Unrelated, self.flaw.to_string(), None, puzzle);
        };
        let Place { line, column, after, .. } = Place::find(input, offset);
        let message = match (self.wrong_encoding(&after), self.flaw) {
            (Some(message), _) => message.into(),
            (None, InputFlaw::Stray(_)) => format!("this character {}", self.flaw),
            (None, flaw) => flaw.to_string(),
        };
        Error::new(ErrorKind::Unrelated, message, Some(Location { line, column, excerpt: None }), puzzle)
    }

    /// The message, if the characters from the fault on show that the file's encoding is to blame.
    fn wrong_encoding(self, after: &[char]) -> Option<&'static str> {
        match (self.flaw, after) {
            (_, [char::REPLACEMENT_CHARACTER, ..]) => Some("an unreadable character; save the file as UTF-8"),
            (
                InputFlaw::NotAMap | InputFlaw::Stray(_) | InputFlaw::TextAfterMoves,
                ['\0', ..] | [_, '\0', ..],
            ) => Some("NUL bytes, as in UTF-16 without its byte-order mark; save the file as UTF-8"),
            _ => None,
        }
    }

    /// Puts the flaw into words, and names the likely mistake if the characters from the fault on reveal it.
    fn message(self, after: &[char]) -> String {
        use Expected::{Cell, Move, Tile};
        let flaw = self.flaw;
        match (flaw, after) {
            _ if let Some(message) = self.wrong_encoding(after) => message.into(),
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
    before: Vec<char>,
    /// The text from the character itself onward. It holds one more character than is shown, which tells
    /// whether to add an ellipsis.
    after: Vec<char>,
}

impl Place {
    fn find(input: &[u8], offset: usize) -> Self {
        let text = text::decode(input);
        let (before, after) = text.split_at(text.char_indices().nth(offset).map_or(text.len(), |(at, _)| at));
        let on_line = &before[before.rfind(LINE_ENDS).map_or(0, |end| end + 1)..];
        let column = on_line.chars().count() + 1;
        Self {
            line: 1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count(),
            column,
            before: on_line.chars().skip((column - 1).saturating_sub(CONTEXT)).collect(),
            after: after.chars().take_while(|next| !LINE_ENDS.contains(next)).take(CONTEXT + 1).collect(),
        }
    }

    fn excerpt(&self) -> String {
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let lead = ellipsis(self.column - 1 > CONTEXT).to_owned() + &escaped(&self.before);
        let rest = escaped(self.after.iter().take(CONTEXT)) + ellipsis(self.after.len() > CONTEXT);
        format!("{lead}{rest}\n{}^", " ".repeat(lead.chars().count()))
    }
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
