//! `gridjump solve`

mod printer;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, value_parser};

use self::printer::Printer;
use super::flags::{FilterFlags, Sharding, SolveFlags};
use crate::failure::Failure;
use crate::files::feed::Feed;
use crate::files::list::Separator;
use crate::files::run;
use crate::output::progress::Progress;
use crate::output::record::{CSV_HEADER, Style};
use crate::threads::ThreadCount;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Files, directories, .tar, .tar.gz or .zip archives, or - for standard input [default: -]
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

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Jsonl,
    Csv,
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
    let mut feed = Feed::open(&args.paths, args.files_from.as_deref().map(|path| (path, separator)))?;
    let first_paths = feed.next_paths()?;

    let (shard, skip_unrelated) = (args.sharding.shard, args.filter.skip_unrelated);
    let style = match args.format {
        Format::Text => Style::Lines,
        Format::Jsonl => Style::Jsonl,
        Format::Csv => Style::Csv,
    };
    let may_be_alone =
        style == Style::Lines && shard.is_none() && args.paths.len() <= 1 && args.files_from.is_none();
    let style_if_alone = if args.solve_flags.selection.part.is_some() { Style::Bare } else { Style::Parts };

    let mut printer = Printer::new(may_be_alone.then_some(style_if_alone), skip_unrelated);
    if style == Style::Csv {
        printer.start_with(CSV_HEADER);
    }
    let mut progress = Progress::new(0, "inputs");
    let format = |record: &_| printer::format(record, style, skip_unrelated);
    let solve_all = || {
        let mut paths = first_paths;
        while !paths.is_empty() {
            let (corpus, options) = (args.filter.corpus(paths).shard(shard), args.solve_flags.options());
            run::solve(corpus, options, args.threads, &mut progress, format, |records| {
                printer.take(records)
            })?;
            paths = feed.next_paths()?;
        }
        Ok(())
    };
    let printed = solve_all();
    printer.finish(printed, progress, shard.is_some())
}
