//! Walks one part a count or turn at a time, for [`Replay`](crate::Replay).
//!
//! The trail has to mark every tile, so this walker moves a tile at a time and uses no jump table. It
//! skips ahead only once it has walked a whole lap and is back where the count began.

use std::sync::Arc;

use super::cube::Cube;
use super::map::Map;
use super::path::next_action;
use super::walker::Walker;
use crate::grid::zeroed;
use crate::input::{InputFault, Layout};
use crate::model::{Action, Cell, Crossing, Direction, OutOfMemory, Part, Position, Step, Trail};

/// The widest gap, in cells, that is crossed by looking at each cell.
const NARROW_GAP: usize = 8;

/// What a replay needs to know of an input, and the solver's [`Map`] does not keep.
#[derive(Default)]
pub struct Script {
    width: usize,
    height: usize,
    /// The path as text. The solver's packed form does not tell `R` from `0R`, and a replay must.
    path: Vec<u8>,
    step_count: usize,
}

impl Script {
    /// A [`Map`] must have accepted the `layout`.
    pub fn copy(layout: &Layout) -> Result<Self, InputFault> {
        let (text, mut cursor) = (layout.moves()?, 0);
        let step_count = std::iter::from_fn(|| next_action(text, &mut cursor).ok()?).count();
        let mut path = zeroed(text.len())?;
        path.copy_from_slice(text);
        Ok(Self { width: layout.width, height: layout.rows.len(), path, step_count })
    }
}

#[derive(Clone)]
pub struct Stepper {
    /// The input never changes, so clones share it.
    map: Arc<Map>,
    script: Arc<Script>,
    part: Part,
    walker: Walker,
    /// The offset of the next step in the path.
    cursor: usize,
    /// The last facing on each tile. It is valid only for tiles that the [`Trail`] has marked.
    facings: Vec<u8>,
}

impl Stepper {
    /// The map must have this `part`.
    pub fn new(mut map: Map, script: Script, part: Part) -> Result<Self, OutOfMemory> {
        map.build_own_table();
        let facings = zeroed(script.width * script.height)?;
        Ok(Self { walker: map.start, map: map.into(), script: script.into(), part, cursor: 0, facings })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut facings = zeroed(self.facings.len())?;
        facings.copy_from_slice(&self.facings);
        Ok(Self { map: Arc::clone(&self.map), script: Arc::clone(&self.script), facings, ..*self })
    }

    /// Goes back to before the first step. The caller clears the trail.
    pub fn rewind(&mut self) {
        (self.walker, self.cursor) = (self.map.start, 0);
        let index = self.index(self.walker.position);
        self.facings[index] = self.walker.facing as u8;
    }

    pub fn step_count(&self) -> usize {
        self.script.step_count
    }

    pub fn size(&self) -> (usize, usize) {
        (self.script.width, self.script.height)
    }

    pub fn position(&self) -> Position {
        self.walker.position
    }

    pub fn score(&self) -> u64 {
        self.walker.password()
    }

    pub fn cell(&self, position: Position, visited: bool) -> Cell {
        match self.map.cell(position) {
            Cell::Open if visited => {
                Cell::Walked(Direction::from_index(self.facings[self.index(position)].into()))
            }
            cell => cell,
        }
    }

    /// The cube that is walked on, in part 2.
    pub fn cube(&self) -> Option<&Cube> {
        self.map.cube().filter(|_| self.part == Part::Two)
    }

    /// Takes step `index`, which must be the one after the last taken. Each edge that it crosses is passed
    /// to `on_crossing` and not listed in the step, because there can be millions.
    pub fn step(
        &mut self,
        index: usize,
        trail: &mut Trail,
        on_crossing: impl FnMut(Crossing),
    ) -> Option<Step> {
        let action = next_action(&self.script.path, &mut self.cursor).ok()??;
        let Walker { position, facing } = self.walker;
        let mut step = Step::new(index + 1, action, position, facing, 0);
        match action {
            Action::Forward(count) => self.walk_forward(count, &mut step, trail, on_crossing),
            turn => self.move_to(Walker { position, facing: facing.turned(turn == Action::TurnLeft) }, trail),
        }
        Some(Step { position: self.position(), facing: self.walker.facing, score: self.score(), ..step })
    }

    /// Walks `count` tiles or up to a wall, and notes the skipped laps and the wall in `step`.
    fn walk_forward(
        &mut self,
        count: u64,
        step: &mut Step,
        trail: &mut Trail,
        mut on_crossing: impl FnMut(Crossing),
    ) {
        let start = self.walker;
        let mut left = count;
        while left > 0 {
            let from = self.walker;
            let crosses = self.map.cell(from.ahead(1).position) == Cell::Blank;
            let to = if crosses { self.cross(from) } else { from.ahead(1) };
            if self.map.cell(to.position) == Cell::Wall {
                (step.blocked, step.wall) = (true, Some(to.position));
                return;
            }
            if crosses {
                on_crossing(Crossing {
                    from: from.position,
                    heading: from.facing,
                    to: to.position,
                    facing: to.facing,
                });
            }
            self.move_to(to, trail);
            left -= 1;
            // This happens only once, as less than a lap is left afterwards.
            if to == start {
                let lap = count - left;
                (step.laps_skipped, left) = (left / lap, left % lap);
            }
        }
    }

    /// Where a walker that faces blank space lands. Off a cube, [`Map::cross`] finds that by binary search,
    /// which is slow on a row with many narrow gaps, so the next few cells are tried first.
    fn cross(&self, edge: Walker) -> Walker {
        let nearby = (2..=NARROW_GAP + 1).map(|steps| edge.ahead(steps));
        let beyond_gap =
            nearby.filter(|_| self.map.cube().is_none()).find(|to| self.map.cell(to.position) != Cell::Blank);
        beyond_gap.unwrap_or_else(|| self.map.cross(self.part, edge))
    }

    fn move_to(&mut self, walker: Walker, trail: &mut Trail) {
        let index = self.index(walker.position);
        (self.walker, self.facings[index]) = (walker, walker.facing as u8);
        trail.mark(walker.position);
    }

    fn index(&self, Position { row, column }: Position) -> usize {
        row * self.size().0 + column
    }
}
