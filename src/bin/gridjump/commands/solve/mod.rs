//! `gridjump solve`

mod printer;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, value_parser};

use self::printer::Printer;
use super::flags::{FilterFlags, Sharding, SolveFlags};
use crate::failure::Failure;
use crate::files::list::Separator;
use crate::files::{feed, run};
use crate::output::progress::Progress;
use crate::output::record::Format;
use crate::threads::ThreadCount;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Files, folders, .tar, .tar.gz or .zip archives, or - for standard input [default: -]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    solve_flags: SolveFlags,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    threads: ThreadCount,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    sharding: Sharding,
    /// Also take a path from each line of FILE, or of standard input for -, as it arrives
    #[arg(long, value_name = "FILE")]
    files_from: Option<PathBuf>,
    /// Paths in that list end in NUL, as from find -print0
    #[arg(short = '0', long, requires = "files_from")]
    null: bool,
}

impl Args {
    /// Parses a command line that starts with `solve` and has only paths after it.
    ///
    /// Setting up the parser for every command and flag takes longer than solving one file. So this small
    /// parser is tried first, and the full one runs only if it fails.
    pub fn parse_paths_only(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let mut arguments = arguments.peekable();
        arguments.peek().filter(|&name| name == "solve")?;
        let paths = Arg::new("paths").action(ArgAction::Append).value_parser(value_parser!(PathBuf));
        let parser = clap::Command::new("solve").disable_help_flag(true).arg(paths);
        let paths = parser.try_get_matches_from(arguments).ok()?.remove_many("paths").into_iter().flatten();
        Some(Self { paths: paths.collect(), ..Self::default() })
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let separator = if args.null { Separator::Nul } else { Separator::LineEnd };
    let list = args.files_from.as_deref().map(|path| (path, separator));
    let (mut printer, mut progress) = (Printer::new(args), Progress::new(0, "inputs"));
    let format = |record: &_| printer::format(record, args);
    let printed = feed::for_each_group(&args.paths, list, |paths| {
        let (corpus, options) =
            (args.filter.corpus(paths).shard(args.sharding.shard), args.solve_flags.options());
        run::solve(corpus, options, args.threads, &mut progress, format, |records| printer.take(records))
    });
    printer.finish(printed, progress)
}
