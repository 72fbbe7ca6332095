//! Turns paths into inputs, by walking those that are directories.

use std::io::ErrorKind;
use std::path::Path;

use walkdir::WalkDir;

use super::filter::Filter;
use super::layouts::{self, INPUT_EXTENSIONS};
use super::source::Source;
use crate::output::{escape, messages};

/// The inputs that `paths` name, in order. A path that cannot be used is included too, so that it gets
/// its own error record.
pub fn inputs(paths: impl IntoIterator<Item = impl AsRef<Path>>, filter: &mut Filter) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in paths {
        let path = path.as_ref();
        match (Source::named(path), path.metadata()) {
            (Source::File(_), Ok(metadata)) if metadata.is_dir() => {
                let mut found = walk(path, |file| filter.takes(file.strip_prefix(path).unwrap_or(file)));
                let is_answer =
                    |file: &mut Source| layouts::is_named_as_answer(file.path()) && !file.holds_input();
                found.extract_if(.., is_answer).for_each(|_| filter.leave_out("answer file"));
                if found.is_empty() {
                    sources.push(Source::unusable(path, no_inputs_message()));
                }
                sources.extend(found);
            }
            (Source::File(path), Ok(metadata)) if !metadata.is_file() => sources.push(Source::Stream(path)),
            (source, _) => sources.push(source),
        }
    }
    sources
}

/// The error for a folder or an archive in which nothing was taken.
pub fn no_inputs_message() -> String {
    let extensions = INPUT_EXTENSIONS.join(", .");
    format!(
        "no inputs here: they end in .{extensions}, have no extension or match a --glob, and are not hidden"
    )
}

/// The `wanted` files below `directory` in sorted order, and the places that could not be read.
pub fn walk(directory: &Path, mut wanted: impl FnMut(&Path) -> bool) -> Vec<Source> {
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let skip = |path: &Path, why| messages::note(format_args!("skipped {}: {why}", escape::path(path)));
    // Within a directory, sorting by whole path equals sorting by name, and is faster because it need not
    // split the path.
    let entries = WalkDir::new(directory)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let visible =
        entries.into_iter().filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry.path()));
    let sources = visible.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() || !wanted(entry.path()) => None,
        Ok(entry) if entry.file_type().is_file() => Some(Source::Found(entry.into_path())),
        Ok(entry) => {
            skip(entry.path(), "not a regular file");
            None
        }
        Err(error) => {
            let path = error.path().unwrap_or(directory);
            let matters = error.depth() == 0 || !is_hidden(path) && (path.is_dir() || wanted(path));
            match error.io_error() {
                _ if !matters => None,
                Some(cause) if cause.kind() == ErrorKind::NotFound && path.is_symlink() => {
                    Some(Source::unusable(path, "a link to a file that does not exist"))
                }
                Some(cause) => Some(Source::unusable(path, cause)),
                None => {
                    skip(path, "it links back to a directory above it");
                    None
                }
            }
        }
    });
    let mut sources: Vec<Source> = sources.collect();
    // `WalkDir` puts a directory's broken links before its other entries, so the order needs repair.
    if sources.iter().any(|source| matches!(source, Source::Unusable(_))) {
        sources.sort_by(|a, b| a.path().cmp(b.path()));
    }
    sources
}
