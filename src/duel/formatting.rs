//! The ways in which a saved file can differ from the downloaded input, and that matter to solvers.
//!
//! Each such difference is a *quirk*. A file's set of quirks is its *formatting*, which `--spelling` sets.

use std::collections::BTreeSet;

use super::case::Case;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quirk {
    Padded,
    NoFinalNewline,
    BlankLastLine,
    Crlf,
    ByteOrderMark,
}

impl Quirk {
    const ALL: [Self; 5] =
        [Self::Padded, Self::NoFinalNewline, Self::BlankLastLine, Self::Crlf, Self::ByteOrderMark];
    /// The quirks that a solver may rely on, because its author's file had them.
    pub const NEEDED: [Self; 3] = [Self::Crlf, Self::NoFinalNewline, Self::Padded];

    /// The name that `--spelling` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Padded => "padded",
            Self::NoFinalNewline => "no-final-newline",
            Self::BlankLastLine => "blank-last-line",
            Self::Crlf => "crlf",
            Self::ByteOrderMark => "byte-order-mark",
        }
    }

    /// The words that follow "the file has", for a file with this quirk or without it.
    pub fn phrase(self, is_present: bool) -> &'static str {
        let (with, without) = match self {
            Self::Padded => ("rows padded with spaces", "rows that are not padded with spaces"),
            Self::NoFinalNewline => ("no final newline", "a final newline"),
            Self::BlankLastLine => ("a blank line after the final newline", "no blank line at the end"),
            Self::Crlf => ("CRLF line endings", "LF line endings"),
            Self::ByteOrderMark => ("a byte-order mark", "no byte-order mark"),
        };
        if is_present { with } else { without }
    }

    fn is_in(self, text: &str) -> bool {
        match self {
            Self::Padded => text.lines().any(|line| line.ends_with(' ')),
            Self::NoFinalNewline => !text.ends_with('\n'),
            Self::BlankLastLine => text.lines().next_back().is_some_and(str::is_empty),
            Self::Crlf => text.contains("\r\n"),
            Self::ByteOrderMark => text.starts_with(BYTE_ORDER_MARK),
        }
    }

    /// Adds this quirk to `text`, which must have neither it nor one that comes later in the enum.
    fn add_to(self, text: String) -> String {
        match self {
            Self::Padded => {
                let (map, moves) = text.split_once("\n\n").unwrap_or((&text, ""));
                let width = map.lines().map(str::len).max().unwrap_or(0);
                let rows = map.lines().map(|row| format!("{row}{}\n", " ".repeat(width - row.len())));
                format!("{}\n{moves}", rows.collect::<String>())
            }
            Self::NoFinalNewline => text.trim_end().into(),
            Self::BlankLastLine => text + "\n",
            Self::Crlf => text.replace('\n', "\r\n"),
            Self::ByteOrderMark => format!("{BYTE_ORDER_MARK}{text}"),
        }
    }
}

/// A set of quirks. With none, an input is *plain*.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Formatting(BTreeSet<Quirk>);

impl FromIterator<Quirk> for Formatting {
    fn from_iter<I: IntoIterator<Item = Quirk>>(quirks: I) -> Self {
        Self(quirks.into_iter().collect())
    }
}

impl Formatting {
    /// The quirks of a file. A file that is not UTF-8 is taken to have none.
    pub fn of(file: &[u8]) -> Self {
        Quirk::ALL
            .into_iter()
            .filter(|quirk| str::from_utf8(file).is_ok_and(|text| quirk.is_in(text)))
            .collect()
    }

    pub fn quirks(&self) -> impl Iterator<Item = Quirk> {
        self.0.iter().copied()
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.0.contains(&quirk)
    }

    /// The value of the `--spelling` that asks for this.
    pub fn names(&self) -> String {
        self.quirks().map(Quirk::name).collect::<Vec<_>>().join(",")
    }

    /// Words such as `, saved with CRLF line endings`, or none for a plain input.
    pub fn describe(&self) -> String {
        let quirks: Vec<&str> = self.quirks().map(|quirk| quirk.phrase(true)).collect();
        if quirks.is_empty() { String::new() } else { format!(", saved with {}", quirks.join(" and ")) }
    }

    /// Rewrites a valid `file` in this formatting. With the plain formatting, the file stays as it was saved.
    pub fn rewrite(&self, file: Vec<u8>) -> Vec<u8> {
        if self.0.is_empty() { file } else { self.apply(Case::parse(&file).text()) }
    }

    /// Adds these quirks to an input that has none.
    pub fn apply(&self, plain: String) -> Vec<u8> {
        self.quirks().fold(plain, |text, quirk| quirk.add_to(text)).into_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_quirk_is_recognised_and_changes_no_answer() {
        let plain = include_str!("../../inputs/examples/monkey-map.txt");
        assert_eq!(Formatting::of(plain.as_bytes()), Formatting::default());
        for quirk in Quirk::ALL {
            for formatting in [Formatting::from_iter([quirk]), Formatting::from_iter([Quirk::Crlf, quirk])] {
                let file = formatting.apply(plain.into());
                assert_eq!(Formatting::of(&file), formatting);
                assert_eq!(crate::solve(&file), crate::solve(plain));
            }
        }
    }
}
