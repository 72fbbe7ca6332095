//! What the public API does not show: each vector level, and the work that a jam spares.

use super::floor::Floor;
use super::lanes::Lanes;
use super::{Runner, Stepper, Threads, Warehouse, WarehouseGenerator};
use crate::model::{Part, PerPart};
use crate::simd::testing::at_every_level;

const BOTH: PerPart<bool> = PerPart { part1: true, part2: true };

/// By far pushes alone, which have no vector code, and which the suite holds to the reference.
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
            Warehouse::parse(shape.moves(600 + 5 * seed).generate(seed as u64).unwrap()).unwrap()
        })
        .collect();
    let expected: Vec<_> = warehouses.iter().map(stepped).collect();
    at_every_level(|| {
        let (mut runner, mut lanes) = (Runner::default(), Lanes::default());
        let mut together = vec![PerPart::default(); warehouses.len()];
        for (ticket, warehouse) in warehouses.iter().enumerate() {
            assert_eq!(runner.solve(warehouse, BOTH, Threads::One), Ok(expected[ticket]));
            lanes.add(ticket, warehouse, BOTH).unwrap();
        }
        lanes.run(|ticket, answers| together[ticket] = answers);
        assert_eq!(together, expected);
    });
}

#[test]
fn a_jam_is_searched_once_until_a_box_moves() {
    let wall = "#".repeat(103);
    let warehouse = Warehouse::parse(format!("{wall}\n#@{}#\n{wall}\n\n>", "O".repeat(100))).unwrap();
    let mut floor = Floor::default();
    let first = floor.lay(&warehouse, BOTH).unwrap().part1.unwrap().robot + 1;
    let (cells, far) = floor.open();
    let searched = [(Part::One, false), (Part::One, false), (Part::Two, true), (Part::One, true)].map(
        |(part, moved)| {
            far.note_near_push(part, moved);
            far.push(Part::One, cells, first, 1).boxes
        },
    );
    assert_eq!(searched, [100, 0, 0, 100]);
}

#[test]
fn an_input_leaves_the_lanes_when_it_meets_a_jam() {
    let wall = "#".repeat(103);
    let input =
        |line: &str, moves| format!("{wall}\n#@{}#\n{wall}\n\n{}", line.repeat(100), ">".repeat(moves));
    let mut lanes = Lanes::default();
    for ticket in 0..20 {
        let input = if ticket == 13 { input("O", 500) } else { input(".", 200) };
        lanes.add(ticket, &Warehouse::parse(input).unwrap(), BOTH).unwrap();
    }
    let mut order = Vec::new();
    lanes.run(|ticket, _| order.push(ticket));
    assert_eq!(order[0], 13, "though it has the most moves");
}
