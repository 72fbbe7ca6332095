//! What is shown is what is solved.

use gridjump::{Action, MonkeyMapGenerator, Net, Options, Part, Puzzle, Replay};
use proptest::prelude::*;

use crate::strategies::{any_input, warehouse, wide_warehouse};
use crate::{parts, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_score_is_the_answer_if_the_input_ended_there(input in any_input(), cut in any::<prop::sample::Index>()) {
        let (map, _) = input.split_once("\n\n").unwrap();
        for (part, answer) in Part::BOTH.into_iter().zip(parts(gridjump::solve(&input)).unwrap()) {
            let replay = Replay::new(&input, Options::default().part(part));
            prop_assert_eq!(replay.is_ok(), answer.is_some());
            let Ok(replay) = replay else { continue };
            let (promised, steps) = (replay.len(), replay.collect::<Vec<_>>());
            prop_assert_eq!((steps.len(), steps.last().map(|step| step.score)), (promised, answer));

            let taken = &steps[..=cut.index(steps.len())];
            let moves: String = taken.iter().map(|step| step.action.to_string()).collect();
            let answers = parts(gridjump::solve(format!("{map}\n\n{moves}"))).unwrap();
            prop_assert_eq!(answers[part as usize], taken.last().map(|step| step.score));
        }
    }

    #[test]
    fn a_shown_warehouse_can_be_resumed(input in prop_oneof![warehouse(), wide_warehouse()], cut in any::<prop::sample::Index>()) {
        let mut replay = Replay::new(&input, Options::default().part(Part::Two)).unwrap();
        let taken = cut.index(replay.len());
        replay.by_ref().take(taken).for_each(drop);
        let board = replay.to_string();
        let rest: String = replay.by_ref().map(|step| step.action.to_string()).collect();
        let resumed = gridjump::solve(format!("{board}\n{rest}")).unwrap();
        prop_assert_eq!((resumed.puzzle, resumed.part2), (Puzzle::Warehouse, Some(replay.score())));
    }
}

#[test]
fn crossings_go_over_the_glued_edges() {
    for net in Net::all() {
        let input = MonkeyMapGenerator::default().net(net).side(4).walls(0.0).moves(200).generate(0).unwrap();
        let replay = Replay::new(&input, Options::default().part(Part::Two)).unwrap();
        let pairs = replay.glued_edges();
        assert_eq!(pairs.len(), 7);
        for crossing in replay.flat_map(|step| step.crossings) {
            let mut both_ways = pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
            let [left, entered] =
                both_ways.find(|[edge, _]| edge.is_crossed_from(crossing.from, crossing.heading)).unwrap();
            let distance = |a: gridjump::Position, b: gridjump::Position| {
                a.row.abs_diff(b.row) + a.column.abs_diff(b.column)
            };
            assert_eq!(distance(left.first, crossing.from), distance(entered.first, crossing.to));
            assert_eq!(distance(left.last, crossing.from), distance(entered.last, crossing.to));
        }
    }
}

#[test]
fn a_huge_count_walks_at_most_two_laps() {
    let step = Replay::new(".....\n\n1000000000000000003", Options::default()).unwrap().next().unwrap();
    assert_eq!((step.action, step.position.column), (Action::Forward(1_000_000_000_000_000_003), 3));
    assert_eq!((step.crossings.len(), step.laps_skipped), (2, 199_999_999_999_999_998));
}
