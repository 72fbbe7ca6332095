//! Which benchmarks there are. Adding one costs nothing, as its inputs are made only if it runs.

use gridjump::bench::internal::{self as bench, DISTINCT, Timer};
use gridjump::{MonkeyMapGenerator, Options, Part, Puzzle, Solver, WarehouseGenerator};

use crate::headline::Headline;
use crate::suite::{MakeTimer, Suite};
use crate::workload::Workload;
use crate::{shapes, timers};

/// The first word of a puzzle's benchmarks. It differs for the user's own inputs, so that criterion does not
/// compare a run on those with a run on generated ones.
pub fn group(puzzle: Puzzle) -> String {
    format!("{}{puzzle}", if bench::own_path().is_some() { "own-" } else { "" })
}

/// Times the phases, the drivers and the baselines, all on the same inputs.
pub fn everyday(suite: &mut Suite, puzzle: Puzzle) -> Headline {
    let (group, by_gridjump) = (group(puzzle), Workload::new(move || bench::cases(puzzle)));
    let inputs = by_gridjump.answered_by_reference();
    let suited = inputs.derive(move |cases| timers::suited_to_crates_io(cases, puzzle));
    let mut add = |name: &str, make| suite.add(format!("{group}/{name}"), make);

    for (name, _, pick) in timers::PHASES {
        add(name, inputs.timed(move |cases| timers::phase(cases, pick)));
    }
    add("end-to-end/distinct", inputs.timed(timers::alone));
    add("end-to-end/one-repeated", inputs.timed(|cases| timers::alone(&cases[..cases.len().min(1)])));
    add("end-to-end/distinct-crlf", inputs.with_crlf().timed(timers::alone));
    add("end-to-end/solve-function", inputs.timed(timers::function));
    for part in Part::BOTH {
        let of_part =
            inputs.derive(move |cases| cases.iter().filter_map(|case| case.only(Some(part))).collect());
        let timer = move |cases: &[_]| Timer::alone(cases, Solver::new(Options::default().part(part)));
        add(&format!("end-to-end/only-part-{part}"), of_part.timed(timer));
    }
    // The reference cannot check itself, so its answers are compared with gridjump's.
    add("baseline/reference", by_gridjump.timed(timers::reference));
    add("baseline/advent-of-code", suited.timed(move |cases| timers::crates_io(cases, puzzle)));
    add("baseline/gridjump", suited.timed(timers::alone));
    let cores = timers::cores();
    let thread_counts = (0..).map(|power| 1 << power).take_while(|&threads| threads < cores).chain([cores]);
    for threads in thread_counts.clone() {
        add(&format!("batch/threads-{threads}"), inputs.timed(move |cases| timers::batch(cases, threads)));
    }

    suite.compare(&group, "baseline/advent-of-code", "baseline/gridjump");
    for slower in ["baseline/reference", "end-to-end/distinct-crlf", "end-to-end/solve-function"] {
        suite.compare(&group, slower, "end-to-end/distinct");
    }
    for faster in ["end-to-end/one-repeated", "batch/threads-1"] {
        suite.compare(&group, "end-to-end/distinct", faster);
    }
    for threads in thread_counts.skip(1) {
        suite.compare(&group, "batch/threads-1", &format!("batch/threads-{threads}"));
    }
    Headline { puzzle, inputs, suited }
}

/// The benchmarks on inputs of unusual sizes and shapes.
pub fn special(suite: &mut Suite) {
    sizes(suite);
    hard_cases(suite);
    repeated_work(suite);
    mixed_cubes(suite);
    large_warehouse(suite);
}

/// A sweep's values are closest together where a limit in an engine is likely to show as a step.
fn sizes(suite: &mut Suite) {
    let (warehouse, cube) = (WarehouseGenerator::default(), MonkeyMapGenerator::default());
    let batch = |inputs: Workload| inputs.timed(|cases| timers::batch(cases, 1));
    sweep(suite, "warehouse/size/side", &[50, 75, 100, 110, 128, 150, 200, 300, 500], |side| {
        batch(warehouses(DISTINCT, warehouse.width(side).height(side)))
    });
    sweep(suite, "monkey-map/size/side", &[25, 50, 64, 65, 80, 100, 128, 200], |side| {
        batch(cubes(DISTINCT, cube.side(side)))
    });
    sweep(suite, "monkey-map/size/max-count", &[25, 50, 51, 75, 100, 200], |count| {
        batch(cubes(DISTINCT, cube.max_count(count as u64)))
    });
    for puzzle in Puzzle::ALL {
        sweep(suite, &format!("{puzzle}/size/scale"), &[1, 10, 100, 1000], |scale| {
            scaled(puzzle, scale).timed(timers::one_thread)
        });
    }
}

/// Adds a benchmark for each size, and compares it with the one before, so that a cliff shows as a ratio.
fn sweep(suite: &mut Suite, group: &str, sizes: &[usize], make: impl Fn(usize) -> MakeTimer) {
    sizes.iter().for_each(|&size| suite.add(format!("{group}/{size}"), make(size)));
    for [smaller, larger] in sizes.array_windows() {
        suite.compare(group, &larger.to_string(), &smaller.to_string());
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
        suite.add(format!("{group}/hard/{name}"), inputs.timed(timers::alone));
    }
}

/// Ten times the input should take ten times as long, and not a hundred.
fn repeated_work(suite: &mut Suite) {
    for (group, name, make_case) in shapes::REPEATED {
        sweep(suite, &format!("{group}/repeated-work/{name}"), &[1, 10], |scale| {
            Workload::new(move || vec![make_case(scale)]).timed(timers::alone)
        });
    }
}

fn mixed_cubes(suite: &mut Suite) {
    let inputs = Workload::generated(DISTINCT, shapes::mixed_cube);
    suite.add("monkey-map/mixed/one-at-a-time".into(), inputs.timed(timers::alone));
    suite.add("monkey-map/mixed/batch".into(), inputs.timed(|cases| timers::batch(cases, 1)));
    suite.compare("monkey-map/mixed", "one-at-a-time", "batch");
}

fn large_warehouse(suite: &mut Suite) {
    let inputs = warehouses(1, WarehouseGenerator::default().width(1000).height(1000).moves(10_000_000));
    suite.add("warehouse/large/one-thread".into(), inputs.timed(timers::one_thread));
    suite.add("warehouse/large/two-threads".into(), inputs.timed(timers::alone));
    suite.compare("warehouse/large", "one-thread", "two-threads");
}

fn warehouses(count: usize, shape: WarehouseGenerator) -> Workload {
    Workload::generated(count, move |seed| shape.generate(seed).expect("the shape is valid"))
}

fn cubes(count: usize, shape: MonkeyMapGenerator) -> Workload {
    Workload::generated(count, move |seed| shape.generate(seed).expect("the shape is valid"))
}
