//! `gridjump solve`

use std::path::PathBuf;
use std::time::Duration;

use gridjump::internal;

use super::flags::{Selection, Threads, Walk};
use crate::failure::Failure;
use crate::files::discover;
use crate::files::filter::Filter;
use crate::files::list::{List, Separator};
use crate::files::problem::Outcome;
use crate::files::source::Source;
use crate::output::progress::Progress;
use crate::output::records::{Records, Style};
use crate::output::tally::Tally;
use crate::output::{escape, messages};

#[derive(clap::Args)]
pub struct Args {
    /// Files, directories, or - for standard input [default: -]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// How to print the answers
    #[arg(long, value_enum, default_value = "text")]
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Csv,
}

/// How long text output waits to see whether a list's first path is its only one.
const PATIENCE: Duration = Duration::from_millis(250);

pub fn run(args: &Args) -> Result<(), Failure> {
    let (mut tally, mut progress) = (Tally::new(args.walk.skip_unrelated), Progress::new(0, "inputs"));
    let mut filter = Filter::new(&args.walk.globs);
    let printed = solve_all(args, &mut filter, &mut tally, &mut progress);
    let (elapsed, is_long) = (progress.elapsed(), progress.is_long());
    drop(progress);
    if printed.is_ok() {
        tally.summarise(elapsed, is_long);
        filter.print_note();
        if tally.inputs() == 0 {
            return Err(Failure::Fatal("no input of either puzzle was found".into()));
        }
    }
    Failure::settle(printed, tally.verdict())
}

fn solve_all(
    args: &Args,
    filter: &mut Filter,
    tally: &mut Tally,
    progress: &mut Progress,
) -> Result<(), Failure> {
    let mut feed = Feed::open(args, filter)?;
    let mut next = feed.next_sources(filter)?;
    let is_alone = next.len() == 1 && args.format == Format::Text && feed.has_ended();
    let style = match args.format {
        Format::Text if is_alone && args.selection.part.is_some() => Style::Bare,
        Format::Text if is_alone => Style::Parts,
        Format::Text => Style::Lines,
        Format::Jsonl => Style::Jsonl,
        Format::Csv => Style::Csv,
    };
    if let (true, [Source::Found(path)]) = (is_alone, &next[..]) {
        messages::note(format_args!("the only input is {}", escape::path(path)));
    }
    let mut records = Records::start(style, args.walk.skip_unrelated)?;
    while !next.is_empty() {
        args.threads.prepare(next.len())?;
        progress.add_to_total(next.len());
        internal::solve_in_order(&next, args.selection.options(), |sources, outcomes| {
            let classify =
                |(source, outcome): (&Source, Outcome)| outcome.map_err(|problem| source.classify(problem));
            let outcomes: Vec<_> = sources.iter().zip(outcomes).map(classify).collect();
            // Counted first, so that a failure outlives a closed pipe.
            outcomes.iter().for_each(|outcome| tally.count(outcome.as_ref().err()));
            progress.above(|| records.write(sources, &outcomes))?;
            progress.set(tally.files());
            Ok::<(), Failure>(())
        })?;
        next = feed.next_sources(filter)?;
    }
    Ok(())
}

/// The sources that the arguments name: those on the command line, then the list's as they arrive.
struct Feed {
    named: Vec<Source>,
    list: Option<(Source, List)>,
    has_fed: bool,
    stdin_uses: usize,
}

impl Feed {
    fn open(args: &Args, filter: &mut Filter) -> Result<Self, Failure> {
        let mut feed =
            Self { named: discover::inputs(&args.paths, filter), list: None, has_fed: false, stdin_uses: 0 };
        match args.files_from.as_deref().map(Source::named) {
            None if feed.named.is_empty() => feed.named.push(Source::Stdin),
            None => {}
            Some(source) => {
                let separator = if args.null { Separator::Nul } else { Separator::LineEnd };
                let list =
                    List::open(&source, separator).map_err(|error| Failure::file(source.path(), error))?;
                feed.stdin_uses += usize::from(matches!(source, Source::Stdin));
                feed.list = Some((source, list));
            }
        }
        Ok(feed)
    }

    /// Waits for at least one more source. None is the end, which never comes first.
    fn next_sources(&mut self, filter: &mut Filter) -> Result<Vec<Source>, Failure> {
        let mut sources = std::mem::take(&mut self.named);
        if let (true, Some((source, list))) = (sources.is_empty(), &mut self.list) {
            let paths = list.next().transpose().map_err(|error| Failure::file(source.path(), error))?;
            sources = discover::inputs(paths.unwrap_or_default(), filter);
            if sources.is_empty() && !self.has_fed {
                return Err(Failure::file(source.path(), "it lists no inputs"));
            }
        }
        self.has_fed = true;
        self.stdin_uses += sources.iter().filter(|source| matches!(source, Source::Stdin)).count();
        if self.stdin_uses > 1 {
            return Err(Failure::Usage("standard input (-) can be read only once".into()));
        }
        Ok(sources)
    }

    fn has_ended(&mut self) -> bool {
        self.list.as_mut().is_none_or(|(_, list)| list.has_ended(PATIENCE))
    }
}
