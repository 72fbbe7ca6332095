//! The properties of the first failing input that smaller ones must keep, because solvers rely on them:
//! being a cube, alternating between counts and turns, and having no larger count.

use crate::Action;

use crate::duel::case::{Case, count_of};

pub struct Constraints {
    pub any_shape: bool,
    is_cube: bool,
    alternates: bool,
    pub longest_count: u64,
}

impl Constraints {
    pub fn of(first: &Case, any_shape: bool) -> Self {
        let side = first.side();
        Self {
            any_shape,
            is_cube: side.is_some(),
            alternates: alternates(&first.steps),
            longest_count: first.counts().max().unwrap_or(1).max(side.unwrap_or(1) as u64),
        }
    }

    pub fn allow(&self, case: &Case) -> bool {
        // Two counts in a row would be read as one number.
        let has_adjacent_counts =
            case.steps.windows(2).any(|pair| pair.iter().all(|&step| count_of(step).is_some()));
        !has_adjacent_counts
            && (!self.alternates || alternates(&case.steps))
            && case.counts().all(|count| count <= self.longest_count)
            && (!self.is_cube || case.side().is_some())
    }

    /// Whether rows and columns may be deleted. A cube's net would not fold with one of them missing.
    pub fn may_lose_lines(&self) -> bool {
        self.any_shape && !self.is_cube
    }

    /// How many steps are deleted at a time. A path that alternates loses two, so that it still does.
    pub fn unit(&self) -> usize {
        1 + usize::from(self.alternates)
    }
}

/// Whether a path is as real ones are: counts above 0, with one turn between each two.
fn alternates(steps: &[Action]) -> bool {
    let fits = |(index, &step)| count_of(step).map_or(index % 2 == 1, |count| index % 2 == 0 && count > 0);
    steps.len() % 2 == 1 && (0..).zip(steps).all(|indexed: (usize, _)| fits(indexed))
}
