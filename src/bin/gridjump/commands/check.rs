//! `gridjump check`

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridjump::Options;
use gridjump::files::{Corpus, Problem, archive_holding};

use super::flags::{FilterFlags, Sharding};
use crate::answers::comparisons::{Comparisons, Excused};
use crate::answers::files::Files;
use crate::answers::gather::gather;
use crate::failure::Failure;
use crate::output::{messages, problems};
use crate::threads::ThreadCount;

#[derive(clap::Args)]
pub struct Args {
    /// CSV files with the columns input, part1 and part2, folders or archives to search for answer
    /// files, or inputs whose answers lie beside them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadCount,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    sharding: Sharding,
    /// Do not fail for inputs that have answers but do not exist
    #[arg(long)]
    ignore_missing: bool,
    /// Do not explain why a monkey map has no part 2: it is meant to be flat
    #[arg(long)]
    flat: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut files = Files::new(args.threads);
    let gathered =
        gather(&args.paths, &args.filter.corpus(&args.paths).shard(args.sharding.shard), &mut files)?;

    let excused = Excused { unrelated: args.filter.skip_unrelated, missing: args.ignore_missing };
    let mut comparisons = Comparisons::new(&gathered, &files, excused);
    let mut out = BufWriter::new(io::stdout());
    let compared =
        gathered.expectations.iter().try_for_each(|expected| comparisons.compare(&mut out, expected, &files));
    let printed = compared.and_then(|()| {
        out.flush()?;
        if !args.flat {
            explain_unfolded(&comparisons.unfolded);
        }
        comparisons.explain(&args.paths, &gathered, &files, args.sharding.shard.is_some());
        comparisons.write_summary(&mut out, &gathered)?;
        out.flush()
    });
    Failure::settle(printed, Failure::unless_zero(comparisons.failures()))
}

/// Says why each of these monkey maps does not fold. They were solved as flat maps, which gave no error, so they
/// are read again. A pipe cannot be.
fn explain_unfolded(maps: &[&Path]) {
    let saved = maps.iter().filter(|map| archive_holding(map).unwrap_or(map).is_file());
    Corpus::new(saved).single_threaded(true).solve(Options::default(), |record| {
        if let Err(problem @ Problem::Invalid(_)) = &record.result {
            messages::error(problems::describe(record.path(), problem));
        }
        ControlFlow::Continue(())
    });
}
