//! Which benchmarks there are. Adding one costs nothing, as its inputs are made only if it runs.

use std::num::NonZero;

use gridjump::{MonkeyMapGenerator, Options, Part, Puzzle, WarehouseGenerator};

use crate::headline::Headline;
use crate::suite::Suite;
use crate::workload::{DISTINCT, Input, Workload};
use crate::{shapes, timers};

/// What `gridjump gen` makes by default. Each input's name says how to make it again.
pub fn usual_inputs(puzzle: Puzzle) -> Workload {
    let input = move |seed| {
        let text = match puzzle {
            Puzzle::Warehouse => WarehouseGenerator::default().generate(seed),
            Puzzle::MonkeyMap => MonkeyMapGenerator::default().generate(seed),
        };
        let name = format!("seed {seed} (gridjump gen {puzzle} --seed {seed})");
        Input::new(name, text.expect("the shape is valid").into())
    };
    Workload::new(move || (0..DISTINCT as u64).map(input).collect())
}

/// Times the phases, the drivers and the baselines, all on the same inputs.
pub fn everyday(suite: &mut Suite, group: &str, puzzle: Puzzle, inputs: &Workload) -> Headline {
    let mut add = |name: &str, timer| suite.add(group, name, timer);
    let phases = [
        add("parse", timers::phase(inputs, |phases| phases.parse)),
        add("tables", timers::phase(inputs, |phases| phases.tables)),
        add("part-1", timers::phase(inputs, |phases| phases.part1)),
        add("part-2", timers::phase(inputs, |phases| phases.part2)),
    ];
    let distinct = add("end-to-end/distinct", timers::single(inputs));
    let repeated = add("end-to-end/one-repeated", timers::single(&inputs.first_only()));
    let crlf = add("end-to-end/distinct-crlf", timers::single(&inputs.with_crlf()));
    let function = add("end-to-end/solve-function", timers::function(inputs));
    for part in Part::BOTH {
        let timer = timers::with_options(&inputs.only(Some(part)), Options::default().part(part));
        add(&format!("end-to-end/only-part-{}", part as usize + 1), timer);
    }
    let reference = add("baseline/reference", timers::reference(inputs));
    let suited = timers::suited_to_crates_io(inputs, puzzle);
    let crates_io = add("baseline/advent-of-code", timers::crates_io(&suited, puzzle));

    // Even one core gets two threads, so that the parallel driver is always tested.
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get).max(2);
    let thread_counts = (0..).map(|power| 1 << power).take_while(|&threads| threads < cores).chain([cores]);
    let batches: Vec<_> = thread_counts
        .map(|threads| {
            add(&format!("batch/threads-{threads}"), timers::batch(inputs, Options::default(), threads))
        })
        .collect();

    let drivers = [distinct, batches[0], batches[batches.len() - 1]];
    let on_suited = [
        suite.add_stand_in(drivers[0], timers::single(&suited)),
        suite.add_stand_in(drivers[1], timers::batch(&suited, Options::default(), 1)),
        suite.add_stand_in(drivers[2], timers::batch(&suited, Options::default(), cores)),
    ];
    suite.compare(crates_io, on_suited[0]);
    for slower in [reference, crlf, function] {
        suite.compare(slower, distinct);
    }
    suite.compare(distinct, repeated);
    suite.compare(distinct, batches[0]);
    for &parallel in &batches[1..] {
        suite.compare(batches[0], parallel);
    }
    Headline { puzzle, drivers, on_suited, threads: cores, crates_io, phases }
}

/// The benchmarks on inputs of unusual sizes and shapes.
pub fn special(suite: &mut Suite) {
    for puzzle in Puzzle::ALL {
        sizes(suite, puzzle);
    }
    hard_cases(suite);
    repeated_work(suite);
    mixed_cubes(suite);
    large_warehouse(suite);
}

fn sizes(suite: &mut Suite, puzzle: Puzzle) {
    let sizes = [1, 10, 100, 1000].map(|scale| {
        suite.add(puzzle.name(), &format!("size/x{scale}"), timers::one_thread(&scaled(puzzle, scale)))
    });
    for pair in sizes.windows(2) {
        suite.compare(pair[1], pair[0]);
    }
}

/// Inputs like real ones, but with `scale` times their cells and moves. The larger they are, the fewer it
/// takes to defeat the branch predictor.
fn scaled(puzzle: Puzzle, scale: usize) -> Workload {
    let side = (50.0 * (scale as f64).sqrt()).round() as usize;
    let count = (DISTINCT / scale).max(2);
    match puzzle {
        Puzzle::Warehouse => {
            warehouses(count, WarehouseGenerator::default().width(side).height(side).moves(20_000 * scale))
        }
        Puzzle::MonkeyMap => cubes(count, MonkeyMapGenerator::default().side(side).moves(2001 * scale)),
    }
}

fn hard_cases(suite: &mut Suite) {
    let (warehouse, cube) = (WarehouseGenerator::default(), MonkeyMapGenerator::default());
    for (group, name, inputs) in [
        ("warehouse", "dense-boxes", warehouses(DISTINCT, warehouse.walls(0.02).boxes(0.6))),
        ("warehouse", "deep-fan-outs", Workload::generated(16, |seed| shapes::lattice(75 + seed as usize))),
        ("monkey-map", "no-walls", cubes(DISTINCT, cube.walls(0.0))),
        ("monkey-map", "no-walls-huge-counts", cubes(16, cube.walls(0.0).max_count(u64::MAX))),
        ("monkey-map", "side-4-any-net", cubes(DISTINCT, cube.side(4).random_net())),
        ("monkey-map", "side-65", cubes(DISTINCT, cube.side(65))),
        ("monkey-map", "no-cube", Workload::generated(DISTINCT, shapes::no_cube)),
    ] {
        suite.add(group, &format!("hard/{name}"), timers::single(&inputs));
    }
}

/// Ten times the input should take ten times as long, and not a hundred.
fn repeated_work(suite: &mut Suite) {
    for (group, name, shape) in shapes::REPEATED {
        let [small, large] = [1, 10].map(|scale| {
            let inputs = Workload::of_one(name, move || shape(scale));
            suite.add(group, &format!("repeated-work/{name}/x{scale}"), timers::single(&inputs))
        });
        suite.compare(large, small);
    }
}

fn mixed_cubes(suite: &mut Suite) {
    let inputs = Workload::generated(DISTINCT, shapes::mixed_cube);
    let alone = suite.add("monkey-map", "mixed/one-at-a-time", timers::single(&inputs));
    let batch = suite.add("monkey-map", "mixed/batch", timers::batch(&inputs, Options::default(), 1));
    suite.compare(alone, batch);
}

fn large_warehouse(suite: &mut Suite) {
    let inputs = warehouses(1, WarehouseGenerator::default().width(1000).height(1000).moves(10_000_000));
    let one = suite.add("warehouse", "large/one-thread", timers::one_thread(&inputs));
    let two = suite.add("warehouse", "large/two-threads", timers::single(&inputs));
    suite.compare(one, two);
}

fn warehouses(count: usize, shape: WarehouseGenerator) -> Workload {
    Workload::generated(count, move |seed| shape.generate(seed).expect("the shape is valid"))
}

fn cubes(count: usize, shape: MonkeyMapGenerator) -> Workload {
    Workload::generated(count, move |seed| shape.generate(seed).expect("the shape is valid"))
}
