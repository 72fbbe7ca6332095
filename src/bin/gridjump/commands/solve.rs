//! `gridjump solve`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::commands::flags::Selection;
use crate::commands::flags::Threads;
use crate::failure::Failure;
use crate::files::discover;
use crate::files::paths;
use crate::files::source::Source;
use crate::output::messages;
use crate::output::progress::Progress;
use crate::output::record::CSV_HEADER;
use crate::output::record::Record;
use crate::pipeline::{self, Outcome};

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
    /// Also take a path from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    files_from: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
    Csv,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let sources = sources(args)?;
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    if args.format == Format::Csv {
        writeln!(out, "{}", CSV_HEADER.join(","))?;
    }

    let mut progress = Progress::new(sources.len(), "inputs");
    let mut failed = 0;
    pipeline::solve(&sources, args.selection.options(), &args.threads, &mut progress, |first, outcomes| {
        // Each error follows its own record, where both streams go to one terminal.
        let mut rest = &sources[first..];
        for outcomes in outcomes.split_inclusive(Result::is_err) {
            let (these, later) = rest.split_at(outcomes.len());
            write_records(&mut out, args, sources.len() == 1, these, outcomes)?;
            out.flush()?;
            if let (Some(source), Some(Err(problem))) = (these.last(), outcomes.last()) {
                messages::error(source.describe(problem));
                failed += 1;
            }
            rest = later;
        }
        Ok(())
    })?;

    let (elapsed, is_long) = (progress.elapsed().as_secs_f64(), progress.is_long());
    drop(progress);
    if sources.len() > 1 && (is_long || failed > 0) {
        let (total, rate) = (sources.len(), sources.len() as f64 / elapsed);
        messages::say(format_args!(
            "{total} inputs: {} solved, {failed} failed, in {elapsed:.2} s ({rate:.0}/s)",
            total - failed
        ));
    }
    Failure::unless_zero(failed)
}

fn write_records(
    out: &mut impl Write,
    args: &Args,
    alone: bool,
    sources: &[Source],
    outcomes: &[Outcome],
) -> io::Result<()> {
    let mut records = sources.iter().zip(outcomes).map(|(source, outcome)| Record::new(source, outcome));
    match args.format {
        Format::Text if alone => {
            records.try_for_each(|record| record.write_alone(out, args.selection.part.is_some()))
        }
        Format::Text => records.try_for_each(|record| record.write_line(out)),
        Format::Jsonl => records.try_for_each(|record| record.write_json(out)),
        Format::Csv => {
            // Through memory, as the CSV writer's own errors hide a closed pipe.
            let mut table = csv::Writer::from_writer(Vec::new());
            records.try_for_each(|record| table.write_record(record.csv_fields()))?;
            table.flush()?;
            out.write_all(table.get_ref())
        }
    }
}

fn sources(args: &Args) -> Result<Vec<Source>, Failure> {
    let mut sources = discover::inputs(&args.paths);
    let mut stdin_uses = 0;
    match args.files_from.as_deref().map(Source::named) {
        None if sources.is_empty() => sources.push(Source::Stdin),
        None => {}
        Some(list) => {
            stdin_uses += usize::from(matches!(list, Source::Stdin));
            sources.extend(discover::inputs(listed_paths(&list.read_or_fail()?)));
            if sources.is_empty() {
                return Err(Failure::file(list.path(), "it lists no inputs"));
            }
        }
    }
    if stdin_uses + sources.iter().filter(|source| matches!(source, Source::Stdin)).count() > 1 {
        return Err(Failure::Usage("standard input (-) can be read only once".into()));
    }
    Ok(sources)
}

fn listed_paths(list: &[u8]) -> impl Iterator<Item = impl AsRef<Path>> {
    let list = list.strip_prefix("\u{feff}".as_bytes()).unwrap_or(list);
    list.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty()).map(paths::from_bytes)
}
