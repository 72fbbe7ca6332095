//! On its own, as it replaces the allocator with one that counts.

use gridjump::{Batch, MonkeyMapGenerator, Solver, WarehouseGenerator};

fn inputs() -> Vec<String> {
    let warehouses = (0..70).map(|seed| WarehouseGenerator::default().moves(2000).generate(seed));
    let cube = |seed| MonkeyMapGenerator::default().side([50, 50, 70][seed as usize % 3]).random_net();
    let cubes = (0..8).map(|seed| cube(seed).generate(seed));
    let mut inputs: Vec<String> = warehouses.chain(cubes).map(Result::unwrap).collect();
    inputs.push(inputs[0].replace('\n', "\u{a0}\r\n"));
    inputs
}

/// How often `work` allocates on its first run, and on its second.
fn cold_and_warm(mut work: impl FnMut()) -> [u64; 2] {
    [(); 2].map(|()| allocation_counter::measure(&mut work).count_total)
}

#[test]
fn a_warm_solver_allocates_nothing() {
    let (inputs, mut solver) = (inputs(), Solver::default());
    let [cold, warm] = cold_and_warm(|| assert!(inputs.iter().all(|input| solver.solve(input).is_ok())));
    assert!(cold > 0);
    assert_eq!(warm, 0);
}

#[test]
fn a_warm_batch_allocates_nothing() {
    let (inputs, mut batch) = (inputs(), Batch::default());
    let [cold, warm] = cold_and_warm(|| {
        inputs.iter().for_each(|input| batch.push(input));
        assert!(batch.drain().all(|result| result.is_ok()));
    });
    assert!(cold > 0);
    assert_eq!(warm, 0);
}

#[test]
fn solve_keeps_the_memory_of_a_usual_input_only() {
    let inputs = inputs();
    let [cold, warm] = cold_and_warm(|| assert!(inputs.iter().all(|input| gridjump::solve(input).is_ok())));
    assert!(cold > 0);
    assert_eq!(warm, 0);

    let large = MonkeyMapGenerator::default().side(300).generate(0).unwrap();
    let change = allocation_counter::measure(|| assert!(gridjump::solve(&large).is_ok()));
    assert!(change.bytes_current < 0, "{} more bytes are held", change.bytes_current);
}
