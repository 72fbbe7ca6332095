//! Says what a wrong password of a monkey map stands for: 1000 × row + 4 × column + facing.

use crate::driver::Replay;
use crate::model::{Cell, Direction, Position, Puzzle};
use crate::render::labels::facing_word;

pub fn decode(map: &Replay, right: u64, given: i128) -> Option<String> {
    let given =
        u64::try_from(given).ok().filter(|&given| given != right && map.puzzle() == Puzzle::MonkeyMap)?;
    let facing = |password: u64| facing_word(Direction::ALL[password as usize % 4]);
    if given / 4 == right / 4 {
        return Some(format!(
            "{given} is the right tile, facing {} instead of {}.",
            facing(given),
            facing(right)
        ));
    }
    // On a wider map 4 × column reaches 1000, so a password could stand for several tiles.
    if map.width() >= 250 {
        return None;
    }
    let tile = |password: u64| (password / 1000, password % 1000 / 4);
    let pose = |password| {
        let (row, column) = tile(password);
        format!("row {row}, column {column}, facing {}", facing(password))
    };
    let (row, column) = tile(given);
    let position =
        Position { row: (row as usize).wrapping_sub(1), column: (column as usize).wrapping_sub(1) };
    let remark = match map.cell(position) {
        _ if right.checked_sub(given) == Some(1004) => ", as if counted from 0",
        Cell::Blank => ", off the map",
        Cell::Wall => ", in a wall",
        _ => "",
    };
    Some(format!("{given} is {}{remark}; it should be {}.", pose(given), pose(right)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    #[test]
    fn a_wrong_password_is_decoded() {
        let map = Replay::new(include_str!("../../../inputs/examples/monkey-map.txt"), Options::default());
        let decode = |given| decode(map.as_ref().unwrap(), 6032, given).unwrap_or_default();
        assert_eq!(decode(6035), "6035 is the right tile, facing up instead of right.");
        assert_eq!(
            decode(5031),
            "5031 is row 5, column 7, facing up; it should be row 6, column 8, facing right."
        );
        for (given, remark) in [
            (5028, "counted from 0"),
            (1004, "off the map"),
            (1048, "in a wall"),
            (3, "off the map"),
            (u64::MAX.into(), "off the map"),
        ] {
            assert!(decode(given).contains(remark), "{given}");
        }
        assert_eq!([decode(6032), decode(-1)], ["", ""]);
    }
}
