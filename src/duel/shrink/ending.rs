//! Finds the first step that goes wrong, and a short way to it. The engine, which costs no runs of
//! the solver, works that way out.

use crate::{Action, Cell, Part, Puzzle};

use super::shrinker::{Shrinker, StopShrinking};
use crate::duel::case::{Case, find, rows_of};
use crate::duel::judge::Judge;
use crate::duel::{stage_push, stage_walk};

/// How many last moves of a warehouse to keep, and the reach of their scene. The robot may go astray
/// some moves before any box shows it.
const ENDINGS: [(usize, isize); 8] = [(1, 0), (1, 1), (2, 0), (4, 0), (8, 0), (16, 0), (32, 0), (4, 2)];

/// Bisects the last count of a path, so that the walk ends on the tile where it goes wrong.
pub fn shorten_last_count(shrinker: &mut Shrinker<impl Judge>) -> Result<(), StopShrinking> {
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

/// Replaces all but the last steps with a few that set the same scene.
pub fn stage(shrinker: &mut Shrinker<impl Judge>, part: Part) -> Result<(), StopShrinking> {
    match shrinker.best().puzzle {
        Puzzle::Warehouse => stage_pushes(shrinker, part),
        Puzzle::MonkeyMap => stage_walk(shrinker, part),
    }
}

fn stage_pushes(shrinker: &mut Shrinker<impl Judge>, part: Part) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    if find(&whole.rows, &[Cell::LeftHalf]).next().is_some() {
        return begin_later(shrinker, &whole, part);
    }
    let size = whole.size();
    let Some(start) = find(&whole.rows, &[Cell::Robot]).next() else { return Ok(()) };
    for stage in [stage_push::Scene::stage, stage_push::Scene::stage_in_place] {
        for (moves, reach) in ENDINGS {
            let Some(mut scene) = stage_push::Scene::ending_of(&whole, part, moves, reach) else {
                continue;
            };
            if !fails_no_later(shrinker, stage(&scene, size, start))? {
                continue;
            }
            // Each box less may be a shove less.
            for index in (0..scene.box_count()).rev() {
                let fewer = scene.without_box(index);
                if fails_no_later(shrinker, stage(&fewer, size, start))? {
                    scene = fewer;
                }
            }
            return Ok(());
        }
    }
    Ok(())
}

/// A warehouse that is already wide needs no staging: it can begin with the board as it stood.
fn begin_later(shrinker: &mut Shrinker<impl Judge>, whole: &Case, part: Part) -> Result<(), StopShrinking> {
    for skipped in ENDINGS.into_iter().filter_map(|(moves, _)| whole.steps.len().checked_sub(moves)) {
        let later =
            |replay| Case { rows: rows_of(&replay), ..whole.with_steps(whole.steps[skipped..].to_vec()) };
        if fails_no_later(shrinker, whole.replay(part, skipped).map(later))? {
            break;
        }
    }
    Ok(())
}

fn stage_walk(shrinker: &mut Shrinker<impl Judge>, part: Part) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    for scene in [1, 2, 4].into_iter().filter_map(|counts| stage_walk::Scene::ending_of(&whole, part, counts))
    {
        if let Some(side) = whole.side().filter(|_| shrinker.constraints().any_shape()) {
            for smaller in [1, 3, 5, 9].into_iter().take_while(|&smaller| smaller < side) {
                if let Some(case) = scene.on_side(side, smaller).stage(shrinker.constraints().longest_count())
                    && shrinker.fails(case)?
                {
                    return Ok(());
                }
            }
        }
        if fails_no_later(shrinker, scene.stage(shrinker.constraints().longest_count()))? {
            break;
        }
    }
    Ok(())
}

/// For a case that may not exist, or may be longer than the best.
fn fails_no_later(shrinker: &mut Shrinker<impl Judge>, case: Option<Case>) -> Result<bool, StopShrinking> {
    case.filter(|case| case.steps.len() <= shrinker.best().steps.len())
        .map_or(Ok(false), |case| shrinker.fails(case))
}
