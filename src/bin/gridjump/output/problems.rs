//! Puts the problems of inputs into the command's words.

use std::path::Path;

use gridjump::files::{Content, Problem};

use super::escape;

/// How many paths [`first_few`] names.
const MOST_NAMED: usize = 3;

/// The full message for a `problem`: the input's name, the place and the cause, and an excerpt with a caret.
pub fn describe(input: &Path, problem: &Problem) -> String {
    let excerpt = problem.invalid().and_then(gridjump::Error::excerpt).unwrap_or_default();
    let excerpt: String = excerpt.lines().flat_map(|line| ["\n  | ", line]).collect();
    format!("{}: {}{excerpt}", escape::path(input), cause(problem))
}

/// The library's message, with the command's flag where the library speaks of a glob.
pub fn cause(problem: &Problem) -> String {
    let message = problem.to_string();
    if matches!(problem, Problem::NoInputs) { message.replace("glob", "--glob") } else { message }
}

/// What keeps files with this `content` from being read and what to do, in words that follow "files that".
pub fn remedy(content: Content) -> Option<&'static str> {
    match content {
        Content::Encrypted => Some("git-crypt has locked; run `git-crypt unlock` first"),
        Content::LfsPointer => Some("Git LFS has not fetched; run `git lfs pull` first"),
        _ => None,
    }
}

/// The first few of `paths`, for a message that is about all of them.
pub fn first_few(paths: &[impl AsRef<Path>]) -> String {
    let names = paths.iter().take(MOST_NAMED).map(|path| escape::path(path.as_ref()));
    Vec::from_iter(names.chain((paths.len() > MOST_NAMED).then(|| "...".into()))).join(", ")
}
