//! Which files of a folder or an archive are taken as inputs, and a count of all the others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::layouts;
use crate::output::messages::{self, counted};

const MOST_EXTENSIONS_SHOWN: usize = 6;

#[derive(Default)]
pub struct Filter<'a> {
    globs: &'a [Pattern],
    other_extensions: usize,
    extensions_shown: BTreeSet<String>,
    /// How many files of each other kind were left out, under the noun for that kind.
    other_kinds: BTreeMap<&'static str, usize>,
}

impl<'a> Filter<'a> {
    /// Takes the files with an input's extension or none, and also those that match one of `globs`.
    pub fn new(globs: &'a [Pattern]) -> Self {
        Self { globs, ..Self::default() }
    }

    /// Whether to take the file at `path`, which is relative to the folder. If not, it is counted.
    pub fn takes(&mut self, path: &Path) -> bool {
        let matches = |glob: &Pattern| {
            let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
            let subject = if glob.as_str().contains('/') { Some(path.as_os_str()) } else { path.file_name() };
            glob.matches_with(&subject.unwrap_or_default().to_string_lossy(), options)
        };
        if layouts::has_input_extension(path) || self.globs.iter().any(matches) {
            return true;
        }
        self.other_extensions += 1;
        // An extension is shown only if it is safe to print and to paste into a shell.
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let is_plain =
            (1..=12).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_plain && self.extensions_shown.len() <= MOST_EXTENSIONS_SHOWN {
            self.extensions_shown.insert(format!("*.{extension}"));
        }
        false
    }

    /// Counts a file that is left out for what it is, such as a "link".
    pub fn leave_out(&mut self, kind: &'static str) {
        *self.other_kinds.entry(kind).or_default() += 1;
    }

    /// Prints the one line that accounts for every file that was not taken.
    pub fn print_note(&self) {
        let mut clauses = Vec::new();
        if self.other_extensions > 0 {
            let files = counted(self.other_extensions, "file");
            let shown = self.extensions_shown.iter().enumerate();
            let shown = shown.map(|(index, glob)| if index < MOST_EXTENSIONS_SHOWN { glob } else { "..." });
            let shown = Vec::from_iter(shown).join(" ");
            let examples = if shown.is_empty() { shown } else { format!(" ({shown})") };
            clauses.push(format!("{files} with another extension{examples}, which --glob PATTERN takes in"));
        }
        clauses.extend(self.other_kinds.iter().map(|(kind, &count)| counted(count, kind)));
        if !clauses.is_empty() {
            messages::note(format_args!("left out {}", clauses.join("; ")));
        }
    }
}
