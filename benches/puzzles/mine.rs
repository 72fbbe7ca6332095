//! Times the user's own solvers, from `benches/mine/solvers.rs`, by turns with gridjump.

use std::hint::black_box;

use gridjump::{Options, Part, Puzzle};

use crate::suite::Suite;
use crate::timers;
use crate::workload::{Case, Workload};

include!(concat!(env!("OUT_DIR"), "/solvers.rs"));

/// A function from an input's text to its answers.
pub struct Solver {
    name: &'static str,
    puzzle: Puzzle,
    function: Function,
}

#[derive(Clone, Copy)]
enum Function {
    BothParts(fn(&str) -> (u64, u64)),
    OnePart(Part, fn(&str) -> u64),
}

#[allow(dead_code, reason = "only the user's file calls these")]
impl Solver {
    pub const fn both_parts(name: &'static str, puzzle: Puzzle, solve: fn(&str) -> (u64, u64)) -> Self {
        Self { name, puzzle, function: Function::BothParts(solve) }
    }

    pub const fn one_part(name: &'static str, puzzle: Puzzle, part: Part, solve: fn(&str) -> u64) -> Self {
        Self { name, puzzle, function: Function::OnePart(part, solve) }
    }
}

/// Times each solver of `puzzle` beside gridjump, which solves the same parts of the same inputs.
pub fn compare(suite: &mut Suite, group: &str, puzzle: Puzzle, inputs: &Workload) {
    for &Solver { name, function, .. } in solvers::SOLVERS.iter().filter(|solver| solver.puzzle == puzzle) {
        let part = match function {
            Function::BothParts(_) => None,
            Function::OnePart(part, _) => Some(part),
        };
        let (inputs, options) = (inputs.only(part), Options::default().part(part));
        let theirs = suite.add(group, &format!("mine/{name}"), timer(name, function, &inputs));
        let alone =
            suite.add(group, &format!("mine/{name}/gridjump"), timers::with_options(&inputs, options));
        let batch =
            suite.add(group, &format!("mine/{name}/gridjump-batch"), timers::batch(&inputs, options, 1));
        suite.compare(theirs, alone);
        suite.compare(theirs, batch);
    }
}

fn timer(name: &'static str, function: Function, inputs: &Workload) -> timers::Timer {
    timers::one_by_one(inputs, move |case: &Case| {
        let text = black_box(case.text.as_str());
        let answers = match function {
            Function::BothParts(solve) => <[u64; 2]>::from(solve(text)).map(Some),
            Function::OnePart(only, solve) => Part::BOTH.map(|part| (part == only).then(|| solve(text))),
        };
        if answers != case.answers {
            let show = |parts: [Option<u64>; 2]| parts.into_iter().flatten().collect::<Vec<_>>();
            eprintln!(
                "\n{name} answers {:?} where {:?} is right. `gridjump::duel` finds a small input that it gets wrong.",
                show(answers),
                show(case.answers)
            );
            std::process::exit(1);
        }
    })
}
