//! Monkey Map: a walk that wraps round a flat map, then round the cube that it folds into.
//!
//! A real input has 2,001 counts for 15,000 tiles, so a jump table must cost less to build than the steps
//! that it saves, and both parts share one. The size and the outline of the map decide which kind of table is
//! used:
//!
//! ```text
//! outline -> fold -> cube ---+-> faces: a cube; a byte for each tile and facing, or bits if it is large
//! text -> path (legs) -------+-> lines: any other outline; a few bits for each cell
//! ```

mod cube;
mod faces;
mod fold;
mod generate;
mod lines;
mod map;
mod net;
mod path;
mod steps;
mod table;
mod walk;
mod walker;

pub use cube::Cube;
pub(crate) use faces::lanes::Lanes;
pub(crate) use faces::memory::Tables;
pub use generate::MonkeyMapGenerator;
pub(crate) use map::Map;
pub use net::Net;
pub(crate) use steps::{Script, Stepper};
pub use table::MonkeyMapTable;
pub use walker::Walker;

use crate::input::{InputFault, Reader};
use crate::model::{Action, Error, Part, PerPart, Puzzle};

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
    /// Reads and validates an input.
    ///
    /// # Errors
    /// If it is not a valid monkey map, exceeds a limit, or does not fold into a cube.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        let map = Self::parse_flat(input)?;
        map.cube()?;
        Ok(map)
    }

    /// Like [`parse`](Self::parse), but accepts a map of any outline, as
    /// [`Options::flat`](crate::Options::flat) does.
    ///
    /// # Errors
    /// If it is not a valid monkey map, or exceeds a limit.
    pub fn parse_flat(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        let input = input.as_ref();
        let mut map = Map::empty();
        Reader::default().read(input, Some(Puzzle::MonkeyMap), |_, layout| map.load(layout))?;
        map.build_own_table();
        let cube_error = map.cube_error(input);
        Ok(Self { map, cube_error })
    }

    /// The password on the flat map.
    ///
    /// # Panics
    /// If memory runs out, which [`solve`](crate::solve) reports as an error.
    pub fn part1(&self) -> u64 {
        self.solve_part(Part::One)
    }

    /// The password on the cube.
    ///
    /// # Errors
    /// If the map is not the net of a cube.
    ///
    /// # Panics
    /// As for [`part1`](Self::part1).
    pub fn part2(&self) -> Result<u64, Error> {
        self.cube().map(|_| self.solve_part(Part::Two))
    }

    /// Where the path begins: on the first open tile of the top row, facing right.
    pub fn start(&self) -> Walker {
        self.map.start
    }

    /// The counts and turns of the path, in order. Counts of 0 are left out.
    pub fn path(&self) -> impl Iterator<Item = Action> {
        self.map.path.actions()
    }

    /// The jump table that `part` is solved with.
    ///
    /// # Errors
    /// For part 2, if the map is not the net of a cube. Also if there is not enough memory.
    pub fn table(&self, part: Part) -> Result<MonkeyMapTable<'_>, Error> {
        if part == Part::Two {
            self.cube()?;
        }
        let mut tables = Tables::default();
        match self.map.build_shared_table(&mut tables) {
            Ok(()) => Ok(MonkeyMapTable { map: &self.map, tables, part }),
            Err(no_memory) => Err(InputFault::from(no_memory).locate(&[], Some(Puzzle::MonkeyMap))),
        }
    }

    /// How the map folds.
    ///
    /// # Errors
    /// If the map is not the net of a cube.
    pub fn cube(&self) -> Result<&Cube, Error> {
        self.map.cube().ok_or_else(|| self.cube_error.clone().expect("a map that does not fold has a reason"))
    }

    fn solve_part(&self, part: Part) -> u64 {
        let table = self.table(part).expect("not enough memory for the table");
        self.map.run(&table.tables, PerPart::only(part))[part].expect("the map has this part")
    }
}
