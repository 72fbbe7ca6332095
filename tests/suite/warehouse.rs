//! The warehouse engine on its hardest shapes, against the reference.

use std::collections::HashMap;

use gridjump::{
    Batch, Budget, Cell, Direction, ErrorKind, Options, Part, Position, Replay, Solver, Warehouse,
    WarehouseGenerator, WarehouseTable,
};
use proptest::prelude::*;

use crate::strategies::{warehouse, wide_warehouse};
use crate::{parts, reference, seeded};

/// Checks one solver, the lanes and a replay, each with the parts together and apart.
#[track_caller]
fn assert_every_driver_matches(inputs: &[String]) {
    let expected: Vec<_> = inputs.iter().map(|input| reference::solve(input.as_bytes()).unwrap()).collect();
    for wanted in [None, Some(Part::One), Some(Part::Two)] {
        let options = wanted.map_or(Options::default(), |part| Options::default().part(part));
        let (mut solver, mut batch) = (Solver::new(options), Batch::new(options));
        inputs.iter().for_each(|input| batch.push(input));
        let together: Vec<_> = batch.drain().collect();
        assert_eq!(together.len(), inputs.len());
        for ((input, &[part1, part2]), together) in inputs.iter().zip(&expected).zip(together) {
            let expected = match wanted {
                None => Some([part1, part2]),
                Some(Part::One) => part1.map(|_| [part1, None]),
                Some(Part::Two) => Some([None, part2]),
            };
            assert_eq!(parts(solver.solve(input)), expected, "alone, on:\n{input}");
            assert_eq!(parts(together), expected, "in a batch, on:\n{input}");
            if let (Some(_), Some([part1, part2])) = (wanted, expected) {
                let mut replay = Replay::new(input, options).unwrap();
                replay.advance_to(usize::MAX);
                assert_eq!(Some(replay.score()), part1.or(part2), "replayed, on:\n{input}");
            }
        }
    }
}

/// An input with a wall round `rows`, which are filled up with floor.
fn walled(rows: &[String], moves: &str) -> String {
    let width = rows.iter().map(String::len).max().unwrap();
    let wall = "#".repeat(width + 2);
    let rows: String = rows.iter().map(|row| format!("#{row:.<width$}#\n")).collect();
    format!("{wall}\n{rows}{wall}\n\n{moves}\n")
}

/// The same moves, upside down.
fn flipped(input: &str) -> String {
    let (map, moves) = input.split_once("\n\n").unwrap();
    let map: Vec<_> = map.lines().rev().collect();
    format!("{}\n\n{}", map.join("\n"), moves.replace('v', "V").replace('^', "v").replace('V', "^"))
}

#[test]
fn lanes_of_unequal_sizes_and_lengths_match() {
    // The widths straddle a word, an offset of one byte, and the largest board that fits a small slot.
    let sizes = [(3, 30), (4, 20), (9, 9), (20, 3), (12, 14), (63, 8), (64, 8), (128, 5), (16, 25)];
    let large = [(100, 100), (104, 101), (104, 102), (850, 8), (4, 2700)];
    let inputs = sizes.iter().cycle().take(81).chain(&large).zip(0..).map(|(&(width, height), seed)| {
        let shape = WarehouseGenerator::default().width(width).height(height).walls(0.03);
        shape.boxes(0.3 + 0.1 * (seed % 4) as f64).moves(60 + 7 * seed).generate(seed as u64).unwrap()
    });
    assert_every_driver_matches(&inputs.collect::<Vec<_>>());
}

fn generated(width: usize, height: usize, moves: usize, seed: u64) -> String {
    WarehouseGenerator::default().width(width).height(height).walls(0.03).moves(moves).generate(seed).unwrap()
}

/// Whether `input` waits in the lanes of one of so many `threads`, and is not solved at once.
fn waits_in_lanes(input: &str, threads: usize) -> bool {
    let mut batch = Batch::within(&Budget::new(threads), Solver::default());
    batch.push(input);
    let waits = !batch.is_ready();
    assert_eq!(batch.drain().map(parts).next(), Some(reference::solve(input.as_bytes())));
    waits
}

/// The width, height and moves of an input that the lanes just accept, and of one that they just refuse.
const LIMITS: [[(usize, usize, usize); 2]; 4] = [
    [(104, 101, 900), (104, 102, 900)],
    [(200, 200, 3838), (200, 200, 3837)],
    [(338, 338, 11_000), (339, 339, 11_000)],
    [(8191, 7, 11_000), (8192, 7, 11_000)],
];

#[test]
fn lane_limits_lie_between_their_two_inputs() {
    println!("solving with {}", gridjump::simd_level());
    let expected = [gridjump::simd_level() != "off", false];
    for sizes in LIMITS {
        let inputs = sizes.map(|(width, height, moves)| generated(width, height, moves, 0));
        assert_eq!(inputs.map(|input| waits_in_lanes(&input, 1)), expected, "{sizes:?}");
    }
    let maps = [231, 232].map(|side| generated(side, side, 11_000, 0));
    assert_eq!(maps.map(|input| waits_in_lanes(&input, 64)), expected);
    let paths = [98_304, 98_305].map(|moves| generated(9, 9, moves, 0));
    assert_eq!(paths.map(|input| waits_in_lanes(&input, 64)), expected);
}

/// The small inputs run as long as the large ones, so that those stay in lockstep to their end.
#[test]
fn lane_limits_match_on_both_sides_among_small_inputs() {
    let small = [(4, 9, 11_100), (30, 20, 11_100)];
    let sizes =
        LIMITS.iter().flatten().chain(&[(104, 102, 2000)]).flat_map(|&size| [small[0], small[1], size]);
    let inputs = sizes.zip(0..).map(|((width, height, moves), seed)| generated(width, height, moves, seed));
    assert_every_driver_matches(&inputs.collect::<Vec<_>>());
}

/// The large inputs fill the lanes' memory before they fill its 64 lanes. The small ones then run in the memory
/// that those leave behind.
#[test]
fn lane_limits_on_memory_end_a_run_early() {
    let large = (0..24).map(|seed| generated(338, 338, 11_000, seed));
    let small = (0..20).map(|seed| generated(20, 20, 500, seed));
    assert_every_driver_matches(&large.chain(small).collect::<Vec<_>>());
}

#[test]
fn lane_limits_run_32_large_inputs_without_waiting_for_more() {
    for (side, runs_at_once) in [(168, gridjump::simd_level() == "off"), (169, true)] {
        let (inputs, mut batch) = ((0..32).map(|seed| generated(side, side, 3000, seed)), Batch::default());
        let expected: Vec<_> = inputs.clone().map(|input| reference::solve(input.as_bytes())).collect();
        inputs.for_each(|input| batch.push(input));
        assert_eq!(batch.is_ready(), runs_at_once, "at side {side}");
        assert_eq!(batch.drain().map(parts).collect::<Vec<_>>(), expected);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn large_slots_match_the_reference_at_every_level() {
    crate::run_at_every_level("warehouse::lane_limits", 4);
}

#[test]
fn blanks_anywhere_among_the_moves_change_nothing() {
    let input = generated(12, 12, 300, 0);
    let (map, moves) = input.split_once("\n\n").unwrap();
    let gap = " \t".repeat(70);
    for (run, blank) in (1..70).flat_map(|run| ["\n", "\r\n", &gap].map(|blank| (run, blank))) {
        let runs: Vec<_> = moves.as_bytes().chunks(run).map(String::from_utf8_lossy).collect();
        let spaced = format!("{map}\n\n{}", runs.join(blank));
        assert_eq!(parts(gridjump::solve(&spaced)), reference::solve(input.as_bytes()), "on:\n{spaced}");
    }
}

#[test]
fn lines_of_every_length_move_until_they_meet_the_wall() {
    let mut inputs = Vec::new();
    for boxes in 1..=11 {
        let there_and_back = |there: &str, back: &str| (there.repeat(4) + back).repeat(14);
        let row = format!("@{}..", "O".repeat(boxes));
        let column: Vec<_> = row.chars().map(|cell| format!("{cell}.")).collect();
        let down = walled(&column, &there_and_back("v", "^"));
        inputs.extend([flipped(&down), down]);
        inputs.push(walled(&[row.chars().rev().collect()], &there_and_back("<", ">")));
        inputs.push(walled(&[row], &there_and_back(">", "<")));
    }
    assert_every_driver_matches(&inputs);
}

#[test]
fn pushes_of_every_depth_and_lean_move_together_or_not_at_all() {
    let mut inputs = Vec::new();
    for depth in 1..=11 {
        let at = |column: usize, boxes: usize| ".".repeat(column) + &"[]".repeat(boxes);
        let leftward = (0..depth).map(|row| at(12 - row, 1)).collect::<Vec<_>>();
        let rightward = (0..depth).map(|row| at(12 + row, 1)).collect();
        let fan = (0..depth).map(|row| at(12 - row, row + 1)).collect();
        for (shape, stack) in [leftward, rightward, fan].into_iter().enumerate() {
            let robot = ".".repeat(12 + (depth + shape) % 2) + "@";
            // Only the last box's right half meets this wall.
            let stop = ".".repeat(stack[depth - 1].len() - 1) + "#";
            let rows = [vec![robot], stack, vec![String::new(), stop, String::new()]].concat();
            let down = walled(&rows, &"vvv^".repeat(17));
            inputs.extend([flipped(&down), down]);
        }
    }
    assert_every_driver_matches(&inputs);
}

/// The robot leans on a column of boxes, walks round to push one out of it, and comes back to lean again.
/// With `beside` more boxes in the way, the push that frees the column is a far one too.
fn freed_jam(beside: usize) -> String {
    let mut rows = vec![".O".to_owned(); 70];
    rows[0] = ".@".into();
    rows[12] = format!(".O{}..", "O".repeat(beside));
    walled(
        &rows,
        &format!("{}<{}>><<{}>{}", "vv<>".repeat(20), "v".repeat(12), "^".repeat(12), "v^".repeat(50)),
    )
}

#[test]
fn a_jam_ends_when_a_box_moves_and_with_its_input() {
    let jammed = walled(&[format!("@{}", "O".repeat(70))], &">><".repeat(50));
    let free = jammed.replace("O#", ".#");
    let inputs = [freed_jam(0), flipped(&freed_jam(0)), freed_jam(9), jammed, free];
    for input in &inputs[..3] {
        let steps: Vec<_> = Replay::new(input, Options::default()).unwrap().collect();
        assert!(steps[0].blocked && steps[110].pushed == 11, "the jam is meant to be freed");
    }
    // Among enough calm inputs that the lanes run on after each jam has left them.
    let calm = (0..18).map(|seed| WarehouseGenerator::default().width(9).height(9).moves(260).generate(seed));
    assert_every_driver_matches(&inputs.into_iter().chain(calm.map(Result::unwrap)).collect::<Vec<_>>());
}

/// The end of a line that has moved is remembered. Here the line grows as it collects more boxes, and then
/// the robot pushes one out of its middle before it goes on.
#[test]
fn a_long_line_moves_on_as_it_gains_and_loses_boxes() {
    let line = format!("@{}..OO.O{}", "O".repeat(70), ".".repeat(40));
    let moves = format!("{}v{}^v{}^{}", ">".repeat(9), ">".repeat(20), "<".repeat(21), "><>".repeat(5));
    let rows = [String::new(), line, String::new()];
    let cell = |row: &String, column| row.chars().nth(column).unwrap_or('.');
    let columns: Vec<String> =
        (0..rows[1].len()).map(|column| rows.iter().map(|row| cell(row, column)).collect()).collect();
    let transposed: String =
        moves.chars().map(|arrow| "v^><".chars().nth("><v^".find(arrow).unwrap()).unwrap()).collect();
    let down = walled(&columns, &transposed);
    assert_every_driver_matches(&[walled(&rows, &moves), flipped(&down), down]);
}

/// This is not timed: searching the whole column at every move would take 10^11 steps.
#[test]
fn a_line_that_moves_is_not_searched_again() {
    let boxes = 400_000;
    let input =
        format!("###\n#@#\n{}{}###\n\n{}", "#O#\n".repeat(boxes), "#.#\n".repeat(boxes), "v".repeat(boxes));
    let expected = (boxes + 2..2 * boxes + 2).map(|row| 100 * row as u64 + 1).sum();
    assert_eq!(
        gridjump::solve_with(input, Options::default().part(Part::One)).unwrap().part1,
        Some(expected)
    );
}

#[test]
fn a_large_warehouse_on_two_threads_matches_its_parts_solved_apart() {
    let input = WarehouseGenerator::default().width(70).height(9).moves(1 << 18).generate(1).unwrap();
    let apart =
        Part::BOTH.map(|part| Solver::new(Options::default().part(part)).solve(&input).unwrap().get(part));
    assert_eq!(parts(gridjump::solve(&input)), Some(apart));
}

/// The rows of the board of `part`, as the puzzle's words give them.
fn drawn(input: &str, part: Part) -> Vec<String> {
    let map = input.split_once("\n\n").unwrap().0;
    let widened = || map.replace('#', "##").replace('.', "..").replace('O', "[]").replace('@', "@.");
    let map = if part == Part::Two && !map.contains('[') { widened() } else { map.to_owned() };
    map.lines().map(String::from).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_table_has_every_cell_and_target(input in prop_oneof![warehouse(), wide_warehouse()]) {
        let parsed = Warehouse::parse(&input).unwrap();
        for part in Part::BOTH {
            if part == Part::One && input.contains('[') {
                prop_assert_eq!(parsed.table(part).unwrap_err().kind(), ErrorKind::AlreadyWide);
                continue;
            }
            let (table, rows) = (parsed.table(part).unwrap(), drawn(&input, part));
            let glyph = |at: Position| Some(char::from(*rows.get(at.row)?.as_bytes().get(at.column)?));
            prop_assert_eq!((table.width(), table.height()), (rows[0].len(), rows.len()));
            prop_assert_eq!(glyph(table.start()), Some('@'));
            let up_to = |end: usize| (0..end + 2).chain([usize::MAX]);
            for from in up_to(rows.len()).flat_map(|row| up_to(rows[0].len()).map(move |column| Position { row, column })) {
                prop_assert_eq!(table.cell(from).map(|cell| cell.glyph()), glyph(from));
                for direction in Direction::ALL {
                    let expected = glyph(from).filter(|&glyph| glyph != '#').map(|_| {
                        let (down, right) = direction.step();
                        let ahead = Position { row: from.row.wrapping_add_signed(down), column: from.column.wrapping_add_signed(right) };
                        if glyph(ahead) == Some('#') { from } else { ahead }
                    });
                    prop_assert_eq!(table.target(from, direction), expected);
                }
            }
        }
    }

    #[test]
    fn a_solver_built_on_the_table_alone_matches_the_reference(input in prop_oneof![warehouse(), wide_warehouse()]) {
        let parsed = Warehouse::parse(&input).unwrap();
        let moves = input.split_once("\n\n").unwrap().1;
        let answers = Part::BOTH.map(|part| Some(solve_on_table(&parsed.table(part).ok()?, moves)));
        prop_assert_eq!(Some(answers), reference::solve(input.as_bytes()));
    }
}

fn solve_on_table(table: &WarehouseTable, moves: &str) -> u64 {
    let positions =
        (0..table.height()).flat_map(|row| (0..table.width()).map(move |column| Position { row, column }));
    let mut things: HashMap<_, _> = positions.map(|at| (at, table.cell(at).unwrap())).collect();
    things.retain(|_, cell| !matches!(cell, Cell::Open | Cell::Wall));
    let mut robot = table.start();
    for direction in
        moves.chars().filter_map(|arrow| Direction::ALL.into_iter().find(|way| way.arrow() == arrow))
    {
        let target = |from, direction| table.target(from, direction).unwrap();
        let (mut moving, mut pending) = (HashMap::new(), vec![robot]);
        while let Some(at) = pending.pop() {
            let Some(&cell) = things.get(&at) else { continue };
            if moving.insert(at, cell).is_none() {
                pending.push(target(at, direction));
                pending.extend((cell == Cell::LeftHalf).then(|| target(at, Direction::Right)));
                pending.extend((cell == Cell::RightHalf).then(|| target(at, Direction::Left)));
            }
        }
        if moving.keys().all(|&at| target(at, direction) != at) {
            moving.keys().for_each(|at| _ = things.remove(at));
            things.extend(moving.into_iter().map(|(at, cell)| (target(at, direction), cell)));
            robot = target(robot, direction);
        }
    }
    let boxes = things.into_iter().filter(|(_, cell)| matches!(cell, Cell::Box | Cell::LeftHalf));
    boxes.map(|(at, _)| (100 * at.row + at.column) as u64).sum()
}
