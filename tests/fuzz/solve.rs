//! Every driver must refuse or answer any bytes as the reference does. See `docs/development.md`.

#![no_main]

#[path = "../reference/mod.rs"]
mod reference;

use gridjump::{Batch, MonkeyMapGenerator, Net, Options, Part, Replay, WarehouseGenerator};

/// Enough copies of an input that a batch runs them in lockstep.
const COPIES: usize = 16;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The reference takes a monkey map of any outline.
    let options = Options::default().flat(true);
    let result = gridjump::solve_with(input, options);
    let answers = result.as_ref().ok().map(|answers| [answers.part1, answers.part2]);
    assert_eq!(answers, reference::solve(input));
    walk_mixed_cubes(input);
    push_in_mixed_warehouses(input);
    let Some(answers) = answers else { return };

    let mut batch = Batch::new(options);
    (0..COPIES).for_each(|_| batch.push(input));
    assert!(batch.drain().eq(std::iter::repeat_n(result, COPIES)));

    for (part, answer) in Part::BOTH.into_iter().zip(answers) {
        let replay = Replay::new(input, options.part(part));
        assert_eq!(replay.ok().and_then(Iterator::last).map(|step| step.score), answer);
    }
});

/// Few changes to a text leave it a cube. So bytes that start with `%` are instead the recipe for a batch:
/// for each cube, four bytes of shape, and then a byte for each leg up to a `%`.
fn walk_mixed_cubes(recipe: &[u8]) {
    let Some(recipe) = recipe.strip_prefix(b"%") else { return };
    let cube = |recipe: &[u8]| {
        let (&[net, side, walls, seed], legs) = recipe.split_first_chunk()?;
        // Mostly small, as the reference is slow.
        let side = if side < 250 { side % 9 + 1 } else { side - 189 };
        let shape =
            MonkeyMapGenerator::default().net(Net::all().nth(usize::from(net % 64))?).side(side.into());
        let cube = shape.walls(f64::from(walls) / 600.0).moves(1).generate(seed.into()).ok()?;
        let leg = |leg: &u8| format!("{}{}", leg / 2 % (side + 1), ['R', 'L'][usize::from(leg % 2)]);
        Some(format!("{}\n\n{}1", cube.split_once("\n\n")?.0, legs.iter().map(leg).collect::<String>()))
    };
    let cubes: Vec<String> = recipe.split(|&byte| byte == b'%').filter_map(cube).take(20).collect();
    assert_batch_matches(&cubes);
}

/// Copies of one input would all push at the same moments. So bytes that start with `&` are the recipe for a
/// batch of different warehouses: four bytes of shape, and then a byte for every two moves.
fn push_in_mixed_warehouses(recipe: &[u8]) {
    let Some((&[b'&', count, sizes, boxes, seed], moves)) = recipe.split_first_chunk() else { return };
    let arrows =
        moves.iter().flat_map(|byte| [byte % 4, byte / 4 % 4]).map(|arrow| b"<>^v"[usize::from(arrow)]);
    let arrows: String = arrows.take(400).map(char::from).collect();
    let warehouse = |lane: usize| {
        let (width, height) =
            (4 + (usize::from(sizes) + 5 * lane) % 19, 3 + (usize::from(sizes) / 16 + lane) % 14);
        let shape = WarehouseGenerator::default().width(width).height(height).walls(0.02).moves(1);
        let input = shape.boxes(f64::from(boxes) / 300.0).generate(u64::from(seed) + lane as u64).ok()?;
        // Each lane starts at another move, and so has another number of them.
        Some(format!("{}\n\n>{}", input.split_once("\n\n")?.0, arrows.get(lane..)?))
    };
    assert_batch_matches(&(0..16 + usize::from(count % 52)).filter_map(warehouse).collect::<Vec<_>>());
}

fn assert_batch_matches(inputs: &[String]) {
    let mut batch = Batch::default();
    inputs.iter().for_each(|input| batch.push(input));
    let found: Vec<_> =
        batch.drain().map(|result| result.ok().map(|both| [both.part1, both.part2])).collect();
    assert_eq!(found, inputs.iter().map(|input| reference::solve(input.as_bytes())).collect::<Vec<_>>());
}
