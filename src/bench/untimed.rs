//! Runs benchmarks without reporting a time: as a test, or as a workload for a profiler.

use std::time::Instant;

use super::arguments::Mode;
use super::timer::Timer;
use super::{inputs, interleave};
use crate::render::labels::counted;

/// Runs each benchmark that has inputs. It is a failure if there are benchmarks and none has any.
pub fn run(benchmarks: impl ExactSizeIterator<Item = (String, Timer)>, mode: Mode) -> Result<(), String> {
    let mut result = if benchmarks.len() == 0 { Ok(()) } else { Err(inputs::NONE_SUITS.into()) };
    for (name, mut timer) in benchmarks.filter(|(_, timer)| !timer.cases.is_empty()) {
        // `perf/mine.py` waits for this line, and reads the number of inputs from it.
        println!("Running {name} on {}", counted(timer.cases.len(), "input"));
        if let Mode::Profile(time) = mode {
            let (started, count) = (Instant::now(), interleave::inputs_that_fit(&mut timer)?);
            for first in (0..).step_by(count).take_while(|_| started.elapsed() < time) {
                timer.time(first..first + count)?;
            }
        } else {
            timer.check_every_input()?;
        }
        result = Ok(());
    }
    result
}
