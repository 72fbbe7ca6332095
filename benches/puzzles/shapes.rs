//! Inputs that the generators do not make.

use gridjump::bench::internal::TestCase;
use gridjump::{MonkeyMapGenerator, Net, PerPart};

use crate::workload::by_reference;

/// Bricks `depth` rows deep, each resting on two others. Ten pushes move them all; ten are blocked.
pub fn lattice(depth: usize) -> String {
    let width = 2 * depth + 4;
    let row = |inside: &str| format!("#{inside:.^width$}#\n");
    let bricks: String = (1..=depth).rev().map(|boxes| row(&"[]".repeat(boxes))).collect();
    let wall = row(&"#".repeat(width));
    format!("{wall}{}{bricks}{}{wall}\n{}\n", row("").repeat(10), row("@."), "^".repeat(20))
}

/// Consecutive seeds run through all 64 nets, the sides from 40 to 60, and paths of 1,000 to 3,000 counts.
pub fn mixed_cube(seed: u64) -> String {
    let index = seed as usize;
    let net = Net::all().nth(index % 64).expect("there are 64 nets");
    let shape = MonkeyMapGenerator::default().net(net).side(40 + index % 21).moves(1000 + index * 773 % 2001);
    shape.generate(seed).expect("the shape is valid")
}

/// A generated monkey map without its last row, so that it folds into no cube.
pub fn no_cube(seed: u64) -> String {
    let cube = MonkeyMapGenerator::default().generate(seed).expect("the shape is valid");
    let (map, path) = cube.split_once("\n\n").expect("a blank line follows the map");
    format!("{}\n\n{path}", map.rsplit_once('\n').expect("the map has many rows").0)
}

/// An input that makes the same `round` of moves over and over. Every round ends where it began, so the
/// plain reference need only make one.
fn repeated(map: &str, round: &str, rounds: usize) -> TestCase {
    let one_round = by_reference("a repeated round of moves".into(), format!("{map}\n\n{round}\n").into());
    TestCase { text: format!("{map}\n\n{}\n", round.repeat(rounds)).into(), ..one_round }
}

/// Makes a small input that asks for one costly step over and over. The argument is a scale, which
/// multiplies both its map and its moves.
type MakeCase = fn(usize) -> TestCase;

/// Each shape with its puzzle and its name.
pub const REPEATED: [(&str, &str, MakeCase); 7] = [
    ("warehouse", "row-of-boxes", row_of_boxes),
    ("warehouse", "column-of-boxes", column_of_boxes),
    ("warehouse", "bricks", |scale| bricks(scale, "v")),
    ("warehouse", "bricks-and-back", |scale| bricks(scale, "v<v>")),
    ("warehouse", "long-corridor", long_corridor),
    ("monkey-map", "open-row", |scale| there_and_back(".".repeat(100_000 * scale), 2500 * scale)),
    ("monkey-map", "row-with-gaps", |scale| there_and_back(". ".repeat(5000 * scale), 250 * scale)),
];

fn row_of_boxes(scale: usize) -> TestCase {
    let boxes = 10_000 * scale;
    let wall = "#".repeat(boxes + 3);
    repeated(&format!("{wall}\n#@{}#\n{wall}", "O".repeat(boxes)), ">", boxes)
}

fn column_of_boxes(scale: usize) -> TestCase {
    let boxes = 5000 * scale;
    repeated(&format!("###\n#@#\n{}###", "#O#\n".repeat(boxes)), "v", boxes)
}

/// A wall of bricks that stands on the outer wall, with the robot on top.
fn bricks(scale: usize, round: &str) -> TestCase {
    let count = (100.0 * (scale as f64).sqrt()) as usize;
    let (wall, floor, course) = ("#".repeat(2 * count + 4), ".".repeat(count), "[]".repeat(count));
    let courses: String = (0..count)
        .map(|row| if row % 2 == 1 { format!("#.{course}.#\n") } else { format!("#{course}..#\n") })
        .collect();
    let map = format!("{wall}\n#{floor}@{floor}.#\n{courses}{wall}");
    repeated(&map, round, 2000 * scale)
}

/// A long row of boxes that really moves. The reference would take minutes, so the answers are worked out.
fn long_corridor(scale: usize) -> TestCase {
    let boxes = 5000 * scale;
    let (wall, row, floor) = ("#".repeat(2 * boxes + 4), "O".repeat(boxes), ".".repeat(boxes + 1));
    let input = format!("{wall}\n#@{row}{floor}#\n{wall}\n\n{}\n", ">".repeat(2 * boxes + 1));
    // The narrow boxes end against the wall. The wide ones move with every step but the first.
    let score =
        |first: usize, width: usize| (0..boxes).map(|index| (100 + first + width * index) as u64).sum();
    let expected = PerPart { part1: Some(score(boxes + 3, 1)), part2: Some(score(2 * boxes + 4, 2)) };
    TestCase { name: "a long corridor".into(), text: input.into(), expected }
}

/// These maps fold into no cube, so they have only part 1.
fn there_and_back(map: String, rounds: usize) -> TestCase {
    repeated(&map, &format!("{}RR", u64::MAX).repeat(2), rounds)
}
