//! Chooses among the members of an archive, in the same way for every format.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use super::filter::Filter;
use super::{LeftOut, Problem, Source, paths};

pub struct Members<'a> {
    /// The archive, or the folder in it that [`Filter::folder`] names.
    root: &'a Source,
    filter: Filter<'a>,
    has_inputs: bool,
    /// The first hidden folder that has a file named like an input.
    hidden_folder: Option<PathBuf>,
}

impl<'a> Members<'a> {
    pub fn new(root: &'a Source, filter: Filter<'a>) -> Self {
        Self { root, filter, has_inputs: false, hidden_folder: None }
    }

    /// The member that is stored under `name`, and why it is left out, if it is. `by_kind` is the reason if
    /// it is no regular file. A member that is hidden, or was not asked for, gives `None`.
    pub fn choose(&mut self, name: &[u8], by_kind: Option<LeftOut>) -> Option<(Source, Option<LeftOut>)> {
        let parts = Vec::from_iter(paths::parts(name));
        let parts = parts.strip_prefix(self.filter.folder)?;
        let path = self.path_of(parts);
        if let Some(named) = self.filter.named_members {
            let folders = path.ancestors().skip(1).filter_map(|folder| named.get(folder));
            folders.for_each(|is_folder| is_folder.store(true, Relaxed));
            return named.contains_key(&*path).then(|| (Source::new(path), by_kind));
        }
        if let Some(hidden) = parts.iter().rposition(|part| paths::is_hidden(part)) {
            if self.hidden_folder.is_none() && hidden + 1 < parts.len() && paths::has_input_extension(&path) {
                self.hidden_folder = Some(self.path_of(&parts[..=hidden]));
            }
            return None;
        }
        let member = self.root.found(path);
        let other_shard = || self.filter.is_for_other_shard(&member).then_some(LeftOut::OtherShard);
        let left_out = by_kind.or_else(|| self.filter.leaves_out(&member)).or_else(other_shard);
        self.has_inputs |= left_out.is_none_or(|why| why == LeftOut::OtherShard);
        Some((member, left_out))
    }

    /// The archive's problem if no shard takes any of its members.
    pub fn finish(self) -> Option<Problem> {
        let only_hidden = |folder: PathBuf| Problem::OnlyHidden(folder.into());
        (!self.has_inputs).then(|| self.hidden_folder.map_or(Problem::NoInputs, only_hidden))
    }

    fn path_of(&self, parts: &[&[u8]]) -> PathBuf {
        let root = self.root.path().as_os_str().as_encoded_bytes();
        let root = root.strip_suffix(b"/").unwrap_or(root);
        paths::from_bytes(&[&[root], parts].concat().join(&b'/'))
    }
}
