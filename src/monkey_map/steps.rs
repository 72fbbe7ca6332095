//! Walks one part a count or turn at a time, for [`Replay`](crate::Replay).
//!
//! The trail has to mark every tile, so this walker moves a tile at a time and uses no jump table. It
//! skips ahead only once it has walked a whole lap and is back where the count began.

use std::sync::Arc;

use super::cube::Cube;
use super::fold::{fold, refuse_lost_spaces};
use super::lines::Lines;
use super::path::next_action;
use super::walker::Walker;
use crate::grid::zeroed;
use crate::input::{InputFault, Layout};
use crate::model::{Action, Cell, Crossing, Direction, OutOfMemory, Part, Position, Step, Trail};

/// Laps are skipped only at the end of a stretch: at an edge, or after this many tiles in a straight line.
/// That decides which crossings of a huge count `trace` prints, so changing it would change its output.
const STRETCH: u64 = 127;
/// The widest gap, in cells, that is crossed by looking at each cell.
const NARROW_GAP: usize = 8;

/// A valid input, in the form that a [`Stepper`] needs.
struct MapAndPath {
    lines: Lines,
    cube: Result<Cube, InputFault>,
    start: Walker,
    /// The path as text. The solver's packed form does not tell `R` from `0R`, and a replay must.
    path: Vec<u8>,
    step_count: usize,
}

impl MapAndPath {
    fn parse(layout: &Layout, flat: bool) -> Result<Self, InputFault> {
        let mut lines = Lines::default();
        let tiles = lines.read(layout)?;
        let cube = fold(layout, Some(tiles));
        let start = Walker::start(layout)?;

        let (text, mut cursor, mut step_count) = (layout.moves()?, 0, 0);
        while cursor < text.len() {
            next_action(text, &mut cursor).map_err(|(flaw, at)| flaw.at(layout.moves_at + at))?;
            step_count += 1;
        }
        if cube.is_err() && !flat {
            refuse_lost_spaces(layout, tiles)?;
        }
        let mut path = zeroed(text.len())?;
        path.copy_from_slice(text);
        lines.build();
        Ok(Self { lines, cube, start, path, step_count })
    }
}

#[derive(Clone)]
pub struct Stepper {
    /// The input never changes, so clones share it.
    input: Arc<MapAndPath>,
    part: Part,
    walker: Walker,
    /// The offset of the next step in the path.
    cursor: usize,
    /// The last facing on each tile. It is valid only for tiles that the [`Trail`] has marked.
    facings: Vec<u8>,
}

impl Stepper {
    /// Stands at the start of part 1.
    pub fn parse(layout: &Layout, flat: bool) -> Result<Self, InputFault> {
        let input = Arc::new(MapAndPath::parse(layout, flat)?);
        let (width, height) = input.lines.size();
        Ok(Self { walker: input.start, input, part: Part::One, cursor: 0, facings: zeroed(width * height)? })
    }

    /// Call this before the first step. It fails for part 2 of a map that is no cube.
    pub fn choose_part(&mut self, part: Part) -> Result<(), InputFault> {
        if let (Part::Two, Err(fault)) = (part, &self.input.cube) {
            return Err(*fault);
        }
        self.part = part;
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut facings = zeroed(self.facings.len())?;
        facings.copy_from_slice(&self.facings);
        Ok(Self { input: Arc::clone(&self.input), facings, ..*self })
    }

    /// Goes back to before the first step. The caller clears the trail.
    pub fn rewind(&mut self) {
        (self.walker, self.cursor) = (self.input.start, 0);
        let index = self.index(self.walker.position);
        self.facings[index] = self.walker.facing as u8;
    }

    pub fn step_count(&self) -> usize {
        self.input.step_count
    }

    pub fn size(&self) -> (usize, usize) {
        self.input.lines.size()
    }

    pub fn position(&self) -> Position {
        self.walker.position
    }

    pub fn score(&self) -> u64 {
        self.walker.password()
    }

    pub fn cell(&self, position: Position, visited: bool) -> Cell {
        match self.input.lines.cell(position) {
            Cell::Open if visited => {
                Cell::Walked(Direction::from_index(self.facings[self.index(position)].into()))
            }
            cell => cell,
        }
    }

    /// The cube that is walked on, in part 2.
    pub fn cube(&self) -> Option<&Cube> {
        self.input.cube.as_ref().ok().filter(|_| self.part == Part::Two)
    }

    /// Takes step `index`, which must be the one after the last taken. Each edge that it crosses is passed
    /// to `on_crossing` and not listed in the step, because there can be millions.
    pub fn step(
        &mut self,
        index: usize,
        trail: &mut Trail,
        on_crossing: impl FnMut(Crossing),
    ) -> Option<Step> {
        let action = next_action(&self.input.path, &mut self.cursor).ok()??;
        let Walker { position, facing } = self.walker;
        let mut step = Step::new(index + 1, action, position, facing, 0);
        match action {
            Action::Forward(count) => self.walk_forward(count, &mut step, trail, on_crossing),
            Action::TurnLeft => self.move_to(Walker { position, facing: facing.counterclockwise() }, trail),
            _ => self.move_to(Walker { position, facing: facing.clockwise() }, trail),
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
        let (mut left, mut in_stretch, mut lap_length) = (count, 0, None);
        while left > 0 {
            let from = self.walker;
            let crosses = self.input.lines.cell(from.ahead(1).position) == Cell::Blank;
            let to = match self.cube() {
                _ if !crosses => from.ahead(1),
                Some(cube) => cube.cross(from).expect("a blank lies beyond the edge of a face"),
                None => self.cross_flat(from),
            };
            if self.input.lines.cell(to.position) == Cell::Wall {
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
            (left, in_stretch) = (left - 1, in_stretch + 1);

            // Being back at the start gives the length of a lap. If a crossing led there, the length is
            // stored only after the check below, so that the laps are skipped at the end of the next stretch.
            let just_measured = (to == start).then_some(count - left);
            lap_length = lap_length.or(just_measured.filter(|_| !crosses));
            if crosses || in_stretch == STRETCH {
                in_stretch = 0;
                if let Some(length) = lap_length.take() {
                    step.laps_skipped += left / length;
                    left %= length;
                }
            }
            lap_length = lap_length.or(just_measured);
        }
    }

    /// Where a walker that faces blank space lands on the flat map. `Lines::cross` finds that by binary
    /// search, which is slow on a row with many narrow gaps, so the next few cells are tried first.
    fn cross_flat(&self, edge: Walker) -> Walker {
        let lines = &self.input.lines;
        let mut nearby = (2..=NARROW_GAP + 1).map(|steps| edge.ahead(steps));
        nearby.find(|to| lines.cell(to.position) != Cell::Blank).unwrap_or_else(|| lines.cross(edge))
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
