//! Finds the cells that a warehouse move presses against. The player highlights them, and a duel keeps
//! them when it shrinks an input.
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
    /// The open cells that the robot or a box would move into.
    pub open: Vec<Position>,
}

/// What the robot presses against if it moves in `direction`, on the board as it stands.
pub fn contacts(replay: &Replay, direction: Direction) -> Contacts {
    let (mut contacts, mut seen) = (Contacts::default(), BTreeSet::new());
    let mut to_visit = vec![replay.location().ahead(direction, 1)];
    while let Some(at) = to_visit.pop() {
        if !seen.insert((at.row, at.column)) {
            continue;
        }
        let ahead = at.ahead(direction, 1);
        let (cells, next) = match replay.cell(at) {
            Cell::Box => (&mut contacts.boxes, &[ahead][..]),
            Cell::LeftHalf => (&mut contacts.boxes, &[at.ahead(Direction::Right, 1), ahead][..]),
            Cell::RightHalf => (&mut contacts.boxes, &[at.ahead(Direction::Left, 1), ahead][..]),
            Cell::Wall => (&mut contacts.walls, &[][..]),
            _ => (&mut contacts.open, &[][..]),
        };
        cells.push(at);
        to_visit.extend(next);
    }
    contacts
}
