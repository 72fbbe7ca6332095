//! What must hold on any cube, however it is laid out.

use gridjump::{MonkeyMap, MonkeyMapGenerator, Net, Options, Part, Replay};

use crate::assert_matches_reference;
use crate::strategies::with_path;

/// Each net at a few sides, with a random path and no walls.
fn empty_cubes() -> impl Iterator<Item = (usize, String)> {
    let shapes = Net::all().flat_map(|net| [1, 2, 5].map(|side| (net, side)));
    (0..).zip(shapes).map(|(seed, (net, side))| {
        (
            side,
            MonkeyMapGenerator::default().net(net).side(side).walls(0.0).moves(300).generate(seed).unwrap(),
        )
    })
}

/// Checks that `detour` leads back to where it began, from each place along the input's own path.
fn assert_returns(input: &str, detour: &str) {
    let (_, path) = input.trim_end().split_once("\n\n").unwrap();
    let scores = |path: &str| {
        Replay::new(with_path(input, path), Options::default().part(Part::Two))
            .unwrap()
            .map(|step| step.score)
    };
    let with_detours = path.replace('L', &format!("l{detour}lr")).replace('R', &format!("r{detour}lr"));
    assert_eq!(scores(&with_detours).last(), scores(path).last(), "{input}");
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

#[test]
fn crossing_an_edge_and_turning_back_returns_to_the_start() {
    // A side's worth of steps always leaves the face.
    empty_cubes().for_each(|(side, input)| assert_returns(&input, &format!("{side}rr{side}rr")));
}

#[test]
fn four_sides_make_a_lap() {
    for (side, input) in empty_cubes() {
        assert_returns(&input, &(4 * side).to_string());
        assert_returns(&input, "1000000000000000000");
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
