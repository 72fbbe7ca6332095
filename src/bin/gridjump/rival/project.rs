//! The user's project, and where each of its paths lies in the copy that `--as` runs a solver in.
//!
//! The copy repeats the whole path from the root, so that `..` leads where it did. For the repository
//! `/home/me/aoc`, with `--as ~/.cache/15.txt`:
//!
//! ```text
//! ROOT/home/me/aoc/solve.py     a copy
//! ROOT/home/me/.cache/15.txt    the input
//! ROOT/home/me/music            absent, because it is outside the project
//! ```
//!
//! A *real* path is absolute, with no `..` and no link among its folders.

use std::env;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use super::cannot;
use crate::failure::Failure;
use crate::output::escape;

/// All paths but the root are the real paths of the originals.
pub struct Project {
    pub root: PathBuf,
    pub working: PathBuf,
    /// The folders to copy. None lies inside another.
    pub folders: Vec<PathBuf>,
    /// The paths of `--as`, at which each input is to appear.
    pub places: Vec<PathBuf>,
    /// Those of the places that the user wrote from the root, as a shell does for `~/15.txt`.
    absolute_places: Vec<PathBuf>,
}

impl Project {
    /// `places` and `folders` are the values of `--as` and `--project`.
    pub fn new(root: PathBuf, places: &[PathBuf], folders: &[PathBuf]) -> Result<Self, Failure> {
        let working = Path::new(".").canonicalize().map_err(cannot("find the working folder"))?;
        let refuse = |flag, path, why| Failure::Usage(format!("{flag} {}: {why}", escape::path(path)));
        let real_folders = folders.iter().map(|folder| {
            let real = folder.canonicalize().ok().filter(|real| real.is_dir());
            real.ok_or_else(|| refuse("--project", folder, "there is no such folder"))
        });
        let mut folders: Vec<PathBuf> = real_folders.collect::<Result<_, _>>()?;
        if !folders.iter().any(|folder| working.starts_with(folder)) {
            folders.push(project_around(&working).to_owned());
        }
        // A virtual environment names the project that is installed in it, so it belongs to that project.
        let named = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"].into_iter().filter_map(env::var_os);
        let environments = named.chain([".venv".into()]).flat_map(|path| Path::new(&path).canonicalize());
        folders.extend(environments.filter(|folder| is_virtual_environment(folder)));
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));

        let mut project = Self { root, working, folders, places: Vec::new(), absolute_places: Vec::new() };
        for place in places {
            let real = project.locate(place);
            if real.is_dir() || real.ancestors().skip(1).any(Path::is_file) || place.file_name().is_none() {
                return Err(refuse("--as", place, "no file can be there"));
            }
            project.absolute_places.extend(place.is_absolute().then(|| real.clone()));
            project.places.push(real);
        }
        Ok(project)
    }

    /// The place in the copy that corresponds to `real`, whether or not anything is there.
    pub fn in_copy(&self, real: &Path) -> PathBuf {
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

    /// The copy of what an absolute `path` names, if that is in the project or is a place for inputs.
    pub fn copy_of(&self, path: &Path) -> Option<PathBuf> {
        let path = Some(path).filter(|path| path.is_absolute())?;
        let is_copied = |real: &PathBuf| {
            self.places.contains(real) || self.folders.iter().any(|folder| real.starts_with(folder))
        };
        let real = [Ok(self.locate(path)), path.canonicalize()].into_iter().flatten().find(is_copied)?;
        Some(self.in_copy(&real))
    }

    /// The copy of a `folder` such as the home folder, if `--as` spells out a path below it.
    pub fn copy_of_way_to_input(&self, folder: &Path) -> Option<PathBuf> {
        let real =
            folder.canonicalize().ok().filter(|real| folder.is_absolute() && real.parent().is_some())?;
        self.absolute_places.iter().any(|place| place.starts_with(&real)).then(|| self.in_copy(&real))
    }

    /// `text` with the user's own paths in place of those of their copies.
    pub fn with_original_paths(&self, text: &str) -> String {
        text.replace(&*self.root.to_string_lossy(), "")
    }

    /// `text` with the copy's path wherever it spells out the project's, or `None` if it never does.
    ///
    /// Tools write such paths into what they install and configure: the first lines of a virtual
    /// environment's scripts, an editable install, CMake's makefiles. They would lead out of the copy.
    pub fn with_copied_paths(&self, text: &str) -> Option<String> {
        let is_in_name = |character: char| character.is_alphanumeric() || "._-~".contains(character);
        let mut starts = Vec::new();
        for folder in self.folders.iter().filter_map(|folder| folder.to_str()) {
            // Neither `$HOME/app`, `${HOME}/app` nor `/apple` is the folder `/app`.
            starts.extend(text.match_indices(folder).map(|(start, _)| start).filter(|&start| {
                !text[..start].ends_with(|before| is_in_name(before) || "})".contains(before))
                    && !text[start + folder.len()..].starts_with(is_in_name)
            }));
        }
        starts.sort();
        let mut copied = text[..*starts.first()?].to_owned();
        for (&start, &end) in starts.iter().zip(starts[1..].iter().chain([&text.len()])) {
            copied.extend([self.root.to_str()?, &text[start..end]]);
        }
        Some(copied)
    }

    /// The real form of `path`, which need not exist. A link at its end is not followed.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let mut real = self.working.clone();
        for component in path.components() {
            real = real.canonicalize().unwrap_or(real);
            match component {
                Component::CurDir => {}
                Component::ParentDir => _ = real.pop(),
                _ => real.push(component),
            }
        }
        real
    }
}

/// The outermost repository that holds `working`, since a submodule may use its parent's files. Or else
/// the folder above, where one day's solver often keeps the code that it shares with other days.
fn project_around(working: &Path) -> &Path {
    let is_repository = |folder: &&Path| folder.join(".git").exists();
    let shared: Vec<_> = env::home_dir().into_iter().chain([env::temp_dir()]).collect();
    let shared: Vec<_> = shared.iter().flat_map(|folder| folder.canonicalize()).collect();
    // The home folder and its like hold many unrelated things. So does a folder directly below the root,
    // such as `/srv`, unless it is a repository, as `/app` often is.
    let mut own = working.ancestors().take_while(|folder| {
        !shared.iter().any(|shared| shared.starts_with(folder))
            && (folder.ancestors().count() > 2 || is_repository(folder))
    });
    own.clone().filter(is_repository).last().or(own.nth(1)).unwrap_or(working)
}

pub fn is_virtual_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists()
}

/// Splits a word of a command into a flag, if any, and what may be a path: `--file=` and `a/b`.
pub fn path_in(word: &OsStr) -> (&str, &Path) {
    let flagged = word.to_str().filter(|text| text.starts_with('-'));
    let split = flagged.and_then(|text| Some(text.split_at(text.find('=')? + 1)));
    split.map_or(("", Path::new(word)), |(flag, path)| (flag, Path::new(path)))
}
