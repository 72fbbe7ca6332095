//! Every driver against the plain reference.

use gridjump::{
    Batch, MonkeyMap, MonkeyMapGenerator, Options, Part, Replay, Solver, Warehouse, WarehouseGenerator,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::strategies::*;
use crate::{assert_matches_reference, flat, parts, reference, seeded, solve_flat};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn warehouses_match_the_reference(input in prop_oneof![warehouse(), wide_warehouse()]) {
        assert_matches_reference(&input);
        let (parsed, answers) = (Warehouse::parse(&input).unwrap(), gridjump::solve(&input).unwrap());
        prop_assert_eq!((parsed.part1(), Some(parsed.part2())), (answers.part1, answers.part2));
    }

    #[test]
    fn monkey_maps_match_the_reference(input in prop_oneof![cube(), outline()]) {
        assert_matches_reference(&input);
        let parsed = MonkeyMap::parse_flat(&input).unwrap();
        prop_assert_eq!(Some([Some(parsed.part1()), parsed.part2().ok()]), solve_flat(&input));
    }

    #[test]
    fn timing_the_phases_changes_no_answer(input in any_input()) {
        prop_assert_eq!(Solver::default().time_phases(&input).map(|(answers, _)| answers), gridjump::solve(&input));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Only an input that waits in the lanes keeps a batch from being ready. Fewer than four would be walked
    /// one at a time.
    #[test]
    fn cubes_for_lanes_reach_them_and_match_the_reference(inputs in vec(cube_for_lanes(), 4..30)) {
        for input in &inputs {
            let mut batch = Batch::default();
            batch.push(input);
            prop_assert_eq!(batch.is_ready(), gridjump::simd_level() == "off");
        }
        let mut batch = Batch::default();
        inputs.iter().for_each(|input| batch.push(input));
        let expected: Vec<_> = inputs.iter().map(|input| reference::solve(input.as_bytes())).collect();
        prop_assert_eq!(batch.drain().map(parts).collect::<Vec<_>>(), expected);
    }

    /// Enough inputs to fill the lanes of both puzzles, of mixed sizes and lengths, among others and bad ones.
    #[test]
    fn batches_match_single_solves(
        inputs in vec(
            prop_oneof![
                6 => warehouse().prop_map(Vec::from),
                3 => cube_for_lanes().prop_map(Vec::from),
                2 => any_input().prop_map(Vec::from),
                1 => damaged(),
            ],
            0..290,
        ),
        part in proptest::option::of(prop_oneof![Just(Part::One), Just(Part::Two)]),
        is_flat in any::<bool>(),
    ) {
        let options = Options::default().part(part).flat(is_flat);
        let expected: Vec<_> = inputs.iter().map(|input| Solver::new(options).solve(input)).collect();
        prop_assert_eq!(&gridjump::solve_batch(&inputs, options), &expected);

        let mut batch = Batch::new(options);
        for _ in 0..2 {
            inputs.iter().for_each(|input| batch.push(input));
            prop_assert_eq!(&batch.drain().collect::<Vec<_>>(), &expected);
        }
    }
}

#[test]
fn full_size_batches_match_the_reference() {
    let warehouses = (0..20).map(|seed| WarehouseGenerator::default().generate(seed));
    let cubes = (0..9).map(|seed| MonkeyMapGenerator::default().generate(seed));
    let inputs: Vec<String> = warehouses.chain(cubes).map(Result::unwrap).collect();
    let mut batch = Batch::default();
    inputs.iter().for_each(|input| batch.push(input));
    let expected: Vec<_> = inputs.iter().map(|input| reference::solve(input.as_bytes())).collect();
    assert_eq!(batch.drain().map(parts).collect::<Vec<_>>(), expected);
}

#[test]
fn a_batch_is_ready_when_nothing_waits_or_too_much_does() {
    let mut batch = Batch::default();
    batch.push("no map");
    assert!(batch.is_ready());
    if gridjump::simd_level() == "off" {
        return; // Without vectors, no monkey map waits.
    }
    let cube = MonkeyMapGenerator::default().side(3).moves(40).generate(0).unwrap();
    let readiness = [(); 8].map(|()| {
        batch.push(&cube);
        batch.is_ready()
    });
    assert_eq!(readiness, [false, false, false, false, false, false, false, true]);
    assert_eq!(batch.drain().len(), 9);

    batch.push(WarehouseGenerator::default().moves(500).generate(0).unwrap());
    let held_up = (0..1000).take_while(|_| {
        batch.push("no map");
        !batch.is_ready()
    });
    assert!((100..1000).contains(&held_up.count()));
    assert!(batch.drain().next().unwrap().is_ok_and(|answers| answers.part1.is_some()));
    assert!(batch.is_ready());
}

/// Pushes here look ahead beyond the padding, so they take their general paths.
#[test]
fn very_wide_warehouses_match_the_reference() {
    for seed in 0..20 {
        let shape =
            WarehouseGenerator::default().width(1500).height(4 + seed as usize % 5).boxes(0.4).moves(2000);
        assert_matches_reference(&shape.generate(seed).unwrap());
    }
}

/// The jump tables of these are packed into bits.
#[test]
fn large_maps_match_the_reference() {
    for (seed, walls) in (0..).zip([0.0, 0.003, 0.1]) {
        let shape = MonkeyMapGenerator::default().side(140).random_net().max_count(700).moves(3000);
        let cube = shape.walls(walls).generate(seed).unwrap();
        assert_matches_reference(&cube);
        assert_matches_reference(&cube.replace("..#.", ".  ."));

        let last_step = Replay::new(&cube, Options::default().part(Part::Two)).unwrap().last();
        assert_eq!(last_step.map(|step| step.score), gridjump::solve(&cube).unwrap().part2);
    }
}

/// A map that is no cube is read through a window of 56 bits, which can start at any bit of a byte.
#[test]
fn counts_around_the_length_of_a_window_match_the_reference() {
    for (length, end) in (54..66).chain(110..115).flat_map(|length| [(length, ""), (length, "#")]) {
        for count in (53..66).chain(109..115) {
            for path in [format!("{count}"), format!("RR{count}"), format!("{count}RR{count}")] {
                assert_matches_reference(&format!("{}{end}\n\n{path}", ".".repeat(length)));
                assert_matches_reference(&format!("{}{end}\n\nR{path}", ".\n".repeat(length)));
            }
        }
    }
}

#[test]
fn a_part_that_the_input_lacks_is_an_error_only_when_asked_for() {
    let solve = |input, part: Option<Part>| Solver::new(flat().part(part)).solve(input);
    let wide = "######\n#@[].#\n######\n\n>";
    assert_eq!(parts(solve(wide, None)), Some([None, Some(103)]));
    assert!(solve(wide, Some(Part::One)).unwrap_err().message().contains("already wide"));

    let no_cube = include_str!("gaps-flat-only.txt");
    assert_eq!(parts(solve(no_cube, Some(Part::One))), Some([Some(2004), None]));
    assert_eq!(parts(solve(no_cube, None)), Some([Some(2004), None]));
    assert_eq!(solve(no_cube, Some(Part::Two)).unwrap_err().kind(), gridjump::ErrorKind::NotACube);
}

#[test]
fn the_public_types_cross_threads() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let (mut solver, _) = shareable((Solver::default(), Batch::default()));
    let (warehouse, map) =
        (Warehouse::parse("###\n#@#\n###\n\n>").unwrap(), MonkeyMap::parse_flat(".\n\n1").unwrap());
    shareable((warehouse.table(Part::One).unwrap(), warehouse.clone(), map.clone()));
    shareable(Replay::new(".\n\n1", flat()).unwrap().clone());
    let error = std::thread::spawn(move || shareable(solver.solve("").unwrap_err())).join().unwrap();
    assert_eq!(Box::<dyn std::error::Error + Send + Sync>::from(error).to_string(), "the file is empty");
}
