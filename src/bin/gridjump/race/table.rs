//! The standings of a race, for people.

use super::standings::{Clock, Row, Standings};
use super::statistics::FEWEST_RUNS;
use crate::output::escape;
use crate::output::messages::counted;

const HEADINGS: [&str; 9] =
    ["rank", "right", "wrong", "failed", "median", "spread", "ratio", "peak memory", "solver"];
/// The last column, so that a long command pushes no figure aside.
const SOLVER: usize = HEADINGS.len() - 1;

type Cells = [String; HEADINGS.len()];

pub fn text(standings: &Standings) -> String {
    let rows = ranked(standings).into_iter().map(|row| cells(row, standings, name(row)));
    let rows: Vec<Cells> = [HEADINGS.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let lines = rows.iter().map(|row| {
        let figures = (0..SOLVER).map(|column| format!("{:>1$}  ", row[column], width(column)));
        figures.collect::<String>() + &row[SOLVER]
    });
    let mut blocks = vec![lines.collect::<Vec<_>>().join("\n"), notes(standings, name).join("\n")];
    blocks.extend(standings.solvers.iter().filter_map(setback));
    blocks.join("\n\n") + "\n"
}

pub fn markdown(standings: &Standings) -> String {
    let code = |row: &Row| {
        let name = name(row);
        if name.contains('`') { format!("{0} {name} {0}", fence(&name, 1)) } else { format!("`{name}`") }
    };
    let mut rule = HEADINGS.map(|_| String::from("---:"));
    rule[SOLVER] = "---".into();
    let rows = ranked(standings).into_iter().map(|row| cells(row, standings, code(row).replace('|', "\\|")));
    let lines = [HEADINGS.map(String::from), rule]
        .into_iter()
        .chain(rows)
        .map(|row| format!("| {} |", row.join(" | ")));
    let mut blocks = vec![lines.collect::<Vec<_>>().join("\n")];
    blocks.extend(notes(standings, code));
    let setbacks = standings.solvers.iter().filter_map(setback);
    blocks.extend(setbacks.map(|text| format!("{0}text\n{text}\n{0}", fence(&text, 3))));
    blocks.join("\n\n") + "\n"
}

/// More backticks than `text` has in a row.
fn fence(text: &str, fewest: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

fn ranked(standings: &Standings) -> Vec<&Row> {
    let mut rows: Vec<&Row> = standings.solvers.iter().collect();
    rows.sort_by_key(|row| row.rank.unwrap_or(usize::MAX));
    rows
}

fn name(row: &Row) -> String {
    escape::bytes(row.command.as_bytes(), escape::is_unsafe)
}

fn cells(row: &Row, standings: &Standings, name: String) -> Cells {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".into());
    let share = row.spread_ns.zip(row.median_ns).filter(|&(_, median)| median > 0.0 && standings.runs > 1);
    let bound = if row.peak_memory_is_bound { "≤ " } else { "" };
    [
        or_dash(row.rank.map(|rank| rank.to_string())),
        row.right.to_string(),
        row.wrong.to_string(),
        row.failed.to_string(),
        or_dash(row.median_ns.map(duration)),
        or_dash(share.map(|(spread, median)| format!("{:.1}%", 100.0 * spread / median))),
        or_dash(row.ratio.map(|ratio| format!("{ratio:.0$}x", decimals(ratio)))),
        or_dash(
            row.peak_memory_bytes.map(|bytes| format!("{bound}{:.1} MiB", bytes as f64 / f64::from(1 << 20))),
        ),
        name,
    ]
}

fn duration(nanoseconds: f64) -> String {
    let larger = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")].into_iter().find(|&(size, _)| nanoseconds >= size);
    let (size, unit) = larger.unwrap_or((1.0, "ns"));
    format!("{:.1$} {unit}", nanoseconds / size, decimals(nanoseconds / size))
}

/// For three significant digits.
fn decimals(value: f64) -> usize {
    usize::from(value < 100.0) + usize::from(value < 10.0)
}

/// What was measured, and which differences mean nothing.
fn notes(standings: &Standings, name: impl Fn(&Row) -> String) -> Vec<String> {
    let clock = match standings.clock {
        Clock::WholeProcess => "of the whole process, start-up included",
        Clock::SelfReported => "as each solver reported them; gridjump's is its in-memory time",
    };
    let (inputs, runs) = (counted(standings.inputs, "input"), counted(standings.runs, "run"));
    let mut notes = vec![format!("{inputs}, {runs} on each. Times are for one input, {clock}.")];
    if standings.runs < FEWEST_RUNS {
        notes.push(format!("It takes --runs {FEWEST_RUNS} or more to tell a difference from chance."));
    }
    let rows = ranked(standings);
    for row in &rows {
        let slower = row.within_noise_of.iter().filter(|&&other| Some(other) > row.rank);
        notes.extend(slower.map(|other| {
            format!("The difference between {} and {} is within the noise.", name(row), name(rows[other - 1]))
        }));
    }
    notes
}

fn setback(row: &Row) -> Option<String> {
    let setback = row.first_failure.as_ref()?;
    let duel = setback.duel.iter().map(|duel| format!("\nTo shrink it: {duel}"));
    Some(format!("{} {}{}", name(row), setback.message, duel.collect::<String>()))
}
