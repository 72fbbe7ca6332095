//! Monkey Map: a walk that wraps round a flat map, then round the cube that it folds into.
//!
//! A real input has 2,001 counts for 15,000 tiles, so the tables must cost less than the steps they
//! save. One byte per tile and direction holds the free run ahead, and both parts share it. Only the
//! seams differ: where a step over an edge lands, and facing which way.
//!
//! ```text
//! parse -> tiles -> jumps, or packed -------> walk -> answer
//!       -> spans -> flat, cube -> seams ------^
//! path  -> legs ------------------------------^
//! ```

mod cube;
mod flat;
mod generate;
mod jumps;
mod net;
mod packed;
mod parse;
mod path;
mod seams;
mod steps;
mod walk;

pub use generate::MonkeyMapGenerator;
pub use net::Net;
pub(crate) use steps::Stepper;

use crate::grid::Bytes;
use crate::input::{Cause, Fault, Layout, Reader};
use crate::model::{Error, Part, PerPart, Position, Puzzle};
use packed::Packed;

/// A valid Monkey Map input.
///
/// ```
/// let map = gridjump::MonkeyMap::parse(b" .\n....\n .\n\n1R2L3R1")?;
/// assert_eq!(map.part1(), 1009);
/// assert_eq!(map.part2()?, 2017);
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MonkeyMap {
    map: Map,
    cube_error: Option<Error>,
}

impl MonkeyMap {
    /// Reads and validates an input. The map may have any outline.
    ///
    /// # Errors
    /// If it is not a valid monkey map, or exceeds a limit.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        let input = input.as_ref();
        let mut map = Map::empty();
        Reader::default().read(input, Some(Puzzle::MonkeyMap), |_, layout| map.load(layout))?;
        let cube_error = map.cube_error(input);
        Ok(Self { map, cube_error })
    }

    /// The password on the flat map.
    pub fn part1(&self) -> u64 {
        self.solve_part(Part::One)
    }

    /// The password on the cube.
    ///
    /// # Errors
    /// If the map is not the net of a cube.
    pub fn part2(&self) -> Result<u64, Error> {
        self.cube_error.clone().map_or_else(|| Ok(self.solve_part(Part::Two)), Err)
    }

    fn solve_part(&self, part: Part) -> u64 {
        self.map.solve(&mut Tables::default(), PerPart::only(part))[part].expect("the map has this part")
    }
}

/// A parsed input, in memory that the next one can reuse.
#[derive(Clone)]
pub(crate) struct Map {
    /// [`jumps::OPEN`], [`jumps::WALL`] or [`jumps::BLANK`]. There is a blank row above the map and
    /// below it, and at least one blank column to its right.
    tiles: Bytes,
    stride: usize,
    width: usize,
    /// For each row, the columns from its first tile to its last.
    spans: Vec<Span>,
    /// Whether any row has blanks between its tiles.
    has_row_gaps: bool,
    start: usize,
    path: path::Path,
    cube: Result<cube::Cube, Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    start: u32,
    end: u32,
}

/// Reusable memory for the tables of one [`Map`].
#[derive(Clone, Default)]
pub(crate) struct Tables {
    jumps: Bytes,
    packed: Packed,
    seams: [seams::Seams; 2],
}

impl Map {
    pub fn empty() -> Self {
        Self {
            tiles: Bytes::default(),
            stride: 0,
            width: 0,
            spans: Vec::new(),
            has_row_gaps: false,
            start: 0,
            path: path::Path::default(),
            cube: Err(Cause::Empty.into()),
        }
    }

    /// Replaces this input with another.
    pub fn load(&mut self, layout: &Layout) -> Result<(), Fault> {
        self.parse_map(layout)?;
        self.path.parse(layout)
    }

    /// Why this map, loaded from `input`, has no part 2.
    pub fn cube_error(&self, input: &[u8]) -> Option<Error> {
        self.cube.as_ref().err().map(|fault| fault.locate(input, Some(Puzzle::MonkeyMap)))
    }

    /// The answers to `parts`, leaving out part 2 if there is no cube.
    pub fn solve(&self, tables: &mut Tables, parts: PerPart<bool>) -> PerPart<Option<u64>> {
        self.build_tables(tables, parts);
        self.run(tables, parts)
    }

    #[inline(never)] // So that profiles show this phase by name.
    pub fn build_tables(&self, tables: &mut Tables, PerPart { part1: flat, part2: folded }: PerPart<bool>) {
        if Packed::suits(self) {
            tables.packed.build(self);
        } else {
            jumps::build(&self.tiles, self.stride, &mut tables.jumps);
        }
        if flat {
            flat::build_seams(self, &mut tables.seams[0]);
        }
        if let (true, Ok(cube)) = (folded, &self.cube) {
            cube.build_seams(self, &mut tables.seams[1]);
        }
    }

    /// Walks the path over `tables`, which were built from this map for at least these `parts`.
    pub fn run(
        &self,
        tables: &Tables,
        PerPart { part1: flat, part2: folded }: PerPart<bool>,
    ) -> PerPart<Option<u64>> {
        let [on_flat, on_cube] = &tables.seams;
        let [part1, part2] = match (flat, folded && self.cube.is_ok()) {
            (true, true) => walk::walk_path(self, tables, [on_flat, on_cube]).map(Some),
            (true, false) => [Some(walk::walk_path(self, tables, [on_flat])[0]), None],
            (false, true) => [None, Some(walk::walk_path(self, tables, [on_cube])[0])],
            (false, false) => [None, None],
        };
        PerPart { part1, part2 }
    }

    fn index(&self, Position { row, column }: Position) -> usize {
        (row + 1) * self.stride + column
    }

    fn position(&self, index: usize) -> Position {
        Position { row: index / self.stride - 1, column: index % self.stride }
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width)
            .field("height", &self.spans.len())
            .finish_non_exhaustive()
    }
}
