//! Keeps a user's text as text in an SVG picture or an HTML page.

use std::fmt::{self, Display, Formatter, Write};

/// Displays any text as the content of an XML or HTML element.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to hold most of these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => write!(f, "{}", character.escape_debug()),
            _ => f.write_char(character),
        })
    }
}
