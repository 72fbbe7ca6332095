//! Extreme inputs. None is timed: with a quadratic or recursive engine they would never finish.

use gridjump::{MAX_INPUT_BYTES, MAX_MAP_CELLS, Options, Replay};

use crate::{assert_matches_reference, parts};

#[test]
fn a_stack_of_200_000_boxes_moves() {
    let input = format!("###\n#.#\n{}#@#\n###\n\n^^", "#O#\n".repeat(200_000));
    let rows = 100 * (200_000 * 200_001 / 2);
    assert_eq!(parts(gridjump::solve(input)), Some([Some(rows + 200_000), Some(rows + 400_000)]));
}

#[test]
fn a_row_of_200_000_boxes_moves() {
    let wall = "#".repeat(200_004);
    assert_matches_reference(&format!("{wall}\n#@{}.#\n{wall}\n\n>>>>", "O".repeat(200_000)));
}

/// Each box rests on two below it, so a search that does not mark boxes takes 2^90 steps.
#[test]
fn a_brick_lattice_90_deep_moves_or_is_blocked() {
    let row = |inside: String| format!("#{inside:.^184}#\n");
    let bricks: String = (1..=90).rev().map(|boxes| row("[]".repeat(boxes))).collect();
    for (top, pushed) in [("", 90 * 91 / 2), ("##", 0)] {
        let wall = row("#".repeat(184));
        let input = format!("{wall}{}{bricks}{}{wall}\n^^", row(top.into()), row("@.".into()));
        assert_matches_reference(&input);
        assert_eq!(Replay::new(&input, Options::default()).unwrap().next().unwrap().pushed, pushed);
    }
}

#[test]
fn a_wide_gap_is_crossed_in_one_step() {
    let input = format!(".{}.\n\n{}1", " ".repeat(4_000_000), "1RR".repeat(1_000_000));
    assert_eq!(gridjump::solve_with(input, crate::flat()).unwrap().part1, Some(1000 + 4 * 4_000_002));
}

#[test]
fn one_long_row_above_many_short_ones_is_refused_at_the_limit() {
    let input = format!("{}\n{}\n1", ".".repeat(1 << 20), ".\n".repeat(1 << 20));
    let error = gridjump::solve(input).unwrap_err();
    assert!(error.message().contains("2^26 cells"), "{error}");
    assert_eq!(error.line(), Some((MAX_MAP_CELLS >> 20) + 1));
}

#[test]
fn an_input_above_the_limit_is_refused() {
    let error = gridjump::solve(vec![0; MAX_INPUT_BYTES + 1]).unwrap_err();
    assert!(error.message().contains("256 MiB"), "{error}");
    assert_eq!((MAX_INPUT_BYTES, MAX_MAP_CELLS), (256 << 20, 1 << 26));
}
