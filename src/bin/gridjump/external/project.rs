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

use std::ffi::{OsStr, OsString};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::{env, fs};

use super::cannot;
use crate::failure::Failure;
use crate::output::escape;

/// The `PATH_MAX` of Linux.
const LONGEST_PATH: usize = 4096;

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
    /// The names in `/`. Most slashes in a text start no path, and these tell so without a system call.
    top_names: Vec<String>,
}

impl Project {
    /// `places` and `folders` are the values of `--as` and `--project`. `words` are those of the solvers' commands.
    pub fn new(
        root: PathBuf,
        places: &[PathBuf],
        folders: &[PathBuf],
        words: &[OsString],
    ) -> Result<Self, Failure> {
        let working = Path::new(".").canonicalize().map_err(cannot("find the working folder"))?;
        let refuse = |flag, path, why| Failure::Usage(format!("{flag} {}: {why}", escape::path(path)));
        let real_folders = folders.iter().map(|folder| {
            let real = folder.canonicalize().ok().filter(|real| real.is_dir());
            real.ok_or_else(|| refuse("--project", folder, "there is no such folder"))
        });
        let mut folders: Vec<PathBuf> = real_folders.collect::<Result<_, _>>()?;
        if folders.is_empty() {
            folders.push(project_around(&working, |folder| folder.join(".git").exists()).to_owned());
        }
        // A virtual environment names the project that is installed in it, so it belongs to that project.
        let named = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"].into_iter().filter_map(env::var_os);
        let of_programs = words.iter().filter_map(|word| Some(program_folder(word.as_ref())?.join("..")));
        let environments = named.map(PathBuf::from).chain([".venv".into()]).chain(of_programs);
        let environments = environments.flat_map(|path| path.canonicalize());
        folders.extend(environments.filter(|folder| is_virtual_environment(folder)));
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));

        let top_entries = fs::read_dir("/").into_iter().flatten().flatten();
        let top_names = top_entries.flat_map(|entry| entry.file_name().into_string()).collect();
        let mut project =
            Self { root, working, folders, top_names, places: Vec::new(), absolute_places: Vec::new() };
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

    /// The copy of a `folder` such as the home folder, if `--as` was given an absolute path below it.
    pub fn copy_of_folder_above_input(&self, folder: &Path) -> Option<PathBuf> {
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
        let (mut copied, mut done) = (String::new(), 0);
        for (slash, _) in text.match_indices('/') {
            let start = if cfg!(windows) { without_drive(&text[..slash]).len() } else { slash };
            if start >= done
                && self.top_names.iter().any(|name| text[slash + 1..].starts_with(name))
                && may_precede_path(&text[..start])
                && let Some((length, real)) = self.folder_at_start(&text[start..], slash - start)
            {
                // The text may be source code, in which a backslash would begin an escape.
                copied.extend([
                    &text[done..start],
                    &self.in_copy(&real).to_str()?.replace(MAIN_SEPARATOR, "/"),
                ]);
                done = start + length;
            }
        }
        (done > 0).then(|| copied + &text[done..])
    }

    /// The length and the real form of the shortest path at the start of `text` that names a folder of the
    /// project, through whatever links. A name may hold any character, so each possible end is tried. The
    /// path's first slash is at `root`.
    fn folder_at_start(&self, text: &str, root: usize) -> Option<(usize, PathBuf)> {
        let characters = text.char_indices().chain([(text.len(), '\n')]).take(LONGEST_PATH).skip(root + 1);
        for (end, next) in characters.filter(|&(_, next)| !is_in_name(next)) {
            match Path::new(&text[..end]).canonicalize().ok().filter(|real| real.is_dir()) {
                Some(real) if self.folders.iter().any(|it| real.starts_with(it)) => return Some((end, real)),
                None if next == '/' => break,
                _ if next == '\n' => break,
                _ => {}
            }
        }
        None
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

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "._-~".contains(character)
}

/// `text` without the drive that it ends with, such as `C:`, if there is one.
fn without_drive(text: &str) -> &str {
    let before = text.strip_suffix(':').and_then(|it| it.strip_suffix(|it: char| it.is_ascii_alphabetic()));
    before.filter(|it| !it.ends_with(is_in_name)).unwrap_or(text)
}

/// Whether a slash after `text` is the root. It is in `-o/app`, but not in `$HOME/app`, `${HOME}/app` or
/// `http://app`.
fn may_precede_path(text: &str) -> bool {
    let before_flag = text.trim_end_matches(|it: char| it.is_ascii_alphabetic()).strip_suffix('-');
    !before_flag.unwrap_or(text).ends_with(|it| is_in_name(it) || "})".contains(it)) && !text.ends_with(":/")
}

/// The folder in which a shell would find `word`, were it a program.
fn program_folder(word: &Path) -> Option<PathBuf> {
    match word.parent()? {
        folder if folder.as_os_str().is_empty() => {
            env::split_paths(&env::var_os("PATH")?).find(|folder| folder.join(word).is_file())
        }
        folder => Some(folder.into()),
    }
}

/// The outermost repository that holds `working`, since a submodule may use its parent's files. Or else
/// the folder above, where one day's solver often keeps the code that it shares with other days.
fn project_around(working: &Path, is_repository: fn(&Path) -> bool) -> &Path {
    let shared: Vec<_> = env::home_dir().into_iter().chain([env::temp_dir()]).collect();
    let shared: Vec<_> = shared.iter().flat_map(|folder| folder.canonicalize()).collect();
    // The home folder and its like hold many unrelated things. So does a folder directly below the root,
    // such as `/srv`, unless it is a repository, as `/app` often is.
    let mut own = working.ancestors().take_while(|folder| {
        !shared.iter().any(|shared| shared.starts_with(folder))
            && (folder.ancestors().count() > 2 || is_repository(folder))
    });
    own.clone().filter(|folder| is_repository(folder)).last().or(own.nth(1)).unwrap_or(working)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_folder_directly_below_the_root_is_the_project_only_if_it_is_a_repository() {
        let working = Path::new("/app/15");
        assert_eq!(project_around(working, |folder| folder == "/app"), "/app");
        assert_eq!(project_around(working, |_| false), working);
    }

    #[test]
    fn a_drive_is_one_letter_and_a_colon() {
        for (text, before) in
            [("C:", ""), ("open('d:", "open('"), ("file:///C:", "file:///"), ("http:", "http:")]
        {
            assert_eq!(without_drive(text), before);
        }
    }

    /// On Windows, the path begins with a drive.
    #[test]
    fn a_path_with_forward_slashes_is_replaced_whole() {
        let forward = |path: &Path| path.to_str().unwrap().replace(MAIN_SEPARATOR, "/");
        let (root, working) = (env::temp_dir().join("copy"), env::current_dir().unwrap());
        let project = Project::new(root.clone(), &[], &[".".into()], &[]).ok().unwrap();
        let copy = forward(&project.in_copy(&project.working));
        let text = project.with_copied_paths(&format!("open('{}/input.txt')", forward(&working)));
        assert_eq!(text.unwrap(), format!("open('{copy}/input.txt')"));
        assert!(copy.starts_with(&forward(&root)));
    }
}
