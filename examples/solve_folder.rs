//! Solves the inputs in folders or archives, and prints a row of CSV for each.
//!
//! ```sh
//! cargo run --release --example solve_folder -- inputs/examples
//! ```

use std::ops::ControlFlow;
use std::process::ExitCode;

use gridjump::Options;
use gridjump::files::{Corpus, escape};

fn main() -> csv::Result<ExitCode> {
    let mut table = csv::Writer::from_writer(std::io::stdout());
    let mut written = table.write_record(["input", "part1", "part2", "error"]);

    let corpus = Corpus::new(std::env::args_os().skip(1)).skip_unrelated(true);
    let counts = corpus.solve(Options::default(), |record| {
        let input = escape::path(record.path());
        written = table.serialize(match record.result {
            Ok(answers) => (input, answers.part1, answers.part2, None),
            Err(problem) => (input, None, None, Some(problem.to_string())),
        });
        // There is no point in solving the rest once the output is closed.
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });

    written?;
    table.flush()?;
    Ok(if counts.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
