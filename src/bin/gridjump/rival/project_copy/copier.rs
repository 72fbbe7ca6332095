//! Fills the copy of a project: decides what is copied, what is linked and what is left out.

use std::collections::{BTreeSet, VecDeque};
use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::ProjectCopy;
use crate::failure::Failure;
use crate::output::{escape, messages};
use crate::rival::interrupt::Interrupt;
use crate::rival::{cannot, copy_plan};

/// Files are copied nearest first, within these limits. The rest are linked.
const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
const LARGEST_FILE: u64 = 16 << 20;

pub struct Copier<'a> {
    project: &'a ProjectCopy,
    interrupt: &'a Interrupt,
    entries_left: usize,
    bytes_left: u64,
    /// The first file or folder of the project that was linked because of a limit.
    too_large: Option<PathBuf>,
}

impl<'a> Copier<'a> {
    pub fn new(project: &'a ProjectCopy, interrupt: &'a Interrupt) -> Self {
        Self { project, interrupt, entries_left: MOST_ENTRIES, bytes_left: MOST_BYTES, too_large: None }
    }

    /// Makes the copy, and returns each `Cargo.toml` and `.cargo` in it.
    pub fn run(mut self) -> Result<Vec<PathBuf>, Failure> {
        let (project, plan) = (self.project, &self.project.plan);
        // These folders are made before any link is, so that no input is ever written through a link.
        let required: BTreeSet<&Path> = plan.required_folders.iter().flat_map(|it| it.ancestors()).collect();
        for folder in &required {
            fs::create_dir_all(project.path_in_copy(folder)).map_err(cannot("copy the project"))?;
        }
        for file in &plan.named_files {
            copy(file, &project.path_in_copy(file)).map_err(|error| Failure::file(file, error))?;
        }

        // The walk is breadth-first, and finishes the working folder before the rest of the project.
        let mut near: VecDeque<PathBuf> = required.iter().rev().map(PathBuf::from).collect();
        let (mut far, mut cargo_paths) = (VecDeque::new(), Vec::new());
        while let Some(folder) = near.pop_front().or_else(|| far.pop_front()) {
            let is_unlimited = required.contains(&*folder) || is_cargo_output(&folder);
            let most = if is_unlimited { usize::MAX } else { self.entries_left };
            let listing = fs::read_dir(&folder).into_iter().flatten().flatten();
            let entries: Vec<DirEntry> = listing.take(most.saturating_add(1)).collect();
            if entries.len() > most {
                self.link_because_of_size(&folder);
                continue;
            }
            fs::create_dir_all(project.path_in_copy(&folder)).map_err(cannot("copy the project"))?;
            let pending = if folder.starts_with(&plan.working) { &mut near } else { &mut far };
            for path in entries.iter().map(DirEntry::path) {
                self.interrupt.check()?;
                let is_cargo_file = path.ends_with("Cargo.toml") || path.ends_with(".cargo");
                cargo_paths.extend(is_cargo_file.then(|| project.path_in_copy(&path)));
                pending.extend(self.add(path, &folder).map_err(cannot("copy the project"))?);
            }
        }
        if let Some(path) = self.too_large {
            messages::note(format_args!(
                "the project is too large to copy whole, so parts such as {} are only linked; \
                 a solver that writes to those writes to your files",
                escape::path(&path)
            ));
        }
        Ok(cargo_paths)
    }

    /// Copies, links or leaves out one entry of `folder`. Returns it if it is a folder to walk.
    fn add(&mut self, path: PathBuf, folder: &Path) -> io::Result<Option<PathBuf>> {
        let (plan, in_copy) = (&self.project.plan, self.project.path_in_copy(&path));
        let is_our_folder = self.project.root.parent() == Some(&path);
        if is_our_folder || plan.places.contains(&path) || in_copy.symlink_metadata().is_ok() {
            return Ok(None);
        }
        let Ok(metadata) = path.metadata() else { return Ok(None) };
        let is_in_project = plan.is_in_project(&path);
        // Outside the project, files in a folder on the way to it are copied too, as a workspace's
        // `Cargo.toml` must be. That does not go for the home folder and its like.
        let is_wanted = is_in_project || !plan.is_shared(folder);
        let is_within_limits = self.entries_left > 0 && metadata.len() <= self.bytes_left;
        self.entries_left = self.entries_left.saturating_sub(is_in_project.into());
        let linked_to = path.is_symlink().then(|| path.canonicalize().ok()).flatten();

        if let Some(destination) = linked_to.as_ref().and_then(|real| self.project.copy_of(real)) {
            link(&destination, &in_copy);
        } else if metadata.is_dir() && is_cargo_profile(folder) {
            // Only the finished programs are kept. Cargo builds the rest anew, for the new paths.
        } else if metadata.is_dir() && is_cargo_output(&path) {
            // A target directory is never linked, even if the user's own is a link. Cargo would follow the
            // link, and build our input into their program.
            return Ok(is_wanted.then_some(path));
        } else if is_wanted && copy_plan::is_python_environment(&path) {
            self.link_each_file(&path)?;
        } else if let Some(real) = linked_to {
            link(&real, &in_copy);
        } else if metadata.is_dir() && is_in_project && !copy_plan::is_installed(&path) {
            return Ok(Some(path));
        } else if !metadata.is_file() || !is_wanted {
            link(&path, &in_copy);
        } else if metadata.len() <= LARGEST_FILE && (is_within_limits || is_cargo_output(folder)) {
            self.bytes_left = self.bytes_left.saturating_sub(metadata.len());
            match copy(&path, &in_copy) {
                // The solver could not have read the file either.
                Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) => {}
                copied => copied?,
            }
        } else if is_in_project && !is_cargo_profile(folder) {
            self.link_because_of_size(&path);
        } else {
            // A large program needs no warning, because cargo replaces it and never writes into it.
            link(&path, &in_copy);
        }
        Ok(None)
    }

    fn link_because_of_size(&mut self, path: &Path) {
        link(path, &self.project.path_in_copy(path));
        self.too_large.get_or_insert_with(|| path.to_owned());
    }

    /// Gives a Python environment real folders with a link for each file. An installer such as uv
    /// replaces files and never writes into them, so it changes only the links.
    fn link_each_file(&self, environment: &Path) -> io::Result<()> {
        for entry in walkdir::WalkDir::new(environment).into_iter().flatten() {
            let (path, in_copy) = (entry.path(), self.project.path_in_copy(entry.path()));
            if entry.depth() == 0 || entry.file_type().is_dir() {
                fs::create_dir_all(in_copy)?;
            } else if path.is_dir() {
                // A link to a folder, such as `lib64 -> lib`, must lead to that folder's copy.
                link(&path.read_link()?, &in_copy);
            } else {
                link(path, &in_copy);
            }
        }
        Ok(())
    }
}

/// Whether `folder` is one of cargo's target directories, or a profile's folder in one.
fn is_cargo_output(folder: &Path) -> bool {
    let is_target = |path: &Path| path.ends_with("target") && path.with_file_name("Cargo.toml").exists();
    folder.ancestors().take(2).any(is_target)
        || folder.join(".rustc_info.json").exists()
        || is_cargo_profile(folder)
}

/// Whether `folder` is one like `target/release`, which holds the finished programs.
fn is_cargo_profile(folder: &Path) -> bool {
    folder.join(".cargo-lock").exists()
}

/// Keeps the modification time, by which `make` and Python tell what is up to date.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let (metadata, mut copy) = (original.metadata()?, File::create_new(to)?);
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(metadata.modified()?)?;
    copy.set_permissions(metadata.permissions())
}

/// Where the system refuses links, as Windows may, the linked file is missing from the copy.
fn link(original: &Path, link: &Path) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(original, link);
    #[cfg(windows)]
    let _ = if original.is_dir() {
        std::os::windows::fs::symlink_dir(original, link)
    } else {
        std::os::windows::fs::symlink_file(original, link)
    };
}
