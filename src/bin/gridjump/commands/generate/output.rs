//! Where generated inputs go: to standard output, into an archive there, or into files.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use gridjump::{ErrorKind, Puzzle};
use rayon::prelude::*;

use super::tar;
use crate::failure::Failure;
use crate::files::load::generated_name;
use crate::files::{save, streams};
use crate::interrupt::Interrupt;
use crate::output::escape;
use crate::output::messages::{self, counted};
use crate::output::progress::Progress;
use crate::threads::ThreadCount;

/// A thread makes about this much at a time, so that an archive is written in few system calls.
const GROUP_BYTES: usize = 256 << 10;
/// Each thread makes about this much of an archive, or else one input, while the part before it is written.
const ARCHIVE_BYTES_PER_THREAD: usize = 1 << 20;
/// The threads together make at most this much at a time, or else one input.
const MOST_WINDOW_BYTES: usize = 64 << 20;
/// A window of files is long, because the threads wait for one another after it. This limit keeps the progress live.
const MOST_WINDOW_FILES: usize = 16 << 10;

type Generate<'a> = &'a (dyn Fn(u64) -> Result<String, gridjump::Error> + Sync);
/// These give the text and the name of the input with an index, which counts from the first seed.
type Make<'a> = &'a (dyn Fn(usize) -> Result<String, Failure> + Sync);
type Name<'a> = &'a (dyn Fn(usize) -> String + Sync);

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("many").args(["out", "tar"]))]
pub struct OutputFlags {
    /// The same seed and options always give the same input
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many inputs to write, with seeds counting up from S
    #[arg(long, value_name = "N", default_value_t = 1, requires = "many", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Write DIR/PUZZLE-SEED.txt in place of standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the same files as a tar archive on standard output
    #[arg(long)]
    tar: bool,
    /// Overwrite files that exist
    #[arg(long, requires = "out", conflicts_with = "tar")]
    force: bool,
    #[command(flatten)]
    threads: ThreadCount,
}

impl OutputFlags {
    pub fn write(&self, puzzle: Puzzle, generate: Generate) -> Result<(), Failure> {
        if self.seed.checked_add(u64::from(self.count) - 1).is_none() {
            return Err(Failure::Usage("the last seed would be above 2^64 - 1".into()));
        }
        if self.tar && io::stdout().is_terminal() {
            return Err(Failure::Usage("--tar writes binary data; send it to a file or a pipe".into()));
        }
        let make = |index: usize| generate(self.seed + index as u64).map_err(failure);
        let name = |index: usize| generated_name(puzzle, self.seed + index as u64);
        // Making the first input checks the settings before anything is written, and gives the usual size.
        let first = make(0)?;
        match &self.out {
            Some(folder) => self.write_files(folder, first, &make, &name),
            None if self.tar => self.write_archive(first, &make, &name),
            None => Ok(io::stdout().write_all(first.as_bytes())?),
        }
    }

    /// Makes a window of inputs on all threads, while the window before it is written.
    fn write_archive(&self, first: String, make: Make, name: Name) -> Result<(), Failure> {
        let (count, per_group) = (self.count as usize, (GROUP_BYTES / first.len()).clamp(1, 64));
        let window_bytes = self.threads.count() * ARCHIVE_BYTES_PER_THREAD.max(first.len());
        let window = per_group * (window_bytes.min(MOST_WINDOW_BYTES) / first.len().max(GROUP_BYTES)).max(1);
        let make_group = |(indices, bytes): (Vec<usize>, &mut Vec<u8>)| {
            bytes.clear();
            indices
                .into_iter()
                .try_for_each(|index| make(index).map(|text| tar::append(bytes, &name(index), text)))
        };
        let write = |groups: &[Vec<u8>]| groups.iter().try_for_each(|bytes| io::stdout().write_all(bytes));

        // In a pipeline, the command that reads the archive shows the progress.
        let out = same_file::Handle::stdout().and_then(|out| out.as_file().metadata());
        let mut progress = out.is_ok_and(|out| out.is_file()).then(|| Progress::new(count, "inputs"));
        streams::enlarge_pipe(&io::stdout());
        // One set of buffers is written while the other is filled. New ones would cost a page fault for each page.
        let (mut made, mut next) = (vec![Vec::new()], Vec::new());
        tar::append(&mut made[0], &name(0), first);
        for start in (1..count).step_by(window) {
            self.threads.start()?;
            let groups = (start..count.min(start + window)).into_par_iter().chunks(per_group);
            next.resize(groups.len(), Vec::new());
            let (written, filled) =
                rayon::join(|| write(&made), || groups.zip(&mut next).try_for_each(make_group));
            written.map_err(Failure::from).and(filled)?;
            std::mem::swap(&mut made, &mut next);
            progress.iter_mut().for_each(|progress| progress.set(start));
        }
        made.push(tar::END_MARKER.into());
        Ok(write(&made).and_then(|()| io::stdout().flush())?)
    }

    fn write_files(&self, folder: &Path, first: String, make: Make, name: Name) -> Result<(), Failure> {
        let (count, path) = (self.count as usize, |index| folder.join(name(index)));
        if !self.force
            && folder.exists()
            && let Some(taken) = (0..count).map(path).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Failure::file(&taken, "it exists, so nothing was written; --force overwrites"));
        }
        fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;

        let save = if self.force { save::whole } else { save::whole_new };
        // Ctrl-C takes effect between two files, so that no temporary file is left behind.
        let interrupt = Interrupt::watch()?;
        let store =
            |index, text: String| interrupt.check().and_then(|()| save(&path(index), text.as_bytes()));
        let window = (MOST_WINDOW_BYTES / first.len()).clamp(1, MOST_WINDOW_FILES);
        let mut progress = Progress::new(count, "inputs");
        store(0, first)?;
        for start in (1..count).step_by(window) {
            self.threads.start()?;
            let indices = (start..count.min(start + window)).into_par_iter();
            indices.try_for_each(|index| store(index, make(index)?))?;
            progress.set(start);
        }
        drop(progress);
        messages::say(format_args!("wrote {} to {}", counted(count, "input"), escape::path(folder)));
        Ok(())
    }
}

fn failure(error: gridjump::Error) -> Failure {
    match error.kind() {
        ErrorKind::OutOfMemory => Failure::Fatal(error.to_string()),
        _ => Failure::Usage(error.to_string()),
    }
}
