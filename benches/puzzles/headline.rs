//! The benchmarks of a plain `cargo bench`, and the table that it ends with.

use std::process::Command;
use std::{env, fs};

use gridjump::Puzzle;

use crate::suite::{Id, Suite};
use crate::turns::{self, Times};

/// One puzzle's benchmarks.
pub struct Headline {
    pub puzzle: Puzzle,
    pub alone: Id,
    pub batch: Id,
    pub all_threads: Id,
    pub threads: usize,
    pub crates_io: Id,
    /// In the order of [`PHASES`].
    pub phases: [Id; 4],
}

const PHASES: [&str; 4] =
    ["reading and checking the text", "building the jump tables", "part 1 by itself", "part 2 by itself"];

impl Headline {
    pub fn ids(&self) -> Vec<Id> {
        [[self.alone, self.batch, self.all_threads, self.crates_io], self.phases].concat()
    }

    /// Times this puzzle's benchmarks by turns, and returns its part of the table.
    fn rows(&self, suite: &mut Suite) -> String {
        let mut ids = self.ids();
        ids.retain(|&id| suite.has_run(id));
        let times = suite.by_turns(self.puzzle.name(), &ids, turns::ROUNDS);
        let times_of = |id| ids.iter().position(|&each| each == id).map(|index| &times[index]);
        let (inputs, solved) = (suite.input_count(self.alone), suite.input_count(self.crates_io));

        let title = format!("{}, {inputs} input{}", self.puzzle, if inputs == 1 { "" } else { "s" });
        let mut rows = format!("\n{title:<34}{:>10}   against the crates.io solver\n", "time each");
        let mut add = |label: &str, id, remark: &dyn Fn(&Times) -> String| {
            let (time, remark) =
                times_of(id).map_or(("-".into(), String::new()), |t| (t.to_string(), remark(t)));
            rows += format!("  {label:<32}{time:>10}   {remark}").trim_end();
            rows += "\n";
        };
        let speed = |own: &Times| match times_of(self.crates_io) {
            Some(theirs) => format!("{:5.1} times as fast", theirs.over(own).median),
            None => String::new(),
        };
        add("one input alone", self.alone, &speed);
        add("in a batch, on one thread", self.batch, &speed);
        add(&format!("in a batch, on {} threads", self.threads), self.all_threads, &speed);
        add("the crates.io solver", self.crates_io, &|_| {
            if solved < inputs { format!("on the {solved} inputs that it gets right") } else { String::new() }
        });
        for (label, id) in PHASES.into_iter().zip(self.phases) {
            add(label, id, &|_| String::new());
        }
        rows
    }
}

pub fn table(suite: &mut Suite, mut headlines: Vec<Headline>) -> String {
    headlines.retain(|headline| suite.has_run(headline.alone));
    let rows: String = headlines.iter().map(|headline| headline.rows(suite)).collect();
    let processor = processor().unwrap_or_else(|| env::consts::ARCH.into());
    format!(
        "{}, vector level {}\n{rows}\nThe crates.io solver is advent-of-code. To run every benchmark: cargo bench -- .",
        processor.trim(),
        gridjump::simd_level()
    )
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
