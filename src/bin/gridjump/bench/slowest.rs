//! Finds the inputs that cost the most to solve.
//!
//! A disturbance only ever adds time, so an input's cost is the least of its times. The first pass times
//! every input. Later ones time only the costliest so far, which clears those that were merely disturbed.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gridjump::{Options, Solver};
use serde::Serialize;

use super::measure::{self, ENOUGH_INPUTS};
use crate::failure::Failure;
use crate::files::load::Solved;
use crate::output::escape;

const LATER_PASSES: usize = 7;
/// Each later pass keeps one suspect in this many.
const NARROWING: usize = 3;

#[derive(Serialize)]
pub struct SlowInput {
    pub input: String,
    pub time_ns: f64,
    pub times_median: f64,
}

/// The `count` costliest of `group`, costliest first. Each is solved alone, on one thread.
pub fn find(group: &[&Solved], options: Options, count: usize) -> Result<Vec<SlowInput>, Failure> {
    let mut solver = Solver::new(options).single_threaded();
    let mut time = |input: &Solved| {
        let started = Instant::now();
        let result = solver.solve(black_box(&input.bytes));
        let elapsed = started.elapsed();
        if result == Ok(input.answers) { Ok(elapsed) } else { Err(measure::answers_changed()) }
    };
    let mut costs = group.iter().map(|input| time(input)).collect::<Result<Vec<Duration>, _>>()?;
    let mut suspects: Vec<usize> = (0..group.len()).collect();
    suspects.sort_by_key(|&index| Reverse(costs[index]));

    // The median comes from inputs that are evenly spaced in order of cost. They are timed as often as the
    // suspects, and in between them, which also keeps the branch predictor from learning the suspects.
    let enough = usize::from(ENOUGH_INPUTS);
    let mut sample: Vec<usize> = suspects.iter().copied().step_by((group.len() / enough).max(1)).collect();
    for _ in 0..LATER_PASSES {
        suspects.truncate((suspects.len() / NARROWING).max(count.saturating_add(enough)));
        for &index in suspects.iter().chain(&sample).collect::<BTreeSet<_>>() {
            costs[index] = costs[index].min(time(group[index])?);
        }
        suspects.sort_by_key(|&index| Reverse(costs[index]));
    }
    sample.sort_by_key(|&index| costs[index]);
    let median = costs[sample[(sample.len() - 1) / 2]].max(Duration::from_nanos(1));

    let describe = |index: usize| SlowInput {
        input: escape::path_for_json(&group[index].path),
        time_ns: costs[index].as_nanos() as f64,
        times_median: costs[index].div_duration_f64(median),
    };
    Ok(suspects.into_iter().take(count).map(describe).collect())
}
