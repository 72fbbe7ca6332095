//! What is shown is what is solved.

use gridjump::{Action, MonkeyMapGenerator, Net, Part, Position, Puzzle, Replay};
use proptest::prelude::*;

use crate::strategies::{any_input, damaged, warehouse, wide_warehouse};
use crate::{flat, seeded, solve_flat};

/// All that a replay shows between steps.
fn state(replay: &Replay) -> impl PartialEq + std::fmt::Debug + use<> {
    let cells =
        (0..replay.height()).flat_map(|row| (0..replay.width()).map(move |column| Position { row, column }));
    let trail: Vec<_> = cells.filter(|&at| replay.visited(at)).collect();
    (replay.to_string(), trail, replay.steps_taken(), replay.location(), replay.facing(), replay.score())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_score_is_the_answer_if_the_input_ended_there(input in any_input(), cut in any::<prop::sample::Index>()) {
        let (map, _) = input.split_once("\n\n").unwrap();
        for (part, answer) in Part::BOTH.into_iter().zip(solve_flat(&input).unwrap()) {
            let replay = Replay::new(&input, flat().part(part));
            prop_assert_eq!(replay.is_ok(), answer.is_some());
            let Ok(replay) = replay else { continue };
            let (promised, steps) = (replay.len(), replay.collect::<Vec<_>>());
            prop_assert_eq!((steps.len(), steps.last().map(|step| step.score)), (promised, answer));

            let taken = &steps[..=cut.index(steps.len())];
            let moves: String = taken.iter().map(|step| step.action.to_string()).collect();
            let answers = solve_flat(format!("{map}\n\n{moves}")).unwrap();
            prop_assert_eq!(answers[part as usize], taken.last().map(|step| step.score));
        }
    }

    #[test]
    fn seeking_or_copying_gives_what_running_from_the_start_does(input in any_input(), stops in any::<[prop::sample::Index; 4]>()) {
        for part in Part::BOTH {
            let fresh = || Replay::new(&input, flat().part(part));
            let Ok(mut replay) = fresh() else { continue };
            let step_count = replay.len();
            for step in stops.map(|stop| stop.index(step_count + 2)).into_iter().chain([0]) {
                let mut expected = fresh().unwrap();
                expected.advance_to(step);
                replay.seek(step);
                prop_assert_eq!(state(&replay), state(&expected));
                let copy = replay.try_clone().unwrap();
                prop_assert_eq!(state(&copy), state(&expected));
                prop_assert!(copy.eq(expected));
            }
        }
    }

    #[test]
    fn a_damaged_input_is_refused_as_the_solver_refuses_it(input in damaged()) {
        for part in Part::BOTH {
            let options = flat().part(part);
            prop_assert_eq!(Replay::new(&input, options).err(), gridjump::solve_with(&input, options).err());
        }
    }

    #[test]
    fn a_shown_warehouse_can_be_resumed(input in prop_oneof![warehouse(), wide_warehouse()], cut in any::<prop::sample::Index>()) {
        let mut replay = Replay::new(&input, flat().part(Part::Two)).unwrap();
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
        let replay = Replay::new(&input, flat().part(Part::Two)).unwrap();
        let pairs = replay.glued_edges();
        assert_eq!(pairs.len(), 7);
        for crossing in replay.flat_map(|step| step.crossings) {
            let mut both_ways = pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
            let [left, entered] =
                both_ways.find(|[edge, _]| edge.is_crossed_from(crossing.from, crossing.heading)).unwrap();
            let distance = |a: Position, b: Position| a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
            assert_eq!(distance(left.first, crossing.from), distance(entered.first, crossing.to));
            assert_eq!(distance(left.last, crossing.from), distance(entered.last, crossing.to));
        }
    }
}

#[test]
fn a_replay_tells_where_it_starts_and_what_a_step_did() {
    use gridjump::Direction::{Down, Right};

    let mut replay = Replay::new(" .\n....\n .\n\n1R2L3R1", flat().part(Part::Two)).unwrap();
    let start = Position { row: 0, column: 1 };
    assert_eq!((replay.puzzle(), replay.part(), replay.score()), (Puzzle::MonkeyMap, Part::Two, 1008));
    assert_eq!([replay.width(), replay.height(), replay.steps_taken(), replay.len()], [4, 3, 0, 7]);
    assert_eq!((replay.location(), replay.visited(start), replay.glyph(start)), (start, true, '>'));

    let step = replay.next().unwrap();
    assert_eq!((step.number, step.action, step.score, step.blocked), (1, Action::Forward(1), 2013, false));
    assert_eq!((step.pushed, step.wall, step.laps_skipped), (0, None, 0));
    let crossing = step.crossings[0];
    assert_eq!((crossing.from, crossing.heading), (start, Right));
    assert_eq!((crossing.to, crossing.facing), (step.position, step.facing));
    let edge =
        replay.glued_edges().into_iter().flatten().find(|edge| edge.is_crossed_from(start, Right)).unwrap();
    assert_eq!((edge.first, edge.last, edge.along, edge.outward), (start, start, Down, Right));
}

#[test]
fn a_huge_count_walks_at_most_two_laps() {
    let step = Replay::new(".....\n\n1000000000000000003", flat()).unwrap().next().unwrap();
    assert_eq!((step.action, step.position.column), (Action::Forward(1_000_000_000_000_000_003), 3));
    assert_eq!((step.crossings.len(), step.laps_skipped), (1, 199_999_999_999_999_999));
}

#[test]
fn seeking_back_forgets_which_pushes_were_blocked() {
    // The first move pushes a long row up to the wall. The robot then pushes another box down behind the
    // row, and repeats its first move from the same cell, where it is blocked.
    let (row, wall) = ("O".repeat(200), "#".repeat(204));
    let input = format!("{wall}\n#..{0}\n#.O{0}\n#@{row}.#\n{wall}\n\n>< ^^>v <v >", &wall[3..]);
    let mut replay = Replay::new(input, flat()).unwrap();
    let first_run: Vec<_> = replay.by_ref().collect();
    assert!(first_run[0].pushed == 200 && first_run[8].blocked);
    assert_eq!(first_run[8].position, Position { row: 3, column: 1 });
    replay.seek(0);
    assert!(replay.eq(first_run));
}

#[test]
fn neither_part_of_a_map_with_a_trimmed_first_row_is_shown() {
    let input = include_str!("../../inputs/examples/monkey-map.txt").trim_start();
    for part in Part::BOTH {
        let error = Replay::new(input, gridjump::Options::default().part(part)).unwrap_err();
        assert_eq!(error, gridjump::solve(input).unwrap_err());
    }
}
