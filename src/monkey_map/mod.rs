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
mod walk;
mod walker;

pub(crate) use faces::lanes::Lanes;
pub(crate) use faces::memory::Tables;
pub use generate::{MonkeyMapGenerator, defaults};
pub(crate) use map::Map;
pub use net::Net;
pub(crate) use steps::Stepper;

use crate::input::Reader;
use crate::model::{Error, Part, PerPart, Puzzle};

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
    /// If it is not a valid monkey map, exceeds a limit, or seems to have lost leading spaces.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        let input = input.as_ref();
        let mut map = Map::empty();
        Reader::default().read(input, Some(Puzzle::MonkeyMap), |_, layout| map.load(layout, false))?;
        map.build_own_table();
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
        let mut tables = Tables::default();
        self.map.build_shared_table(&mut tables).expect("not enough memory for a table of fixed size");
        self.map.run(&tables, PerPart::only(part))[part].expect("the map has this part")
    }
}
