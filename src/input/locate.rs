//! Turns an [`InputFault`] into an [`Error`]: a line, a column and an excerpt of the file as it was saved.

use super::detect::{looks_like_moves, looks_like_row};
use super::{Expected, InputFault, InputFlaw, text};
use crate::model::{Error, ErrorKind, Location, Puzzle};

/// An excerpt shows at most this many characters on each side of the one at fault.
const SHOWN: usize = 40;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

impl InputFault {
    /// The error for a damaged input. A session token may have been pasted above or below it, so the line at
    /// fault is quoted only if it looks like a row or like moves.
    #[cold]
    pub fn locate(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        self.to_error(input, self.flaw.kind(), puzzle)
    }

    /// The error for a file that is neither puzzle. The file may hold a secret, so not one of its characters
    /// is quoted. The flaw and its place are still given, in case it was meant as an input.
    pub(super) fn locate_as_unrelated(self, input: &[u8], puzzle: Option<Puzzle>) -> Error {
        let offset = self.offset.filter(|_| self.flaw != InputFlaw::NotAMap);
        Self { offset, ..self }.to_error(input, ErrorKind::Unrelated, puzzle)
    }

    fn to_error(self, input: &[u8], kind: ErrorKind, puzzle: Option<Puzzle>) -> Error {
        let Some(offset) = self.offset else {
            return Error::new(kind, self.flaw.to_string(), None, puzzle);
        };
        let context = Context::at(input, offset);
        let may_quote = kind != ErrorKind::Unrelated && context.is_row_or_moves;
        let message = match (self.wrong_encoding(&context.after), self.flaw) {
            (Some(message), _) => message.into(),
            _ if may_quote => self.quoting_message(&context.after),
            (None, InputFlaw::Stray(_)) => format!("this character {}", self.flaw),
            (None, flaw) => flaw.to_string(),
        };
        let Context { line, column, .. } = context;
        let location = Location { line, column, excerpt: may_quote.then(|| context.excerpt()) };
        Error::new(kind, message, Some(location), puzzle)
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
    fn quoting_message(self, after: &[char]) -> String {
        use Expected::{Cell, Move, Tile};
        let flaw = self.flaw;
        match (flaw, after) {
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
struct Context {
    line: usize,
    column: usize,
    before: Vec<char>,
    /// The text from the character itself onward. It holds one more character than is shown, which tells
    /// whether to add an ellipsis.
    after: Vec<char>,
    is_row_or_moves: bool,
}

impl Context {
    fn at(input: &[u8], offset: usize) -> Self {
        let text = text::decode(input);
        let (before, after) = text.split_at(text.char_indices().nth(offset).map_or(text.len(), |(at, _)| at));
        let start = before.rfind(LINE_ENDS).map_or(0, |end| end + 1);
        let end = before.len() + after.find(LINE_ENDS).unwrap_or(after.len());
        let column = before[start..].chars().count() + 1;
        let mut line = Vec::new();
        let is_converted = text::to_byte_per_character(text[start..end].as_bytes(), &mut line).is_ok();
        Self {
            line: 1 + before.matches(LINE_ENDS).count() - before.matches("\r\n").count(),
            column,
            before: before[start..].chars().skip((column - 1).saturating_sub(SHOWN)).collect(),
            after: text[before.len()..end].chars().take(SHOWN + 1).collect(),
            is_row_or_moves: is_converted && (looks_like_row(&line) || looks_like_moves(&line)),
        }
    }

    fn excerpt(&self) -> String {
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let lead = ellipsis(self.column - 1 > SHOWN).to_owned() + &escaped(&self.before);
        // A token that was appended to a file without a final newline shares the line of the moves. So after
        // the fault, the excerpt stops at any letter or digit, except those that draw a box or an arrow.
        let is_harmless = |next: &&char| !next.is_alphanumeric() || "OoVv".contains(**next);
        let shown = 1 + self.after.iter().take(SHOWN).skip(1).take_while(is_harmless).count();
        let rest = escaped(self.after.iter().take(shown)) + ellipsis(self.after.len() > shown);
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
