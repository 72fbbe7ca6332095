//! Finds the boxes and walls that the player highlights for a warehouse move.
//!
//! The engine reports only how many boxes moved. This search decides nothing: whether they moved, and
//! what the board holds afterwards, are read from the [`Replay`].

use std::collections::BTreeSet;

use crate::driver::Replay;
use crate::model::{Cell, Direction, Position};

/// What a move presses against, directly or through other boxes.
#[derive(Default)]
pub struct Contacts {
    /// Every cell of those boxes, so both halves of a wide one.
    pub boxes: Vec<Position>,
    pub walls: Vec<Position>,
}

/// What the robot presses against if it moves in `direction`, on the board as it stands.
pub fn contacts(replay: &Replay, direction: Direction) -> Contacts {
    let (mut contacts, mut seen) = (Contacts::default(), BTreeSet::new());
    let mut to_visit = vec![replay.location().ahead(direction, 1)];
    while let Some(at) = to_visit.pop() {
        if !seen.insert((at.row, at.column)) {
            continue;
        }
        match replay.cell(at) {
            Cell::Box => {}
            Cell::LeftHalf => to_visit.push(at.ahead(Direction::Right, 1)),
            Cell::RightHalf => to_visit.push(at.ahead(Direction::Left, 1)),
            Cell::Wall => {
                contacts.walls.push(at);
                continue;
            }
            _ => continue,
        }
        contacts.boxes.push(at);
        to_visit.push(at.ahead(direction, 1));
    }
    contacts
}
