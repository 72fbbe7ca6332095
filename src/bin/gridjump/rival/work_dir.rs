//! The temporary folder in which solvers are handed their inputs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use super::cannot;
use super::copy_plan::CopyPlan;
use super::interrupt::Interrupt;
use super::project_copy::ProjectCopy;
use crate::failure::Failure;

pub struct WorkDir {
    folder: TempDir,
    /// Only with `--as`. Without it a solver runs in the user's working folder.
    project_copy: Option<ProjectCopy>,
    interrupt: Interrupt,
}

impl WorkDir {
    /// From here on, Ctrl-C stops the solver and not gridjump, so that the folder is still removed.
    pub fn new(places: &[PathBuf], commands: &[&[OsString]]) -> Result<Self, Failure> {
        let interrupt = Interrupt::watch()?;
        let folder = private_folder().map_err(cannot("make a temporary directory"))?;
        let project_copy = (!places.is_empty()).then(|| {
            ProjectCopy::new(folder.path().join("copy"), CopyPlan::new(places, commands)?, &interrupt)
        });
        Ok(Self { project_copy: project_copy.transpose()?, folder, interrupt })
    }

    /// Fails if the user has asked to stop.
    pub fn check_interrupt(&self) -> Result<(), Failure> {
        self.interrupt.check()
    }

    pub(super) fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub(super) fn project_copy(&self) -> Option<&ProjectCopy> {
        self.project_copy.as_ref()
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes `input` to every `--as` path, and returns the file for `{}` and standard input.
    pub(super) fn write_input(&self, input: &[u8]) -> Result<PathBuf, Failure> {
        let file = self.folder().join("input.txt");
        for place in self.project_copy.iter().flat_map(ProjectCopy::places).chain([file.clone()]) {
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
