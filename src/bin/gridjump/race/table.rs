//! Formats the results of a race as a text or Markdown table.

use super::results::{Clock, SolverRow, Standings};
use super::statistics::FEWEST_RUNS;
use crate::output::escape;
use crate::output::messages::counted;

/// The solver is the last column, so that a long command does not push the figures aside.
const HEADINGS: [&str; 10] =
    ["part", "rank", "right", "wrong", "failed", "median", "spread", "ratio", "peak memory", "solver"];

pub fn text(results: &Standings) -> String {
    let table = table(results, name);
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let lines = table.iter().map(|row| {
        let solver = row.len() - 1;
        let figures = (0..solver).map(|column| format!("{:>1$}  ", row[column], width(column)));
        figures.collect::<String>() + &row[solver]
    });
    let mut blocks = vec![lines.collect::<Vec<_>>().join("\n"), notes(results, name).join("\n")];
    blocks.extend(results.solvers.iter().filter_map(first_failure));
    blocks.join("\n\n") + "\n"
}

pub fn markdown(results: &Standings) -> String {
    let code = |row: &SolverRow| {
        let name = name(row);
        if name.contains('`') { format!("{0} {name} {0}", fence(&name, 1)) } else { format!("`{name}`") }
    };
    let mut table = table(results, |row| code(row).replace('|', "\\|"));
    let alignments = table[0].iter().map(|heading| if heading == "solver" { "---" } else { "---:" });
    table.insert(1, alignments.map(String::from).collect());
    let lines = table.iter().map(|row| format!("| {} |", row.join(" | ")));
    let mut blocks = vec![lines.collect::<Vec<_>>().join("\n")];
    blocks.extend(notes(results, code));
    let failures = results.solvers.iter().filter_map(first_failure);
    blocks.extend(failures.map(|text| format!("{0}text\n{text}\n{0}", fence(&text, 3))));
    blocks.join("\n\n") + "\n"
}

/// The headings, and then each solver's cells. The first column is left out unless a solver has its own part.
fn table(results: &Standings, name: impl Fn(&SolverRow) -> String) -> Vec<Vec<String>> {
    let skipped = usize::from(results.solvers.iter().all(|row| row.part.is_none()));
    let rows = ranked(results).into_iter().map(|row| cells(row, results, name(row)));
    [HEADINGS.map(String::from)].into_iter().chain(rows).map(|row| row[skipped..].to_vec()).collect()
}

/// A run of backticks that is longer than any in `text`, so that `text` cannot end the code block.
fn fence(text: &str, fewest: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

fn ranked(results: &Standings) -> Vec<&SolverRow> {
    let mut rows: Vec<&SolverRow> = results.solvers.iter().collect();
    rows.sort_by_key(|row| (row.part.unwrap_or(u8::MAX), row.rank.unwrap_or(usize::MAX)));
    rows
}

fn name(row: &SolverRow) -> String {
    escape::bytes(row.name.as_ref().unwrap_or(&row.command).as_bytes(), escape::is_unsafe)
}

fn cells(row: &SolverRow, results: &Standings, name: String) -> [String; HEADINGS.len()] {
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".into());
    let relative_spread =
        row.spread_ns.zip(row.median_ns).filter(|&(_, median)| median > 0.0 && results.runs > 1);
    let bound = if row.peak_memory_is_bound { "≤ " } else { "" };
    [
        row.part.map_or("both".into(), |part| part.to_string()),
        or_dash(row.rank.map(|rank| rank.to_string())),
        row.right.to_string(),
        row.wrong.to_string(),
        row.failed.to_string(),
        or_dash(row.median_ns.map(duration)),
        or_dash(relative_spread.map(|(spread, median)| format!("{:.1}%", 100.0 * spread / median))),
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

/// How many decimals give `value` three significant digits.
fn decimals(value: f64) -> usize {
    usize::from(value < 100.0) + usize::from(value < 10.0)
}

/// The lines below the table: what was measured, and which differences are too small to trust.
fn notes(results: &Standings, name: impl Fn(&SolverRow) -> String) -> Vec<String> {
    let clock = match results.clock {
        Clock::WholeProcess => "of the whole process, start-up included",
        Clock::SelfReported => "as each solver reported them; gridjump's is its in-memory time",
    };
    let (inputs, runs) = (counted(results.inputs, "input"), counted(results.runs, "run"));
    let mut notes = vec![format!("{inputs}, {runs} on each. Times are for one input, {clock}.")];
    if results.runs < FEWEST_RUNS {
        notes.push(format!("It takes --runs {FEWEST_RUNS} or more to tell a difference from chance."));
    }
    let rows = ranked(results);
    for row in &rows {
        let slower = rows.iter().filter(|other| other.part == row.part && other.rank > row.rank);
        let alike = slower.filter(|other| other.rank.is_some_and(|rank| row.within_noise_of.contains(&rank)));
        notes.extend(alike.map(|other| {
            format!("The difference between {} and {} is within the noise.", name(row), name(other))
        }));
    }
    notes
}

fn first_failure(row: &SolverRow) -> Option<String> {
    let first_failure = row.first_failure.as_ref()?;
    let duel = first_failure.duel.iter().map(|duel| format!("\nTo shrink it: {duel}"));
    Some(format!("{} {}{}", name(row), first_failure.message, duel.collect::<String>()))
}
