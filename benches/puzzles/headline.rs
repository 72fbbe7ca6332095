//! The benchmarks of a plain `cargo bench`, and the table that it ends with.

use std::process::Command;
use std::{env, fs};

use gridjump::Puzzle;

use crate::suite::{Id, Suite};
use crate::turns::{self, Times};

/// One puzzle's benchmarks.
pub struct Headline {
    pub puzzle: Puzzle,
    /// One input alone, a batch on one thread, and a batch on `threads`.
    pub drivers: [Id; 3],
    /// The same three, on only the inputs that the crates.io solver gets right.
    pub on_suited: [Id; 3],
    pub threads: usize,
    pub crates_io: Id,
    /// In the order of [`PHASES`].
    pub phases: [Id; 4],
}

const PHASES: [&str; 4] =
    ["reading and checking the text", "building the jump tables", "part 1 by itself", "part 2 by itself"];

impl Headline {
    pub fn ids(&self) -> Vec<Id> {
        [&self.drivers[..], &[self.crates_io], &self.phases].concat()
    }

    /// Times this puzzle's benchmarks by turns, and returns its part of the table.
    fn rows(&self, suite: &mut Suite) -> String {
        let (inputs, suited) = (suite.input_count(self.drivers[0]), suite.input_count(self.crates_io));
        let mut ids = self.ids();
        // A ratio needs the same inputs on both sides.
        let compared = if (1..inputs).contains(&suited) {
            ids.extend(self.on_suited);
            self.on_suited
        } else {
            self.drivers
        };
        ids.retain(|&id| suite.has_run(id));
        let times = suite.by_turns(self.puzzle.name(), &ids, turns::ROUNDS);
        let times_of = |id| ids.iter().position(|&each| each == id).map(|index| &times[index]);

        let title = format!("{}, {inputs} input{}", self.puzzle, if inputs == 1 { "" } else { "s" });
        let mut rows = format!("\n{title:<34}{:>10}   against the crates.io solver\n", "time each");
        let mut add = |label: &str, id, remark: Option<String>| {
            let time = times_of(id).map_or("-".into(), Times::to_string);
            rows += format!("  {label:<32}{time:>10}   {}", remark.unwrap_or_default()).trim_end();
            rows += "\n";
        };
        let on_all_threads = format!("in a batch, on {} threads", self.threads);
        let labels = ["one input alone", "in a batch, on one thread", &on_all_threads];
        for ((label, id), compared) in labels.into_iter().zip(self.drivers).zip(compared) {
            let ratio =
                times_of(self.crates_io).zip(times_of(compared)).map(|(theirs, own)| theirs.over(own));
            add(label, id, ratio.map(|ratio| format!("{:5.1} times as fast", ratio.median)));
        }
        let caveat = (suited < inputs).then(|| format!("on the {suited} that it gets right"));
        add("the crates.io solver", self.crates_io, caveat);
        for (label, id) in PHASES.into_iter().zip(self.phases) {
            add(label, id, None);
        }
        rows
    }
}

pub fn table(suite: &mut Suite, mut headlines: Vec<Headline>) -> String {
    headlines.retain(|headline| suite.has_run(headline.drivers[0]));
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
