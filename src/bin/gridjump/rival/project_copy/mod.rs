//! A private copy of the user's project, in which an input can be put where the solver looks for it.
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
//! original, and a solver that writes a log would write to the user's. gridjump only ever reads the
//! user's files, so there is nothing to undo if it is killed.

mod copier;
mod tools;

use std::path::{Component, Path, PathBuf};

use self::copier::Copier;
use super::cannot;
use super::copy_plan::{self, CopyPlan};
use super::interrupt::Interrupt;
use crate::failure::Failure;

pub struct ProjectCopy {
    root: PathBuf,
    plan: CopyPlan,
    /// Each `Cargo.toml` in the copy, and each `.cargo` folder, which holds cargo's configuration.
    cargo_paths: Vec<PathBuf>,
}

impl ProjectCopy {
    /// Makes the copy in the new folder `root`, whose parent is our own temporary folder.
    pub fn new(root: PathBuf, plan: CopyPlan, interrupt: &Interrupt) -> Result<Self, Failure> {
        let mut project = Self { root, plan, cargo_paths: Vec::new() };
        project.cargo_paths = Copier::new(&project, interrupt).run()?;
        project.keep_rustup_overrides().map_err(cannot("copy the project"))?;
        Ok(project)
    }

    /// The copy of the user's working folder.
    pub fn working(&self) -> PathBuf {
        self.path_in_copy(&self.plan.working)
    }

    /// Where each `--as` path lies in the copy.
    pub fn places(&self) -> impl Iterator<Item = PathBuf> {
        self.plan.places.iter().map(|place| self.path_in_copy(place))
    }

    /// The copy of what an absolute `path` names, if it is in the project.
    pub fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        let path = Some(path).filter(|path| path.is_absolute())?;
        let forms = [Ok(copy_plan::locate(&self.plan.working, path, |_| {})), path.canonicalize()];
        let real = forms.into_iter().flatten().find(|real| self.plan.is_in_project(real))?;
        Some(self.path_in_copy(&real))
    }

    /// The copy of the home folder, if an input is to appear there and outside the working folder.
    pub fn home(&self) -> Option<PathBuf> {
        let home = std::env::home_dir()?.canonicalize().ok()?;
        let needs_home = |place: &PathBuf| place.starts_with(&home) && !place.starts_with(&self.plan.working);
        self.plan.places.iter().any(needs_home).then(|| self.path_in_copy(&home))
    }

    /// `text` with the user's own paths in place of those of their copies.
    pub fn with_original_paths(&self, text: &str) -> String {
        text.replace(&*self.root.to_string_lossy(), "")
    }

    /// The place in the copy that corresponds to `real`, whether or not anything is there.
    fn path_in_copy(&self, real: &Path) -> PathBuf {
        let mut path = self.root.clone();
        for component in real.components() {
            match component {
                Component::Normal(name) => path.push(name),
                Component::Prefix(drive) => {
                    path.push(drive.as_os_str().to_string_lossy().replace(['\\', '?', ':'], ""));
                }
                _ => {}
            }
        }
        path
    }
}
