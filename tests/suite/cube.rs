//! What must hold on any cube, however it is laid out, and of the jump tables that users can reach.

use gridjump::{Action, Direction, ErrorKind, MonkeyMap, MonkeyMapGenerator, Net, Part, Position, Walker};
use proptest::prelude::*;

use crate::strategies::with_path;
use crate::{assert_matches_reference, reference, seeded};

fn rows_of(input: &str) -> Vec<Vec<char>> {
    input.lines().take_while(|line| !line.is_empty()).map(|line| line.chars().collect()).collect()
}

/// Every facing on every cell of the map's rectangle, and of a border below it and to its right.
fn walkers(input: &str) -> impl Iterator<Item = Walker> + use<> {
    let rows = rows_of(input);
    let (width, height) = (rows.iter().map(Vec::len).max().unwrap(), rows.len());
    let cells = (0..=height).flat_map(move |row| (0..=width).map(move |column| Position { row, column }));
    cells.flat_map(|position| Direction::ALL.map(|facing| Walker { position, facing }))
}

fn reversed(walker: Walker) -> Walker {
    Walker { facing: walker.facing.reversed(), ..walker }
}

/// Compares the table of each part with the reference, for `counts` from everywhere on and off the map.
fn assert_jumps_match_reference(input: &str, counts: &[u64]) {
    let (map, rows) = (MonkeyMap::parse_flat(input).unwrap(), rows_of(input));
    let (tables, expected) =
        (Part::BOTH.map(|part| map.table(part).ok()), reference::monkey_map::jumps(&rows));
    let state =
        |Walker { position, facing }| ((position.row as i64, position.column as i64), facing as usize);
    for from in walkers(input) {
        for &count in counts {
            let found = tables.each_ref().map(|table| table.as_ref()?.jump(from, count).map(state));
            assert_eq!(found, expected(state(from), count), "{count} from {from:?} on:\n{input}");
        }
    }
}

/// Each net at a few sides, and one cube whose rows are longer than a cache line.
fn cubes(walls: f64) -> impl Iterator<Item = String> {
    let shapes = Net::all().flat_map(|net| [1, 2, 5].map(|side| (net, side))).chain([(Net::default(), 65)]);
    (0..).zip(shapes).map(move |(seed, (net, side))| {
        MonkeyMapGenerator::default().net(net).side(side).walls(walls).moves(1).generate(seed).unwrap()
    })
}

#[test]
fn every_placement_matches_the_reference() {
    for (seed, net) in (0..).zip(Net::all()) {
        for side in [1, 2, 3, 17] {
            assert_matches_reference(
                &MonkeyMapGenerator::default().net(net).side(side).moves(400).generate(seed).unwrap(),
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn every_jump_on_every_net_matches_the_reference(
        side in 1..=7usize,
        walls in 0.0..0.3,
        seed: u64,
        short in 2..40u64,
        long: u64,
    ) {
        for net in Net::all() {
            let input = MonkeyMapGenerator::default().net(net).side(side).walls(walls).moves(1).generate(seed);
            assert_jumps_match_reference(&input.unwrap(), &[0, 1, short, long]);
        }
    }
}

#[test]
fn every_jump_matches_the_reference_in_each_kind_of_table() {
    for (side, walls) in [(63, 0.1), (64, 0.05), (65, 0.05), (127, 0.02), (128, 0.1)] {
        let cube = MonkeyMapGenerator::default().side(side).random_net().walls(walls).generate(side as u64);
        assert_jumps_match_reference(&cube.unwrap(), &[70]);
    }
    for no_cube in [include_str!("gaps-flat-only.txt"), "  .#. .\n.. ..\n#\n\n1", ".\n\n1"] {
        assert_jumps_match_reference(no_cube, &[0, 1, 2, 9, u64::MAX]);
    }
}

#[test]
fn no_jump_begins_far_off_the_map() {
    for input in cubes(0.1).chain(["...\n\n1".to_owned()]) {
        let map = MonkeyMap::parse_flat(input).unwrap();
        for (row, column) in [(usize::MAX, 0), (0, usize::MAX), (usize::MAX, usize::MAX), (1 << 31, 1 << 31)]
        {
            let from = Walker { position: Position { row, column }, ..map.start() };
            for table in Part::BOTH.map(|part| map.table(part)).iter().flatten() {
                assert_eq!(table.jump(from, 1), None);
            }
            assert_eq!(map.cube().ok().and_then(|cube| cube.cross(from)), None);
        }
    }
}

#[test]
fn a_map_that_does_not_fold_has_no_cube_and_no_table_for_part_2() {
    let map = MonkeyMap::parse_flat("...\n\n1").unwrap();
    assert_eq!(map.cube().unwrap_err().kind(), ErrorKind::NotACube);
    assert_eq!(map.table(Part::Two).unwrap_err(), map.part2().unwrap_err());
}

#[test]
fn the_path_is_given_as_written_but_for_zeros() {
    let path =
        |path| MonkeyMap::parse_flat(with_path(".\n\n1", path)).unwrap().path().collect::<Vec<Action>>();
    for (written, given) in [("10R5L123456", "10R5L123456"), ("RL0R007r", "RLR7R"), ("0", ""), ("3L0", "3L")]
    {
        assert_eq!(path(written).iter().map(Action::to_string).collect::<String>(), given);
    }
}

#[test]
fn every_step_can_be_undone() {
    for input in cubes(0.2) {
        let map = MonkeyMap::parse(&input).unwrap();
        for table in Part::BOTH.map(|part| map.table(part).unwrap()) {
            for from in walkers(&input) {
                let Some(to) = table.jump(from, 1).filter(|&to| to != from) else { continue };
                assert_eq!(table.jump(reversed(to), 1), Some(reversed(from)), "{input}");
            }
        }
    }
}

#[test]
fn four_sides_make_a_lap_and_fewer_do_not() {
    for input in cubes(0.0) {
        let map = MonkeyMap::parse(&input).unwrap();
        let (table, side) = (map.table(Part::Two).unwrap(), map.cube().unwrap().side() as u64);
        let on_tiles: Vec<Walker> = walkers(&input).filter(|&from| table.jump(from, 0).is_some()).collect();
        assert_eq!(on_tiles.len() as u64, 6 * side * side * 4);
        for from in on_tiles {
            for sides in [1, 2, 3, 4, 8, 1 << 50] {
                assert_eq!(table.jump(from, sides * side) == Some(from), sides % 4 == 0, "{input}");
            }
        }
    }
}

#[test]
fn the_fold_agrees_with_the_table() {
    for input in cubes(0.0) {
        let (map, rows) = (MonkeyMap::parse(&input).unwrap(), rows_of(&input));
        let (table, cube) = (map.table(Part::Two).unwrap(), map.cube().unwrap());
        let (seams, mut crossings) = (cube.glued_edges(), 0);
        for from in walkers(&input) {
            let Some(to) = cube.cross(from) else { continue };
            assert_eq!(table.jump(from, 1), Some(to));
            crossings += 1;

            let (Position { row, column }, (down, right)) = (from.position, from.facing.step());
            let ahead = rows.get(row.wrapping_add_signed(down));
            let leaves_map = ahead.and_then(|row| row.get(column.wrapping_add_signed(right))) != Some(&'.');
            let is_glued = seams.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).any(|(out, back)| {
                out.is_crossed_from(from.position, from.facing)
                    && back.is_crossed_from(to.position, to.facing.reversed())
            });
            assert_eq!(is_glued, leaves_map, "{from:?} on:\n{input}");
        }
        assert_eq!((seams.len(), crossings), (7, 6 * 4 * cube.side()));
    }
}

/// Of all ways to put six tiles in a 5 x 5 square against its top and left, just the nets fold.
#[test]
fn exactly_the_64_placements_fold() {
    let mut folded = Vec::new();
    for cells in (0u32..1 << 25)
        .filter(|cells| cells.count_ones() == 6 && cells & 0b11111 != 0 && cells & 0x108421 != 0)
    {
        let row = |y: u32| {
            (0..5u32).map(|x| if cells >> (5 * y + x) & 1 == 1 { '.' } else { ' ' }).collect::<String>()
        };
        let rows: Vec<String> = (0..5).map(row).collect();
        if MonkeyMap::parse(rows.join("\n") + "\n\n1").is_ok_and(|map| map.part2().is_ok()) {
            let width = rows.iter().map(|row| row.trim_end().len()).max().unwrap();
            let faces: Vec<&str> =
                rows.iter().map(|row| &row[..width]).filter(|row| row.contains('.')).collect();
            folded.push(faces.join("/").replace('.', "#").replace(' ', "."));
        }
    }
    folded.sort();
    assert_eq!(folded, Net::all().map(|net| net.to_string()).collect::<Vec<_>>());
    assert_eq!(folded.len(), 64);
}
