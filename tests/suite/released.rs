//! What programs written against the first release use. Nothing here may stop compiling or passing.
//!
//! `generators.rs` pins the generators' bytes, and `cli/released.rs` the flags and the output.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use gridjump::*;

const WAREHOUSE: &str = "#####\n#@O.#\n#####\n\n>>";
const CUBE: &str = " .\n....\n .\n\n1R2L3R1";

#[test]
fn types_keep_their_traits() {
    fn portable<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn data<T: Clone + PartialEq + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    macro_rules! have {
        ($($check:ident: $bounds:tt $($type:ty),+;)+) => {$({ have!(@define $check $bounds); $($check::<$type>();)+ })+};
        (@define $check:ident ($($bounds:tt)+)) => { fn $check<T: $($bounds)+>() {} };
    }
    have! {
        key: (Copy + Eq + Hash) Puzzle, Part, Direction, Position, Action, Net;
        copied: (Copy + Eq) Options, Answers, Phases, Crossing, GluedEdge;
        shape: (Copy + Default) WarehouseGenerator, MonkeyMapGenerator, Options, Phases, Net;
        reused: (Default) Solver, Batch;
        parsed: (Clone) Warehouse, MonkeyMap;
        compared: (Eq) Step, Error;
        shown: (Display) Puzzle, Part, Action, Net, Replay, Error;
        failure: (std::error::Error) Error;
        stepped: (ExactSizeIterator<Item = Step>) Replay;
    }
    let _ = [data::<Puzzle>, data::<Part>, data::<Direction>, data::<Position>, data::<Action>, data::<Net>];
    let _ = [data::<Options>, data::<Answers>, data::<Phases>, data::<Crossing>, data::<GluedEdge>];
    let _ = [data::<Step>, data::<Error>, data::<WarehouseGenerator>, data::<MonkeyMapGenerator>];
    let _ = [portable::<Solver>, portable::<Batch>, portable::<Replay>];
    let _ = [portable::<Warehouse>, portable::<MonkeyMap>];
}

#[test]
fn enums_can_still_be_matched_in_full() {
    let puzzle = |puzzle| match puzzle {
        Puzzle::Warehouse => "warehouse",
        Puzzle::MonkeyMap => "monkey-map",
    };
    const NAME: &str = Puzzle::MonkeyMap.name();
    assert_eq!([puzzle(Puzzle::Warehouse), NAME], [Puzzle::Warehouse.name(), puzzle(Puzzle::MonkeyMap)]);

    let action = |action| match action {
        Action::Move(direction) => direction.arrow().to_string(),
        Action::Forward(count) => u64::to_string(&count),
        Action::TurnLeft => "L".into(),
        Action::TurnRight => "R".into(),
    };
    for each in [Action::Move(Direction::Up), Action::Forward(7), Action::TurnLeft, Action::TurnRight] {
        assert_eq!(action(each), each.to_string());
    }

    assert_eq!(Direction::ALL, [Direction::Right, Direction::Down, Direction::Left, Direction::Up]);
    assert_eq!(
        Direction::ALL.map(|each| (each as u8, each.arrow())),
        [(0, '>'), (1, 'v'), (2, '<'), (3, '^')]
    );
    assert_eq!(Part::BOTH, [Part::One, Part::Two]);
    assert_eq!(Part::BOTH.map(|part| format!("{} {part}", part as u8)), ["0 1", "1 2"]);
    assert_eq!((MAX_INPUT_BYTES, MAX_MAP_CELLS), (256usize << 20, 1usize << 26));
}

#[test]
fn every_way_to_solve_keeps_its_signature() {
    let solved: Result<Answers, Error> = solve(WAREHOUSE);
    let answers = solved.clone().unwrap();
    let Answers { puzzle, part1, part2, .. } = answers;
    assert_eq!((puzzle, part1, part2), (Puzzle::Warehouse, Some(103u64), answers.get(Part::Two)));

    let options = Options::default().part(Part::One).part(None).puzzle(Puzzle::MonkeyMap).puzzle(None);
    let mut solver = Solver::new(options);
    assert_eq!(solver.solve(WAREHOUSE.as_bytes()), solved);
    let (timed, Phases { parse, tables, part1, part2, .. }) = solver.time_phases(WAREHOUSE).unwrap();
    let _: [Duration; 4] = [parse, tables, part1, part2];
    assert_eq!(timed, answers);

    let results: Vec<Result<Answers, Error>> = solve_batch::<Vec<u8>>(&[WAREHOUSE.into()], options);
    let mut batch = Batch::new(options);
    assert!(batch.is_ready());
    let () = batch.push(WAREHOUSE);
    let drained = batch.drain();
    assert_eq!(drained.len(), 1);
    assert_eq!((drained.collect::<Vec<_>>(), results), (vec![solved.clone()], vec![solved]));

    let (warehouse, map) = (Warehouse::parse(WAREHOUSE).unwrap(), MonkeyMap::parse(CUBE).unwrap());
    assert_eq!((warehouse.part1(), warehouse.part2()), (Some(103u64), 105u64));
    assert_eq!((map.part1(), map.part2()), (1009u64, Ok::<u64, Error>(2017)));
}

#[test]
fn errors_keep_their_parts() {
    let error = solve("#####\n#@0.#\n#####\n\n>").unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2usize), Some(3usize)));
    assert_eq!((error.excerpt(), error.puzzle()), (Some("#@0.#\n  ^"), Some(Puzzle::Warehouse)));
    assert!(error.to_string().ends_with::<&str>(error.message()));
    assert_eq!(solve("...\n\n4").unwrap_err().part1(), Some(1008u64));
}

#[test]
fn a_replay_keeps_its_views() {
    let mut replay = Replay::new(CUBE, Options::default().part(Part::Two)).unwrap();
    let start = Position { row: 0, column: 1 };
    assert_eq!((replay.puzzle(), replay.part(), replay.score()), (Puzzle::MonkeyMap, Part::Two, 1008u64));
    assert_eq!([replay.width(), replay.height(), replay.steps_taken(), replay.len()], [4usize, 3, 0, 7]);
    assert_eq!((replay.location(), replay.visited(start), replay.glyph(start)), (start, true, '>'));

    let edges: Vec<[GluedEdge; 2]> = replay.glued_edges();
    let Step {
        number, action, position, facing, score, blocked, pushed, wall, crossings, laps_skipped, ..
    } = replay.next().unwrap();
    assert_eq!((number, action, score, blocked), (1usize, Action::Forward(1), 2013u64, false));
    assert_eq!((pushed, wall, laps_skipped), (0usize, None::<Position>, 0u64));
    let Crossing { from, heading, to, facing: landed, .. } = crossings[0];
    assert_eq!((from, heading, to, landed), (start, Direction::Right, position, facing));
    let edge = edges.as_flattened().iter().find(|edge| edge.is_crossed_from(from, heading)).unwrap();
    let GluedEdge { first, last, along, outward, .. } = *edge;
    assert_eq!((first, last, along, outward), (start, start, Direction::Down, Direction::Right));
}

#[test]
fn generators_keep_their_settings() {
    let net: Net = "###../..###".parse::<Net>().map_err(|error: Error| error).unwrap();
    assert_eq!(Net::all().len(), 64);
    let warehouse = WarehouseGenerator::default().width(5usize).height(5usize).walls(0.1).boxes(0.1);
    let cube = MonkeyMapGenerator::default().side(2usize).random_net().net(net).walls(0.1).max_count(3u64);
    let inputs: [Result<String, Error>; 2] =
        [warehouse.moves(9usize).generate(1u64), cube.moves(9usize).generate(1u64)];
    assert_eq!(
        inputs.map(|input| solve(input.unwrap()).unwrap().puzzle),
        [Puzzle::Warehouse, Puzzle::MonkeyMap]
    );
}
