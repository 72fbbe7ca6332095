//! A progress bar on standard error that appears only on a terminal, once a run has proved long.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const LONG: Duration = Duration::from_millis(500);

pub struct Progress {
    started: Instant,
    /// `None` if it is unknown.
    total: Option<usize>,
    unit: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(total: usize, unit: &'static str) -> Self {
        Self { started: Instant::now(), total: Some(total), unit, bar: None }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_long(&self) -> bool {
        self.elapsed() >= LONG
    }

    /// Raises the total, for work that is discovered during the run.
    pub fn add_to_total(&mut self, more: usize) {
        self.total = self.total.map(|total| total + more);
        self.bar.iter().for_each(|bar| bar.inc_length(more as u64));
    }

    /// From here on, shows only a count and a rate, as for a stream whose length is unknown.
    pub fn forget_total(&mut self) {
        if self.total.take().is_some() {
            self.bar = None;
        }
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

    /// Hides the bar while `print` runs, so that their output does not mix.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let template = match self.total {
            Some(_) => "{wide_bar} {human_pos}/{human_len} {msg}, {rate}, {left}",
            None => "{human_pos} {msg}, {rate}",
        };
        // This is the mean rate since the start. The bar's own estimate would be far too high, as the bar
        // appears late and would take all the work done by then for its first update.
        let rate = |state: &ProgressState| state.pos() as f64 / state.elapsed().as_secs_f64();
        let style = ProgressStyle::with_template(template)
            .expect("the template is valid")
            .with_key("rate", move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = write!(out, "{:.0}/s", rate(state));
            })
            .with_key("left", move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                let left = state.len().unwrap_or(0).saturating_sub(state.pos());
                let _ = write!(out, "{:.0} s left", left as f64 / rate(state));
            });
        ProgressBar::new(self.total.unwrap_or(0) as u64)
            .with_style(style)
            .with_message(self.unit)
            .with_elapsed(self.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }
}
