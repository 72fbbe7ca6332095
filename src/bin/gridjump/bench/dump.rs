//! Hands inputs to `cargo bench` and the scripts in `perf`, so that they need no readers of their own.

use std::io::{self, BufWriter, Write};

use crate::files::load::Solved;
use crate::output::escape;

/// Writes each input as the line `PUZZLE LENGTH NAME`, and then its bytes.
pub fn write(out: impl Write, inputs: &[Solved]) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    for Solved { path, bytes, answers } in inputs {
        writeln!(out, "{} {} {}", answers.puzzle, bytes.len(), escape::path(path))?;
        out.write_all(bytes)?;
    }
    out.flush()
}
