//! Valid inputs of every shape.

use gridjump::{MonkeyMapGenerator, Net, WarehouseGenerator};
use proptest::collection::vec;
use proptest::prelude::*;

pub fn warehouse() -> impl Strategy<Value = String> {
    let width = prop_oneof![4 => 3..24usize, 1 => 24..200usize];
    (width, 3..24usize, 0.0..0.2, 0.0..0.8, 1..700usize, any::<u64>()).prop_map(
        |(width, height, walls, boxes, moves, seed)| {
            let shape = WarehouseGenerator::default().width(width).height(height);
            shape.walls(walls).boxes(boxes).moves(moves).generate(seed).unwrap()
        },
    )
}

/// Boxes and walls on any column, and dense enough to fan out.
pub fn wide_warehouse() -> impl Strategy<Value = String> {
    let piece = prop_oneof![12 => Just("[]"), 8 => Just("."), 1 => Just("#")];
    (1..40usize, vec(vec(piece, 40), 1..24), "[<>^v]{1,300}").prop_map(|(width, rows, moves)| {
        let middle = rows.len() / 2;
        let rows = rows.iter().enumerate().map(|(index, pieces)| {
            let mut row = pieces.concat()[..width].to_owned();
            if index == middle {
                row.replace_range(width / 2..=width / 2, "@");
            }
            format!("#{row}#\n").replace("[#", ".#").replace("[@", ".@").replace("@]", "@.")
        });
        let wall = "#".repeat(width + 2);
        format!("{wall}\n{}{wall}\n\n{moves}\n", rows.collect::<String>())
    })
}

/// Turns and counts in any order, the counts of every magnitude.
pub fn path() -> impl Strategy<Value = String> {
    let count = prop_oneof![8 => 0..20u64, 4 => 0..300u64, 2 => 9990..16_400u64, 1 => any::<u64>(), 1 => Just(u64::MAX)];
    let leg = (count, "[LR]{1,2}").prop_map(|(count, turns)| format!("{count}{turns}"));
    ("[LR]?", vec(leg, 1..60), "[0-9]{0,2}").prop_map(|(first, legs, last)| first + &legs.concat() + &last)
}

pub fn with_path(input: &str, path: &str) -> String {
    format!("{}\n\n{path}\n", input.split_once("\n\n").unwrap().0)
}

pub fn cube() -> impl Strategy<Value = String> {
    let side = prop_oneof![6 => 1..10usize, 1 => 10..45usize];
    let walls = prop_oneof![Just(0.0), 0.0..0.02, 0.0..0.4];
    (side, 0..64usize, walls, any::<u64>(), path()).prop_map(|(side, net, walls, seed, path)| {
        let shape = MonkeyMapGenerator::default().side(side).net(Net::all().nth(net).unwrap());
        with_path(&shape.walls(walls).moves(1).generate(seed).unwrap(), &path)
    })
}

pub const LARGEST_SIDE_IN_LANES: usize = if cfg!(target_family = "wasm") { 64 } else { 127 };

/// A cube that the lanes take: it is small, and its counts have at most four digits.
pub fn cube_for_lanes() -> impl Strategy<Value = String> {
    let side = prop_oneof![24 => 1..10usize, 4 => 10..=64usize, 1 => 64..=LARGEST_SIDE_IN_LANES];
    let walls = prop_oneof![3 => 0.0..0.3, 1 => 0.0..0.01];
    let max_count = proptest::option::weighted(0.3, prop_oneof![1..130u64, 130..10_000u64]);
    (side, walls, 1..200usize, max_count, any::<u64>()).prop_map(|(side, walls, moves, max_count, seed)| {
        let shape = MonkeyMapGenerator::default().side(side).random_net().walls(walls).moves(moves);
        shape.max_count(max_count.unwrap_or(side as u64)).generate(seed).unwrap()
    })
}

/// Any outline, with gaps in rows and columns, and runs longer than a word of bits.
pub fn outline() -> impl Strategy<Value = String> {
    let row = prop_oneof![4 => "[ ]{0,5}[.#][ ..#]{0,12}", 1 => " {0,70}\\.{1,300} {0,70}[.#]?"];
    (" {0,5}#?\\.{1,9}", vec(row, 0..12), path()).prop_map(|(top, rows, path)| {
        format!("{top}\n{}\n{path}\n", rows.iter().flat_map(|row| [row.trim_end(), "\n"]).collect::<String>())
    })
}

pub fn any_input() -> impl Strategy<Value = String> {
    prop_oneof![warehouse(), wide_warehouse(), cube(), outline()]
}

/// A valid input with a few bytes replaced, inserted or deleted.
pub fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![3 => proptest::sample::select(&b"#.O@[]<>^vLR019 \t\r\n"[..]), 1 => any::<u8>()];
    let edit = (any::<prop::sample::Index>(), 0..3usize, vec(byte, 0..3));
    (any_input(), vec(edit, 1..3)).prop_map(|(input, edits)| {
        let mut bytes = input.into_bytes();
        for (index, deleted, inserted) in edits {
            let at = index.index(bytes.len() + 1);
            bytes.splice(at..(at + deleted).min(bytes.len()), inserted);
        }
        bytes
    })
}
