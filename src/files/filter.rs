//! Which files of a folder or an archive are read.

use std::collections::HashMap;
use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;

use super::{LeftOut, Shard, Source, answer_files, paths};
use crate::Error;

#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub globs: &'a [Glob],
    pub shard: Option<Shard>,
    /// Whether every file that may hold answers is read too, whatever the globs and the shard say.
    pub takes_answers: bool,
    /// If this is set, an archive is read for the members with these paths and no others. A path's flag gets
    /// set if it turns out to be a folder.
    pub named_members: Option<&'a HashMap<&'a Path, AtomicBool>>,
    /// An archive is read for the members in the folder whose path has these names.
    pub folder: &'a [&'a [u8]],
}

impl Filter<'_> {
    /// Why the file is left out, if it is. That is decided by its name alone.
    pub fn leaves_out(&self, file: &Source) -> Option<LeftOut> {
        let left_out = match file.is_found() {
            true if self.excludes(file.name(), false) => LeftOut::Excluded,
            true if !paths::has_input_extension(file.path()) && !self.adds(file.name()) => {
                LeftOut::OtherExtension
            }
            // Every shard has a part of an archive, so a file that may be one has to be opened first.
            _ if self.is_for_other_shard(file) && !self.is_split(file) => LeftOut::OtherShard,
            _ => return None,
        };
        Some(left_out).filter(|_| !self.takes_as_answers(file))
    }

    /// Whether `file` would be split between the shards if it were an archive. One that is named like an
    /// input goes whole to one shard, so that the others need not open it.
    pub fn is_split(&self, file: &Source) -> bool {
        let path = file.path();
        !paths::has_input_extension(path) || !file.is_found() && path.extension().is_none()
    }

    pub fn is_for_other_shard(&self, file: &Source) -> bool {
        self.shard.is_some_and(|shard| !shard.takes(file.name()))
            && self.named_members.is_none()
            && !self.takes_as_answers(file)
    }

    /// A file that the user named may be a CSV file of answers, whatever its name.
    pub fn takes_as_answers(&self, file: &Source) -> bool {
        self.takes_answers && (!file.is_found() || answer_files::may_hold_answers(file.path()))
    }

    /// Whether a `!` pattern leaves out the file or folder with this `name`, or a folder above it.
    pub fn excludes(&self, name: &[u8], is_folder: bool) -> bool {
        let above =
            (0..name.len()).filter(|&end| paths::is_separator(&name[end])).map(|end| (&name[..end], true));
        !self.globs.is_empty()
            && above
                .chain([(name, is_folder)])
                .any(|(name, is_folder)| self.last_match(name, is_folder).is_some_and(|glob| glob.excludes))
    }

    fn adds(&self, name: &[u8]) -> bool {
        self.last_match(name, false).is_some_and(|glob| !glob.excludes)
    }

    fn last_match(&self, name: &[u8], is_folder: bool) -> Option<&Glob> {
        self.globs.iter().rev().find(|glob| glob.matches(name, is_folder))
    }

    /// Whether most of an archive will be read, so that reading ahead in it wastes little.
    pub fn takes_most(&self) -> bool {
        self.shard.is_none() && self.named_members.is_none_or(|members| members.len() > 1)
    }
}

/// A pattern such as `*.{dat,raw}` or `!demo*`, made with `parse`. The syntax is ripgrep's, which is that of a
/// `.gitignore` line with braces added. It is matched against a file's path below the one given.
#[derive(Clone, Debug)]
pub struct Glob {
    /// What the whole path below the folder must match.
    pattern: String,
    excludes: bool,
    is_for_folders: bool,
}

impl Glob {
    fn matches(&self, name: &[u8], is_folder: bool) -> bool {
        (is_folder || !self.is_for_folders) && fast_glob::glob_match(&self.pattern, name)
    }
}

impl FromStr for Glob {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        fast_glob::validate(text).map_err(|error| Error::setting(error.to_string()))?;
        let body = text.strip_prefix('!').unwrap_or(text).trim_end_matches('/');
        let pattern: String =
            if body.contains('/') { body.trim_start_matches('/').into() } else { format!("**/{body}") };
        // At the start, the crate would take this character for its own way to negate.
        let pattern = if pattern.starts_with('!') { format!("\\{pattern}") } else { pattern };
        Ok(Self { pattern, excludes: text.starts_with('!'), is_for_folders: text.ends_with('/') })
    }
}
