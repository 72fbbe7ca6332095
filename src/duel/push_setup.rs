//! Builds a short warehouse input that leads up to a given push.
//!
//! An input can only put wide boxes on even columns, and most bugs need one on an odd column. So
//! each such box starts one cell aside, and the robot *shoves* it sideways into place first.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::case::{Case, CellRows, Point, Size, ahead, find, point, rows_of};
use crate::render::contacts::{Contacts, contacts};
use crate::{Action, Cell, Direction, Part, Puzzle, Replay};

/// How many random orders of shoving are tried. The one with the fewest moves is kept.
const ORDERS: usize = 100;
/// More boxes than this would take too many moves to set up.
const MOST_BOXES: usize = 60;
/// How many earlier pushes are tried, if the last moves alone do not show a mistake.
const SUSPECTS: usize = 24;
/// How many cells away from the boxes the robot may walk while it sets them up.
const WALKING_RANGE: isize = 4;

/// A few boxes and walls on one part's board, and the moves that the robot then makes.
#[derive(Clone)]
pub struct PushScenario {
    /// How many columns of the board each column of the input becomes: 1 in part 1, and 2 in part 2.
    scale: isize,
    robot: Point,
    /// The left half of each box, in reading order.
    boxes: Vec<Point>,
    /// The walls are counted in the input's columns, and not in the board's.
    walls: BTreeSet<Point>,
    moves: Vec<Action>,
}

/// A row of boxes on odd columns, and which way it is shoved there.
type Shove<'a> = (&'a [Point], Direction);

impl PushScenario {
    /// Takes the robot from `board`, and the boxes and walls at the points to `keep`.
    pub fn new(
        board: &CellRows,
        part: Part,
        keep: impl Fn(Point) -> bool,
        moves: Vec<Action>,
    ) -> Option<Self> {
        let scale = if part == Part::One { 1 } else { 2 };
        let boxes = find(board, &[Cell::Box, Cell::LeftHalf])
            .filter(|&(row, left)| keep((row, left)) || keep((row, left + scale - 1)));
        let walls =
            find(board, &[Cell::Wall]).filter(|&wall| keep(wall)).map(|(row, column)| (row, column / scale));
        Some(Self {
            scale,
            robot: find(board, &[Cell::Robot]).next()?,
            boxes: boxes.collect(),
            walls: walls.collect(),
            moves,
        })
    }

    /// The last `moves` of `case`, with all that lies within `reach` of what they touch.
    pub fn ending_of(case: &Case, part: Part, moves: usize, reach: isize) -> Option<Self> {
        let skipped = case.steps.len().checked_sub(moves)?;
        let mut replay = case.replay(part, skipped)?;
        let opening = rows_of(&replay);
        let mut touched = BTreeSet::new();
        for &step in &case.steps[skipped..] {
            let Action::Move(direction) = step else { return None };
            touched.extend(in_the_way(&replay, direction));
            replay.next();
        }
        let is_near = |(row, column): Point| {
            (-reach..=reach).any(|down| {
                touched.range((row + down, column - reach)..=(row + down, column + reach)).next().is_some()
            })
        };
        Self::new(&opening, part, is_near, case.steps[skipped..].to_vec())
    }

    /// Mirror images of the earlier pushes of `case` that are likeliest to have gone wrong unseen.
    ///
    /// The answer counts only left halves, so a push that loses a right half may not show for thousands of
    /// moves. In a mirror it shows at once. The suspects are the largest pushes that reached what the last
    /// moves touch, and then the largest of all.
    pub fn suspects_in(case: &Case, part: Part) -> Vec<Self> {
        let Some(mut replay) = case.replay(part, 0) else { return Vec::new() };
        let mut moves = Vec::new();
        for (index, &step) in case.steps.iter().enumerate() {
            let Action::Move(direction) = step else { continue };
            let touched = in_the_way(&replay, direction);
            moves.push((index, direction, touched, replay.next().map_or(0, |step| step.pushed)));
        }
        let last: BTreeSet<Point> =
            moves.iter().rev().take(4).flat_map(|(_, _, cells, _)| cells.clone()).collect();
        moves.retain(|&(.., pushed)| pushed > 1);
        moves.sort_by_cached_key(|(_, _, touched, pushed)| (!touched.is_disjoint(&last), *pushed));
        let scenarios = moves.iter().rev().take(SUSPECTS).filter_map(|(index, direction, touched, _)| {
            let board = rows_of(&case.replay(part, *index)?);
            let mirrored = if direction.is_vertical() { *direction } else { direction.reversed() };
            let push = Self::new(&board, part, |at| touched.contains(&at), vec![Action::Move(mirrored)])?;
            Some(push.with_columns(|column, width| -column - width))
        });
        scenarios.collect()
    }

    /// Moves the robot and the boxes to other columns, which are given the old one and the thing's width.
    fn with_columns(&self, moved: impl Fn(isize, isize) -> isize) -> Self {
        let mut boxes: Vec<Point> =
            self.boxes.iter().map(|&(row, left)| (row, moved(left, self.scale))).collect();
        boxes.sort();
        Self { robot: (self.robot.0, moved(self.robot.1, 1)), boxes, ..self.clone() }
    }

    /// The scenario without the box in front of the robot, which stands on that `half` of it instead.
    pub fn advanced(&self, half: isize) -> Option<Self> {
        let Action::Move(direction) = *self.moves.first()? else { return None };
        let (row, column) = ahead(self.robot, direction, 1);
        let is_in_front =
            |&(its_row, left): &Point| its_row == row && (left..left + self.scale).contains(&column);
        let index = self.boxes.iter().position(is_in_front).filter(|_| half < self.scale)?;
        Some(Self { robot: (row, self.boxes[index].1 + half), ..self.without_box(index) })
    }

    /// The scenario without the row of boxes that is farthest from the robot, if it has any boxes.
    pub fn without_farthest_row(&self) -> Option<Self> {
        let farthest = self.boxes.iter().map(|&(row, _)| row).max_by_key(|row| row.abs_diff(self.robot.0))?;
        let boxes = self.boxes.iter().copied().filter(|&(row, _)| row != farthest).collect();
        Some(Self { boxes, ..self.clone() })
    }

    pub fn box_count(&self) -> usize {
        self.boxes.len()
    }

    pub fn without_box(&self, index: usize) -> Self {
        let mut fewer = self.clone();
        fewer.boxes.remove(index);
        fewer
    }

    /// An input of this size that sets the scenario up around the robot's `start`, and then makes its moves.
    pub fn to_case(&self, size: Size, start: Point) -> Option<Case> {
        // One column further on, it is the other boxes that need a shove.
        let shifted = || {
            Some(self).filter(|it| it.walls.is_empty())?.with_columns(|column, _| column + 1).shortest_setup()
        };
        Some(self.lay_out(self.shortest_setup().or_else(shifted)?, size, start))
    }

    /// Like [`to_case`](Self::to_case), but the scenario stays where it is and the robot walks there,
    /// because some bugs show only in one place.
    pub fn to_case_in_place(&self, size @ (height, width): Size, start: Point) -> Option<Case> {
        let mut scenario = self.clone();
        scenario.walls.extend((0..height).flat_map(|row| [(row, 0), (row, width - 1)]));
        scenario.walls.extend((0..width).flat_map(|column| [(0, column), (height - 1, column)]));
        let Setup { robot, boxes, moves } = scenario.shortest_setup()?;
        let from = (start.0, start.1 * self.scale);
        let walk =
            scenario.route(&boxes, from, robot, isize::MAX).filter(|_| scenario.is_free(&boxes, from))?;
        Some(scenario.lay_out(Setup { robot: from, boxes, moves: [walk, moves].concat() }, size, start))
    }

    fn shortest_setup(&self) -> Option<Setup> {
        if self.boxes.len() > MOST_BOXES {
            return None;
        }
        let (odd, even): (Vec<Point>, Vec<Point>) =
            self.boxes.iter().partition(|(_, column)| column % self.scale != 0);
        let sideways = |roll: u32| if roll % 4 < 2 { Direction::Right } else { Direction::Left };
        let mut random = Pcg64::new(0, 0);
        let setups = (0..ORDERS).filter_map(|_| {
            let rows = odd.chunk_by(|&(row, column), &next| next == (row, column + 2));
            let mut shoves: Vec<Shove> = rows.map(|boxes| (boxes, sideways(random.next_u32()))).collect();
            shoves.sort_by_cached_key(|_| random.next_u32());
            self.setup(&even, &shoves)
        });
        setups.min_by_key(|setup| setup.moves.len())
    }

    /// Builds the input, with everything in `setup` shifted so that its robot stands at `start`.
    fn lay_out(&self, setup: Setup, (height, width): Size, start: Point) -> Case {
        let Setup { robot, boxes, mut moves } = setup;
        moves.extend(&self.moves);
        let shift = (robot.0 - start.0, robot.1.div_euclid(self.scale) - start.1);
        let cell = |row: isize, column: isize| match (row + shift.0, column + shift.1) {
            _ if row == 0 || column == 0 || row == height - 1 || column == width - 1 => Cell::Wall,
            _ if (row, column) == start => Cell::Robot,
            at if self.walls.contains(&at) => Cell::Wall,
            (row, column) if boxes.contains(&(row, column * self.scale)) => Cell::Box,
            _ => Cell::Open,
        };
        let rows = (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect();
        Case { puzzle: Puzzle::Warehouse, rows, steps: moves }
    }

    /// A setup that makes these shoves in this order, if the robot can get to each. The boxes on `even`
    /// columns need none.
    fn setup(&self, even: &[Point], shoves: &[Shove]) -> Option<Setup> {
        let before = |&(boxes, direction): &Shove| {
            boxes.iter().map(|&left| ahead(left, direction, -1)).collect::<Vec<_>>()
        };
        // Where the robot has to stand to make a shove.
        let stance = |&(boxes, direction): &Shove| match direction {
            Direction::Right => ahead(boxes[0], direction, -2),
            _ => ahead(boxes[boxes.len() - 1], direction, -3),
        };
        let mut boxes: BTreeSet<Point> = even.iter().copied().chain(shoves.iter().flat_map(before)).collect();
        let (row, column) = shoves.first().map_or(self.robot, stance);
        let mut robot = (row, column - column.rem_euclid(self.scale));
        if boxes.len() < self.boxes.len() || !self.is_free(&boxes, robot) {
            return None;
        }

        let mut setup = Setup { robot, boxes: boxes.clone(), moves: Vec::new() };
        for shove @ &(placed, direction) in shoves {
            setup.moves.extend(self.route(&boxes, robot, stance(shove), WALKING_RANGE)?);
            for left in before(shove) {
                boxes.remove(&left);
            }
            if !placed.iter().all(|&(row, left)| {
                self.is_free(&boxes, (row, left)) && self.is_free(&boxes, (row, left + 1))
            }) {
                return None;
            }
            boxes.extend(placed);
            setup.moves.push(Action::Move(direction));
            robot = ahead(stance(shove), direction, 1);
        }
        setup.moves.extend(self.route(&boxes, robot, self.robot, WALKING_RANGE)?);
        Some(setup)
    }

    fn is_free(&self, boxes: &BTreeSet<Point>, (row, column): Point) -> bool {
        !self.walls.contains(&(row, column.div_euclid(self.scale)))
            && (0..self.scale).all(|half| !boxes.contains(&(row, column - half)))
    }

    /// The shortest route that pushes nothing, and stays within `range` of the boxes or the goal.
    fn route(&self, boxes: &BTreeSet<Point>, from: Point, to: Point, range: isize) -> Option<Vec<Action>> {
        let is_near = |at: Point| {
            boxes.iter().chain([&to]).any(|near| (near.0 - at.0).abs().max((near.1 - at.1).abs()) <= range)
        };
        let mut entered_by = BTreeMap::new();
        let mut queue = VecDeque::from([from]);
        while let Some(at) = queue.pop_front().filter(|&at| at != to) {
            for direction in Direction::ALL {
                let next = ahead(at, direction, 1);
                if !entered_by.contains_key(&next) && self.is_free(boxes, next) && is_near(next) {
                    entered_by.insert(next, direction);
                    queue.push_back(next);
                }
            }
        }
        let (mut at, mut moves) = (to, VecDeque::new());
        while at != from {
            let &direction = entered_by.get(&at)?;
            moves.push_front(Action::Move(direction));
            at = ahead(at, direction, -1);
        }
        Some(moves.into())
    }
}

/// Where everything starts, and the moves that turn that into the scenario.
struct Setup {
    robot: Point,
    boxes: BTreeSet<Point>,
    moves: Vec<Action>,
}

/// Every cell that a solver may look at for this move, even one that goes on past a wall.
fn in_the_way(board: &Replay, direction: Direction) -> BTreeSet<Point> {
    let Contacts { boxes, walls, open } = contacts(board, direction);
    [boxes, walls, open].concat().into_iter().map(point).collect()
}
