//! Works out from a solver's passwords how it gets a crossing wrong.

use super::crossing::{EdgeCrossing, EdgeSide};
use super::inputs::{Attempt, OpenNet};
use crate::duel::failed_run::{FailedRun, SolverMistake};
use crate::model::{Direction, Part, Position};
use crate::render::labels::facing_word;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CrossingMistake {
    /// The walker arrives on the right edge, counted from the wrong end. Its facing is given if that
    /// is wrong too.
    #[error("reversed along the edge{}", .0.map_or(String::new(), |it| format!(", and facing {}", facing_word(it))))]
    Reversed(Option<Direction>),
    /// It arrives on the right tiles with this facing.
    #[error("the wrong facing ({})", facing_word(*.0))]
    WrongFacing(Direction),
    #[error("arrives at another edge ({0})")]
    AnotherEdge(char),
    /// It stays on the tile that it should have left.
    #[error("does not cross")]
    DoesNotCross,
    /// It arrives on tiles that fit none of the patterns above.
    #[error("arrives on the wrong tile")]
    WrongTile,
    /// It is right at both ends, but not when it crosses in the middle and walks on.
    #[error("in the middle, or when it walks on")]
    WrongInTheMiddle,
    #[error("turned though blocked")]
    TurnedThoughBlocked,
    #[error("walks into the wall beyond")]
    ThroughTheWall,
    /// A wall beyond the edge leaves it on some other tile.
    #[error("moved though blocked")]
    MovedThoughBlocked,
    /// The solver is wrong before it reaches the edge, so the crossing could not be tested.
    #[error("on the way there, before any edge")]
    BeforeTheEdge,
    /// The solver crashed, hung or gave no answer.
    #[error(transparent)]
    NoPassword(SolverMistake),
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
    failed: [Option<&FailedRun>; 2],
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

pub fn when_blocked(net: &OpenNet, crossing: &EdgeCrossing, failed: &FailedRun) -> CrossingMistake {
    let is_on = |side: EdgeSide| {
        facing_on(side.tile(net.offset(crossing, Attempt::Blocked)), failed.answer(Part::Two)).is_some()
    };
    match (is_on(crossing.from), is_on(crossing.to)) {
        (true, _) => CrossingMistake::TurnedThoughBlocked,
        (_, true) => CrossingMistake::ThroughTheWall,
        _ => CrossingMistake::MovedThoughBlocked,
    }
}
