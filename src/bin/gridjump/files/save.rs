//! The one way that a command writes a file: whole or not at all.
//!
//! The bytes go to a hidden temporary file in the same folder, which is then renamed in one atomic step.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridjump::files::archive_holding;
use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::output::escape;

/// Creates or replaces `path`. A failure leaves no partial file, and any earlier one as it was.
///
/// A replaced file keeps its mode, and a link keeps pointing at it. A device, a pipe or standard
/// output is written to instead.
pub fn whole(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if regular_file(path).is_some_and(|file| same_file::Handle::stdout().is_ok_and(|out| out == file)) {
        let mut out = io::stdout().lock();
        return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
    }
    replace(path, bytes).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(error),
        _ => Failure::file(path, error),
    })
}

/// Like [`whole`], but fails if anything has the name already.
pub fn whole_new(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    #[cfg(target_os = "linux")]
    if link_unnamed_file(path, bytes).is_ok() {
        return Ok(());
    }
    let created =
        temporary_file(path, bytes, None).and_then(|temporary| Ok(temporary.persist_noclobber(path)?));
    created.map(drop).map_err(|error| Failure::file(path, error))
}

/// Writes a file that has no name yet, and then gives it one. Linux locks a folder whenever a name is added to it,
/// and threads that fill one folder mostly wait for that lock. A temporary file with a name takes it twice, which
/// makes `gen --out` a quarter slower. Not every file system allows a file without a name.
#[cfg(target_os = "linux")]
fn link_unnamed_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
    use std::os::fd::AsRawFd;

    let (folder, flags) = (path.with_file_name("."), OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC);
    let mut file = File::from(open(folder, flags, Mode::from(0o666))?);
    file.write_all(bytes)?;
    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

/// Refuses an `output` that is the same file as `input`, under any name, or the archive that holds it.
/// An `input` of `-` is standard input.
pub fn refuse_to_replace_input(input: &Path, output: &Path) -> Result<(), Failure> {
    let input = archive_holding(input).unwrap_or(input);
    let read = if input == Path::new("-") { same_file::Handle::stdin().ok() } else { regular_file(input) };
    if read.is_some() && read == regular_file(output) {
        let output = escape::path(output);
        return Err(Failure::Usage(format!("{output} is the input; name another file for the output")));
    }
    Ok(())
}

/// Only regular files are opened to compare them, as opening a named pipe would block.
fn regular_file(path: &Path) -> Option<same_file::Handle> {
    path.is_file().then(|| same_file::Handle::from_path(path).ok()).flatten()
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let earlier = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    let target = link_target(path).filter(|_| earlier.as_ref().is_none_or(Metadata::is_file));
    let Some(target) = target else {
        return File::options().append(true).open(path)?.write_all(bytes);
    };
    if earlier.is_some() {
        // A rename needs permission only on the folder, so it would replace a read-only file. Opening the
        // file checks its own permission.
        File::options().write(true).open(&target)?;
    }
    temporary_file(&target, bytes, earlier.as_ref())?.persist(&target)?;
    Ok(())
}

/// Follows symbolic links from `path` to their end, whether or not a file exists there yet. Returns
/// `None` if they lead to one of the process's open files, such as `/dev/stderr`, which cannot be
/// replaced by a rename.
fn link_target(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    loop {
        let folder = path.parent().unwrap_or(Path::new(""));
        let lists_open_files = |real: PathBuf| real.starts_with("/proc") || real == Path::new("/dev/fd");
        if folder.canonicalize().is_ok_and(lists_open_files) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Some(path),
        }
    }
}

/// Writes `bytes` to a temporary file beside `path`, which is deleted unless it is persisted.
fn temporary_file(path: &Path, bytes: &[u8], earlier: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // The file is created like any other file, so that it gets the usual permissions and not
    // `tempfile`'s private ones.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let file = temporary.as_file_mut();
    if let Some(earlier) = earlier {
        file.set_permissions(earlier.permissions())?;
    }
    file.write_all(bytes)?;
    if earlier.is_some() {
        // Some file systems report a full disk only on a sync. That must happen before the earlier file
        // is replaced.
        file.sync_all()?;
    }
    Ok(temporary)
}
