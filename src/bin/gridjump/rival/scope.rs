//! Which of the user's folders a [`Mirror`](super::mirror::Mirror) must hold.
//!
//! Every path here is *real*: absolute, with no `..` and no link among its folders.

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use super::cannot;
use crate::failure::Failure;
use crate::output::escape;

pub struct Scope {
    pub working: PathBuf,
    /// Where each input is to appear.
    pub places: Vec<PathBuf>,
    /// The user's own files that a command names: scripts and programs.
    pub named: Vec<PathBuf>,
    /// The folders that those are reached through.
    pub ways: BTreeSet<PathBuf>,
    /// The folders to copy.
    projects: Vec<PathBuf>,
    /// Folders that hold all kinds of things, and so are no project.
    common: Vec<PathBuf>,
}

impl Scope {
    pub fn new(places: &[PathBuf], commands: &[&[OsString]]) -> Result<Self, Failure> {
        let working = env::current_dir().and_then(|folder| folder.canonicalize());
        let working = working.map_err(cannot("find the working folder"))?;
        let homes = env::home_dir().and_then(|home| home.canonicalize().ok());
        let homes = homes.iter().flat_map(|home| home.ancestors()).map(Path::to_owned);
        let mut scope = Self {
            places: Vec::new(),
            named: Vec::new(),
            ways: BTreeSet::from([working.clone()]),
            projects: Vec::new(),
            common: homes.chain(env::temp_dir().canonicalize()).collect(),
            working,
        };
        scope.projects.push(scope.project_of(&scope.working));
        for place in places {
            scope.add_place(place)?;
        }
        for word in commands.iter().copied().flatten() {
            scope.add_named(path_in(word).1);
        }
        Ok(scope)
    }

    fn add_place(&mut self, place: &Path) -> Result<(), Failure> {
        let real = locate(&self.working, place, |folder| self.ways.extend([folder.to_owned()]));
        let is_file = !real.is_dir() && !real.ancestors().skip(1).any(Path::is_file);
        let Some(folder) = real.parent().filter(|_| is_file && place.file_name().is_some()) else {
            return Err(Failure::Usage(format!("--as {}: no file can be there", escape::path(place))));
        };
        self.projects.push(self.project_of(folder));
        self.places.push(real);
        Ok(())
    }

    /// A file is the user's own if it lies near the work, unlike an interpreter.
    fn add_named(&mut self, path: &Path) {
        let Ok(real) = self.working.join(path).canonicalize() else { return };
        let is_near = |folder: &Path| {
            let mut work = self.places.iter().chain([&self.working]);
            !self.is_common(folder) && work.any(|work| work.starts_with(folder))
        };
        if real.ancestors().any(is_installed) || !self.holds(&real) && !real.ancestors().any(is_near) {
            return;
        }
        let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real).to_owned();
        if !self.holds(&folder) {
            self.projects.push(self.repository_of(&folder).unwrap_or(&folder).to_owned());
        }
        self.ways.insert(folder);
        self.named.extend(real.is_file().then_some(real));
    }

    /// Its repository, or else the folder above, where a day's solver keeps its helpers.
    fn project_of(&self, folder: &Path) -> PathBuf {
        self.repository_of(folder).or(self.own_ancestors(folder).nth(1)).unwrap_or(folder).to_owned()
    }

    fn repository_of<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        self.own_ancestors(folder).find(|above| above.join(".git").exists())
    }

    fn own_ancestors<'a>(&self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        folder.ancestors().take_while(|above| !self.is_common(above))
    }

    pub fn is_common(&self, folder: &Path) -> bool {
        folder.parent().is_none_or(|above| above.parent().is_none())
            || self.common.iter().any(|it| it == folder)
    }

    /// Whether `real` lies in a folder to copy.
    pub fn holds(&self, real: &Path) -> bool {
        self.projects.iter().any(|project| real.starts_with(project))
    }
}

/// Whether a folder holds a history or installed packages: large, and no solver's to write in.
pub fn is_installed(folder: &Path) -> bool {
    folder.ends_with(".git") || folder.ends_with("node_modules") || folder.join("pyvenv.cfg").exists()
}

/// A word of a command as a flag and the path that it may hold: `--file=` and `a/b`.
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
