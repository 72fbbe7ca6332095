//! The benchmarks of a plain `cargo bench`, and the table that it ends with.

use std::process::Command;
use std::{env, fs};

use gridjump::Puzzle;
use gridjump::bench::internal::{ROUNDS, Samples, TestCase, Timer, counted, duration, interleave};

use crate::timers::{self, PHASES};
use crate::workload::Workload;

/// One puzzle's part of the table.
pub struct Headline {
    pub puzzle: Puzzle,
    pub inputs: Workload,
    /// Only the inputs that the crates.io solver gets right.
    pub suited: Workload,
}

/// Whether this benchmark is a row of the table.
pub fn includes(name: &str) -> bool {
    let others = ["distinct", "threads-1", &format!("threads-{}", timers::cores()), "advent-of-code"];
    let mut rows = PHASES.iter().map(|&(name, ..)| name).chain(others);
    rows.any(|row| name.ends_with(&format!("/{row}")))
}

pub fn print(headlines: &[Headline]) -> Result<(), String> {
    let processor = processor().unwrap_or_else(|| env::consts::ARCH.into());
    println!("\n{}, vector level {}", processor.trim(), gridjump::simd_level());
    headlines.iter().filter(|headline| !headline.inputs.cases().is_empty()).try_for_each(Headline::print)?;
    println!("\nThe crates.io solver is advent-of-code. To run every benchmark: cargo bench -- .");
    Ok(())
}

impl Headline {
    fn print(&self) -> Result<(), String> {
        let (inputs, suited) = (self.inputs.cases(), self.suited.cases());
        let title = format!("{}, {}", self.puzzle, counted(inputs.len(), "input"));
        println!("\n{title:<34}{:>10}   against the crates.io solver", "time each");

        let mut timers = Vec::from(drivers(inputs));
        timers.extend(PHASES.map(|(.., pick)| timers::phase(inputs, pick)));
        timers.extend((!suited.is_empty()).then(|| timers::crates_io(suited, self.puzzle)));
        // A ratio needs the same inputs on both sides, so if the crates.io solver gets only some of them
        // right, the drivers are timed on those as well.
        if (1..inputs.len()).contains(&suited.len()) {
            timers.extend(drivers(suited));
        }
        let samples = interleave(&mut timers, ROUNDS)?;
        let (of_drivers, rest) = samples.split_at(3);
        let (of_phases, rest) = rest.split_at(PHASES.len());
        let (theirs, on_suited) = (rest.first(), rest.get(1..=3).unwrap_or(of_drivers));

        let on_all_threads = format!("in a batch, on {} threads", timers::cores());
        let labels = ["one input alone", "in a batch, on one thread", &on_all_threads];
        for ((label, own), on_suited) in labels.into_iter().zip(of_drivers).zip(on_suited) {
            let ratio = theirs.map(|theirs| format!("{:5.1} times as fast", theirs.over(on_suited).median));
            print_row(label, Some(own), ratio);
        }
        let caveat = format!("on the {} that it gets right", suited.len());
        print_row("the crates.io solver", theirs, (suited.len() < inputs.len()).then_some(caveat));
        PHASES.into_iter().zip(of_phases).for_each(|((_, label, _), own)| print_row(label, Some(own), None));
        Ok(())
    }
}

fn print_row(label: &str, samples: Option<&Samples>, remark: Option<String>) {
    let time = samples.map_or("-".into(), |samples| duration(samples.median()));
    println!("{}", format!("  {label:<32}{time:>10}   {}", remark.unwrap_or_default()).trim_end());
}

fn drivers(cases: &[TestCase]) -> [Timer; 3] {
    [timers::alone(cases), timers::batch(cases, 1), timers::batch(cases, timers::cores())]
}

fn processor() -> Option<String> {
    match env::consts::OS {
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
            String::from_utf8(output.stdout).ok()
        }
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.into())
        }
    }
}
