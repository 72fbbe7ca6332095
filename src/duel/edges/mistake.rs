//! Works out from a solver's passwords how it gets a crossing wrong.

use std::fmt;

use super::crossing::{EdgeCrossing, EdgeSide};
use super::inputs::{Attempt, OpenNet};
use crate::duel::judge::{FailedRun, SolverMistake};
use crate::model::{Direction, Part, Position};
use crate::render::labels::facing_word;

#[derive(Clone, Debug, PartialEq)]
pub enum CrossingMistake {
    /// The walker arrives on the right edge, counted from the wrong end. Its facing is given if that
    /// is wrong too.
    Reversed(Option<Direction>),
    /// It arrives on the right tiles with this facing.
    WrongFacing(Direction),
    /// It arrives on the edge with this letter.
    AnotherEdge(char),
    /// It stays on the tile that it should have left.
    DoesNotCross,
    /// It arrives on tiles that fit none of the patterns above.
    WrongTile,
    /// It is right at both ends, but not when it crosses in the middle and walks on.
    WrongInTheMiddle,
    TurnedThoughBlocked,
    ThroughTheWall,
    /// A wall beyond the edge leaves it on some other tile.
    MovedThoughBlocked,
    /// The solver is wrong before it reaches the edge, so the crossing could not be tested.
    BeforeTheEdge,
    /// The solver crashed, hung or gave no answer.
    NoPassword(SolverMistake),
}

impl fmt::Display for CrossingMistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reversed(None) => write!(f, "reversed along the edge"),
            Self::Reversed(Some(facing)) => {
                write!(f, "reversed along the edge, and facing {}", facing_word(*facing))
            }
            Self::WrongFacing(facing) => write!(f, "the wrong facing ({})", facing_word(*facing)),
            Self::AnotherEdge(letter) => write!(f, "arrives at another edge ({letter})"),
            Self::DoesNotCross => write!(f, "does not cross"),
            Self::WrongTile => write!(f, "arrives on the wrong tile"),
            Self::WrongInTheMiddle => write!(f, "in the middle, or when it walks on"),
            Self::TurnedThoughBlocked => write!(f, "turned though blocked"),
            Self::ThroughTheWall => write!(f, "walks into the wall beyond"),
            Self::MovedThoughBlocked => write!(f, "moved though blocked"),
            Self::BeforeTheEdge => write!(f, "on the way there, before any edge"),
            Self::NoPassword(mistake) => mistake.fmt(f),
        }
    }
}

/// The password of a walker on `tile` that faces right. The facing adds 0 to 3.
fn password_at(tile: Position) -> i128 {
    1000 * (tile.row as i128 + 1) + 4 * (tile.column as i128 + 1)
}

/// The facing that `password` stands for, if it stands for `tile`.
///
/// Passwords are compared and not decoded, because on a wide map one can stand for several tiles.
fn facing_on(tile: Position, password: Option<i128>) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&facing| password == Some(password_at(tile) + facing as i128))
}

/// `failed` holds the run at each end of the edge, or `None` where the solver was right.
pub fn at_the_ends(
    net: &OpenNet,
    crossing: &EdgeCrossing,
    failed: [Option<&impl FailedRun>; 2],
) -> CrossingMistake {
    let EdgeSide { ends, facing: right_facing } = crossing.to;
    let passwords = [0, 1].map(|end| match failed[end] {
        Some(run) => run.answer(Part::Two),
        None => Some(password_at(ends[end]) + right_facing as i128),
    });
    // If the solver's walker arrives on these two tiles, this is its facing, a wrong one by preference.
    let arrives_on = |[first, last]: [Position; 2]| {
        let (at_first, at_last) = (facing_on(first, passwords[0])?, facing_on(last, passwords[1])?);
        Some(if at_first == right_facing { at_last } else { at_first })
    };
    let reversed = |[first, last]: [Position; 2]| [last, first];

    if let Some(facing) = arrives_on(ends) {
        return CrossingMistake::WrongFacing(facing);
    }
    if let Some(facing) = arrives_on(reversed(ends)) {
        return CrossingMistake::Reversed(Some(facing).filter(|&facing| facing != right_facing));
    }
    if arrives_on(crossing.from.ends).is_some() {
        return CrossingMistake::DoesNotCross;
    }
    let is_reached =
        |other: &&EdgeCrossing| arrives_on(other.to.ends).or(arrives_on(reversed(other.to.ends))).is_some();
    net.crossings
        .iter()
        .find(is_reached)
        .map_or(CrossingMistake::WrongTile, |other| CrossingMistake::AnotherEdge(other.letter))
}

pub fn when_blocked(net: &OpenNet, crossing: &EdgeCrossing, failed: &impl FailedRun) -> CrossingMistake {
    let is_on = |side: EdgeSide| {
        facing_on(side.tile(net.offset(crossing, Attempt::Blocked)), failed.answer(Part::Two)).is_some()
    };
    match (is_on(crossing.from), is_on(crossing.to)) {
        (true, _) => CrossingMistake::TurnedThoughBlocked,
        (_, true) => CrossingMistake::ThroughTheWall,
        _ => CrossingMistake::MovedThoughBlocked,
    }
}
