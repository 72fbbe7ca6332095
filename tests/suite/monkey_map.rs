//! The monkey map's tables and lanes, at the sizes where one gives way to another, against the reference.

use gridjump::{Batch, MonkeyMapGenerator, Net, Options, Part};

use crate::strategies::{LARGEST_SIDE_IN_LANES, with_path};
use crate::{assert_matches_reference, parts, reference};

/// Every net, with sides, walls and path lengths that differ from one input to the next.
fn mixed_cubes() -> Vec<String> {
    let sides = [1, 2, 3, 4, 7, 16, 31, 32, 33, 5, 6, 9, 2];
    let shapes =
        Net::all().zip(sides.into_iter().cycle()).chain([50, 63, 64].map(|side| (Net::default(), side)));
    let cubes = (0..).zip(shapes).map(|(seed, (net, side))| {
        let shape = MonkeyMapGenerator::default().net(net).side(side);
        let shape =
            shape.walls([0.0, 0.02, 0.1, 0.4][seed % 4]).moves([1, 15, 16, 17, 90, 400, 33][seed % 7]);
        // One in nine has counts above its side, and one in five ends in a turn.
        let cube = shape.max_count((side + usize::from(seed % 9 == 0)) as u64).generate(seed as u64).unwrap();
        if seed % 5 == 0 { cube.trim_end().to_owned() + "LL" } else { cube }
    });
    cubes.collect()
}

#[test]
fn lanes_match_the_reference_in_batches_of_any_size() {
    println!("solving with {}", gridjump::simd_level());
    let cubes = mixed_cubes();
    let both: Vec<_> = cubes.iter().map(|cube| reference::solve(cube.as_bytes()).unwrap()).collect();
    for part in [None, Some(Part::One), Some(Part::Two)] {
        let only = |[part1, part2]: reference::Parts| {
            Some([part1.filter(|_| part != Some(Part::Two)), part2.filter(|_| part != Some(Part::One))])
        };
        let expected: Vec<_> = both.iter().copied().map(only).collect();
        let mut batch = Batch::new(Options::default().part(part));
        for size in [1, 3, 4, 7, 8, 9, 17, cubes.len()] {
            let mut found = Vec::new();
            for cubes in cubes.chunks(size) {
                cubes.iter().for_each(|cube| batch.push(cube));
                found.extend(batch.drain().map(parts));
            }
            assert_eq!(found, expected, "in batches of {size}, part {part:?}");
        }
    }
}

/// The sides and the greatest counts lie on both sides of each threshold. A batch of one shape runs the loop
/// that is meant for it, and a mixed batch runs each shape in the loops that are meant for others.
#[test]
fn lanes_match_the_reference_in_batches_around_each_threshold() {
    println!("solving with {}", gridjump::simd_level());
    let mut cubes = Vec::new();
    for side in [3, 64, 65, 127, 128] {
        for greatest in [side as u64, side as u64 + 1, 99, 100, 2 * side as u64 + 1, 9999, 10_000] {
            for walls in [0.0, 0.004, 0.02, 0.1] {
                let shape = MonkeyMapGenerator::default().side(side).random_net().walls(walls);
                let cube =
                    shape.max_count(greatest).moves(40 + cubes.len() % 37).generate(cubes.len() as u64);
                let cube = format!("{}L{greatest}R{greatest}", cube.unwrap().trim_end());
                let mut batch = Batch::default();
                batch.push(&cube);
                let suits_lanes =
                    side <= LARGEST_SIDE_IN_LANES && greatest <= 9999 && gridjump::simd_level() != "off";
                assert_eq!(batch.is_ready(), !suits_lanes, "side {side}, counts up to {greatest}");
                let expected = reference::solve(cube.as_bytes());
                assert_eq!(parts(gridjump::solve(&cube)), expected, "on:\n{cube}");
                cubes.push((cube, expected));
            }
        }
    }
    let in_order: Vec<_> = cubes.iter().collect();
    let mixed: Vec<_> = (0..cubes.len()).map(|index| &cubes[index * 23 % cubes.len()]).collect();
    // The first batch takes the memory that this thread had kept. The others stay alive together, so each
    // begins with none, and has to grow while narrow cubes wait in its lanes.
    let mut batches: [Batch; 4] = Default::default();
    for (batch, (cubes, size)) in
        batches.iter_mut().zip([(&in_order, 4), (&in_order, 3), (&mixed, 7), (&mixed, 999)])
    {
        for cubes in cubes.chunks(size) {
            cubes.iter().for_each(|(cube, _)| batch.push(cube));
            let expected: Vec<_> = cubes.iter().map(|&&(_, expected)| expected).collect();
            assert_eq!(batch.drain().map(parts).collect::<Vec<_>>(), expected, "in batches of {size}");
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn lanes_match_the_reference_at_every_level() {
    crate::run_at_every_level("lanes_match_the_reference_in_batches", 2);
}

#[test]
fn faces_match_the_reference_around_the_width_of_a_word() {
    for (seed, (side, walls)) in (0..).zip([
        (64, 0.1),
        (65, 0.0),
        (66, 0.3),
        (127, 0.05),
        (128, 0.01),
        (129, 0.002),
        (191, 0.3),
        (192, 0.0),
        (193, 0.05),
        (200, 0.004),
        (330, 0.003),
    ]) {
        let shape = MonkeyMapGenerator::default().side(side).random_net().walls(walls);
        assert_matches_reference(&shape.max_count(5 * side as u64).moves(1500).generate(seed).unwrap());
    }
}

#[test]
fn counts_of_every_length_are_read_at_every_offset() {
    let cube = MonkeyMapGenerator::default().side(7).walls(0.0).generate(1).unwrap();
    for offset in 0..70 {
        for counts in [
            "99R100L7",
            "9999L10000R8",
            "00012R000000000000000000000345L1",
            "12 R\n34L\n5R",
            "54321L98765R1L",
        ] {
            let path = format!("{}3L{counts}L{}", "R".repeat(offset), "12R".repeat(offset % 30));
            assert_matches_reference(&with_path(&cube, &path));
        }
    }
}

/// Counts below 100 that alternate with turns are read by a faster loop, which must hand over to the general
/// one, and take over again, wherever something else comes.
#[test]
fn a_long_usual_path_may_hold_anything_at_any_offset() {
    let cube =
        MonkeyMapGenerator::default().side(7).walls(0.05).moves(150).max_count(99).generate(2).unwrap();
    let usual = cube.lines().last().unwrap();
    for offset in 0..280 {
        let (before, after) = usual.split_at(offset);
        for odd in ["RL", "l", "L123R", "R4321L", "R54321L", "L\nR", "R\tL"] {
            assert_matches_reference(&with_path(&cube, &format!("{before}{odd}{after}")));
        }
        for stray in ["/", ":", "M", "\u{e9}"] {
            assert!(
                gridjump::solve(with_path(&cube, &format!("{before}{stray}{after}"))).is_err(),
                "{stray} at {offset}"
            );
        }
    }
}

/// The walls are packed eight rows or columns to a byte, in memory that still holds the last input's.
#[test]
fn every_small_side_matches_the_reference_after_a_larger_one() {
    for side in (1..=127).rev() {
        let shape = MonkeyMapGenerator::default().side(side).random_net().walls(1.0 / (side + 1) as f64);
        assert_matches_reference(&shape.moves(600).generate(side as u64).unwrap());
    }
}

#[test]
fn a_stray_is_found_on_any_tile_of_a_cube() {
    for (side, every) in [(9, 1), (64, 97), (65, 97), (127, 997), (128, 997)] {
        let cube = MonkeyMapGenerator::default().side(side).moves(3).generate(1).unwrap();
        for (at, _) in cube.match_indices(['.', '#']).skip(1).step_by(every) {
            let error = gridjump::solve(format!("{}-{}", &cube[..at], &cube[at + 1..])).unwrap_err();
            assert_eq!(error.line(), Some(cube[..=at].lines().count()), "side {side}, byte {at}");
        }
    }
}

/// Not timed: walking each count's ring would take 10^11 steps or more.
#[test]
fn a_ring_is_not_walked_again_for_each_huge_count() {
    let there_and_back = format!("{}RR", u64::MAX).repeat(100_000);
    let tiles = 3_000_000;
    let part1 = |map: String| {
        gridjump::solve_with(format!("{map}\n\n{there_and_back}7"), crate::flat()).unwrap().part1
    };
    assert_eq!(part1(".".repeat(tiles + 1)), Some(1000 + 4 * 8));
    assert_eq!(part1(". ".repeat(tiles + 1)), Some(1000 + 4 * 15));
    assert_eq!(part1(". ".repeat(tiles) + "#"), Some(1000 + 4 * 15));
}
