//! Tests of what the public API does not show: each vector level, and the work that the history saves.

use super::board_memory::BoardMemory;
use super::lanes::Lanes;
use super::{SingleSolver, Stepper, ThreadLimit, Warehouse, WarehouseGenerator};
use crate::model::{Part, PerPart};
use crate::simd::testing::at_every_level;

const BOTH: PerPart<bool> = PerPart { part1: true, part2: true };

/// Solves with long pushes alone. The test suite compares those with the reference.
fn stepped(warehouse: &Warehouse) -> PerPart<Option<u64>> {
    PerPart::from_fn(|part| {
        let mut stepper = Stepper::new(warehouse.clone().into(), part).unwrap();
        (0..).map_while(|index| stepper.step(index)).last().map(|step| step.score)
    })
}

#[test]
fn every_level_pushes_alike_alone_and_in_lanes() {
    let warehouses: Vec<_> = (0..40)
        .map(|seed| {
            let shape = WarehouseGenerator::default().width(4 + 2 * seed).height(20).walls(0.03).boxes(0.45);
            // The last few take large slots.
            let shape = if seed < 36 { shape } else { shape.height(200) };
            Warehouse::parse(shape.moves(600 + 5 * seed).generate(seed as u64).unwrap()).unwrap()
        })
        .collect();
    let expected: Vec<_> = warehouses.iter().map(stepped).collect();
    at_every_level(|| {
        let (mut solver, mut lanes) = (SingleSolver::default(), Lanes::within(usize::MAX));
        for count in [40, 36] {
            let mut together = vec![PerPart::default(); count];
            for (input_index, warehouse) in warehouses[..count].iter().enumerate() {
                assert_eq!(solver.solve(warehouse, BOTH, ThreadLimit::One), Ok(expected[input_index]));
                lanes.add(input_index, warehouse, BOTH).unwrap();
            }
            lanes.run(|input_index, answers| together[input_index] = answers);
            assert_eq!(together, expected[..count]);
        }
    });
}

#[test]
fn a_jam_is_searched_once_until_a_box_moves() {
    let wall = "#".repeat(103);
    let warehouse = Warehouse::parse(format!("{wall}\n#@{}#\n{wall}\n\n>", "O".repeat(100))).unwrap();
    let mut memory = BoardMemory::default();
    let first = memory.load(&warehouse, BOTH).unwrap().part1.unwrap().robot + 1;
    let (cells, long_pushes) = memory.cells_and_pushes();
    let searched = [(Part::One, false), (Part::One, false), (Part::Two, true), (Part::One, true)].map(
        |(part, moved)| {
            long_pushes.note_short_push(part, moved);
            long_pushes.push(Part::One, cells, first, 1).boxes
        },
    );
    assert_eq!(searched, [100, 0, 0, 100]);
}

#[test]
fn an_input_leaves_the_lanes_when_it_meets_a_jam() {
    let wall = "#".repeat(103);
    let input =
        |line: &str, moves| format!("{wall}\n#@{}#\n{wall}\n\n{}", line.repeat(100), ">".repeat(moves));
    let mut lanes = Lanes::within(usize::MAX);
    for input_index in 0..20 {
        let input = if input_index == 13 { input("O", 500) } else { input(".", 200) };
        lanes.add(input_index, &Warehouse::parse(input).unwrap(), BOTH).unwrap();
    }
    let mut order = Vec::new();
    lanes.run(|input_index, _| order.push(input_index));
    assert_eq!(order[0], 13, "though it has the most moves");
}
