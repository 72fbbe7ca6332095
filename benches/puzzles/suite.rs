//! Holds the benchmarks by name, and measures them with criterion.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use criterion::{AxisScale, BenchmarkId, Criterion, PlotConfiguration, SamplingMode};
use gridjump::bench::internal::{NONE_SUITS, Timer, interleave};

use crate::fail;

/// The rounds for a ratio between two benchmarks.
const RATIO_ROUNDS: usize = 9;

pub type MakeTimer = Box<dyn Fn() -> Timer>;

#[derive(Default)]
pub struct Suite {
    benchmarks: Vec<(String, MakeTimer)>,
    /// The names of the pairs whose ratio is worth knowing, with the slower first.
    pairs: Vec<[String; 2]>,
}

impl Suite {
    pub fn add(&mut self, name: String, make: MakeTimer) {
        self.benchmarks.push((name, make));
    }

    /// Asks for how many times as long the first takes as the second, if both run.
    pub fn compare(&mut self, group: &str, first: &str, second: &str) {
        let pair = [first, second].map(|name| format!("{group}/{name}"));
        assert!(pair.iter().all(|name| self.find(name).is_some()), "{pair:?} must both be benchmarks");
        self.pairs.push(pair);
    }

    fn find(&self, wanted: &str) -> Option<&MakeTimer> {
        self.benchmarks.iter().find(|(name, _)| name == wanted).map(|(_, make)| make)
    }

    pub fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.benchmarks.retain(|(name, _)| is_wanted(name));
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &String> {
        self.benchmarks.iter().map(|(name, _)| name)
    }

    pub fn timers(&self) -> impl ExactSizeIterator<Item = (String, Timer)> {
        self.benchmarks.iter().map(|(name, make)| (name.clone(), make()))
    }

    /// Runs the benchmarks that have inputs, and returns the front page of criterion's report if there is one.
    pub fn measure(&mut self) -> Result<Option<PathBuf>, String> {
        let folder = env::var_os("CRITERION_HOME").map_or_else(default_folder, PathBuf::from);
        let mut criterion = Criterion::default()
            .output_directory(&folder)
            .sample_size(15)
            .nresamples(10_000)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1))
            .configure_from_args();
        self.benchmarks.retain(|(_, make)| !make().cases.is_empty());
        if self.benchmarks.is_empty() {
            return Err(NONE_SUITS.into());
        }
        for benchmarks in self.benchmarks.chunk_by(|(a, _), (b, _)| split(a).0 == split(b).0) {
            measure_group(&mut criterion, benchmarks);
        }
        criterion.final_summary();
        Ok(Some(folder.join("report").join("index.html")).filter(|index| index.exists()))
    }

    /// Prints a line for each pair of benchmarks that both ran. Criterion's own times cannot be divided, as
    /// the machine's speed drifts between one benchmark and the next.
    pub fn print_ratios(&self) -> Result<(), String> {
        for [first, second] in &self.pairs {
            if let Some((make_first, make_second)) = self.find(first).zip(self.find(second)) {
                let samples = interleave(&mut [make_first(), make_second()], RATIO_ROUNDS)?;
                println!("time of {first} / {second}: {}", samples[0].over(&samples[1]));
            }
        }
        Ok(())
    }
}

/// A benchmark's group, which criterion's report draws in one chart, and its name within that group.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('/').expect("a name begins with its puzzle")
}

fn measure_group(criterion: &mut Criterion, benchmarks: &[(String, MakeTimer)]) {
    let group_name = split(&benchmarks[0].0).0;
    let axes = if group_name.ends_with("/scale") { AxisScale::Logarithmic } else { AxisScale::Linear };
    let mut group = criterion.benchmark_group(group_name);
    group.sampling_mode(SamplingMode::Flat).plot_config(PlotConfiguration::default().summary_scale(axes));
    for (name, make) in benchmarks {
        let (mut timer, mut next) = (make(), 0);
        // Criterion draws time against this parameter, if it is a number. Setting a throughput would replace it.
        group.bench_function(BenchmarkId::from_parameter(split(name).1), |bencher| {
            bencher.iter_custom(|count| {
                // Each sample goes on from where the last one stopped, so that none favours the first inputs.
                let first = next;
                next += count as usize;
                timer.time(first..next).unwrap_or_else(|message| fail(message))
            });
        });
    }
}

/// `target/criterion`, found from this executable, which is in `target/release/deps`.
fn default_folder() -> PathBuf {
    let executable = env::current_exe().unwrap_or_else(|error| fail(error));
    executable.ancestors().nth(3).unwrap_or(".".as_ref()).join("criterion")
}
