//! `gridjump check`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::flags::{Shape, Sharding, Walk};
use crate::answers::comparisons::{Comparisons, Excused};
use crate::answers::files::Files;
use crate::answers::gather::gather;
use crate::failure::Failure;
use crate::threads::Threads;

#[derive(clap::Args)]
pub struct Args {
    /// CSV files with the columns input, part1 and part2, directories or archives to search for answer
    /// files, or inputs whose answers lie beside them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    walk: Walk,
    #[command(flatten)]
    sharding: Sharding,
    /// Count inputs that have answers but do not exist as no failure
    #[arg(long)]
    ignore_missing: bool,
    #[command(flatten)]
    shape: Shape,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut files = Files::new(args.shape.options(), args.threads);
    let gathered = gather(&args.paths, args.walk.filter(args.sharding.shard), &mut files)?;

    let excused = Excused { unrelated: args.walk.skip_unrelated, missing: args.ignore_missing };
    let mut comparisons = Comparisons::new(&gathered, &files, excused);
    let mut out = BufWriter::new(io::stdout());
    let compared =
        gathered.expectations.iter().try_for_each(|expected| comparisons.compare(&mut out, expected, &files));
    let printed = compared.and_then(|()| {
        out.flush()?;
        comparisons.explain(&args.paths, &gathered, args.sharding.shard.is_some());
        comparisons.write_summary(&mut out)?;
        out.flush()
    });
    Failure::settle(printed, Failure::unless_zero(comparisons.failures()))
}
