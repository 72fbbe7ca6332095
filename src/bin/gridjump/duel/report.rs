//! Tells the user what was found.

use std::io::{self, Write};
use std::ops::Range;

use gridjump::internal;
use gridjump::render;
use gridjump::{Options, Part, Position, Puzzle, Replay};

use super::referee::{Fault, Finding};
use super::shrink::CutShort;
use crate::commands::duel::Args;
use crate::output::escape;
use crate::output::messages::counted;
use crate::output::screen::Screen;

/// Rows shown on each side of what the last step touched; twice as many columns.
const CONTEXT: usize = 4;
const LINES_OF_OUTPUT: usize = 12;
/// An input that shrinking left larger than this is not printed.
const LARGEST_PRINTED: usize = 64 << 10;

pub struct Effort {
    pub tried: usize,
    pub runs: usize,
    pub cut_short: Option<CutShort>,
}

pub fn print(finding: &Finding, effort: &Effort, args: &Args) -> io::Result<()> {
    let part = finding.suspects()[0];
    let mut replay =
        Replay::new(&finding.input, Options::default().part(part)).expect("only valid inputs are judged");
    let mut screen = Screen::new();

    if finding.input.len() <= LARGEST_PRINTED {
        writeln!(screen.out, "Input:\n{}\n", printable(&finding.input).trim_end())?;
    } else {
        writeln!(screen.out, "The input is too large to print; -o saves it.\n")?;
    }
    let steps = counted(replay.len(), "step");
    last_step(&mut screen, &mut replay, &finding.input, part)?;

    let out = &mut screen.out;
    writeln!(out, "Found {}, on an input of {steps}.", finding.fault)?;
    answers(out, finding, args)?;
    writeln!(
        out,
        "Tried {}; ran the command {} in all.",
        counted(effort.tried, "input"),
        counted(effort.runs, "time")
    )?;
    match effort.cut_short {
        Some(CutShort::Budget) => {
            writeln!(out, "This is the best so far: a larger --shrink-runs may shrink it further.")?
        }
        Some(CutShort::Interrupted) => writeln!(out, "This is the best so far: shrinking was interrupted.")?,
        None => {}
    }
    out.flush()
}

/// The boards before and after the last step: without it the command passed, or ran out of input.
fn last_step(screen: &mut Screen, replay: &mut Replay, input: &[u8], part: Part) -> io::Result<()> {
    let mut after = Replay::new(input, Options::default().part(part)).expect("only valid inputs are judged");
    let last = replay.len();
    replay.advance_to(last - 1);
    let Some(step) = after.by_ref().last() else { return Ok(()) };

    let reach = CONTEXT + step.pushed;
    let (before, landed) = (replay.location(), step.wall.unwrap_or(step.position));
    let mut show = |heading: String, replay: &Replay, centre: Position| {
        let around = |at: usize, reach: usize, size: usize| -> Range<usize> {
            at.saturating_sub(reach)..size.min(at + reach + 1)
        };
        let (rows, columns) =
            (around(centre.row, reach, replay.height()), around(centre.column, 2 * reach, replay.width()));
        let (top, left) =
            internal::coordinates(replay.puzzle(), Position { row: rows.start, column: columns.start });
        writeln!(screen.out, "{heading} (from row {top}, column {left}):")?;
        screen.board(render::Text::new(replay).within(rows, columns))?;
        writeln!(screen.out)
    };
    let is_warehouse = replay.puzzle() == Puzzle::Warehouse;
    show(format!("Part {part}, before step {last}"), replay, before)?;
    show(
        format!("After step {last}, {}, it should be", step.action),
        &after,
        if is_warehouse { before } else { landed },
    )?;
    if !is_warehouse {
        writeln!(screen.out, "{}\n", render::describe_walk(&step, &after.glued_edges()))?;
    }
    Ok(())
}

fn answers(out: &mut impl Write, finding: &Finding, args: &Args) -> io::Result<()> {
    let Finding { expected, printed, output, .. } = finding;
    let is_answered = matches!(finding.fault, Fault::Wrong(_));
    let (earlier, given) = printed.split_at(printed.len().saturating_sub(expected.len()));
    for (index, (part, right)) in expected.iter().enumerate() {
        let given = given.get(index).filter(|_| is_answered).map_or_else(|| "none".into(), i128::to_string);
        writeln!(out, "  Part {part}: the answer is {right}, yours is {given}")?;
    }
    let misread = expected.iter().any(|&(_, right)| earlier.contains(&right.into()));
    if is_answered && !misread {
        return Ok(());
    }
    for (name, bytes) in [("output", &output.stdout), ("error", &output.stderr)] {
        let text = printable(&anstream::adapter::strip_bytes(bytes).into_vec());
        let lines: Vec<&str> = text.trim_end().lines().collect();
        writeln!(out, "Its standard {name}{}", if lines.is_empty() { " was empty." } else { " ended:" })?;
        for line in &lines[lines.len().saturating_sub(LINES_OF_OUTPUT)..] {
            writeln!(out, "  | {}", &line[..line.floor_char_boundary(200)])?;
        }
    }
    match finding.fault {
        Fault::Wrong(_) => {
            writeln!(out, "It did print a right answer, but not last: --pattern says which numbers count.")
        }
        Fault::NoAnswer if expected.len() == 2 => {
            writeln!(out, "Two numbers were expected; --part asks for one.")
        }
        Fault::TimeOut => writeln!(out, "It was stopped after {:?}; --timeout allows more.", args.timeout),
        _ => Ok(()),
    }
}

fn printable(bytes: &[u8]) -> String {
    escape::bytes(bytes, |character| character != '\n' && escape::is_unsafe(character))
}
