//! A line of progress on standard error. It appears only on a terminal, and only once a run has proved long.
//!
//! This is written by hand because the usual crate links the C maths library, and loading that library
//! slows every start of the program.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const LONG: Duration = Duration::from_millis(500);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

pub struct Progress {
    started: Instant,
    /// `None` if it is unknown.
    total: Option<usize>,
    done: usize,
    unit: &'static str,
    next_draw: Duration,
    /// What is on the screen, if anything.
    line: String,
}

impl Progress {
    pub fn new(total: usize, unit: &'static str) -> Self {
        Self {
            started: Instant::now(),
            total: Some(total),
            done: 0,
            unit,
            next_draw: LONG,
            line: String::new(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_long(&self) -> bool {
        self.elapsed() >= LONG
    }

    /// Raises the total, for work that is discovered during the run. If the amount is unknown, as for a stream,
    /// only a count and a rate are shown from here on.
    pub fn add_to_total(&mut self, more: Option<usize>) {
        self.total = self.total.zip(more).map(|(total, more)| total + more);
    }

    pub fn advance(&mut self, more: usize) {
        self.set(self.done + more);
    }

    pub fn set(&mut self, done: usize) {
        self.done = done;
        let elapsed = self.elapsed();
        if elapsed < self.next_draw {
            return;
        }
        self.next_draw = elapsed + REDRAW_EVERY;
        if io::stderr().is_terminal() {
            self.erase();
            self.line = self.describe(done, elapsed);
            self.draw();
        }
    }

    /// Hides the line while `print` runs, so that their output does not mix.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.erase();
        let printed = print();
        self.draw();
        printed
    }

    fn describe(&self, done: usize, elapsed: Duration) -> String {
        let (unit, rate) = (self.unit, done as f64 / elapsed.as_secs_f64());
        match self.total {
            Some(total) if done > 0 => {
                let left = total.saturating_sub(done) as f64 / rate;
                format!("{done}/{total} {unit}, {rate:.0}/s, {left:.0} s left")
            }
            _ => format!("{done} {unit}, {rate:.0}/s"),
        }
    }

    fn draw(&self) {
        _ = io::stderr().write_all(self.line.as_bytes());
    }

    fn erase(&self) {
        if !self.line.is_empty() {
            _ = io::stderr().write_all(format!("\r{}\r", " ".repeat(self.line.len())).as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}
