//! A parsed input, and the choice of how to walk it.

use super::cube::Cube;
use super::faces::large::LargeFaces;
use super::faces::large_walls::LargeWalls;
use super::faces::memory::Tables;
use super::faces::small_walls::SmallWalls;
use super::fold::{blame_gap, fold};
use super::lines::Lines;
use super::path::Path;
use super::walk::jump;
use super::walker::Walker;
use crate::input::{InputFault, InputFlaw, Layout};
use crate::model::{Cell, Direction, Error, OutOfMemory, Part, PerPart, Position, Puzzle};

/// A parsed input, in memory that the next one can reuse.
#[derive(Clone)]
pub(crate) struct Map {
    cube: Result<Cube, InputFault>,
    // The tiles are in one of these three: for a small cube, a large cube, or any other map.
    pub(super) small_walls: SmallWalls,
    large_walls: LargeWalls,
    lines: Lines,
    pub(super) start: Walker,
    pub(super) path: Path,
}

impl Map {
    pub fn empty() -> Self {
        Self {
            cube: Err(InputFlaw::Empty.into()),
            small_walls: SmallWalls::default(),
            large_walls: LargeWalls::default(),
            lines: Lines::default(),
            start: Walker { position: Position { row: 0, column: 0 }, facing: Direction::Right },
            path: Path::default(),
        }
    }

    /// Replaces this input with another, which may have any outline.
    pub fn load(&mut self, layout: &Layout) -> Result<(), InputFault> {
        self.cube = fold(layout);
        let is_cube = match &self.cube {
            Ok(cube) if cube.is_small() => self.small_walls.read(layout, cube)?,
            Ok(cube) => self.large_walls.read(layout, cube)?,
            Err(_) => false,
        };
        // The fold assumed that no row has a gap. One has if the rows span more cells than there are tiles.
        if !is_cube
            && self.lines.read(layout)? != layout.spanned
            && let Some(gap) = blame_gap(layout)
        {
            self.cube = Err(gap);
        }
        debug_assert_eq!(self.cube.is_ok(), is_cube, "a net's walls are unreadable only if a row has a gap");
        self.start = Walker::start(layout)?;
        self.path.parse(layout)
    }

    /// Those of the `wanted` parts that this map has. A map that does not fold has none, unless the caller
    /// says that it is `flat`, and then it has part 1.
    pub fn parts(&self, wanted: PerPart<bool>, flat: bool) -> Result<PerPart<bool>, InputFault> {
        match self.cube {
            Ok(_) => Ok(wanted),
            Err(_) if flat && wanted.part1 => Ok(PerPart::only(Part::One)),
            Err(fault) => Err(fault),
        }
    }

    pub fn cube(&self) -> Option<&Cube> {
        self.cube.as_ref().ok()
    }

    /// What lies at `position`: a blank, a wall or an open tile.
    #[inline]
    pub fn cell(&self, position: Position) -> Cell {
        let Ok(cube) = &self.cube else { return self.lines.cell(position) };
        let Some((face, tile)) = cube.locate(position) else { return Cell::Blank };
        let has_wall = if cube.is_small() {
            self.small_walls.has_wall(face, tile)
        } else {
            self.large_walls.has_wall(face, tile)
        };
        if has_wall { Cell::Wall } else { Cell::Open }
    }

    /// Where a walker that faces a blank lands, even if a wall is there. The map must have this `part`.
    pub fn cross(&self, part: Part, edge: Walker) -> Walker {
        let Ok(cube) = &self.cube else { return self.lines.cross(edge) };
        cube.cross_in(part, edge).expect("a blank lies beyond the edge of a face")
    }

    /// Why this map, loaded from `input`, has no part 2.
    pub fn cube_error(&self, input: &[u8]) -> Option<Error> {
        self.cube.as_ref().err().map(|fault| fault.locate(input, Some(Puzzle::MonkeyMap)))
    }

    /// Call this once after each [`load`](Self::load), and before [`run`](Self::run).
    pub fn build_tables(&mut self, tables: &mut Tables) -> Result<(), OutOfMemory> {
        self.build_own_table();
        self.build_shared_table(tables)
    }

    /// Builds the table of a map that is no cube, which is stored in the map itself.
    pub(super) fn build_own_table(&mut self) {
        if self.cube.is_err() {
            self.lines.build();
        }
    }

    /// Builds a small cube's table, in memory that the next input can reuse. For a large cube there is
    /// nothing to do, because its walls serve as its table.
    pub(super) fn build_shared_table(&self, tables: &mut Tables) -> Result<(), OutOfMemory> {
        match &self.cube {
            Ok(cube) if cube.is_small() => tables.build(0, &self.small_walls, cube),
            _ => Ok(()),
        }
    }

    /// The answers to `parts`, leaving out part 2 if there is no cube.
    pub fn run(&self, tables: &Tables, parts: PerPart<bool>) -> PerPart<Option<u64>> {
        let ends = match &self.cube {
            Ok(cube) => self.walk_faces(tables, cube, parts),
            Err(_) => {
                PerPart { part1: parts.part1.then(|| self.lines.walk(self.start, &self.path)), part2: None }
            }
        };
        ends.map(|end| Some(end?.turned_back(self.path.extra_turns()).password()))
    }

    /// Where one count ends, unless `from` is on no open tile. The map must have this `part`.
    pub fn jump(&self, tables: &Tables, part: Part, from: Walker, count: u64) -> Option<Walker> {
        // The table cannot tell that `from` is a wall, because two neighbouring tiles share one stop.
        if self.cell(from.position) != Cell::Open {
            return None;
        }
        let Ok(cube) = &self.cube else { return Some(self.lines.jump(from, count)) };
        let from = cube.pose(from)?;
        Some(cube.walker(if cube.is_small() {
            jump(tables.faces(0, cube.side()), from, count, part)
        } else {
            jump(&LargeFaces::new(&self.large_walls, cube), from, count, part)
        }))
    }

    fn walk_faces(&self, tables: &Tables, cube: &Cube, parts: PerPart<bool>) -> PerPart<Option<Walker>> {
        let starts = parts.map(|wanted| cube.pose(self.start).filter(|_| wanted));
        let ends = if cube.is_small() {
            let faces = tables.faces(0, cube.side());
            match self.path.short_legs(cube.side()) {
                Some(legs) => faces.walk_short(starts, legs),
                None => faces.walk(starts, self.path.legs()),
            }
        } else {
            LargeFaces::new(&self.large_walls, cube).walk(starts, &self.path)
        };
        ends.map(|end| Some(cube.walker(end?)))
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map").field("cube_side", &self.cube().map(Cube::side)).finish_non_exhaustive()
    }
}
