//! The Rust side of `batch.py`. For each line of standard input, it times one `solve_batch` of the files
//! named as arguments, and prints the nanoseconds and the sum of the answers.

use std::time::Instant;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let inputs = env::args_os().skip(1).map(fs::read).collect::<Result<Vec<_>, _>>()?;
    for line in io::stdin().lines() {
        line?;
        let started = Instant::now();
        let results = gridjump::solve_batch(&inputs, gridjump::Options::default());
        let nanoseconds = started.elapsed().as_nanos();
        let answers = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        let sum: u64 = answers.iter().flat_map(|answers| [answers.part1, answers.part2]).flatten().sum();
        println!("{nanoseconds} {sum}");
    }
    Ok(())
}
