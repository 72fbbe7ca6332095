//! Every reason to refuse an input, in the words that the user reads.

use std::collections::TryReserveError;

use super::{MAX_INPUT_BYTES, MAX_MAP_CELLS};
use crate::model::{ErrorKind, OutOfMemory};

/// A flaw, and the character that it points at. It is cheap to make, as only [`InputFault::locate`] works out
/// the line, the column and the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InputFault {
    pub flaw: InputFlaw,
    /// The number of characters before the one at fault, not counting a byte-order mark.
    pub offset: Option<usize>,
}

impl InputFault {
    /// If this fault is a stray character where `expected` should be, returns that character's offset.
    pub(super) fn stray(self, expected: Expected) -> Option<usize> {
        self.offset.filter(|_| self.flaw == InputFlaw::Stray(expected))
    }
}

impl From<InputFlaw> for InputFault {
    fn from(flaw: InputFlaw) -> Self {
        Self { flaw, offset: None }
    }
}

impl From<OutOfMemory> for InputFault {
    fn from(_: OutOfMemory) -> Self {
        InputFlaw::OutOfMemory.into()
    }
}

impl From<TryReserveError> for InputFault {
    fn from(_: TryReserveError) -> Self {
        InputFlaw::OutOfMemory.into()
    }
}

const NOTES_ELSEWHERE: &str = "notes and answers belong in another file";
const COUNT_OR_ANSWER: &str = "Join a count to the line above";
const DAMAGED_OR_FLAT: &str = "Copying may have changed its rows or their leading spaces. If it is meant to be flat, \
     --flat (in code, the option `flat`) gives part 1, its only part";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum InputFlaw {
    #[error("the input is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20)]
    InputTooLarge,
    #[error("the map's bounding rectangle is larger than the limit of 2^{} cells", MAX_MAP_CELLS.ilog2())]
    MapTooLarge,
    #[error("not enough memory for this input")]
    OutOfMemory,
    #[error("the file is empty")]
    Empty,
    #[error("nothing but NUL bytes: an empty tar archive, or a file that was never written")]
    OnlyNuls,
    #[error("git-crypt has locked this file; `git-crypt unlock` decrypts it")]
    Encrypted,
    #[error("a Git LFS pointer: Git LFS has not fetched this file; `git lfs pull` does")]
    LfsPointer,
    #[error("not a map of either puzzle")]
    NotAMap,
    #[error("no moves after the map; if they are in another file, join the two: (cat MAP; echo; cat MOVES)")]
    NoMoves,
    #[error("a map row where the moves should be: a blank line inside the map, or a second map")]
    BlankLineInMap,
    #[error("a second input begins here: two inputs in one file; give each its own")]
    SecondInput,
    #[error("text after the moves; {NOTES_ELSEWHERE}")]
    TextAfterMoves,
    /// A character that does not belong. [`InputFault::locate`] puts the character in front of this message.
    #[error("is not {}", .0.description())]
    Stray(Expected),

    #[error("no robot: the map has no @")]
    NoRobot,
    #[error("a second robot")]
    SecondRobot,
    #[error("row is {width} wide, the first is {first}")]
    RaggedRow { width: usize, first: usize },
    #[error("row is indented by {indent}, the first by {first}")]
    ShiftedRow { indent: usize, first: usize },
    #[error("the outer wall has a gap")]
    OpenBorder,
    #[error("[ without its ]")]
    LoneLeftHalf,
    #[error("] without its [")]
    LoneRightHalf,
    #[error("a narrow box O in a map that has wide boxes []")]
    MixedBoxes,
    #[error("part 1: the map is already wide, so it has only part 2")]
    AlreadyWide,

    #[error("no open tile to start on in the top row")]
    NoStart,
    #[error(
        "a lone number directly below the map is not a path; if it is a count, put a blank line above it"
    )]
    NumberBelowMap,
    #[error("step count above 2^64 - 1")]
    CountTooLarge,
    #[error("a line break between two digits: one count or two? Join them; {NOTES_ELSEWHERE}")]
    BreakInCount,
    #[error("a lone number after a blank line: an answer or a count? {COUNT_OR_ANSWER}; {NOTES_ELSEWHERE}")]
    NumberAfterBlankLine,
    #[error("a lone number on the last line: an answer or a count? {COUNT_OR_ANSWER}; {NOTES_ELSEWHERE}")]
    NumberOnLastLine,
    #[error("a tab before the path, and spaces before the map: the map's left margin is unknown")]
    TabBeforePath,
    #[error("a space between two digits: one count or two? Join them, or put a turn between")]
    SpaceInCount,
    #[error("the map does not fold into a cube: {0}. {DAMAGED_OR_FLAT}")]
    NotACube(NetFlaw),
}

impl InputFlaw {
    pub fn at(self, offset: usize) -> InputFault {
        InputFault { flaw: self, offset: Some(offset) }
    }

    pub fn kind(self) -> ErrorKind {
        match self {
            Self::InputTooLarge | Self::MapTooLarge => ErrorKind::TooLarge,
            Self::OutOfMemory => ErrorKind::OutOfMemory,
            Self::Empty => ErrorKind::Empty,
            Self::OnlyNuls => ErrorKind::Unrelated,
            Self::Encrypted => ErrorKind::Encrypted,
            Self::LfsPointer => ErrorKind::LfsPointer,
            Self::AlreadyWide => ErrorKind::AlreadyWide,
            Self::NotACube(_) => ErrorKind::NotACube,
            Self::NoMoves
            | Self::BlankLineInMap
            | Self::SecondInput
            | Self::TextAfterMoves
            | Self::NumberAfterBlankLine
            | Self::NumberOnLastLine
            | Self::NumberBelowMap
            | Self::TabBeforePath
            | Self::Stray(Expected::Move | Expected::PathStep)
            | Self::CountTooLarge
            | Self::BreakInCount
            | Self::SpaceInCount => ErrorKind::InvalidMoves,
            Self::NotAMap
            | Self::Stray(Expected::Cell | Expected::Tile)
            | Self::NoRobot
            | Self::SecondRobot
            | Self::RaggedRow { .. }
            | Self::ShiftedRow { .. }
            | Self::OpenBorder
            | Self::LoneLeftHalf
            | Self::LoneRightHalf
            | Self::MixedBoxes
            | Self::NoStart => ErrorKind::InvalidMap,
        }
    }
}

/// What should have stood where a stray character does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Cell,
    Move,
    Tile,
    PathStep,
}

impl Expected {
    fn description(self) -> &'static str {
        match self {
            Self::Cell => "a warehouse cell (one of # . O @ [ ])",
            Self::Move => "a move (one of < > ^ v)",
            Self::Tile => "a monkey map tile (. or # or a space)",
            Self::PathStep => "a step count or a turn (L or R)",
        }
    }

    pub fn not_found_at(self, offset: usize) -> InputFault {
        InputFlaw::Stray(self).at(offset)
    }
}

/// Why a monkey map folds into no cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NetFlaw {
    #[error("six square faces cannot have a tile count of {tiles}")]
    TileCount { tiles: usize },
    #[error("this row is {width} wide and indented by {indent}, unlike the rows near it")]
    OddRow { width: usize, indent: usize },
    #[error("this row does not line up with faces of side {side}")]
    Misaligned { side: usize },
    #[error("this row has a gap between its tiles")]
    Gap,
    #[error("the six faces are not all joined along their edges")]
    Disconnected,
    #[error("two faces fold onto the same side")]
    Overlap,
}
