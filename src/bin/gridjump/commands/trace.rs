//! `gridjump trace`

use std::io::{self, Write};

use gridjump::render::{Text, describe_walk};
use gridjump::{Puzzle, Replay, Step};
use serde::Serialize;

use super::watched::{WatchedRun, step_or_last};
use crate::failure::Failure;
use crate::output::json;
use crate::output::screen::Screen;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    watched: WatchedRun,
    /// The first step to print; 0 adds a warehouse's initial state to the text [default: 1]
    #[arg(long, value_name = "K")]
    from: Option<usize>,
    /// The last step to print [default: the end]
    #[arg(long, value_name = "K")]
    to: Option<usize>,
    /// How to print the steps
    #[arg(long, value_enum, default_value = "text")]
    format: TraceFormat,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TraceFormat {
    Text,
    Jsonl,
}

#[derive(Serialize)]
struct Json {
    step: usize,
    /// The move is a string even if it is a count, which may be too large for a script's numbers.
    r#move: String,
    row: usize,
    column: usize,
    score: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushed: Option<usize>,
}

impl Json {
    fn new(puzzle: Puzzle, step: &Step) -> Self {
        let (row, column) = puzzle.coordinates(step.position);
        let facing = (puzzle == Puzzle::MonkeyMap).then_some(step.facing as u8);
        let pushed = (puzzle == Puzzle::Warehouse).then_some(step.pushed);
        Self {
            step: step.number,
            r#move: step.action.to_string(),
            row,
            column,
            score: step.score,
            facing,
            pushed,
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut replay = args.watched.start(Replay::new)?;
    let to = step_or_last(&replay, "--to", args.to)?;
    let from = step_or_last(&replay, "--from", args.from.or(Some(to.min(1))))?;
    if from > to {
        return Err(Failure::Usage(format!("--from {from} is after --to {to}")));
    }

    // JSON lists no crossings, and one step along a row with many gaps can make millions.
    let next_step =
        if args.format == TraceFormat::Text { Replay::next } else { Replay::next_without_crossings };
    let (puzzle, edges) = (replay.puzzle(), replay.glued_edges());
    let mut screen = Screen::new();
    if (from, puzzle, args.format) == (0, Puzzle::Warehouse, TraceFormat::Text) {
        print_board(&mut screen, "Initial state", &replay)?;
    }
    replay.advance_to(from.saturating_sub(1));
    while replay.steps_taken() < to
        && let Some(step) = next_step(&mut replay)
    {
        match (args.format, puzzle) {
            (TraceFormat::Jsonl, _) => json::write_line(&mut screen, &Json::new(puzzle, &step))?,
            (TraceFormat::Text, Puzzle::MonkeyMap) => writeln!(screen, "{}", describe_walk(&step, &edges))?,
            (TraceFormat::Text, Puzzle::Warehouse) => {
                print_board(&mut screen, &format!("Move {}", step.action), &replay)?;
            }
        }
    }
    Ok(screen.flush()?)
}

/// Prints a warehouse in the form that the puzzle's own text uses after each move.
fn print_board(screen: &mut Screen, heading: &str, replay: &Replay) -> io::Result<()> {
    writeln!(screen, "{heading}:")?;
    screen.board(Text::new(replay))?;
    writeln!(screen)
}
