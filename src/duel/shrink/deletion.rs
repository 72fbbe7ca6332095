//! Deletes steps, walls, boxes, rows and columns from a case, for as long as the mistake stays.

use crate::{Action, Cell};

use super::shrinker::{Shrinker, StopShrinking};
use crate::duel::case::{Case, Point, cell_at, find};

/// Deletes ever shorter stretches of `items`, in multiples of `unit`, while the mistake stays.
fn delete<T: Clone>(
    shrinker: &mut Shrinker,
    mut items: Vec<T>,
    unit: usize,
    build: impl Fn(&[T]) -> Case,
) -> Result<(), StopShrinking> {
    let mut units = (items.len() / unit).next_power_of_two();
    while units > 0 {
        let mut end = items.len();
        while end >= unit {
            let start = end - (units * unit).min(end - end % unit);
            let rest = [&items[..start], &items[end..]].concat();
            if shrinker.fails(build(&rest))? {
                items = rest;
            }
            end = start;
        }
        units /= 2;
    }
    Ok(())
}

pub fn delete_steps(shrinker: &mut Shrinker) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    delete(shrinker, whole.steps.clone(), shrinker.constraints.unit(), |steps| {
        whole.with_steps(steps.to_vec())
    })
}

/// Replaces a few neighbouring steps with fewer that often lead to the same place.
pub fn merge_steps(shrinker: &mut Shrinker) -> Result<(), StopShrinking> {
    use Action::{Forward, Move};
    for at in (0..shrinker.best().steps.len()).rev() {
        let whole = shrinker.best().clone();
        let (before, from_here) = whole.steps.split_at(at.min(whole.steps.len()));
        let merged = match *from_here {
            [Move(there), Move(back), ref rest @ ..] if back == there.reversed() => rest.to_vec(),
            [Move(there), aside, Move(back), ref rest @ ..] if back == there.reversed() => {
                [&[aside], rest].concat()
            }
            [Forward(first), turn, Forward(_), back, Forward(last), ref rest @ ..] if turn != back => {
                [&[Forward(first.saturating_add(last))], rest].concat()
            }
            [Forward(_), _, ref rest @ ..] => rest.to_vec(),
            _ => continue,
        };
        shrinker.fails(whole.with_steps([before, &merged].concat()))?;
    }
    Ok(())
}

/// Clears walls and boxes, but not a warehouse's outer wall.
pub fn clear_cells(shrinker: &mut Shrinker) -> Result<(), StopShrinking> {
    let whole = shrinker.best().clone();
    let obstacles: Vec<Point> = find(&whole.rows, &[Cell::Wall, Cell::Box, Cell::LeftHalf])
        .filter(|&at| !whole.is_border(at))
        .collect();
    delete(shrinker, obstacles.clone(), 1, |kept| {
        let mut rows = whole.rows.clone();
        for &at @ (row, column) in obstacles.iter().filter(|at| kept.binary_search(at).is_err()) {
            let width = if cell_at(&whole.rows, at) == Cell::LeftHalf { 2 } else { 1 };
            rows[row as usize][column as usize..][..width].fill(Cell::Open);
        }
        whole.with_rows(rows)
    })
}

/// Deletes rows, then columns, keeping the outermost ones.
pub fn delete_lines(shrinker: &mut Shrinker) -> Result<(), StopShrinking> {
    fn pick<T: Clone>(all: &[T], inner: &[usize]) -> Vec<T> {
        let last = (all.len() > 1).then(|| all.len() - 1);
        [0].iter().chain(inner).chain(&last).map(|&index| all[index].clone()).collect()
    }
    let whole = shrinker.best().clone();
    delete(shrinker, (1..whole.rows.len() - 1).collect(), 1, |rows| {
        whole.with_rows(pick(&whole.rows, rows))
    })?;
    let whole = shrinker.best().clone();
    delete(shrinker, (1..whole.rows[0].len() - 1).collect(), 1, |columns| {
        whole.with_rows(whole.rows.iter().map(|row| pick(row, columns)).collect())
    })
}
