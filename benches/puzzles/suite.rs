//! Holds the benchmarks, and runs those that the command line asks for.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

use crate::arguments::{Extent, Mode};
use crate::timers::Timer;
use crate::{fail, turns};

/// The rounds for a ratio between two benchmarks.
const RATIO_ROUNDS: usize = 9;

#[derive(Default)]
pub struct Suite {
    benchmarks: Vec<Benchmark>,
    /// The pairs whose ratio is worth knowing, with the slower first.
    pairs: Vec<[Id; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id(usize);

struct Benchmark {
    group: String,
    name: String,
    timer: Timer,
    has_run: bool,
    /// The benchmark that this one replaces in ratios. It has no name of its own, and criterion never runs it.
    stands_in_for: Option<Id>,
}

impl Suite {
    pub fn add(&mut self, group: &str, name: &str, timer: Timer) -> Id {
        if self.benchmarks.iter().any(|other| other.group == group && other.name == name) {
            fail(format_args!("two benchmarks are called {group}/{name}"));
        }
        self.push(group.into(), name.into(), timer, None)
    }

    /// Adds `original` again with other inputs, for a ratio to a solver that can take only those.
    pub fn add_stand_in(&mut self, original: Id, timer: Timer) -> Id {
        let Benchmark { group, name, .. } = &self.benchmarks[original.0];
        self.push(group.clone(), name.clone(), timer, Some(original))
    }

    fn push(&mut self, group: String, name: String, timer: Timer, stands_in_for: Option<Id>) -> Id {
        self.benchmarks.push(Benchmark { group, name, timer, has_run: false, stands_in_for });
        Id(self.benchmarks.len() - 1)
    }

    /// Asks for how many times as long the first takes as the second, if both run.
    pub fn compare(&mut self, first: Id, second: Id) {
        self.pairs.push([first, second]);
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.benchmarks.len()).filter(|&index| self.benchmarks[index].stands_in_for.is_none()).map(Id)
    }

    pub fn name(&self, Id(index): Id) -> String {
        let Benchmark { group, name, .. } = &self.benchmarks[index];
        format!("{group}/{name}")
    }

    /// How many distinct inputs a benchmark has. Asking makes them.
    pub fn input_count(&self, Id(index): Id) -> usize {
        self.benchmarks[index].timer.inputs().len()
    }

    pub fn has_run(&self, id: Id) -> bool {
        let Id(index) = self.benchmarks[id.0].stands_in_for.unwrap_or(id);
        self.benchmarks[index].has_run
    }

    /// Solves each of a benchmark's inputs once. Timing reaches only as many as fit its time.
    pub fn check_every_input(&mut self, id: Id) {
        let inputs = self.input_count(id);
        eprintln!("Checking {} on all {inputs} inputs", self.name(id));
        self.benchmarks[id.0].timer.time(inputs);
    }

    /// Times these benchmarks by turns, whether or not they have run under criterion.
    pub fn by_turns(&mut self, title: &str, ids: &[Id], rounds: usize) -> Vec<turns::Times> {
        let mut all: Vec<_> = self.benchmarks.iter_mut().map(|each| Some(&mut each.timer)).collect();
        let timers = ids.iter().map(|&Id(index)| all[index].take().expect("the benchmarks differ"));
        turns::take(title, timers.collect(), rounds)
    }

    /// Runs those of the `chosen` benchmarks that have inputs.
    pub fn run(&mut self, chosen: &[Id], mode: Mode) {
        if let Mode::Profile(extent) = mode {
            return chosen.iter().for_each(|&id| self.profile(id, extent));
        }
        let mut criterion = Criterion::default()
            .sample_size(15)
            .nresamples(10_000)
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1))
            .configure_from_args();
        for &Id(index) in chosen {
            let Benchmark { group, name, timer, has_run, .. } = &mut self.benchmarks[index];
            if mode != Mode::List {
                if timer.inputs().is_empty() {
                    continue;
                }
                // This works out the expected answers, which criterion would count as a slow first run.
                timer.time(0);
            }
            let mut group = criterion.benchmark_group(&*group);
            group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(1));
            group.bench_function(&*name, |bencher| {
                *has_run = true;
                let whole_test = timer.least_count.max(timer.inputs().len());
                bencher.iter_custom(|count| {
                    timer.time(if mode == Mode::Test { whole_test } else { count as usize })
                });
            });
        }
        criterion.final_summary();
    }

    /// Runs a benchmark without criterion, which starts cargo and so would show in a profile.
    fn profile(&mut self, id: Id, extent: Extent) {
        let (name, inputs) = (self.name(id), self.input_count(id));
        if inputs == 0 {
            return;
        }
        let timer = &mut self.benchmarks[id.0].timer;
        timer.time(0);
        // `perf/mine.py` waits for this line, and reads the number of inputs from it.
        println!("Profiling {name} on {inputs} inputs");
        match extent {
            Extent::EachInputOnce => _ = timer.time(inputs),
            Extent::Time(time) => {
                let started = Instant::now();
                while started.elapsed() < time {
                    timer.time(timer.least_count);
                }
            }
        }
    }

    /// A line for each pair of benchmarks that both ran.
    pub fn ratios(&mut self) -> Vec<String> {
        let mut pairs = self.pairs.clone();
        pairs.retain(|pair| pair.iter().all(|&id| self.has_run(id)));
        let ratio = |pair: [Id; 2]| {
            let [first, second] = pair.map(|id| self.name(id));
            let times = self.by_turns(&format!("{first} and {second}"), &pair, RATIO_ROUNDS);
            format!("{first} against {second}: {}", times[0].over(&times[1]))
        };
        pairs.into_iter().map(ratio).collect()
    }
}
