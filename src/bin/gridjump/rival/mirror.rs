//! A private copy of the user's project, in which an input can lie where the solver looks for it.
//!
//! The copy repeats the whole path from the root, so `..` leads where it did. For `--as input.txt`
//! in the repository `/home/me/aoc`:
//!
//! ```text
//! TMP/home/me/aoc/input.txt       the input
//! TMP/home/me/aoc/solve.py        a copy
//! TMP/home/me/aoc/node_modules    a link: installed packages
//! TMP/home/me/music               a link: outside the project
//! ```
//!
//! Links alone would not do: Python and Node resolve a script's link and then look beside the
//! original, and a solver that writes its log would write the user's. The user's files are only
//! ever read, so there is nothing to undo after a kill.

use std::collections::{BTreeSet, VecDeque};
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::cannot;
use super::interrupt::Interrupt;
use super::scope::{self, Scope};
use crate::failure::Failure;
use crate::output::{escape, messages};

/// Files are copied nearest first, within these limits. The rest are linked.
const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: u64 = 256 << 20;
const LARGEST_FILE: u64 = 16 << 20;

pub struct Mirror {
    root: PathBuf,
    scope: Scope,
}

impl Mirror {
    /// Fills the new folder `root`, which lies in a folder of ours.
    pub fn new(root: PathBuf, scope: Scope, interrupt: &Interrupt) -> Result<Self, Failure> {
        let mirror = Self { root, scope };
        let mut copier =
            Copier { mirror: &mirror, entries_left: MOST_ENTRIES, bytes_left: MOST_BYTES, too_large: None };
        copier.run(interrupt)?;
        if let Some(path) = copier.too_large {
            messages::note(format_args!(
                "the project is too large to copy whole, so parts such as {} are only linked; \
                 a solver that writes to those writes to your files",
                escape::path(&path)
            ));
        }
        Ok(mirror)
    }

    pub fn working(&self) -> PathBuf {
        self.image_of(&self.scope.working)
    }

    pub fn places(&self) -> impl Iterator<Item = PathBuf> {
        self.scope.places.iter().map(|place| self.image_of(place))
    }

    /// The copy of what an absolute `path` names, if it is in the project.
    pub fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        let path = Some(path).filter(|path| path.is_absolute())?;
        let forms = [Ok(scope::locate(&self.scope.working, path, |_| {})), path.canonicalize()];
        let real = forms.into_iter().flatten().find(|real| self.scope.holds(real))?;
        Some(self.image_of(&real))
    }

    /// What stands for the home folder, if an input is to appear there and outside the working folder.
    pub fn home(&self) -> Option<PathBuf> {
        let home = std::env::home_dir()?.canonicalize().ok()?;
        let is_homely = |place: &PathBuf| place.starts_with(&home) && !place.starts_with(&self.scope.working);
        self.scope.places.iter().any(is_homely).then(|| self.image_of(&home))
    }

    /// `text` with the user's own paths in place of those of their copies.
    pub fn unmask(&self, text: &str) -> String {
        text.replace(&*self.root.to_string_lossy(), "")
    }

    fn image_of(&self, real: &Path) -> PathBuf {
        let mut image = self.root.clone();
        for component in real.components() {
            match component {
                Component::Normal(name) => image.push(name),
                Component::Prefix(drive) => {
                    image.push(drive.as_os_str().to_string_lossy().replace(['\\', '?', ':'], ""));
                }
                _ => {}
            }
        }
        image
    }
}

struct Copier<'a> {
    mirror: &'a Mirror,
    entries_left: usize,
    bytes_left: u64,
    /// The first thing in the project that was linked for want of room.
    too_large: Option<PathBuf>,
}

impl Copier<'_> {
    fn run(&mut self, interrupt: &Interrupt) -> Result<(), Failure> {
        let (mirror, scope) = (self.mirror, &self.mirror.scope);
        // These are made before any link is, so that no input is ever written through one.
        let spine: BTreeSet<&Path> = scope.ways.iter().flat_map(|way| way.ancestors()).collect();
        for folder in &spine {
            fs::create_dir_all(mirror.image_of(folder)).map_err(cannot("copy the project"))?;
        }
        for file in scope.named.iter().collect::<BTreeSet<_>>() {
            copy(file, &mirror.image_of(file)).map_err(|error| Failure::file(file, error))?;
        }

        // What lies below the working folder comes before the rest of the project.
        let mut near: VecDeque<PathBuf> = spine.iter().rev().map(PathBuf::from).collect();
        let mut far = VecDeque::new();
        while let Some(folder) = near.pop_front().or_else(|| far.pop_front()) {
            let most = if spine.contains(&*folder) { usize::MAX } else { self.entries_left };
            let listing = fs::read_dir(&folder).into_iter().flatten().flatten();
            let entries: Vec<DirEntry> = listing.take(most.saturating_add(1)).collect();
            if entries.len() > most {
                self.link_for_size(&folder);
                continue;
            }
            fs::create_dir_all(mirror.image_of(&folder)).map_err(cannot("copy the project"))?;
            let pending = if folder.starts_with(&scope.working) { &mut near } else { &mut far };
            for entry in entries {
                interrupt.check()?;
                pending.extend(self.take(&entry, &folder).map_err(cannot("copy the project"))?);
            }
        }
        Ok(())
    }

    /// Copies, links or leaves out one entry of `folder`. A folder to go into is handed back.
    fn take(&mut self, entry: &DirEntry, folder: &Path) -> io::Result<Option<PathBuf>> {
        let (path, scope) = (entry.path(), &self.mirror.scope);
        let image = self.mirror.image_of(&path);
        let Ok(metadata) = entry.metadata() else { return Ok(None) };
        let is_ours = self.mirror.root.parent() == Some(&path);
        if is_ours || scope.places.contains(&path) || image.symlink_metadata().is_ok() {
            return Ok(None);
        }
        let is_held = scope.holds(&path);
        let has_room = self.entries_left > 0 && metadata.len() <= self.bytes_left.min(LARGEST_FILE);
        self.entries_left = self.entries_left.saturating_sub(is_held.into());

        if metadata.is_symlink() {
            if let Ok(real) = path.canonicalize() {
                link(&self.mirror.copy_of(&real).unwrap_or(real), &image);
            }
        } else if metadata.is_dir() && is_cargo_profile(folder) {
            // Only the finished programs are kept. Cargo builds the rest anew, for the new paths.
        } else if metadata.is_dir() && is_held && !scope::is_installed(&path) {
            return Ok(Some(path));
        } else if metadata.is_file() && has_room && (is_held || !scope.is_common(folder)) {
            self.bytes_left -= metadata.len();
            match copy(&path, &image) {
                // The solver could not have read it either.
                Err(error)
                    if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::NotFound) => {}
                copied => copied?,
            }
        } else if metadata.is_file() && is_held {
            self.link_for_size(&path);
        } else if !is_cargo_output(&path) {
            link(&path, &image);
        }
        Ok(None)
    }

    fn link_for_size(&mut self, path: &Path) {
        if !is_cargo_output(path) {
            link(path, &self.mirror.image_of(path));
            // Cargo replaces a program, and never writes into it.
            if !path.parent().is_some_and(is_cargo_profile) {
                self.too_large.get_or_insert_with(|| path.to_owned());
            }
        }
    }
}

/// Never linked: a build through the link would leave our input in the user's program.
fn is_cargo_output(folder: &Path) -> bool {
    folder.join(".rustc_info.json").exists() || is_cargo_profile(folder)
}

fn is_cargo_profile(folder: &Path) -> bool {
    folder.join(".cargo-lock").exists()
}

/// Keeps the time of the last change, by which `make` and Python tell what is up to date.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let (metadata, mut copy) = (original.metadata()?, File::create_new(to)?);
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(metadata.modified()?)?;
    copy.set_permissions(metadata.permissions())
}

/// Where the system refuses links, as Windows may, the solver goes without what lies behind them.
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
