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

type Generate<'a> = &'a (dyn Fn(u64) -> Result<String, gridjump::Error> + Sync);
/// Takes an input's name and text, and may add to the bytes that are written in order.
type Store<'a> = &'a (dyn Fn(&str, &[u8], &mut Vec<u8>) -> Result<(), Failure> + Sync);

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
        // Making the first input checks the settings before anything is written, and gives the usual size.
        let first = generate(self.seed).map_err(failure)?;
        match &self.out {
            Some(directory) => self.write_files(directory, puzzle, first, generate),
            None if self.tar => self.write_archive(puzzle, first, generate),
            None => Ok(io::stdout().write_all(first.as_bytes())?),
        }
    }

    fn write_archive(&self, puzzle: Puzzle, first: String, generate: Generate) -> Result<(), Failure> {
        // In a pipeline, the command that reads the archive shows the progress.
        let is_file = same_file::Handle::stdout()
            .and_then(|out| out.as_file().metadata())
            .is_ok_and(|out| out.is_file());
        streams::enlarge_pipe(&io::stdout());
        self.store_all(puzzle, first, generate, is_file, &|name, text, archive| {
            tar::append(archive, name, text);
            Ok(())
        })?;
        let mut out = io::stdout().lock();
        Ok(out.write_all(&tar::END_MARKER).and_then(|()| out.flush())?)
    }

    fn write_files(
        &self,
        directory: &Path,
        puzzle: Puzzle,
        first: String,
        generate: Generate,
    ) -> Result<(), Failure> {
        let mut paths =
            (0..self.count).map(|index| directory.join(generated_name(puzzle, self.seed + u64::from(index))));
        if !self.force
            && directory.exists()
            && let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Failure::file(&taken, "it exists, so nothing was written; --force overwrites"));
        }
        fs::create_dir_all(directory).map_err(|error| Failure::file(directory, error))?;

        let save = if self.force { save::whole } else { save::whole_new };
        // Ctrl-C takes effect between two files, so that no temporary file is left behind.
        let interrupt = Interrupt::watch()?;
        self.store_all(puzzle, first, generate, true, &|name, text, _| {
            interrupt.check()?;
            save(&directory.join(name), text)
        })?;
        let inputs = counted(self.count as usize, "input");
        messages::say(format_args!("wrote {inputs} to {}", escape::path(directory)));
        Ok(())
    }

    /// Makes and stores the inputs on all threads, a window of seeds at a time.
    fn store_all(
        &self,
        puzzle: Puzzle,
        first: String,
        generate: Generate,
        shows_progress: bool,
        store: Store,
    ) -> Result<(), Failure> {
        let (count, per_group) = (self.count as usize, (GROUP_BYTES / first.len()).clamp(1, 64));
        // The threads wait for one another after each window, so it is long unless its bytes have to be held.
        let held = self.threads.count() * ARCHIVE_BYTES_PER_THREAD.max(first.len());
        let window_bytes = if self.tar { held.min(MOST_WINDOW_BYTES) } else { MOST_WINDOW_BYTES };
        let window = per_group * (window_bytes / first.len().max(GROUP_BYTES)).max(1);
        let store_one =
            |seed, text: String, bytes: &mut _| store(&generated_name(puzzle, seed), text.as_bytes(), bytes);
        let make_group = |(indices, bytes): (Vec<usize>, &mut Vec<u8>)| {
            bytes.clear();
            let mut seeds = indices.into_iter().map(|index| self.seed + index as u64);
            seeds.try_for_each(|seed| store_one(seed, generate(seed).map_err(failure)?, bytes))
        };
        let write = |groups: &[Vec<u8>]| groups.iter().try_for_each(|bytes| io::stdout().write_all(bytes));

        let mut progress = shows_progress.then(|| Progress::new(count, "inputs"));
        // One set of buffers is written while the other is filled. New ones would cost a page fault for each page.
        let (mut made, mut next) = (vec![Vec::new()], Vec::new());
        store_one(self.seed, first, &mut made[0])?;
        for start in (1..count).step_by(window) {
            self.threads.start()?;
            let groups = (start..count.min(start + window)).into_par_iter().chunks(per_group);
            next.resize(groups.len(), Vec::new());
            let (written, stored) =
                rayon::join(|| write(&made), || groups.zip(&mut next).try_for_each(make_group));
            written.map_err(Failure::from).and(stored)?;
            std::mem::swap(&mut made, &mut next);
            progress.iter_mut().for_each(|progress| progress.set(start));
        }
        Ok(write(&made)?)
    }
}

fn failure(error: gridjump::Error) -> Failure {
    match error.kind() {
        ErrorKind::OutOfMemory => Failure::Fatal(error.to_string()),
        _ => Failure::Usage(error.to_string()),
    }
}
