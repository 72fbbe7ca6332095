//! Inputs that the generators do not make.

use gridjump::{MonkeyMapGenerator, Net};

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

/// A small input that asks for one costly step over and over. Every round of moves ends where it began.
pub struct Repeated {
    map: String,
    round: String,
    rounds: usize,
}

impl Repeated {
    pub fn input(&self) -> String {
        self.with_rounds(self.rounds)
    }

    /// Has the same answers, which the plain reference finds in good time.
    pub fn with_one_round(&self) -> String {
        self.with_rounds(1)
    }

    fn with_rounds(&self, rounds: usize) -> String {
        format!("{}\n\n{}\n", self.map, self.round.repeat(rounds))
    }
}

/// Makes a shape at a scale, which multiplies both its map and its moves.
type Shape = fn(usize) -> Repeated;

/// Each with its puzzle and its name.
pub const REPEATED: [(&str, &str, Shape); 6] = [
    ("warehouse", "row-of-boxes", row_of_boxes),
    ("warehouse", "column-of-boxes", column_of_boxes),
    ("warehouse", "bricks", |scale| bricks(scale, "v")),
    ("warehouse", "bricks-and-back", |scale| bricks(scale, "v<v>")),
    ("monkey-map", "open-row", |scale| there_and_back(".".repeat(100_000 * scale), 2500 * scale)),
    ("monkey-map", "row-with-gaps", |scale| there_and_back(". ".repeat(5000 * scale), 250 * scale)),
];

fn row_of_boxes(scale: usize) -> Repeated {
    let boxes = 10_000 * scale;
    let wall = "#".repeat(boxes + 3);
    Repeated { map: format!("{wall}\n#@{}#\n{wall}", "O".repeat(boxes)), round: ">".into(), rounds: boxes }
}

fn column_of_boxes(scale: usize) -> Repeated {
    let boxes = 5000 * scale;
    Repeated { map: format!("###\n#@#\n{}###", "#O#\n".repeat(boxes)), round: "v".into(), rounds: boxes }
}

/// A wall of bricks that stands on the outer wall, with the robot on top.
fn bricks(scale: usize, round: &str) -> Repeated {
    let count = (100.0 * (scale as f64).sqrt()) as usize;
    let (wall, floor, course) = ("#".repeat(2 * count + 4), ".".repeat(count), "[]".repeat(count));
    let courses: String = (0..count)
        .map(|row| if row % 2 == 1 { format!("#.{course}.#\n") } else { format!("#{course}..#\n") })
        .collect();
    let map = format!("{wall}\n#{floor}@{floor}.#\n{courses}{wall}");
    Repeated { map, round: round.into(), rounds: 2000 * scale }
}

/// These maps fold into no cube, so they have only part 1.
fn there_and_back(map: String, rounds: usize) -> Repeated {
    Repeated { map, round: format!("{}RR", u64::MAX).repeat(2), rounds }
}
