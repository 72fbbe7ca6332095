//! A parsed input, and the choice of how to walk it.

use super::cube::Cube;
use super::faces::lanes::Entry;
use super::faces::table::{self, Table};
use super::faces::{self, Faces};
use super::fold::fold;
use super::lines::walk::Surface;
use super::lines::{self, Lines};
use super::path::{Leg, Path};
use super::walker::Walker;
use crate::grid::Bytes;
use crate::input::{Cause, Fault, Layout};
use crate::model::{Direction, Error, OutOfMemory, Part, PerPart, Position, Puzzle};

/// A parsed input, in memory that the next one can reuse.
#[derive(Clone)]
pub(crate) struct Map {
    cube: Result<Cube, Fault>,
    /// Whether the tiles are in `faces`, and not in `lines`.
    is_small_cube: bool,
    faces: Box<Faces>,
    lines: Lines,
    start: Walker,
    path: Path,
}

/// Reusable memory for the jump table of a small cube. Any other map holds its own.
#[derive(Default)]
pub(crate) struct Tables(Bytes);

impl Map {
    pub fn empty() -> Self {
        Self {
            cube: Err(Cause::Empty.into()),
            is_small_cube: false,
            faces: Box::default(),
            lines: Lines::default(),
            start: Walker { position: Position { row: 0, column: 0 }, facing: Direction::Right },
            path: Path::default(),
        }
    }

    /// Replaces this input with another.
    pub fn load(&mut self, layout: &Layout) -> Result<(), Fault> {
        self.cube = fold(layout, None);
        self.is_small_cube = self.cube.as_ref().is_ok_and(|cube| self.faces.read(layout, cube));
        if !self.is_small_cube {
            self.cube = fold(layout, Some(self.lines.read(layout)?));
        }
        self.start = Walker::start(layout)?;
        self.path.parse(layout)
    }

    /// Why this map, loaded from `input`, has no part 2.
    pub fn cube_error(&self, input: &[u8]) -> Option<Error> {
        self.cube.as_ref().err().map(|fault| fault.locate(input, Some(Puzzle::MonkeyMap)))
    }

    fn small_cube(&self) -> Option<&Cube> {
        self.cube.as_ref().ok().filter(|_| self.is_small_cube)
    }

    /// This input for the lanes, if it suits them.
    pub fn lane_entry(&self) -> Option<Entry<'_>> {
        Entry::new(&self.faces, self.small_cube()?, self.start, &self.path)
    }

    /// Once after each [`load`](Self::load), before [`run`](Self::run).
    pub fn build_tables(&mut self, tables: &mut Tables) -> Result<(), OutOfMemory> {
        self.build_own_table();
        self.build_shared_table(tables)
    }

    pub(super) fn build_own_table(&mut self) {
        if !self.is_small_cube {
            self.lines.build();
        }
    }

    pub(super) fn build_shared_table(&self, tables: &mut Tables) -> Result<(), OutOfMemory> {
        if let Some(cube) = self.small_cube() {
            let table = tables.0.try_reuse(size_of::<Table>())?;
            table::build(table.try_into().expect("it has a table's size"), &self.faces, cube);
        }
        Ok(())
    }

    /// The answers to `parts`, leaving out part 2 if there is no cube.
    pub fn run(&self, tables: &Tables, parts: PerPart<bool>) -> PerPart<Option<u64>> {
        let ends = match self.small_cube() {
            Some(cube) => self.walk_faces(tables, cube, parts),
            None => self.walk_lines(parts),
        };
        ends.map(|end| Some(end?.turned_back(self.path.extra_turns()).password()))
    }

    fn walk_faces(&self, tables: &Tables, cube: &Cube, parts: PerPart<bool>) -> PerPart<Option<Walker>> {
        let table = tables.0.first_chunk().expect("the table was built");
        let starts = parts.map(|wanted| wanted.then(|| cube.pose(self.start).into()));
        let ends = match self.path.short_legs() {
            Some(legs) => faces::walk::walk(table, cube.side(), starts, Leg::unpack_all(legs)),
            None => faces::walk::walk(table, cube.side(), starts, self.path.legs()),
        };
        ends.map(|end| Some(cube.walker(end?.into())))
    }

    fn walk_lines(&self, parts: PerPart<bool>) -> PerPart<Option<Walker>> {
        let surfaces = PerPart::from_fn(|part| match part {
            _ if !parts[part] => None,
            Part::One => Some(Surface::new(&self.lines, None)),
            Part::Two => self.cube.as_ref().ok().map(|cube| Surface::new(&self.lines, Some(cube))),
        });
        lines::walk::walk(&self.lines, surfaces, self.start, &self.path)
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let side = self.cube.as_ref().ok().map(Cube::side);
        f.debug_struct("Map").field("cube_side", &side).finish_non_exhaustive()
    }
}
