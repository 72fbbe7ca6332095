//! Copies the user's project. Nothing in the copy leads back to their files, so a solver may write to
//! any of it. gridjump only reads the originals, so there is nothing to undo if it is killed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::cannot;
use super::project::{Project, is_virtual_environment};
use crate::failure::Failure;
use crate::interrupt::Interrupt;
use crate::output::escape;

const MOST_ENTRIES: usize = 200_000;
const MOST_GIB: u64 = 2;
/// Larger files are not searched for the project's path. No script or setting is as large.
const LARGEST_TEXT: u64 = 1 << 20;

pub fn make(project: &Project, interrupt: &Interrupt) -> Result<(), Failure> {
    let entries = list(project, interrupt)?;
    // The solver needs a working folder, even if `--project` names only others.
    fs::create_dir_all(project.in_copy(&project.working)).map_err(cannot("copy the project"))?;
    // These come first, so that no input is ever written through a link.
    for place in project.places.iter().map(|place| project.in_copy(place)) {
        let folder = place.parent().expect("the copy has a root");
        fs::create_dir_all(folder).and_then(|()| File::create(&place)).map_err(cannot("copy the project"))?;
    }
    // Links come last, when it is known which of them lead anywhere.
    let (links, others): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.file_type().is_symlink());
    for entry in others.into_iter().chain(links) {
        interrupt.check()?;
        match copy(project, entry) {
            // The solver could not have read the file either.
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) => {}
            copied => copied.map_err(|error| {
                Failure::Fatal(format!("cannot copy {}: {error}", escape::path(entry.path())))
            })?,
        }
    }
    Ok(())
}

/// All that is to be copied. A project that is too large is refused before anything is written.
fn list(project: &Project, interrupt: &Interrupt) -> Result<Vec<DirEntry>, Failure> {
    let (mut entries, mut bytes) = (Vec::new(), 0u64);
    for folder in &project.folders {
        let is_wanted = |entry: &DirEntry| {
            project.root.parent() != Some(entry.path()) && !is_cargo_intermediate(entry.path())
        };
        for entry in WalkDir::new(folder).into_iter().filter_entry(is_wanted).flatten() {
            interrupt.check()?;
            bytes = bytes.saturating_add(entry.metadata().map_or(0, |metadata| metadata.len()));
            if entries.len() == MOST_ENTRIES || bytes > MOST_GIB << 30 {
                return Err(Failure::Usage(format!(
                    "the project {} is too large for --as to copy: the limit is {MOST_GIB} GiB and \
                     {MOST_ENTRIES} files, and was passed at {}.\nName only the folders that the solver needs with --project, such \
                     as --project . for the working folder; or let the solver read standard input or {{}}.",
                    escape::path(folder),
                    escape::path(entry.path())
                )));
            }
            entries.push(entry);
        }
    }
    Ok(entries)
}

/// Whether `path` is like `target/release/deps`. Such folders are huge, and cargo builds them anew for
/// the copy in any case.
fn is_cargo_intermediate(path: &Path) -> bool {
    ["deps", "build", "incremental", ".fingerprint"].iter().any(|name| path.ends_with(name))
        && path.with_file_name(".cargo-lock").exists()
}

/// Leaves out pipes, sockets and devices.
fn copy(project: &Project, entry: &DirEntry) -> io::Result<()> {
    let (original, copy, metadata) =
        (entry.path(), project.in_copy(entry.path()), entry.path().symlink_metadata()?);
    if copy.exists() {
        return Ok(());
    } else if metadata.is_dir() {
        return fs::create_dir_all(copy);
    } else if metadata.is_symlink() {
        return copy_link(project, original, &copy);
    } else if !metadata.is_file() {
        return Ok(());
    }
    let text = (metadata.len() <= LARGEST_TEXT).then(|| fs::read_to_string(original).ok()).flatten();
    let redirected = text.filter(|text| !text.contains('\0')).and_then(|text| {
        // A worktree's `.git` names its repository, in which git would stage our inputs.
        let repository = text.strip_prefix("gitdir: ").map(Path::new).filter(|path| path.is_absolute());
        let worktree = repository.map(|path| format!("gitdir: {}", project.in_copy(path).display()));
        worktree.or_else(|| project.with_copied_paths(&text))
    });
    match redirected {
        Some(text) => fs::write(&copy, text)?,
        None => _ = reflink_copy::reflink_or_copy(original, &copy)?,
    }
    // `make` and Python tell by the modification time what is up to date.
    let file = File::options().read(true).write(cfg!(windows)).open(copy)?;
    file.set_modified(metadata.modified()?)?;
    file.set_permissions(metadata.permissions())
}

/// A link's copy leads to the copy of what the original leads to, and is left out if there is none. Only
/// a virtual environment's interpreter stays where it is, because it works nowhere else.
fn copy_link(project: &Project, original: &Path, copy: &Path) -> io::Result<()> {
    let Ok(real) = original.canonicalize() else { return Ok(()) };
    let environment = original.ancestors().nth(2).filter(|folder| is_virtual_environment(folder));
    let interpreter = environment.and_then(|folder| folder.join("bin/python").canonicalize().ok());
    let target = match project.in_copy(&real) {
        copied if copied.exists() => copied,
        _ if interpreter.as_ref() == Some(&real) => real,
        _ => return Ok(()),
    };
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, copy);
    // Without Developer Mode, Windows refuses to make links. They are then missing from the copy.
    #[cfg(windows)]
    {
        use std::os::windows::fs::{symlink_dir, symlink_file};
        let _ = if target.is_dir() { symlink_dir(target, copy) } else { symlink_file(target, copy) };
        Ok(())
    }
}
