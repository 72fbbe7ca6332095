//! The inputs to try: the traps first, as they are short already, then random ones without end.

use gridjump::{MonkeyMapGenerator, Part, Puzzle, WarehouseGenerator};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::case::Case;
use super::traps;

pub fn inputs(
    puzzle: Puzzle,
    part: Option<Part>,
    seed: u64,
    any_shape: bool,
) -> impl Iterator<Item = Vec<u8>> {
    let mut traps: Box<dyn Iterator<Item = Case>> = match puzzle {
        Puzzle::Warehouse => Box::new(traps::warehouse(part)),
        Puzzle::MonkeyMap => Box::new(traps::monkey_map(part, seed)),
    };
    let mut dice = Pcg64::new(seed.into(), 0);
    (0u64..).map(move |index| {
        let other_shape = any_shape && index % 2 == 0;
        let trap = if other_shape { None } else { traps.next() };
        trap.map_or_else(|| random(puzzle, other_shape, &mut dice).into_bytes(), |trap| trap.text())
    })
}

/// Like a real input, or with the density that makes long pushes or many crossings.
fn random(puzzle: Puzzle, other_shape: bool, dice: &mut Pcg64) -> String {
    let (seed, is_harder) = (dice.next_u64(), dice.next_u32().is_multiple_of(2));
    let mut size = |least: usize, most: usize| least + dice.next_u32() as usize % (most - least + 1);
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
            shape.generate(seed)
        }
    };
    input.expect("these shapes are valid")
}
