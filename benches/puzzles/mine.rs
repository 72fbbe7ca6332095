//! Times the user's own solvers, from `benches/mine/solvers.rs`, and ranks them with gridjump.

use std::hint::black_box;
use std::panic;

use gridjump::{Options, Part, Puzzle};

use crate::reference::Parts;
use crate::suite::{Id, Suite};
use crate::timers::{self, Timer};
use crate::workload::Workload;
use crate::{fail, turns};

// rustfmt would look for the file even where there is none.
#[rustfmt::skip]
#[cfg(has_solvers)]
#[path = "../mine/solvers.rs"]
mod solvers;

#[cfg(not(has_solvers))]
mod solvers {
    pub const SOLVERS: &[super::Solver] = &[];
}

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

impl Function {
    fn part(self) -> Option<Part> {
        match self {
            Self::BothParts(_) => None,
            Self::OnePart(part, _) => Some(part),
        }
    }
}

/// `perf/flame` and `perf/count` keep only what runs within this function, and know it by its name.
#[inline(never)]
fn call_users_function(function: Function, text: &str) -> Parts {
    match black_box(function) {
        Function::BothParts(solve) => <[u64; 2]>::from(solve(text)).map(Some),
        Function::OnePart(Part::One, solve) => [Some(solve(text)), None],
        Function::OnePart(Part::Two, solve) => [None, Some(solve(text))],
    }
}

fn timer(name: &'static str, function: Function, inputs: &Workload) -> Timer {
    timers::one_by_one(&inputs.answered_by_gridjump().only(function.part()), move |case| {
        match panic::catch_unwind(|| call_users_function(function, black_box(&*case.input.text))) {
            Ok(answers) => case.check_parts(name, answers),
            Err(_) => fail(format_args!("{name} panicked on {}", case.input.name)),
        }
    })
}

/// The benchmarks of one function, and of gridjump on the same parts of the same inputs.
pub struct Entry {
    solver: &'static Solver,
    function: Id,
    alone: Id,
    batch: Id,
}

pub fn add(suite: &mut Suite, group: &str, puzzle: Puzzle, inputs: &Workload) -> Vec<Entry> {
    let entry = |solver: &'static Solver| {
        let Solver { name, function, .. } = *solver;
        let (of_part, options) = (inputs.only(function.part()), Options::default().part(function.part()));
        let mut add = |suffix, timer| suite.add(group, &format!("mine/{name}{suffix}"), timer);
        Entry {
            solver,
            function: add("", timer(name, function, inputs)),
            alone: add("/gridjump", timers::with_options(&of_part, options)),
            batch: add("/gridjump-batch", timers::batch(&of_part, options, 1)),
        }
    };
    solvers::SOLVERS.iter().filter(|solver| solver.puzzle == puzzle).map(entry).collect()
}

/// A ranking for each puzzle and part of which a function has run.
pub fn rankings(suite: &mut Suite, mut entries: Vec<Entry>) -> Vec<String> {
    let task =
        |entry: &Entry| (entry.solver.puzzle as u8, entry.solver.function.part().map(|part| part as u8));
    entries.retain(|entry| suite.has_run(entry.function));
    entries.sort_by_key(task);
    entries.chunk_by(|a, b| task(a) == task(b)).map(|rivals| ranking(suite, rivals)).collect()
}

fn ranking(suite: &mut Suite, rivals: &[Entry]) -> String {
    let Entry { solver, alone, batch, .. } = rivals[0];
    let parts = solver.function.part().map_or("both parts".into(), |part| format!("part {part}"));
    let title = format!("{}, {parts}", solver.puzzle);
    let functions = rivals.iter().map(|entry| (entry.solver.name, entry.function));
    let (names, ids): (Vec<_>, Vec<_>) =
        [("gridjump", alone), ("gridjump, in a batch", batch)].into_iter().chain(functions).unzip();
    rivals.iter().for_each(|entry| suite.check_every_input(entry.function));
    let times = suite.by_turns(&title, &ids, turns::ROUNDS);

    let mut rows: Vec<_> = names.iter().zip(&times).collect();
    // A ratio within each round is steadier than a time, and so gives a truer order.
    rows.sort_by(|(_, a), (_, b)| a.over(&times[0]).median.total_cmp(&b.over(&times[0]).median));
    let width = names.iter().map(|name| name.chars().count() + 2).fold(title.len(), usize::max);
    let mut lines = vec![format!(
        "{title:width$}{:>11}{:>12}{:>10}   against the row above",
        "time each", "x gridjump", "x batch"
    )];
    for (place, (name, own)) in rows.iter().enumerate() {
        let [of_alone, of_batch] = [&times[0], &times[1]].map(|gridjump| own.over(gridjump).median);
        let verdict = rows[..place].last().map_or("fastest".into(), |(_, above)| own.over(above).to_string());
        lines.push(format!(
            "{:width$}{own:>11}{of_alone:>12.2}{of_batch:>10.2}   {verdict}",
            format!("  {name}")
        ));
    }
    lines.join("\n")
}
