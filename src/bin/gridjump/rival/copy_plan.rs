//! Decides which of the user's folders make up the project that `--as` copies.
//!
//! Every path here is *real*: absolute, with no `..` and no link among its folders.

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use super::cannot;
use crate::failure::Failure;
use crate::output::escape;

pub struct CopyPlan {
    pub working: PathBuf,
    /// The paths of `--as`, at which each input is to appear.
    pub places: Vec<PathBuf>,
    /// The user's own scripts and programs that a command names. They are copied whatever their size.
    pub named_files: BTreeSet<PathBuf>,
    /// The folders on the way to the paths above. In the copy they must be real folders, not links.
    pub required_folders: BTreeSet<PathBuf>,
    /// The folders to copy.
    pub projects: Vec<PathBuf>,
    /// The home folder, those above it, and the system's temporary folder.
    home_and_temporary: Vec<PathBuf>,
}

impl CopyPlan {
    pub fn new(places: &[PathBuf], commands: &[&[OsString]]) -> Result<Self, Failure> {
        let working = env::current_dir().and_then(|folder| folder.canonicalize());
        let working = working.map_err(cannot("find the working folder"))?;
        let homes = env::home_dir().and_then(|home| home.canonicalize().ok());
        let homes = homes.iter().flat_map(|home| home.ancestors()).map(Path::to_owned);
        let mut plan = Self {
            places: Vec::new(),
            named_files: BTreeSet::new(),
            required_folders: BTreeSet::from([working.clone()]),
            projects: Vec::new(),
            home_and_temporary: homes.chain(env::temp_dir().canonicalize()).collect(),
            working,
        };
        plan.projects.push(plan.project_of(&plan.working));
        for place in places {
            plan.add_place(place)?;
        }
        for word in commands.iter().copied().flatten() {
            plan.add_named(path_in(word).1);
        }
        Ok(plan)
    }

    fn add_place(&mut self, place: &Path) -> Result<(), Failure> {
        let real = locate(&self.working, place, |folder| self.required_folders.extend([folder.to_owned()]));
        let is_file = !real.is_dir() && !real.ancestors().skip(1).any(Path::is_file);
        let Some(folder) = real.parent().filter(|_| is_file && place.file_name().is_some()) else {
            return Err(Failure::Usage(format!("--as {}: no file can be there", escape::path(place))));
        };
        self.projects.push(self.project_of(folder));
        self.places.push(real);
        Ok(())
    }

    /// Adds a path from the command if it is the user's own, which means that it shares a folder of
    /// theirs with the working folder or an input. An interpreter such as `/usr/bin/python3` does not.
    fn add_named(&mut self, path: &Path) {
        let Ok(real) = self.working.join(path).canonicalize() else { return };
        let is_near = |folder: &Path| {
            let mut work = self.places.iter().chain([&self.working]);
            !self.is_shared(folder) && work.any(|work| work.starts_with(folder))
        };
        if real.ancestors().any(is_installed) || !self.is_in_project(&real) && !real.ancestors().any(is_near)
        {
            return;
        }
        let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real).to_owned();
        if !self.is_in_project(&folder) {
            self.projects.push(self.repository_of(&folder).unwrap_or(&folder).to_owned());
        }
        self.required_folders.insert(folder);
        self.named_files.extend(real.is_file().then_some(real));
    }

    /// The repository that holds `folder`, or else the folder above, where one day's solver often
    /// keeps the code that it shares with other days.
    fn project_of(&self, folder: &Path) -> PathBuf {
        self.repository_of(folder).or(self.own_ancestors(folder).nth(1)).unwrap_or(folder).to_owned()
    }

    /// The outermost repository that holds `folder`, since a submodule may use its parent's files.
    fn repository_of<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        self.own_ancestors(folder).filter(|above| above.join(".git").exists()).last()
    }

    fn own_ancestors<'a>(&self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        folder.ancestors().take_while(|above| !self.is_shared(above))
    }

    /// Whether `folder` holds many unrelated things, and so is no project. That goes for a folder
    /// directly below the root, such as `/usr`, unless it is a repository, as `/app` often is.
    pub fn is_shared(&self, folder: &Path) -> bool {
        folder.parent().is_none_or(|above| above.parent().is_none() && !folder.join(".git").exists())
            || self.home_and_temporary.iter().any(|it| it == folder)
    }

    /// Whether `real` lies in a folder to copy.
    pub fn is_in_project(&self, real: &Path) -> bool {
        self.projects.iter().any(|project| real.starts_with(project))
    }
}

/// Whether `folder` holds git's history, or installed tools or packages, which are too large to copy.
pub fn is_installed(folder: &Path) -> bool {
    [".git", "node_modules", ".cargo", ".rustup"].iter().any(|name| folder.ends_with(name))
        || is_python_environment(folder)
}

pub fn is_python_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists()
}

/// Splits a word of a command into a flag, if any, and what may be a path: `--file=` and `a/b`.
pub fn path_in(word: &OsStr) -> (&str, &Path) {
    let flagged = word.to_str().filter(|text| text.starts_with('-'));
    let split = flagged.and_then(|text| Some(text.split_at(text.find('=')? + 1)));
    split.map_or(("", Path::new(word)), |(flag, path)| (flag, Path::new(path)))
}

/// The real form of `path`, which need not exist. `visit` sees each folder on the way.
pub fn locate(working: &Path, path: &Path, mut visit: impl FnMut(&Path)) -> PathBuf {
    let mut real = working.to_owned();
    for component in path.components() {
        real = real.canonicalize().unwrap_or(real);
        visit(&real);
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            _ => real.push(component),
        }
    }
    real
}
