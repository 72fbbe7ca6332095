//! Turns paths into inputs, and knows which files hold answers instead.

use std::path::{Path, PathBuf};

use gridjump::Part;
use walkdir::WalkDir;

use crate::files::paths;
use crate::files::source::Source;
use crate::output::escape;
use crate::output::messages;

/// The inputs that `paths` name, in order. What cannot be used is there too, to get its own error.
pub fn inputs(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in paths {
        let path = path.as_ref();
        match (Source::named(path), path.metadata()) {
            (Source::File(_), Ok(metadata)) if metadata.is_dir() => {
                let found = walk(path, is_input);
                if found.is_empty() {
                    let reason = "no inputs here: they end in .txt or .in or have no extension, and are not hidden \
                                  or named as answer files are (NAME-part1.txt); name any other file itself";
                    sources.push(Source::unusable(path, reason));
                }
                sources.extend(found);
            }
            (Source::File(path), Ok(metadata)) if !metadata.is_file() => sources.push(Source::Stream(path)),
            (source, _) => sources.push(source),
        }
    }
    sources
}

/// The `wanted` files below `directory` in sorted order, and the places that could not be read.
pub fn walk(directory: &Path, wanted: fn(&Path) -> bool) -> Vec<Source> {
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let skip = |path: &Path, why| messages::note(format_args!("skipped {}: {why}", escape::path(path)));
    // Entries of one directory differ only in their names, and whole paths are quicker to get at.
    let entries = WalkDir::new(directory)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let visible =
        entries.into_iter().filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry.path()));
    let sources = visible.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() || !wanted(entry.path()) => None,
        Ok(entry) if entry.file_type().is_file() => Some(Source::File(entry.into_path())),
        Ok(entry) => {
            skip(entry.path(), "not a regular file");
            None
        }
        Err(error) => {
            let path = error.path().unwrap_or(directory);
            let matters = error.depth() == 0 || !is_hidden(path) && (path.is_dir() || wanted(path));
            match error.io_error() {
                _ if !matters => None,
                Some(cause) => Some(Source::unusable(path, cause)),
                None => {
                    skip(path, "it links back to a directory above it");
                    None
                }
            }
        }
    });
    let mut sources: Vec<Source> = sources.collect();
    // `WalkDir` puts a directory's broken links before its other entries.
    if sources.iter().any(|source| matches!(source, Source::Unusable(_))) {
        sources.sort_by(|a, b| a.path().cmp(b.path()));
    }
    sources
}

fn is_input(path: &Path) -> bool {
    path.extension()
        .is_none_or(|extension| extension.eq_ignore_ascii_case("txt") || extension.eq_ignore_ascii_case("in"))
        && answered_input(path).is_none()
}

/// If `path` is named as other tools name an answer file: its input, and which part it answers.
pub fn answered_input(path: &Path) -> Option<(PathBuf, Part)> {
    const ENDINGS: [([&str; 2], &str); 2] =
        [(["-part1.txt", "-part2.txt"], ".txt"), (["a_answer.txt", "b_answer.txt"], "_input.txt")];
    let name = path.file_name()?.as_encoded_bytes();
    Part::BOTH.into_iter().find_map(|part| {
        let input = if name == ["part1.txt", "part2.txt"][part as usize].as_bytes() {
            b"input.txt".to_vec()
        } else {
            ENDINGS.iter().find_map(|(answers, input)| {
                Some([name.strip_suffix(answers[part as usize].as_bytes())?, input.as_bytes()].concat())
            })?
        };
        Some((path.with_file_name(paths::from_bytes(&input)), part))
    })
}
