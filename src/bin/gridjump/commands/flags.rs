//! Flags that several commands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridjump::{Options, Part, Puzzle, Solver, internal};

use crate::failure::Failure;
use crate::files::filter::Filter;
use crate::files::load::{self, Loaded, Wanted};

#[derive(clap::Args, Default)]
pub struct Selection {
    /// Only this part
    #[arg(long, value_parser = part())]
    pub part: Option<Part>,
    /// Which puzzle it is, in place of recognising it
    #[arg(long, value_parser = puzzle())]
    pub puzzle: Option<Puzzle>,
}

pub fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"]).map(|number| if number == "1" { Part::One } else { Part::Two })
}

fn puzzle() -> impl TypedValueParser<Value = Puzzle> {
    PossibleValuesParser::new(Puzzle::ALL.map(Puzzle::name)).try_map(|name| name.parse::<Puzzle>())
}

// How an input is read and solved. This is no doc comment, as clap would print that as help.
#[derive(clap::Args, Default)]
pub struct Reading {
    #[command(flatten)]
    pub selection: Selection,
    /// A monkey map that folds into no cube is meant to be flat: give its part 1 as it stands
    #[arg(long)]
    flat: bool,
}

impl Reading {
    pub fn options(&self) -> Options {
        Options::default().part(self.selection.part).puzzle(self.selection.puzzle).flat(self.flat)
    }
}

// Which files of a directory count. This is no doc comment, as clap would print that as help.
#[derive(clap::Args, Default)]
pub struct Walk {
    /// Pass over the files in a directory that are neither puzzle, and count them as no failure
    #[arg(long)]
    pub skip_unrelated: bool,
    /// In a directory or an archive, also take the files that match, such as '*.dat'; may be repeated
    #[arg(long = "glob", value_name = "PATTERN")]
    pub globs: Vec<glob::Pattern>,
}

// Which of the inputs found are timed. Not a doc comment, which clap would print as a command's help.
#[derive(clap::Args)]
pub struct Workload {
    /// Only the inputs of this puzzle
    #[arg(long, value_parser = puzzle())]
    puzzle: Option<Puzzle>,
    #[command(flatten)]
    walk: Walk,
}

impl Workload {
    /// The valid inputs at or below `paths`, with their answers to `part` or to both. With no path,
    /// `count` inputs are generated.
    pub fn load(&self, paths: &[PathBuf], count: u16, part: Option<Part>) -> Result<Loaded, Failure> {
        if let (Some(puzzle), []) = (self.puzzle, paths) {
            return load::generated_inputs(puzzle, count, part);
        }
        let wanted = Wanted { puzzle: self.puzzle, part, skip_unrelated: self.walk.skip_unrelated };
        load::valid_inputs(paths, wanted, Filter::new(&self.walk.globs))
    }
}

#[derive(clap::Args, Default)]
pub struct Threads {
    /// Threads to solve on [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None if is_memory_tight() => 1,
            None => std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }

    /// A solver for one input at a time. It takes a second thread for a large warehouse only if allowed.
    pub fn solver(&self, options: Options) -> Solver {
        if self.threads == Some(1) { internal::single_threaded_solver(options) } else { Solver::new(options) }
    }

    /// Starts rayon's global pool, with this thread as one of its members, unless it is running already.
    pub fn start(&self) -> Result<(), Failure> {
        if rayon::current_thread_index().is_some() {
            return Ok(());
        }
        let threads = self.count();
        let started =
            rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global();
        started.map_err(|error| Failure::Fatal(format!("cannot start {threads} threads: {error}")))
    }
}

/// Whether `ulimit` allows so little memory that one input could take all of it. Other threads would then
/// fail to allocate, or fail to start.
#[cfg(target_os = "linux")]
fn is_memory_tight() -> bool {
    use rustix::process::{Resource, getrlimit};
    const AMPLE: u64 = 12 * gridjump::MAX_INPUT_BYTES as u64;
    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|limit| getrlimit(limit).current)
        .any(|bytes| bytes < AMPLE)
}

#[cfg(not(target_os = "linux"))]
fn is_memory_tight() -> bool {
    false
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    const DAY: f64 = 86_400.0;
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= DAY => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number of seconds, above 0 and up to {DAY}")),
    }
}
