//! Compares timers by running them by turns.
//!
//! A machine's speed drifts between one benchmark and the next, so a ratio never divides criterion's
//! figures. In each round every timer takes a short turn, and a ratio is the median over the rounds.

use std::fmt;
use std::time::{Duration, Instant};

use crate::timers::Timer;

/// The rounds for a table or a ranking.
pub const ROUNDS: usize = 25;
const TURN: Duration = Duration::from_millis(40);
/// Where the same code happens to lie in memory can change its speed by this much.
const LEAST_REAL_RATIO: f64 = 1.02;

/// A timer's seconds for one input, in each round.
pub struct Times(Vec<f64>);

/// Runs `timers` by turns, and prints a dot for each round.
pub fn take(title: &str, mut timers: Vec<&mut Timer>, rounds: usize) -> Vec<Times> {
    eprint!("Timing {title} by turns ");
    let counts: Vec<usize> = timers.iter_mut().map(|timer| inputs_per_turn(timer)).collect();
    let mut times: Vec<Times> = timers.iter().map(|_| Times(Vec::new())).collect();
    let stride = counts.iter().copied().min().unwrap_or(0);
    for round in 0..rounds {
        // Inputs differ in cost, so all timers start a round on the same one.
        timers.iter_mut().for_each(|timer| timer.next = round * stride);
        // Every other round runs backwards, so that no timer always follows the same one.
        for turn in 0..timers.len() {
            let index = if round % 2 == 0 { turn } else { timers.len() - 1 - turn };
            times[index].0.push(timers[index].time(counts[index]).as_secs_f64() / counts[index] as f64);
        }
        eprint!(".");
    }
    eprintln!();
    times
}

fn inputs_per_turn(timer: &mut Timer) -> usize {
    // The first call may have to work out the expected answers.
    timer.time(0);
    let mut count = 1;
    loop {
        let mut time = || {
            let started = Instant::now();
            timer.time(count);
            started.elapsed()
        };
        // One disturbance must not make every turn too short to fill a batch.
        let elapsed = time().min(time());
        if elapsed >= TURN / 2 {
            let count = (count as f64 * TURN.div_duration_f64(elapsed)).ceil() as usize;
            // Where time allows, a turn takes all inputs equally often, as they may differ in cost.
            let distinct = timer.inputs().len();
            return if 2 * count >= distinct { count.next_multiple_of(distinct) } else { count };
        }
        count *= 2;
    }
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarters| values[values.len() * quarters / 4])
}

impl Times {
    pub fn median(&self) -> f64 {
        quartiles(self.0.clone())[1]
    }

    /// How many times as long this takes as `other`.
    pub fn over(&self, other: &Self) -> Ratio {
        let [low, median, high] =
            quartiles(self.0.iter().zip(&other.0).map(|(own, other)| own / other).collect());
        Ratio { low, median, high }
    }
}

/// The median, to three significant digits.
impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, unit) = match self.median() {
            seconds if seconds >= 1.0 => (seconds, "s"),
            seconds if seconds >= 1e-3 => (seconds * 1e3, "ms"),
            seconds => (seconds * 1e6, "µs"),
        };
        let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
        f.pad(&format!("{value:.decimals$} {unit}"))
    }
}

/// The quartiles of a ratio over the rounds.
pub struct Ratio {
    low: f64,
    pub median: f64,
    high: f64,
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, median, high } = *self;
        // A difference is real only if three rounds in four show it.
        let is_real = low > LEAST_REAL_RATIO || high < 1.0 / LEAST_REAL_RATIO;
        let verdict = if is_real { format!("{median:.2} times as long") } else { "within the noise".into() };
        f.pad(&format!("{verdict} ({low:.2} to {high:.2})"))
    }
}
