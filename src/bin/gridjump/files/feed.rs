//! The paths that `solve` is given: those on the command line, then a list's as they arrive.

use std::path::{Path, PathBuf};
use std::{io, iter};

use super::list::{List, Separator};
use super::streams;
use crate::failure::Failure;

/// Passes the paths to `take` in groups, none of which is empty. With neither `named` paths nor a `list`, the one
/// path is that of standard input.
pub fn for_each_group(
    named: &[PathBuf],
    list: Option<(&Path, Separator)>,
    mut take: impl FnMut(Vec<PathBuf>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut stdin_uses = usize::from(list.is_some_and(|(path, _)| streams::is_stdin(path)));
    let mut take_checked = |paths: Vec<PathBuf>| {
        stdin_uses += paths.iter().filter(|path| streams::is_stdin(path)).count();
        if stdin_uses > 1 {
            return Err(Failure::Usage("standard input (-) can be read only once".into()));
        }
        take(paths)
    };
    let Some((path, separator)) = list else {
        return take_checked(if named.is_empty() { vec!["-".into()] } else { named.to_vec() });
    };
    let failure = |error| Failure::file(streams::source(path).path(), error);
    let list = List::open(path, separator).map_err(failure)?;
    let first = if named.is_empty() { list.next_paths() } else { Some(named.to_vec()) };
    let has_paths = first.is_some();
    first.into_iter().chain(iter::from_fn(|| list.next_paths())).try_for_each(take_checked)?;
    list.finish().map_err(failure)?;
    if has_paths { Ok(()) } else { Err(failure(io::Error::other("it lists no inputs"))) }
}
