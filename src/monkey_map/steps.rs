//! Walks one part a count or turn at a time, for [`Replay`](crate::Replay).

use super::cube::{Edge, Seam};
use super::jumps::{BLANK, WALL};
use super::packed::Packed;
use super::path::next_action;
use super::walk::{Observer, Terrain, Walker};
use super::{Map, Tables};
use crate::model::{Action, Cell, Crossing, Direction, GluedEdge, Part, PerPart, Position, Step, Trail};

#[derive(Clone)]
pub struct Stepper {
    map: Map,
    tables: Tables,
    part: Part,
    walker: Walker,
    /// The offset of the next step in the path's text.
    cursor: usize,
    /// The last facing on each tile. It means something only where the [`Trail`] has been.
    facings: Vec<Direction>,
}

impl Stepper {
    pub fn new(map: Map, part: Part) -> Self {
        let mut tables = Tables::default();
        map.build_tables(&mut tables, PerPart::only(part));
        let (walker, facings) = (Walker::start(&map), vec![Direction::Right; map.tiles.len()]);
        Self { map, tables, part, walker, cursor: 0, facings }
    }

    pub fn step_count(&self) -> usize {
        let mut cursor = 0;
        std::iter::from_fn(|| next_action(&self.map.path.text, &mut cursor).ok()?).count()
    }

    pub fn size(&self) -> (usize, usize) {
        (self.map.width, self.map.spans.len())
    }

    pub fn position(&self) -> Position {
        self.map.position(self.walker.at)
    }

    pub fn score(&self) -> u64 {
        self.walker.password(&self.map)
    }

    pub fn cell(&self, position: Position, visited: bool) -> Cell {
        let at = self.map.index(position);
        match self.map.tiles[at] {
            BLANK => Cell::Blank,
            WALL => Cell::Wall,
            _ if visited => Cell::Walked(self.facings[at]),
            _ => Cell::Open,
        }
    }

    pub fn cube_side(&self) -> Option<usize> {
        self.map.cube.as_ref().ok().filter(|_| self.part == Part::Two).map(|cube| cube.side())
    }

    pub fn glued_edges(&self) -> Vec<[GluedEdge; 2]> {
        let (Part::Two, Ok(cube)) = (self.part, &self.map.cube) else {
            return Vec::new();
        };
        let glued = |edge: Edge, outward| {
            let along = edge.heading.clockwise();
            GluedEdge {
                first: edge.leftmost,
                last: edge.leftmost.ahead(along, cube.side() - 1),
                along,
                outward,
            }
        };
        let mut pairs: Vec<[GluedEdge; 2]> = Vec::new();
        for Seam { leaving, entering } in cube.seams() {
            if !pairs.iter().any(|[_, other]| other.is_crossed_from(leaving.leftmost, leaving.heading)) {
                pairs.push([glued(leaving, leaving.heading), glued(entering, entering.heading.reversed())]);
            }
        }
        pairs
    }

    /// Takes step `index`, which must be the one after the last taken.
    pub fn step(&mut self, index: usize, trail: &mut Trail) -> Option<Step> {
        let action = next_action(&self.map.path.text, &mut self.cursor).ok()??;
        let mut step = Step::new(index + 1, action, self.position(), self.walker.facing, 0);
        let mut recorder = Recorder { map: &self.map, facings: &mut self.facings, trail, step: &mut step };
        self.walker = match action {
            Action::Forward(count) => {
                let (map, tables, seams) = (&self.map, &self.tables, &self.tables.seams[self.part as usize]);
                if Packed::suits(map) {
                    Terrain::<true>::new(map, tables).travel(seams, self.walker, count, &mut recorder)
                } else {
                    Terrain::<false>::new(map, tables).travel(seams, self.walker, count, &mut recorder)
                }
            }
            Action::TurnLeft => self.walker.turned(3),
            _ => self.walker.turned(1),
        };
        recorder.ran(self.walker, 0);
        Some(Step { position: self.position(), facing: self.walker.facing, score: self.score(), ..step })
    }
}

struct Recorder<'a> {
    map: &'a Map,
    facings: &'a mut [Direction],
    trail: &'a mut Trail,
    step: &'a mut Step,
}

impl Observer for Recorder<'_> {
    fn ran(&mut self, from: Walker, length: usize) {
        let offset = from.facing.offset(self.map.stride);
        for at in (0..=length as isize).map(|steps| from.at.wrapping_add_signed(steps * offset)) {
            self.facings[at] = from.facing;
            self.trail.mark(self.map.position(at));
        }
    }

    fn crossed(&mut self, from: Walker, to: Walker) {
        self.step.crossings.push(Crossing {
            from: self.map.position(from.at),
            heading: from.facing,
            to: self.map.position(to.at),
            facing: to.facing,
        });
    }

    fn stopped(&mut self, wall: usize) {
        self.step.blocked = true;
        self.step.wall = Some(self.map.position(wall));
    }

    fn skipped(&mut self, laps: u64) {
        self.step.laps_skipped += laps;
    }
}
