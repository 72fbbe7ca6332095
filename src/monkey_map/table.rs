//! The jump tables as users see them: the transitions are public, and the storage is not.

use std::fmt;

use super::{Map, Tables, Walker};
use crate::model::Part;

/// Where any count leads from any open tile of a [`MonkeyMap`](super::MonkeyMap), in one part.
///
/// It reads the same table as solving does. A jump takes about as long for a huge count as for a small one.
///
/// ```
/// use gridjump::{Direction, MonkeyMap, Part, Position, Walker};
///
/// let map = MonkeyMap::parse(" .\n...#\n .\n\n1")?;
/// let (flat, folded) = (map.table(Part::One)?, map.table(Part::Two)?);
/// assert_eq!(flat.jump(map.start(), 1), Some(map.start()));
///
/// let beyond = Walker { position: Position { row: 1, column: 2 }, facing: Direction::Down };
/// assert_eq!(folded.jump(map.start(), 1), Some(beyond));
///
/// let on_wall = Walker { position: Position { row: 1, column: 3 }, facing: Direction::Up };
/// assert_eq!(folded.jump(on_wall, 1), None);
/// # Ok::<(), gridjump::Error>(())
/// ```
pub struct MonkeyMapTable<'a> {
    pub(super) map: &'a Map,
    pub(super) tables: Tables,
    pub(super) part: Part,
}

impl MonkeyMapTable<'_> {
    /// Walks `count` steps, wrapping at the edges and stopping before a wall. A count of 1 is one transition.
    ///
    /// Returns `None` if `from` is on a wall or off the map.
    pub fn jump(&self, from: Walker, count: u64) -> Option<Walker> {
        self.map.jump(&self.tables, self.part, from, count)
    }
}

impl fmt::Debug for MonkeyMapTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MonkeyMapTable").field("part", &self.part).finish_non_exhaustive()
    }
}
