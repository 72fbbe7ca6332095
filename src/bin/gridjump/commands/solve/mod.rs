//! `gridjump solve`

mod printer;
mod run;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, value_parser};

use self::printer::Printer;
use self::run::Run;
use super::flags::{Reading, Threads, Walk};
use crate::failure::Failure;
use crate::files::feed::Feed;
use crate::files::filter::Filter;
use crate::files::list::Separator;
use crate::files::source::Source;
use crate::output::records::Style;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Files, directories, .tar or .tar.gz archives, or - for standard input [default: -]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    walk: Walk,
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
    let mut filter = Filter::new(&args.walk.globs);
    let separator = if args.null { Separator::Nul } else { Separator::LineEnd };
    let list = args.files_from.as_deref().map(|path| (path, separator));
    let mut feed = Feed::open(&args.paths, list, &mut filter)?;
    let first = feed.next_sources(&mut filter)?;

    let style = match args.format {
        Format::Text => Style::Lines,
        Format::Jsonl => Style::Jsonl,
        Format::Csv => Style::Csv,
    };
    let is_one_source = style == Style::Lines && first.len() == 1 && feed.has_ended();
    let style_if_alone = is_one_source.then_some(if args.reading.selection.part.is_some() {
        Style::Bare
    } else {
        Style::Parts
    });
    let printer = Printer::new(style, style_if_alone, args.walk.skip_unrelated);
    let mut run = Run { options: args.reading.options(), threads: &args.threads, printer };

    let printed = solve_all(&mut run, first, &mut feed, &mut filter);
    run.printer.finish(printed, &filter)
}

fn solve_all(
    run: &mut Run,
    mut sources: Vec<Source>,
    feed: &mut Feed,
    filter: &mut Filter,
) -> Result<(), Failure> {
    while !sources.is_empty() {
        run.solve(&sources, filter)?;
        sources = feed.next_sources(filter)?;
    }
    Ok(())
}
