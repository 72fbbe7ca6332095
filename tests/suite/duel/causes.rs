//! Faults for which no step, or only one that takes finding, is to blame.

use gridjump::duel::Reply;
use gridjump::{PerPart, Puzzle};

use super::*;

fn full_warehouse(seed: u64) -> String {
    WarehouseGenerator::default().generate(seed).unwrap()
}

/// The findings on generated inputs, on one of the real length, and on the example.
fn findings(mut solver: impl FnMut(&str) -> u64) -> [Finding; 3] {
    [
        Duel::new(Puzzle::Warehouse).run_part(Part::Two, &mut solver).unwrap_err(),
        finding_on(&full_warehouse(1), &mut solver),
        finding_on(include_str!("../../../inputs/examples/warehouse.txt"), &mut solver),
    ]
}

#[track_caller]
fn assert_has_no_board(finding: &Finding, phrases: &[&str]) {
    assert_says(finding, phrases);
    assert!(!finding.to_string().contains("it should be ("), "{finding}");
}

/// Cuts a vertical push into runs, one column of touching halves each, and shifts them in the reverse of
/// the order in which they were found. Only in a ring of boxes do two runs share cells so that it matters.
fn column_runs(input: &str) -> u64 {
    let (map, moves) = input.split_once("\n\n").unwrap();
    let wide = map.replace('#', "##").replace('.', "..").replace('O', "[]").replace('@', "@.");
    let (mut robot, width) = (wide.find('@').unwrap(), wide.find('\n').unwrap() as isize + 1);
    let mut cells = wide.replace('@', ".").into_bytes();
    'moves: for step in moves.chars().filter_map(|arrow| Some([1, width, -1, -width][">v<^".find(arrow)?])) {
        let ahead = |at: usize| at.wrapping_add_signed(step);
        let (mut starts, mut halves, mut next) = (vec![ahead(robot)], Vec::new(), 0);
        while let Some(mut at) = starts.get(next).copied() {
            while b"[]".contains(&cells[at]) {
                halves.push((at, cells[at]));
                let other_half = if cells[at] == b'[' { at + 1 } else { at - 1 };
                if step.abs() > 1 && !starts.contains(&other_half) {
                    starts.push(other_half);
                }
                at = ahead(at);
            }
            if cells[at] == b'#' {
                continue 'moves;
            }
            next += 1;
        }
        for (at, half) in halves.into_iter().rev() {
            (cells[ahead(at)], cells[at]) = (half, b'.');
        }
        robot = ahead(robot);
    }
    let boxes = (0..).zip(cells).filter(|&(_, cell)| cell == b'[');
    boxes.map(|(at, _)| 100 * (at / width as u64) + at % width as u64).sum()
}

#[test]
fn a_ring_of_boxes_is_shrunk_to_the_push_that_is_wrong() {
    // In these, a ring goes wrong at once; loses a right half, which shows only later; and is part of a heap.
    let dense = |seed| WarehouseGenerator::default().walls(0.03).boxes(0.4).generate(seed).unwrap();
    let own = [13, 9, 0].map(dense).into_iter();
    let trapped = Duel::new(Puzzle::Warehouse).tries(15).run_part(Part::Two, column_runs).unwrap_err();
    for finding in own.map(|input| finding_on(&input, column_runs)).chain([trapped]) {
        let input = finding.input();
        assert!(input.matches('O').count() <= 20 && steps(input).len() <= 60, "{finding}");
        let before = &input[..input.len() - "^\n".len()];
        assert!(column_runs(before) == right(before) && column_runs(input) != right(input), "{finding}");
        assert_says(&finding, &["it should be ("]);
    }
}

#[test]
fn a_line_break_among_the_moves_is_not_taken_for_the_final_newline() {
    let with_moves = |input: &str, edit: fn(&str) -> String| {
        // The duel may try CRLF too. This solver must not panic then, because WebAssembly cannot unwind.
        let Some((map, moves)) = input.split_once("\n\n") else { return 0 };
        right(&format!("{map}\n\n{}", edit(moves)))
    };
    let repeats_a_move: fn(&str) -> String = |moves| {
        let again = |line: &str| {
            line.strip_suffix('\n').map_or(line.into(), |it| it.to_owned() + &it[it.len() - 1..])
        };
        moves.split_inclusive('\n').map(again).collect()
    };
    let reads_one_line = |moves: &str| moves.lines().next().unwrap().into();
    for edit in [repeats_a_move, reads_one_line] {
        for finding in findings(|input| with_moves(input, edit)) {
            assert_has_no_board(&finding, &["a line break among the moves"]);
            assert_ne!(with_moves(finding.input(), edit), finding.expected());
        }
    }
}

#[test]
fn an_answer_that_varies_is_given_both_ways() {
    let mut random = 1u64;
    let mut slips = |one_in: u64| {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        u64::from((random >> 33).is_multiple_of(one_in))
    };
    for one_in in [8; 60].into_iter().chain([2; 20]) {
        let finding =
            Duel::new(Puzzle::Warehouse).run_part(Part::Two, |it| right(it) + slips(one_in)).unwrap_err();
        let expected = finding.expected();
        assert_has_no_board(
            &finding,
            &["its answer varies", &format!("gave {} and another gave {expected}.", expected + 1)],
        );
    }
}

#[test]
fn a_solver_of_the_real_length_alone_is_not_accused() {
    for finding in findings(|input| if steps(input).len() == 20_000 { right(input) } else { 7 }) {
        assert_has_no_board(&finding, &["right on inputs of the real length, and fails on short ones"]);
    }
}

#[test]
fn a_first_step_is_drawn_only_if_another_is_right() {
    for finding in findings(|input| right(input) + 1) {
        assert_has_no_board(&finding, &["Found a wrong answer", "No board is drawn"]);
    }
    assert_has_no_board(&finding_on(EXAMPLE_MAP, |input| right(input) + 1), &["but before it too"]);
    let up = gridjump::Action::Move(gridjump::Direction::Up);
    for finding in findings(wrong_after(|step| step.action == up)) {
        assert_says(&finding, &["After step 1, ^, it should be ("]);
    }
}

#[test]
fn only_a_solver_that_never_answers_fails_on_every_input() {
    let report = |crashes: fn(&str) -> bool| {
        let finding =
            Duel::new(Puzzle::Warehouse).run_replies(Some(Part::Two), None, |input| match crashes(input) {
                true => Reply::Failed { what: "an exception".into(), message: "no such module".into() },
                false => Reply::Answers(PerPart::from_fn(|_| right(input).to_string())),
            });
        finding.unwrap().unwrap()
    };
    let control = "Your solver ends with an exception on an ordinary full-size input.\n";
    assert_has_no_board(&report(|_| true), &[control, "fails on every input", "| no such module"]);
    // Every input of the search has one of these moves, and so have the ordinary and the easy input.
    assert_says(
        &report(|input| input.contains(['^', '<', '>'])),
        &[control, "Found an exception", "it should be ("],
    );
}
