//! The statistics and the schedule of `gridjump::bench`, on made-up times. `.ci/bench` runs it as a user does.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use gridjump::PerPart;
use gridjump::bench::internal::{ROUNDS, Samples, TestCase, Timer, interleave, rows};

fn samples(seconds: impl FnMut(usize) -> f64) -> Samples {
    Samples((0..ROUNDS).map(seconds).collect())
}

/// A machine whose speed varies threefold from round to round.
fn drift(round: usize) -> f64 {
    1.0 + (round * 7 % 5) as f64 / 2.0
}

#[test]
fn a_small_difference_shows_through_drift_and_disturbed_rounds() {
    let quick = samples(|round| drift(round) * if round % 7 == 0 { 5.0 } else { 1.0 });
    let slow = samples(|round| drift(round) * 1.03);
    assert_eq!(slow.over(&quick).to_string(), "1.030 (1.030 to 1.030)  slower");
    assert_eq!(quick.over(&slow).verdict(), "faster");
}

#[test]
fn a_difference_needs_nearly_every_round_and_more_than_placement_can_cause() {
    let verdict = |ratio, rounds_against| {
        samples(|round| if round < rounds_against { 0.9 } else { ratio }).over(&samples(|_| 1.0)).verdict()
    };
    // Of 21 fair coins, at most 4 fall on one side with a chance of 0.7%, and at most 5 with one of 2.7%.
    assert_eq!(verdict(1.1, 4), "slower");
    assert_eq!(verdict(1.1, 5), "within the noise");
    assert_eq!(verdict(1.015, 0), "may be code placement");
}

#[test]
fn the_times_of_a_ranking_agree_with_its_ratios() {
    // `b` has the lower median time, and yet is slower than `a` in all rounds but one.
    let a = samples(|round| if round < ROUNDS / 2 { 1.0 } else { 2.0 });
    let b = samples(|round| if round <= ROUNDS / 2 { 1.25 } else { 2.5 });
    assert!(b.median() < a.median());
    let rows = rows([("c", samples(|round| b.0[round] * 2.0)), ("b", b), ("a", a)].into_iter());
    let figures: Vec<_> = rows
        .iter()
        .map(|row| (row.name, row.seconds, row.ratio.as_ref().map(|ratio| ratio.median)))
        .collect();
    assert_eq!(figures, [("a", 2.0, None), ("b", 2.5, Some(1.25)), ("c", 5.0, Some(2.0))]);
}

fn numbered_cases(count: usize) -> Vec<TestCase> {
    let case =
        |number: usize| TestCase { name: number.to_string(), text: "".into(), expected: PerPart::default() };
    (0..count).map(case).collect()
}

#[test]
#[cfg_attr(target_family = "wasm", ignore)]
fn inputs_of_unequal_cost_do_not_blur_a_ratio() {
    // With only four inputs, every sample takes each of them equally often, however slow the machine is.
    let timer = |factor: u64| {
        let cost =
            move |case: &&TestCase| Duration::from_secs(factor << (4 * case.name.parse::<u32>().unwrap()));
        Timer::new(&numbered_cases(4), move |cases| Ok(cases.iter().map(cost).sum()))
    };
    let samples = interleave(&mut [timer(100), timer(103)], 3).unwrap();
    assert_eq!(samples[1].over(&samples[0]).to_string(), "1.030 (1.030 to 1.030)  slower");
    assert!((samples[0].median() - 100.0 * 4369.0 / 4.0).abs() < 1e-3);
}

#[test]
#[cfg_attr(target_family = "wasm", ignore)]
fn every_input_is_checked_before_any_is_timed() {
    let seen = Rc::new(RefCell::new(Vec::new()));
    let record = seen.clone();
    let timer = Timer::one_by_one(&numbered_cases(300), move |case| {
        record.borrow_mut().push(case.name.clone());
        case.check("mine", PerPart { part1: (case.name == "299").then_some(7), part2: None })
    });
    let message = interleave(&mut [timer], 3).err();
    assert_eq!(message.as_deref(), Some("mine answers 7 to part 1, where nothing is right, on 299"));
    assert_eq!(*seen.borrow(), (0..300).map(|number| number.to_string()).collect::<Vec<_>>());
}
