//! Which files of a folder or an archive are read.

use std::collections::HashSet;
use std::path::Path;
use std::str::FromStr;

use super::problem::LeftOut;
use super::shard::Shard;
use super::source::Source;
use super::{layouts, paths};

#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub globs: &'a [Glob],
    pub shard: Option<Shard>,
    /// Whether every file that may hold answers is read too, whatever the globs and the shard say.
    pub takes_answers: bool,
    /// If this is set, an archive is read for the members with these paths and no others.
    pub only: Option<&'a HashSet<&'a Path>>,
}

impl Filter<'_> {
    /// Why the file is left out, if it is. That is decided by its name alone.
    pub fn leaves_out(&self, file: &Source) -> Option<LeftOut> {
        let left_out = match file.is_found() {
            true if self.excludes(file.name(), false) => LeftOut::Excluded,
            true if !layouts::has_input_extension(file.path()) && !self.adds(file.name()) => {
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
        !layouts::has_input_extension(path) || !file.is_found() && path.extension().is_none()
    }

    pub fn is_for_other_shard(&self, file: &Source) -> bool {
        self.shard.is_some_and(|shard| !shard.takes(file.name()))
            && self.only.is_none()
            && !self.takes_as_answers(file)
    }

    /// A file that the user named may be a sheet, whatever its name.
    pub fn takes_as_answers(&self, file: &Source) -> bool {
        self.takes_answers && (!file.is_found() || layouts::may_hold_answers(file.path()))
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
        self.shard.is_none() && self.only.is_none_or(|members| members.len() > 1)
    }

    /// The member of `archive` that is stored under `name`, and why it is left out, if it is. A member
    /// that is hidden, or was not asked for, gives `None`.
    pub fn member(&self, archive: &Source, name: &[u8]) -> Option<(Source, Option<LeftOut>)> {
        let mut path = archive.path().as_os_str().as_encoded_bytes().to_vec();
        path.reserve(name.len() + 1);
        paths::parts(name).for_each(|part| path.extend([b"/", part].into_iter().flatten()));
        let path = paths::from_bytes(&path);
        match self.only {
            Some(members) => members.contains(&*path).then(|| (Source::named_file(&path), None)),
            None if paths::parts(name).any(paths::is_hidden) => None,
            None => {
                let member = archive.found(path);
                let is_elsewhere = || self.is_for_other_shard(&member).then_some(LeftOut::OtherShard);
                let left_out = self.leaves_out(&member).or_else(is_elsewhere);
                Some((member, left_out))
            }
        }
    }
}

/// A pattern in the syntax of ripgrep's `--glob`, which is that of a `.gitignore` line with braces added.
#[derive(Clone)]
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
    type Err = fast_glob::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        fast_glob::validate(text)?;
        let body = text.strip_prefix('!').unwrap_or(text).trim_end_matches('/');
        let pattern: String =
            if body.contains('/') { body.trim_start_matches('/').into() } else { format!("**/{body}") };
        // At the start, the crate would take this character for its own way to negate.
        let pattern = if pattern.starts_with('!') { format!("\\{pattern}") } else { pattern };
        Ok(Self { pattern, excludes: text.starts_with('!'), is_for_folders: text.ends_with('/') })
    }
}
