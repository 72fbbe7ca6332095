//! How long each run of a solver may take.

use std::time::Duration;

use super::process::Output;

/// The least time that a first run gets. Any command may have to build or download something first.
const FIRST_RUN: Duration = Duration::from_secs(300);
/// The short limit is this many times the solver's usual time, and at least [`SHORTEST`].
const SHORT_FACTOR: u32 = 10;
const SHORTEST: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct TimeLimit {
    /// The limit that the user gave, or the default.
    timeout: Duration,
    /// Whether to derive the limit from the solver's usual time, because many runs will hang.
    pub is_short: bool,
    has_run: bool,
    /// The time of the first run, if it ended. It may include a build.
    first: Option<Duration>,
    /// The longest time of the later runs that ended.
    slowest: Option<Duration>,
    /// The same, but it stops growing while the short limit is on. Otherwise the limit would follow a
    /// slow solver up to the timeout.
    usual: Option<Duration>,
    /// The time of all runs.
    pub spent: Duration,
}

impl TimeLimit {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, ..Self::default() }
    }

    pub fn for_next_run(&self) -> Duration {
        match self.usual.or(self.first) {
            _ if !self.has_run => self.timeout.max(FIRST_RUN),
            Some(usual) if self.is_short => (usual * SHORT_FACTOR).max(SHORTEST).min(self.timeout),
            _ => self.timeout,
        }
    }

    /// Whether a run that ended took half of the present limit.
    pub fn is_near(&self) -> bool {
        self.slowest.or(self.first).is_some_and(|time| time >= self.for_next_run() / 2)
    }

    pub fn record(&mut self, output: &Output) {
        let time = output.status.map(|_| output.elapsed);
        match std::mem::replace(&mut self.has_run, true) {
            false => self.first = time,
            true => self.slowest = self.slowest.max(time),
        }
        if !self.is_short || self.usual.is_none() {
            self.usual = self.slowest;
        }
        self.spent = self.spent.saturating_add(output.elapsed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_limit_follows_the_runs_after_the_build() {
        let mut limit = TimeLimit { is_short: true, ..TimeLimit::new(Duration::from_secs(10)) };
        assert_eq!(limit.for_next_run(), FIRST_RUN);
        // Each run's time in milliseconds, whether it ended, and the limit after it.
        for (time, has_ended, next) in
            [(60_000, true, 10_000), (2, true, 500), (500, false, 500), (300, true, 500)]
        {
            let status = has_ended.then(Default::default);
            limit.record(&Output { status, elapsed: Duration::from_millis(time), ..Output::default() });
            assert_eq!(limit.for_next_run(), Duration::from_millis(next));
        }
        assert!(limit.is_near());
        limit.is_short = false;
        assert!(!limit.is_near());
        assert_eq!(limit.for_next_run(), Duration::from_secs(10));
    }
}
