//! Sums up a solver's times as a median, a spread and an estimate of the noise.

use std::time::Duration;

/// With fewer runs on an input, nothing shows how much they vary.
pub const FEWEST_RUNS: usize = 3;

/// All figures are in nanoseconds.
#[derive(Clone, Copy)]
pub struct TimeSummary {
    /// The median of the runs on one input, averaged over the inputs.
    pub median: f64,
    /// The interquartile range. Each run is first divided by its own input's median, so that a harder
    /// input does not count as variation.
    pub spread: f64,
    /// How far the median might move if the race were run again. `None` with too few runs to tell.
    noise: Option<f64>,
}

impl TimeSummary {
    /// Takes the runs' times for each input. There must be an input, and a run on each.
    pub fn of(inputs: &[&[Duration]]) -> Self {
        debug_assert!(!inputs.is_empty() && inputs.iter().all(|runs| !runs.is_empty()));
        let (mut sum, mut relative) = (0.0, Vec::new());
        for runs in inputs {
            let times = sorted(runs.iter().map(|time| time.as_nanos() as f64).collect());
            let median = times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]);
            sum += median;
            relative.extend(times.iter().map(|time| if median > 0.0 { time / median } else { 1.0 }));
        }
        let (median, relative) = (sum / inputs.len() as f64, sorted(relative));
        let outer = (relative.len() - 1) / 4;
        let spread = median * (relative[relative.len() - 1 - outer] - relative[outer]);
        // This is about twice the notch of a box plot, because quartiles of a few runs are imprecise.
        let noise = 3.0 * spread / (relative.len() as f64).sqrt();
        Self { median, spread, noise: (inputs[0].len() >= FEWEST_RUNS).then_some(noise) }
    }

    pub fn is_within_noise_of(&self, other: &Self) -> bool {
        self.noise.zip(other.noise).is_some_and(|(one, two)| (self.median - other.median).abs() <= one + two)
    }
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(inputs: &[&[u64]]) -> TimeSummary {
        let runs: Vec<Vec<Duration>> =
            inputs.iter().map(|runs| runs.iter().copied().map(Duration::from_nanos).collect()).collect();
        TimeSummary::of(&runs.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }

    #[test]
    fn neither_an_outlier_nor_a_harder_input_is_spread() {
        let TimeSummary { median, spread, .. } = timing(&[&[100, 100, 9000, 100, 100], &[300; 5]]);
        assert_eq!((median, spread), (200.0, 0.0));
        let TimeSummary { median, spread, .. } = timing(&[&[96, 128, 64, 160, 192]]);
        assert_eq!((median, spread), (128.0, 64.0));
    }

    #[test]
    fn more_runs_tell_smaller_differences() {
        let (slow, fast) = ([105, 110, 115], [95, 100, 105]);
        assert!(timing(&[&slow]).is_within_noise_of(&timing(&[&fast])));
        assert!(!timing(&[&slow.repeat(20)]).is_within_noise_of(&timing(&[&fast.repeat(20)])));
    }
}
