//! The check of each cube edge, against a walker whose table of edges has one wrong entry.

use std::collections::HashSet;

use gridjump::duel::internal::{
    CheckedCrossing, CrossingMistake, Formatting, Inputs, Judge, MistakeCause, Plan, SolverMistake,
    check_edges,
};
use gridjump::{Action, Cell, Direction, GluedEdge, MonkeyMapGenerator, Net, Position, Puzzle};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    Reversed,
    TurnsTooFar,
    TakesAnotherEntry,
    Stays,
    OneTileTooFar,
    StopsAfterCrossing,
    TurnsWhenBlocked,
    IgnoresWall,
    Crashes,
}

fn ahead(Position { row, column }: Position, direction: Direction, steps: isize) -> Position {
    let (down, right) = direction.step();
    Position { row: row.wrapping_add_signed(down * steps), column: column.wrapping_add_signed(right * steps) }
}

/// The 14 crossings, in the order in which they are reported.
fn table(map: &Replay) -> Vec<(GluedEdge, GluedEdge)> {
    map.glued_edges().into_iter().flat_map(|[a, b]| [(a, b), (b, a)]).collect()
}

/// Part 2, with a `bug` in one entry of the table. `None` is a crash.
fn walk(input: &str, bug: Option<(usize, Bug)>) -> Option<usize> {
    let map = steps(input);
    let (table, mut here, mut facing) = (table(&map), map.location(), Direction::Right);
    for step in map.clone() {
        let Action::Forward(count) = step.action else {
            facing =
                if step.action == Action::TurnLeft { facing.counterclockwise() } else { facing.clockwise() };
            continue;
        };
        for _ in 0..count {
            let (mut next, mut next_facing, mut active) = (ahead(here, facing, 1), facing, None);
            if let Some(entry) = table.iter().position(|(from, _)| from.is_crossed_from(here, facing)) {
                active = bug.filter(|&(wrong, _)| wrong == entry).map(|(_, bug)| bug);
                let from = table[entry].0;
                let to =
                    table[if active == Some(Bug::TakesAnotherEntry) { (entry + 2) % 14 } else { entry }].1;
                let offset =
                    (here.row.abs_diff(from.first.row) + here.column.abs_diff(from.first.column)) as isize;
                (next, next_facing) = (ahead(to.first, to.along, offset), to.outward.reversed());
                match active {
                    Some(Bug::Reversed) => next = ahead(to.last, to.along, -offset),
                    Some(Bug::TurnsTooFar) => next_facing = next_facing.clockwise(),
                    Some(Bug::Stays) => (next, next_facing) = (here, facing),
                    Some(Bug::OneTileTooFar) => next = ahead(next, next_facing, 1),
                    Some(Bug::Crashes) => return None,
                    _ => {}
                }
            }
            if map.cell(next) != Cell::Wall || active == Some(Bug::IgnoresWall) {
                (here, facing) = (next, next_facing);
            } else if active == Some(Bug::TurnsWhenBlocked) {
                facing = facing.reversed();
            }
            if active == Some(Bug::StopsAfterCrossing) {
                break;
            }
        }
    }
    Some(1000 * (here.row + 1) + 4 * (here.column + 1) + facing as usize)
}

/// A solver of part 2.
struct Walker<S>(S);

impl<S: FnMut(&str) -> Option<usize>> Judge for Walker<S> {
    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<FailedRun>, Stopped> {
        let answer = self.0(str::from_utf8(input).unwrap());
        let mistake =
            answer.map_or(SolverMistake::Crash("a crash".into()), |_| SolverMistake::Wrong(Part::Two));
        let is_wrong = answer != expected.compared.part2.map(|password| password as usize);
        Ok(is_wrong.then(|| failed(input, expected, mistake, answer)))
    }
}

/// A check of the net of `input`, or of the real one.
fn plan(input: Option<&str>) -> Plan {
    let generated = Inputs::Generated { puzzle: Puzzle::MonkeyMap, seed: 0, tries: 1 };
    let inputs = input.map_or(generated, |input| Inputs::Own(input.into()));
    let options = Options::default().part(Part::Two);
    Plan { inputs, options, formatting: Formatting::default(), any_shape: false, shrink_runs: 0 }
}

/// The mistake at each crossing.
fn check(input: Option<&str>, solver: impl FnMut(&str) -> Option<usize>) -> Vec<Option<CrossingMistake>> {
    let (mut judge, mut checked) = (Walker(solver), Vec::new());
    check_edges(&mut judge, &plan(input), &mut checked, &mut |_| {});
    checked.into_iter().map(|CheckedCrossing { wrong, .. }| Some(wrong?.0)).collect()
}

fn only(entry: usize, problem: CrossingMistake) -> Vec<Option<CrossingMistake>> {
    (0..14).map(|index| (index == entry).then(|| problem.clone())).collect()
}

fn cube(net: Net, side: usize) -> String {
    MonkeyMapGenerator::default().net(net).side(side).moves(3).generate(0).unwrap()
}

fn outline(input: &str) -> String {
    input.split_once("\n\n").unwrap().0.replace('#', ".")
}

#[test]
fn each_kind_of_mistake_is_named_at_its_crossing_alone() {
    for (entry, (_, to)) in table(&steps(EXAMPLE_MAP)).into_iter().enumerate() {
        let next_letter = char::from(b'A' + (entry as u8 / 2 + 1) % 7);
        for (bug, problem) in [
            (Bug::Reversed, CrossingMistake::Reversed(None)),
            (Bug::TurnsTooFar, CrossingMistake::WrongFacing(to.outward.counterclockwise())),
            (Bug::TakesAnotherEntry, CrossingMistake::AnotherEdge(next_letter)),
            (Bug::Stays, CrossingMistake::DoesNotCross),
            (Bug::OneTileTooFar, CrossingMistake::WrongTile),
            (Bug::StopsAfterCrossing, CrossingMistake::WrongInTheMiddle),
            (Bug::TurnsWhenBlocked, CrossingMistake::TurnedThoughBlocked),
            (Bug::IgnoresWall, CrossingMistake::ThroughTheWall),
            (Bug::Crashes, CrossingMistake::NoPassword(SolverMistake::Crash("a crash".into()))),
        ] {
            let problems = check(Some(EXAMPLE_MAP), |input| walk(input, Some((entry, bug))));
            assert_eq!(problems, only(entry, problem), "{bug:?}");
        }
    }
}

#[test]
fn every_placement_has_a_way_to_every_edge() {
    for (index, net) in Net::all().enumerate() {
        // The smaller the cube, the less room there is to get to an edge.
        for side in [1, 2, 3] {
            let (cube, mut left_by, mut blocked) = (cube(net, side), HashSet::new(), 0);
            let problems = check(Some(&cube), |input| {
                let mut replay = steps(input);
                let mut earlier = Vec::from_iter(&mut replay);
                let last = earlier.pop().unwrap();
                assert!(earlier.iter().all(|step| step.crossings.is_empty() && !step.blocked));
                assert!(side < 3 || earlier.iter().all(|step| step.action != Action::Forward(0)));
                assert_eq!(outline(input), outline(&cube));
                left_by.extend(last.crossings.iter().map(|crossing| (crossing.from, crossing.heading)));
                blocked += usize::from(last.blocked);
                Some(replay.score() as usize)
            });
            assert_eq!((problems, left_by.len()), (vec![None; 14], 14 * side), "{net}, side {side}");
            assert!(blocked == 14 || side < 3, "{net}, side {side}");
        }
        let (entry, input) = (index % 14, cube(net, 4));
        let problems = check(Some(&input), |input| walk(input, Some((entry, Bug::Reversed))));
        assert_eq!(problems, only(entry, CrossingMistake::Reversed(None)), "{net}");
    }
}

#[test]
fn a_cube_may_be_too_wide_for_its_passwords_to_be_decoded() {
    let input = cube("###../..###".parse().unwrap(), 130);
    let problems = check(Some(&input), |input| walk(input, Some((13, Bug::Reversed))));
    assert_eq!(problems, only(13, CrossingMistake::Reversed(None)));
}

#[test]
fn a_solver_of_the_real_cube_alone_gets_real_inputs() {
    let problems = |bug| check(None, |input| Some(planted::solve(input, bug)[1] as usize));
    assert_eq!(problems("none"), vec![None; 14]);
    assert_eq!(
        Vec::from_iter(problems("far-edge-mirrored").into_iter().flatten()),
        [CrossingMistake::Reversed(None)]
    );
}

#[test]
fn a_mistake_on_the_way_is_not_blamed_on_the_edge() {
    let wrong_left_turn = wrong_after(|step| step.action == Action::TurnLeft);
    let problems = check(Some(EXAMPLE_MAP), |input| Some(wrong_left_turn(input) as usize));
    assert!(problems.contains(&Some(CrossingMistake::BeforeTheEdge)));
    assert!(
        problems.iter().flatten().all(|problem| *problem == CrossingMistake::BeforeTheEdge),
        "{problems:?}"
    );
}

#[test]
fn a_facing_that_is_scored_wrongly_is_blamed_on_no_edge() {
    for (facing, path) in ["1", "1R1", "1R1R1", "1R1R1R1"].into_iter().enumerate() {
        let mut judge = Walker(|input: &str| walk(input, None).map(|it| it + usize::from(it % 4 == facing)));
        let mut checked = Vec::new();
        let found = check_edges(&mut judge, &plan(None), &mut checked, &mut |_| {}).found;
        assert_eq!(found.unwrap().cause, MistakeCause::WrongWithoutCrossing(path.into()));
        let problems = Vec::from_iter(checked.into_iter().map(|it| it.wrong.unwrap().0));
        assert_eq!(problems, vec![CrossingMistake::BeforeTheEdge; 14]);
    }
}
