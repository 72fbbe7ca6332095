//! The creases along which the player folds a net up.

use crate::model::{Direction, Position};

/// Joins a face to its neighbour in the net. A face is an index into the list of corners.
pub struct Hinge {
    pub parent: usize,
    pub child: usize,
    /// The side of the parent on which the child lies.
    pub direction: Direction,
}

/// The five hinges of the net, as a tree from face 0. Each parent is face 0 or an earlier hinge's child.
pub fn hinges(side: usize, corners: &[Position]) -> Vec<Hinge> {
    let (mut hinges, mut to_visit) = (Vec::new(), vec![(0, None)]);
    while let Some((parent, came_from)) = to_visit.pop() {
        for direction in Direction::ALL {
            let beside = corners[parent].ahead(direction, side);
            // A net has no cycles, so the only neighbour already seen is the one that led here.
            if let Some(child) = corners.iter().position(|&corner| corner == beside)
                && Some(child) != came_from
            {
                hinges.push(Hinge { parent, child, direction });
                to_visit.push((child, Some(parent)));
            }
        }
    }
    hinges
}
