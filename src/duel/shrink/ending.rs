//! Shortens a case that ends with the wrong step, by building a short way to that step. The way is
//! worked out with gridjump's own engine, so it costs no runs of the solver.

use crate::{Action, Cell, Part, Puzzle};

use super::shrinker::{Shrinker, StopShrinking};
use crate::duel::case::{Case, find, rows_of};
use crate::duel::push_setup::PushScenario;
use crate::duel::walk_setup::WalkScenario;

/// The endings of a warehouse to try: how many of the last moves to keep, and how many cells around what
/// they touch. Several moves may be needed, as the robot can go astray before any box shows it.
const ENDINGS: [(usize, isize); 8] = [(1, 0), (1, 1), (2, 0), (4, 0), (8, 0), (16, 0), (32, 0), (4, 2)];

/// Bisects the last count of a path, so that the walk ends on the tile where it goes wrong.
pub fn shorten_last_count(shrinker: &mut Shrinker) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    let [ref earlier @ .., Action::Forward(count)] = whole.steps[..] else { return Ok(()) };
    let (mut passing, mut failing) = (0, count);
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        let fails = shrinker.fails(whole.with_steps([earlier, &[Action::Forward(middle)]].concat()))?;
        *if fails { &mut failing } else { &mut passing } = middle;
    }
    Ok(())
}

/// Replaces all but the last steps with a few that lead to the same situation.
pub fn skip_to_ending(shrinker: &mut Shrinker, part: Part) -> Result<(), StopShrinking> {
    match shrinker.best().puzzle {
        Puzzle::Warehouse => skip_moves(shrinker, part),
        Puzzle::MonkeyMap => skip_walk(shrinker, part),
    }
}

fn skip_moves(shrinker: &mut Shrinker, part: Part) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    if whole.is_wide() {
        return begin_later(shrinker, &whole, part);
    }
    let size = whole.size();
    let Some(start) = find(&whole.rows, &[Cell::Robot]).next() else { return Ok(()) };
    let anywhere = |scenario: &PushScenario| scenario.to_case(size, start);
    let in_place = |scenario: &PushScenario| scenario.to_case_in_place(size, start);
    let endings = || {
        ENDINGS.into_iter().filter_map(|(moves, reach)| PushScenario::ending_of(&whole, part, moves, reach))
    };
    let _ = restart(shrinker, endings(), anywhere)?
        || restart(shrinker, endings(), in_place)?
        || restart(shrinker, PushScenario::suspects_in(&whole, part), anywhere)?;
    Ok(())
}

/// Restarts from the first of `scenarios` that shows the mistake, and returns whether one does.
fn restart(
    shrinker: &mut Shrinker,
    scenarios: impl IntoIterator<Item = PushScenario>,
    build: impl Fn(&PushScenario) -> Option<Case>,
) -> Result<bool, StopShrinking> {
    for scenario in scenarios {
        // A heap of boxes may be too tangled to set up. The part of it near the robot may do.
        let mut parts = std::iter::successors(Some(scenario), PushScenario::without_farthest_row);
        let Some((case, mut scenario)) = parts.find_map(|part| Some((build(&part)?, part))) else { continue };
        if !try_unless_longer(shrinker, Some(case))? {
            continue;
        }
        // Each box that can be left out may save the moves that put it in place. Those in front of the
        // robot go first, and it steps up to the next.
        let mut fails = |fewer: &PushScenario| build(fewer).map_or(Ok(false), |case| shrinker.fails(case));
        let mut half = 0;
        while let Some(nearer) = scenario.advanced(half) {
            (scenario, half) = if fails(&nearer)? { (nearer, 0) } else { (scenario, half + 1) };
        }
        for index in (0..scenario.box_count()).rev() {
            let fewer = scenario.without_box(index);
            if fails(&fewer)? {
                scenario = fewer;
            }
        }
        return Ok(true);
    }
    Ok(false)
}

/// A warehouse that is already wide needs no moves to set it up: it can begin with the board as it stood.
fn begin_later(shrinker: &mut Shrinker, whole: &Case, part: Part) -> Result<(), StopShrinking> {
    for skipped in ENDINGS.into_iter().filter_map(|(moves, _)| whole.steps.len().checked_sub(moves)) {
        let later =
            |replay| Case { rows: rows_of(&replay), ..whole.with_steps(whole.steps[skipped..].to_vec()) };
        if try_unless_longer(shrinker, whole.replay(part, skipped).map(later))? {
            break;
        }
    }
    Ok(())
}

fn skip_walk(shrinker: &mut Shrinker, part: Part) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    for scenario in [1, 2, 4].into_iter().filter_map(|counts| WalkScenario::ending_of(&whole, part, counts)) {
        if let Some(side) = whole.side().filter(|_| shrinker.constraints.any_shape) {
            for smaller in [1, 3, 5, 9].into_iter().take_while(|&smaller| smaller < side) {
                if let Some(case) =
                    scenario.on_side(side, smaller).to_case(shrinker.constraints.longest_count)
                    && shrinker.fails(case)?
                {
                    return Ok(());
                }
            }
        }
        if try_unless_longer(shrinker, scenario.to_case(shrinker.constraints.longest_count))? {
            break;
        }
    }
    Ok(())
}

/// Tries `case`, if there is one and it has no more steps than the best so far.
fn try_unless_longer(shrinker: &mut Shrinker, case: Option<Case>) -> Result<bool, StopShrinking> {
    case.filter(|case| case.steps.len() <= shrinker.best().steps.len())
        .map_or(Ok(false), |case| shrinker.fails(case))
}
