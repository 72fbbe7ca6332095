//! The search and the shrinking, and the ways in which a function can go wrong.

use gridjump::duel::Reply;
use gridjump::{Action, PerPart, Puzzle};

use super::*;

#[test]
fn each_planted_bug_is_found_and_shrunk() {
    for (puzzle, bug) in planted::BUGS {
        let finding = Duel::new(puzzle.parse().unwrap()).run(with_bug(bug)).unwrap_err();
        let (input, part) = (finding.input(), finding.part());
        assert_eq!(Some(finding.expected()), gridjump::solve(input).unwrap().get(part), "{bug}");
        assert_eq!(finding.got(), Some(planted::solve(input, bug)[part as usize].into()), "{bug}");
        assert!(finding.got() != Some(finding.expected().into()) && steps(input).len() <= 20, "{finding}");
        assert_says(&finding, &["Found a wrong answer", "it should be"]);
    }
}

#[test]
fn a_right_solver_is_called_once_for_each_try() {
    let mut calls = 0;
    let counting = |input: &str| {
        calls += 1;
        right(input).to_string()
    };
    Duel::new(Puzzle::Warehouse).tries(5).run_part(Part::Two, counting).unwrap();
    assert_eq!(calls, 5);
    Duel::new(Puzzle::MonkeyMap).tries(45).run(with_bug("none")).unwrap();
}

#[test]
#[should_panic = "at least 1 try"]
fn a_duel_that_tries_nothing_is_refused() {
    let _ = Duel::new(Puzzle::Warehouse).tries(0).run_part(Part::One, |_| 0);
}

#[test]
fn some_maps_of_any_shape_begin_with_a_wall() {
    let starts_on_a_wall = |input: &str| {
        let first = input.len() - input.trim_start().len();
        right(&format!("{}.{}", &input[..first], &input[first + 1..]))
    };
    let finding =
        Duel::new(Puzzle::MonkeyMap).any_shape(true).run_part(Part::Two, starts_on_a_wall).unwrap_err();
    assert!(finding.input().trim_start().starts_with('#'), "{finding}");
    assert_says(&finding, &["is right on an ordinary full-size input"]);
}

#[test]
fn the_seed_chooses_the_inputs() {
    let finding =
        |seed| Duel::new(Puzzle::MonkeyMap).seed(seed).run(with_bug("far-edge-mirrored")).unwrap_err();
    assert_eq!(finding(7), finding(7));
    assert_ne!(finding(7).input(), finding(8).input());
}

#[test]
fn a_push_shrinks_to_its_boxes() {
    let finding = finding_on(&short_warehouse(), wrong_after(|step| step.pushed >= 2));
    let start = steps(finding.input());
    assert_eq!((finding.input().matches('O').count(), start.height(), start.width()), (2, 50, 100));
    assert!(start.len() <= 3, "{finding}");
}

#[test]
fn a_path_still_alternates_when_shrunk() {
    let finding = finding_on(EXAMPLE_MAP, wrong_after(|step| !step.crossings.is_empty()));
    let path: Vec<Action> = steps(finding.input()).map(|step| step.action).collect();
    assert!(
        matches!(path[..], [Action::Forward(_)] | [Action::Forward(_), _, Action::Forward(_)]),
        "{path:?}"
    );
}

#[test]
#[cfg(panic = "unwind")]
fn a_panic_is_a_finding_with_its_place_and_message() {
    let finding = finding_on(&short_warehouse(), |input| {
        let pushed = steps(input).map(|step| step.pushed).max().unwrap();
        assert!(pushed < 2, "\x1b[31m{pushed} boxes");
        right(input)
    });
    assert_eq!((finding.got(), finding.input().matches('O').count()), (None, 2));
    assert_says(&finding, &[&format!("Found a panic at {}:", file!()), r"| \u{1b}[31m2 boxes"]);
    assert_eq!(format!("{finding:?}").trim_start(), finding.to_string());
}

#[test]
fn an_answer_may_be_negative_or_huge() {
    let duel = Duel::new(Puzzle::MonkeyMap);
    assert_eq!(duel.run_part(Part::One, |_| -1).unwrap_err().got(), Some(-1));
    let finding = duel.run_part(Part::One, |_| u128::MAX).unwrap_err();
    assert_eq!((finding.got(), finding.got_text()), (None, Some(&*u128::MAX.to_string())));
    assert_says(
        &finding,
        &["on an input of 1 step", "ends with a wrong answer to part 1 on an ordinary full-size input"],
    );
}

#[test]
fn a_single_slip_is_said_not_to_repeat() {
    let mut slip = 7;
    let finding =
        Duel::new(Puzzle::Warehouse).run_part(Part::Two, |it| right(it) + std::mem::take(&mut slip));
    assert_says(&finding.unwrap_err(), &["its answer varies", "keeps no state"]);
}

#[test]
fn a_stop_at_any_call_ends_the_duel_and_keeps_the_finding() {
    let (input, solver) =
        ("########\n#@.OO..#\n#...O..#\n########\n\nv^>>>><\n", wrong_after(|step| step.pushed >= 2));
    let stopped_after = |most_calls| {
        let mut calls = 0;
        let finding = Duel::new(Puzzle::Warehouse).run_replies(Some(Part::Two), Some(input), |input| {
            calls += 1;
            match calls > most_calls {
                true => Reply::Stop,
                false => Reply::Answers(PerPart::from_fn(|_| solver(input).to_string())),
            }
        });
        (finding.unwrap(), calls)
    };
    // The first call is on a single move, and the second on the whole input.
    assert_eq!(stopped_after(1), (None, 2));
    for most_calls in 2..stopped_after(usize::MAX).1 {
        let (finding, calls) = stopped_after(most_calls);
        assert!(calls == most_calls + 1 && steps(finding.unwrap().input()).any(|step| step.pushed >= 2));
    }
}
