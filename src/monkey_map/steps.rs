//! Walks one part a count or turn at a time, for [`Replay`](crate::Replay).
//!
//! A trail marks every tile, so this walker takes every step, until it has gone once round a ring.

use super::cube::Cube;
use super::fold::fold;
use super::lines::Lines;
use super::path::{Path, next_action};
use super::walker::Walker;
use crate::grid::zeroed;
use crate::input::{Fault, Layout, Reader};
use crate::model::{
    Action, Cell, Crossing, Direction, Error, GluedEdge, Part, Position, Puzzle, Step, Trail,
};

/// Laps are counted at an edge, or after this many tiles in a line. It decides how a trace splits a huge
/// count between crossings and skipped laps, so it cannot change.
const STRETCH: u64 = 127;

#[derive(Clone)]
pub struct Stepper {
    lines: Lines,
    /// In part 2.
    cube: Option<Cube>,
    walker: Walker,
    /// Legs do not tell `R` from `0R`, and a replay must.
    path: Vec<u8>,
    /// The offset of the next step in `path`.
    cursor: usize,
    /// The last facing on each tile. It means something only where the [`Trail`] has been.
    facings: Vec<u8>,
}

impl Stepper {
    pub fn new(input: &[u8], part: Part) -> Result<Self, Error> {
        let mut stepper = None;
        Reader::default().read(input, Some(Puzzle::MonkeyMap), |_, layout| {
            stepper = Some(Self::load(layout, part)?);
            Ok(())
        })?;
        Ok(stepper.expect("the input was accepted"))
    }

    fn load(layout: &Layout, part: Part) -> Result<Self, Fault> {
        let mut lines = Lines::default();
        let tiles = lines.read(layout)?;
        lines.build();
        Path::default().parse(layout)?;
        let cube = (part == Part::Two).then(|| fold(layout, Some(tiles))).transpose()?;
        let mut path = zeroed(layout.moves()?.len())?;
        path.copy_from_slice(layout.moves()?);
        let facings = zeroed(layout.width * layout.rows.len())?;
        Ok(Self { lines, cube, walker: Walker::start(layout)?, path, cursor: 0, facings })
    }

    pub fn step_count(&self) -> usize {
        let mut cursor = 0;
        std::iter::from_fn(|| next_action(&self.path, &mut cursor).ok()?).count()
    }

    pub fn size(&self) -> (usize, usize) {
        self.lines.size()
    }

    pub fn position(&self) -> Position {
        self.walker.position
    }

    pub fn score(&self) -> u64 {
        self.walker.password()
    }

    pub fn cell(&self, position: Position, visited: bool) -> Cell {
        match self.lines.cell(position) {
            Cell::Open if visited => {
                Cell::Walked(Direction::from_index(self.facings[self.index(position)].into()))
            }
            cell => cell,
        }
    }

    pub fn cube_side(&self) -> Option<usize> {
        self.cube.as_ref().map(Cube::side)
    }

    pub fn glued_edges(&self) -> Vec<[GluedEdge; 2]> {
        self.cube.as_ref().map(Cube::glued_edges).unwrap_or_default()
    }

    /// Takes step `index`, which must be the one after the last taken.
    pub fn step(&mut self, index: usize, trail: &mut Trail) -> Option<Step> {
        let action = next_action(&self.path, &mut self.cursor).ok()??;
        let Walker { position, facing } = self.walker;
        let mut step = Step::new(index + 1, action, position, facing, 0);
        match action {
            Action::Forward(count) => self.travel(count, &mut step, trail),
            Action::TurnLeft => self.stand(Walker { position, facing: facing.counterclockwise() }, trail),
            _ => self.stand(Walker { position, facing: facing.clockwise() }, trail),
        }
        Some(Step { position: self.position(), facing: self.walker.facing, score: self.score(), ..step })
    }

    fn travel(&mut self, count: u64, step: &mut Step, trail: &mut Trail) {
        let start = self.walker;
        let (mut left, mut in_stretch, mut lap) = (count, 0, None);
        while left > 0 {
            let from = self.walker;
            let crosses = self.lines.cell(from.ahead(1).position) == Cell::Blank;
            let to = match &self.cube {
                _ if !crosses => from.ahead(1),
                Some(cube) => cube.cross(from),
                None => self.lines.cross(from),
            };
            if self.lines.cell(to.position) == Cell::Wall {
                (step.blocked, step.wall) = (true, Some(to.position));
                return;
            }
            if crosses {
                let crossing = Crossing {
                    from: from.position,
                    heading: from.facing,
                    to: to.position,
                    facing: to.facing,
                };
                step.crossings.push(crossing);
            }
            self.stand(to, trail);
            (left, in_stretch) = (left - 1, in_stretch + 1);

            // A lap that ends by crossing is counted at the end of the stretch that this begins.
            let closed = (to == start).then_some(count - left);
            lap = lap.or(closed.filter(|_| !crosses));
            if crosses || in_stretch == STRETCH {
                in_stretch = 0;
                if let Some(lap) = lap.take() {
                    step.laps_skipped += left / lap;
                    left %= lap;
                }
            }
            lap = lap.or(closed);
        }
    }

    fn stand(&mut self, walker: Walker, trail: &mut Trail) {
        let index = self.index(walker.position);
        (self.walker, self.facings[index]) = (walker, walker.facing as u8);
        trail.mark(walker.position);
    }

    fn index(&self, Position { row, column }: Position) -> usize {
        row * self.size().0 + column
    }
}
