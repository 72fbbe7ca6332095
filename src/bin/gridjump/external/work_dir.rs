//! The temporary folder in which solvers are handed their inputs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use super::project::Project;
use super::settings::RunSettings;
use super::{cannot, project_copy, toolchains};
use crate::failure::Failure;
use crate::interrupt::Interrupt;

pub struct WorkDir {
    pub(super) folder: TempDir,
    /// Only with `--as`. Without it a solver runs in the user's working folder.
    pub(super) project: Option<Project>,
    pub interrupt: Interrupt,
}

impl WorkDir {
    /// `words` are those of the solvers' commands. From here on, Ctrl-C stops the solver and not gridjump,
    /// so that the folder is still removed.
    pub fn new(settings: &RunSettings, words: &[OsString]) -> Result<Self, Failure> {
        let RunSettings { places, project: folders, .. } = settings;
        let interrupt = Interrupt::watch()?;
        let folder = private_folder().map_err(cannot("make a temporary folder"))?;
        let project =
            (!places.is_empty()).then(|| Project::new(folder.path().join("copy"), places, folders, words));
        let project = project.transpose()?;
        if let Some(project) = &project {
            project_copy::make(project, &interrupt)?;
            toolchains::keep_rustup_overrides(project).map_err(cannot("copy the project"))?;
        }
        Ok(Self { folder, project, interrupt })
    }

    /// Writes `input` to every `--as` path, and returns the file for `{}` and standard input.
    pub(super) fn write_input(&self, input: &[u8]) -> Result<PathBuf, Failure> {
        let file = self.folder.path().join("input.txt");
        let places = self.project.iter().flat_map(|it| it.places.iter().map(|place| it.in_copy(place)));
        for place in places.chain([file.clone()]) {
            write_if_changed(&place, input).map_err(cannot("write a temporary file"))?;
        }
        Ok(file)
    }
}

/// Makes a temporary folder that only the user can read, since it will hold copies of their files.
fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("gridjump-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // A solver prints its paths with links resolved, so ours must be too. On Windows that would give a
    // `\\?\` path, which many programs refuse.
    let temporary = std::env::temp_dir();
    builder.tempdir_in(if cfg!(unix) { temporary.canonicalize()? } else { temporary })
}

/// A build that compiles the input in compares modification times, so the time must change exactly
/// when the contents do.
fn write_if_changed(path: &Path, input: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|held| held == input) {
        return Ok(());
    }
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    file.write_all(input)?;
    // The kernel's own timestamp is coarse, and could equal that of the last build.
    file.set_modified(SystemTime::now())
}
