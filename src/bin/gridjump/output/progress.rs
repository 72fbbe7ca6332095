//! A progress bar on standard error that appears only on a terminal, once a run has proved long.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const LONG: Duration = Duration::from_millis(500);

pub struct Progress {
    started: Instant,
    total: usize,
    unit: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: usize, unit: &'static str) -> Self {
        Self { started: Instant::now(), total, unit, bar: None }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_long(&self) -> bool {
        self.elapsed() >= LONG
    }

    /// For work that is found on the way.
    pub fn add_to_total(&mut self, more: usize) {
        self.total += more;
        self.bar.iter().for_each(|bar| bar.inc_length(more as u64));
    }

    pub fn set(&mut self, done: usize) {
        if self.bar.is_none() && self.is_long() {
            self.bar =
                Some(if std::io::stderr().is_terminal() { self.new_bar() } else { ProgressBar::hidden() });
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done as u64);
        }
    }

    /// Runs `print` with the bar out of its way.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn new_bar(&self) -> ProgressBar {
        // The mean since the start: a bar that appears late would take its first update for a burst.
        let rate = |state: &ProgressState| state.pos() as f64 / state.elapsed().as_secs_f64();
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {pace}")
            .expect("the template is valid")
            .with_key("pace", move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let left = state.len().unwrap_or(0).saturating_sub(state.pos()) as f64 / rate(state);
                let _ = write!(out, "{:.0}/s, {left:.0} s left", rate(state));
            });
        ProgressBar::new(self.total as u64)
            .with_style(style)
            .with_message(self.unit)
            .with_elapsed(self.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }
}
