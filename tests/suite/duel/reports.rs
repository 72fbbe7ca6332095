//! What a report shows, and that it fits a screen.

use gridjump::Puzzle;
use gridjump::duel::Reply;

use super::*;

#[test]
fn reports_show_the_last_step() {
    let planted = |puzzle, bug| Duel::new(puzzle).run(with_bug(bug)).unwrap_err();
    let one_way = |input: &str| {
        let mut replay = Replay::new(input, Options::default()).unwrap();
        let is_blocked_at_edge =
            replay.any(|step| step.wall.is_some_and(|wall| wall.column + 1 < step.position.column));
        replay.score() + u64::from(is_blocked_at_edge)
    };
    let findings = [
        planted(Puzzle::Warehouse, "two-routes"),
        planted(Puzzle::MonkeyMap, "edge-not-reversed"),
        planted(Puzzle::MonkeyMap, "turns-when-blocked"),
        Duel::new(Puzzle::MonkeyMap).run_part(Part::One, one_way).unwrap_err(),
        finding_on(EXAMPLE_MAP, wrong_after(|step| !step.crossings.is_empty())),
    ];
    insta::assert_snapshot!(findings.map(|finding| finding.to_string()).join("\n\n========\n"));
}

#[test]
fn a_tall_push_with_a_long_message_fits_a_screen() {
    let rows = ["#####", "#...#"].into_iter().chain(["#.O.#"; 45]).chain(["#.@.#", "#####"]);
    let input = format!("{}\n\n^\n", rows.collect::<Vec<_>>().join("\n"));
    let finding =
        Duel::new(Puzzle::Warehouse).run_replies(Some(Part::Two), Some(&input), |input| {
            match steps(input).any(|step| step.pushed >= 45) {
                true => Reply::Failed { what: "an exception".into(), message: "in push\n".repeat(1000) },
                false => Reply::Answers(gridjump::PerPart::from_fn(|_| right(input).to_string())),
            }
        });
    let finding = finding.unwrap().unwrap();
    assert_says(&finding, &["Found an exception", "45 boxes", "| in push"]);
    assert_eq!(finding.to_string().matches('@').count(), 2, "{finding}");
}
