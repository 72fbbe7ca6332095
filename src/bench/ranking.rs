//! Ranks the user's functions with gridjump, on the same parts of the same inputs.

use serde_json::{Value, json};

use super::inputs::NONE_SUITS;
use super::interleave::{ROUNDS, interleave};
use super::solver::{Solver, timer_of};
use super::statistics::{Ratio, Samples, duration};
use super::timer::Timer;
use crate::Batch;
use crate::model::Options;
use crate::render::labels::counted;

pub struct Contender {
    pub name: &'static str,
    /// The time for one input.
    pub seconds: f64,
    /// This row's time divided by that of the row above, if there is one.
    pub ratio: Option<Ratio>,
}

/// Prints a ranking for each puzzle and part, and writes them all to `export_path` as JSON.
pub fn rank(chosen: &[(String, Solver)], export_path: Option<&str>) -> Result<(), String> {
    let task = |solver: &Solver| (solver.puzzle as u8, solver.part().map(|part| part as u8));
    let mut solvers: Vec<Solver> = chosen.iter().map(|&(_, solver)| solver).collect();
    solvers.sort_by_key(task);
    let mut rankings = Vec::new();
    for of_task in solvers.chunk_by(|a, b| task(a) == task(b)) {
        rankings.extend(rank_task(of_task)?);
    }
    if rankings.is_empty() {
        return Err(NONE_SUITS.into());
    }
    let Some(path) = export_path else { return Ok(()) };
    let report = json!({ "simd": crate::simd_level(), "rankings": rankings });
    std::fs::write(path, format!("{report:#}\n")).map_err(|error| format!("cannot write {path}: {error}"))
}

/// Prints the ranking of `solvers`, which all have one puzzle and part, unless no input suits them.
fn rank_task(solvers: &[Solver]) -> Result<Option<Value>, String> {
    let (puzzle, part) = (solvers[0].puzzle, solvers[0].part());
    let mut timers: Vec<_> = solvers.iter().copied().map(timer_of).collect();
    let cases = timers[0].cases.clone();
    let parts = part.map_or("both parts".into(), |part| format!("part {part}"));
    let title = format!("{puzzle}, {parts}, {}", counted(cases.len(), "input"));
    if cases.is_empty() {
        eprintln!("\n{title}");
        return Ok(None);
    }
    let options = Options::default().part(part);
    let mut batch = Batch::new(options);
    let solve_batch = move |texts: &[&str]| {
        texts.iter().for_each(|text| batch.push(text));
        batch.drain().collect()
    };
    timers.extend([Timer::alone(&cases, crate::Solver::new(options)), Timer::batch(&cases, solve_batch)]);
    let names = solvers.iter().map(|solver| solver.name).chain(["gridjump", "gridjump, in a batch"]);

    // The heading comes first, so that it shows what is running while a slow function is checked.
    let width = names.clone().map(|name| name.chars().count() + 2).fold(title.len(), usize::max);
    println!("\n{title:width$}{:>12}   time / row above (99% interval)", "time each");
    let rows = rows(names.zip(interleave(&mut timers, ROUNDS)?));
    for Contender { name, seconds, ratio } in &rows {
        let ratio = ratio.as_ref().map_or(String::new(), |ratio| format!("   {ratio}"));
        println!("{:width$}{:>12}{ratio}", format!("  {name}"), duration(*seconds));
    }
    let (part, rows) = (part.map(|part| part as u8 + 1), Value::from_iter(rows.iter().map(row_as_json)));
    Ok(Some(json!({ "puzzle": puzzle.name(), "part": part, "inputs": cases.len(), "rows": rows })))
}

/// Puts the fastest first. A paired ratio is steadier than a time, so it decides the order, and each time is
/// the time above it multiplied by their ratio. The columns can then never disagree.
pub fn rows(samples: impl Iterator<Item = (&'static str, Samples)>) -> Vec<Contender> {
    // Paired ratios need not be transitive, as sorting requires. Insertion keeps all neighbours in order.
    let mut sorted: Vec<(_, Samples)> = Vec::new();
    for (name, own) in samples {
        let index = sorted.iter().take_while(|(_, other)| own.over(other).median >= 1.0).count();
        sorted.insert(index, (name, own));
    }
    let mut seconds = sorted[0].1.median();
    let row = |(index, (name, own)): (usize, &(&'static str, Samples))| {
        let ratio = sorted[..index].last().map(|(_, above)| own.over(above));
        seconds *= ratio.as_ref().map_or(1.0, |ratio| ratio.median);
        Contender { name, seconds, ratio }
    };
    sorted.iter().enumerate().map(row).collect()
}

fn row_as_json(Contender { name, seconds, ratio }: &Contender) -> Value {
    let against_above = ratio.as_ref().map(
        |ratio| json!({ "ratio": ratio.median, "interval": ratio.interval, "verdict": ratio.verdict() }),
    );
    json!({ "name": name, "time_ns": seconds * 1e9, "against_above": against_above })
}
