//! The generated inputs that a solver is tried on.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::case::Case;
use super::traps;
use crate::{MonkeyMapGenerator, PerPart, Puzzle, WarehouseGenerator};

/// The traps come first, because they are short already. Random inputs follow, without end.
pub fn inputs(
    puzzle: Puzzle,
    parts: PerPart<bool>,
    seed: u64,
    any_shape: bool,
) -> impl Iterator<Item = String> {
    let mut traps: Box<dyn Iterator<Item = Case>> = match puzzle {
        Puzzle::Warehouse => Box::new(traps::warehouse(parts)),
        Puzzle::MonkeyMap => Box::new(traps::monkey_map(parts, seed)),
    };
    let mut random = Pcg64::new(seed.into(), 0);
    (0u64..).map(move |index| {
        // The first input has the real shape. A solver that relies on it may hang on another, and a
        // command's first run is given minutes.
        let other_shape = any_shape && index % 2 == 1;
        let trap = if other_shape { None } else { traps.next() };
        trap.map_or_else(|| generated(puzzle, other_shape, &mut random), |trap| trap.text())
    })
}

/// A random input. Half are like real ones; the others have fewer walls, for long pushes and many crossings.
fn generated(puzzle: Puzzle, other_shape: bool, random: &mut Pcg64) -> String {
    let (seed, is_harder) = (random.next_u64(), random.next_u32().is_multiple_of(2));
    let mut size = |least: usize, most: usize| least + random.next_u32() as usize % (most - least + 1);
    let input = match puzzle {
        Puzzle::Warehouse => {
            let mut shape = WarehouseGenerator::default();
            if is_harder {
                shape = shape.walls(0.03).boxes(0.4);
            }
            if other_shape {
                shape = shape.width(size(4, 20)).height(size(4, 20)).moves(500);
            }
            shape.generate(seed)
        }
        Puzzle::MonkeyMap => {
            let mut shape = MonkeyMapGenerator::default();
            if is_harder {
                shape = shape.walls(0.02);
            }
            if other_shape {
                shape = shape.side(size(1, 8)).random_net().moves(100);
            }
            let has_wall_first = other_shape && seed.is_multiple_of(2);
            shape.generate(seed).map(|text| if has_wall_first { with_wall_first(text) } else { text })
        }
    };
    input.expect("these shapes are valid")
}

/// The generator leaves a monkey map's first tile open, but the puzzle allows a wall there. This puts one on
/// it, if the tile beside it is open for the walker to start on.
fn with_wall_first(map: String) -> String {
    if map.trim_start().starts_with("..") { map.replacen('.', "#", 1) } else { map }
}
