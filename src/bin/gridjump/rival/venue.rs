//! The temporary folder in which solvers are handed their inputs.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use super::cannot;
use super::interrupt::Interrupt;
use super::mirror::Mirror;
use super::scope::Scope;
use crate::failure::Failure;

pub struct Venue {
    folder: TempDir,
    /// Only with `--as`. Without it a solver runs where the user stands.
    mirror: Option<Mirror>,
    interrupt: Interrupt,
}

impl Venue {
    /// From here on Ctrl-C ends the current run and not the process, so that both are cleaned up.
    pub fn new(places: &[PathBuf], commands: &[&[OsString]]) -> Result<Self, Failure> {
        let interrupt = Interrupt::watch()?;
        let folder = private_folder().map_err(cannot("make a temporary directory"))?;
        let mirror = (!places.is_empty())
            .then(|| Mirror::new(folder.path().join("copy"), Scope::new(places, commands)?, &interrupt));
        Ok(Self { mirror: mirror.transpose()?, folder, interrupt })
    }

    /// Fails if the user has asked to stop.
    pub fn check_interrupt(&self) -> Result<(), Failure> {
        self.interrupt.check()
    }

    pub(super) fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    pub(super) fn mirror(&self) -> Option<&Mirror> {
        self.mirror.as_ref()
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Puts `input` in every place, and returns the file for `{}` and standard input.
    pub(super) fn serve(&self, input: &[u8]) -> Result<PathBuf, Failure> {
        let file = self.folder().join("input.txt");
        for place in self.mirror.iter().flat_map(Mirror::places).chain([file.clone()]) {
            put(&place, input).map_err(cannot("write a temporary file"))?;
        }
        Ok(file)
    }
}

/// It holds copies of files that may be for the user's eyes only.
fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("gridjump-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // A solver reports its paths with links resolved. Windows would resolve to a form that few take.
    let temporary = std::env::temp_dir();
    builder.tempdir_in(if cfg!(unix) { temporary.canonicalize()? } else { temporary })
}

/// A build that includes the file goes by its time, so that changes exactly when its bytes do.
fn put(path: &Path, input: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|held| held == input) {
        return Ok(());
    }
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    file.write_all(input)?;
    // The kernel's own stamp is coarse, and could equal that of the last build.
    file.set_modified(SystemTime::now())
}
