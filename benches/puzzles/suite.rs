//! Runs timers under criterion, then takes ratios between them.
//!
//! A machine's speed drifts between one benchmark and the next. So a ratio does not divide criterion's
//! figures: it runs its two timers by turns, and takes the median over the pairs.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};

use crate::timers::Timer;

const SAMPLES: usize = 15;

pub struct Suite {
    criterion: Criterion,
    benchmarks: Vec<Benchmark>,
    ratios: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Id(usize);

struct Benchmark {
    name: String,
    timer: Timer,
    /// The number of inputs in criterion's last sample.
    sample_size: u64,
    /// How often criterion ran it: never if it was filtered out, and once in a smoke test.
    runs: usize,
}

impl Suite {
    pub fn from_arguments() -> Self {
        let criterion = Criterion::default()
            .sample_size(SAMPLES)
            .warm_up_time(Duration::from_millis(500))
            .measurement_time(Duration::from_millis(1500))
            .configure_from_args();
        Self { criterion, benchmarks: Vec::new(), ratios: Vec::new() }
    }

    pub fn add(&mut self, group: &str, name: &str, timer: Timer) -> Id {
        let mut benchmark = Benchmark { name: format!("{group}/{name}"), timer, sample_size: 0, runs: 0 };
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(1));
        group.bench_function(name, |bencher| {
            // This generates the inputs, which criterion would otherwise count as a slow first run.
            (benchmark.timer)(0);
            bencher.iter_custom(|inputs| {
                benchmark.sample_size = inputs;
                benchmark.runs += 1;
                (benchmark.timer)(inputs)
            });
        });
        self.benchmarks.push(benchmark);
        Id(self.benchmarks.len() - 1)
    }

    /// Measures how many times as long the first takes as the second, if criterion ran both.
    pub fn compare(&mut self, Id(first): Id, Id(second): Id) {
        let [first, second] = self.benchmarks.get_disjoint_mut([first, second]).expect("two benchmarks");
        let rounds = SAMPLES.min(first.runs).min(second.runs);
        let mut ratios: Vec<f64> = (0..rounds).map(|_| first.sample() / second.sample()).collect();
        ratios.sort_by(f64::total_cmp);
        if rounds > 1 {
            let [low, median, high] = [1, 2, 3].map(|quarters| ratios[rounds * quarters / 4]);
            let quartiles = format!("({low:.2} to {high:.2})");
            self.ratios.push(format!("{median:>8.2}x {quartiles:<19} {} : {}", first.name, second.name));
        }
    }

    pub fn finish(self) {
        self.criterion.final_summary();
        if !self.ratios.is_empty() {
            println!("\nRatios of time, taken by turns: median (quartiles)\n{}", self.ratios.join("\n"));
        }
    }
}

impl Benchmark {
    /// Runs one sample, and returns the seconds that it took for each input.
    fn sample(&mut self) -> f64 {
        (self.timer)(self.sample_size).as_secs_f64() / self.sample_size as f64
    }
}
