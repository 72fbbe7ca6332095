//! Turns paired samples into a ratio and a verdict.

use std::fmt;

/// Two copies of one function can differ by this much, run after run, because of where they lie in memory.
const PLACEMENT: f64 = 1.02;
/// A normal variable stays within this many standard deviations 99% of the time.
const Z_99: f64 = 2.576;

/// A timer's seconds for one input, in each round. The number of rounds is odd.
#[derive(Clone)]
pub struct Samples(pub Vec<f64>);

/// The median of a ratio over the rounds, with a 99% confidence interval for that median.
pub struct Ratio {
    pub median: f64,
    pub interval: [f64; 2],
}

impl Samples {
    pub fn median(&self) -> f64 {
        sorted(self.0.clone())[self.0.len() / 2]
    }

    /// How many times as long this takes as `other`.
    ///
    /// The interval is that of the sign test. Each round is as likely to fall above the true median as below
    /// it, so the interval assumes nothing about the noise, and a few disturbed rounds hardly move it.
    pub fn over(&self, other: &Self) -> Ratio {
        let ratios = sorted(self.0.iter().zip(&other.0).map(|(own, other)| own / other).collect());
        let rounds = ratios.len();
        let outside = ((rounds as f64 - Z_99 * (rounds as f64).sqrt()) / 2.0) as usize;
        Ratio { median: ratios[rounds / 2], interval: [ratios[outside], ratios[rounds - 1 - outside]] }
    }
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

impl Ratio {
    fn is_significant(&self) -> bool {
        !(self.interval[0]..=self.interval[1]).contains(&1.0)
    }

    /// Whether the interval shows a difference, or is too narrow to hide one that matters.
    pub(super) fn is_settled(&self) -> bool {
        self.is_significant() || self.interval[1] - self.interval[0] < 0.01
    }

    pub fn verdict(&self) -> &'static str {
        match self.median {
            _ if !self.is_significant() => "within the noise",
            PLACEMENT.. => "slower",
            ratio if ratio < 1.0 / PLACEMENT => "faster",
            _ => "may be code placement",
        }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { median, interval: [low, high] } = *self;
        let decimals = decimals(median);
        write!(f, "{median:.decimals$} ({low:.decimals$} to {high:.decimals$})  {}", self.verdict())
    }
}

/// A time with its unit.
pub fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        1e-3.. => (seconds * 1e3, "ms"),
        _ => (seconds * 1e6, "µs"),
    };
    format!("{value:.*} {unit}", decimals(value))
}

/// The decimals that give four significant digits, which are enough to show a difference of 0.1%.
fn decimals(value: f64) -> usize {
    [10.0, 100.0, 1000.0].into_iter().filter(|&limit| value < limit).count()
}
