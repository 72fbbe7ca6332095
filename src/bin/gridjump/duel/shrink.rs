//! Makes a failing input small in few runs of the command.
//!
//! Bisection finds the first step that goes wrong. The engine, which costs no runs, then stages
//! that step alone. What is left is deleted piece by piece, for as long as the fault stays.

use std::collections::HashSet;
use std::hash::BuildHasher;

use gridjump::{Action, Part, Puzzle};

use super::case::{Case, Point, count_of, find, glyph, rows_of};
use super::referee::{Fault, Finding, Referee};
use super::{stage_push, stage_walk};
use crate::failure::Failure;
use crate::output::progress::Progress;

/// A time-out takes far longer than a run that ends, and is charged as this many.
const TIME_OUT_COST: usize = 20;
/// How many last moves of a warehouse to keep, and the reach of their scene. The robot may go astray
/// some moves before any box shows it.
const ENDINGS: [(usize, isize); 8] = [(1, 0), (1, 1), (2, 0), (4, 0), (8, 0), (16, 0), (32, 0), (4, 2)];

pub struct Shrunk {
    /// The first one, then the smallest if that is another.
    pub findings: Vec<Finding>,
    pub cut_short: Option<CutShort>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CutShort {
    Budget,
    Interrupted,
}

enum Stop {
    Early(CutShort),
    Failed(Failure),
}

pub fn shrink(
    referee: &mut Referee,
    first: Finding,
    budget: usize,
    any_shape: bool,
) -> Result<Shrunk, Failure> {
    let best = Case::parse(&first.input).expect("only valid inputs are judged");
    let side = best.side();
    let mut shrinker = Shrinker {
        rules: Rules {
            any_shape,
            is_cube: side.is_some(),
            alternates: alternates(&best.steps),
            longest_count: best.counts().max().unwrap_or(1).max(side.unwrap_or(1) as u64),
        },
        suspects: first.suspects(),
        findings: vec![first],
        best,
        tried: HashSet::new(),
        spent: 0,
        budget,
        progress: Progress::new(budget, "runs to shrink"),
        referee,
    };
    let cut_short = match shrinker.run() {
        Ok(()) => None,
        Err(Stop::Early(reason)) => Some(reason),
        Err(Stop::Failed(failure)) => return Err(failure),
    };
    Ok(Shrunk { findings: shrinker.findings, cut_short })
}

/// What the first input was like. Solvers rely on such things, so smaller ones must be alike.
struct Rules {
    any_shape: bool,
    is_cube: bool,
    alternates: bool,
    longest_count: u64,
}

impl Rules {
    fn allow(&self, case: &Case) -> bool {
        let counts_adjoin =
            case.steps.windows(2).any(|pair| pair.iter().all(|&step| count_of(step).is_some()));
        !counts_adjoin
            && (!self.alternates || alternates(&case.steps))
            && case.counts().all(|count| count <= self.longest_count)
            && (!self.is_cube || case.side().is_some())
    }
}

/// Whether a path is as real ones are: counts above 0, with one turn between each two.
fn alternates(steps: &[Action]) -> bool {
    let fits = |(index, &step)| count_of(step).map_or(index % 2 == 1, |count| index % 2 == 0 && count > 0);
    steps.len() % 2 == 1 && (0..).zip(steps).all(|indexed: (usize, _)| fits(indexed))
}

struct Shrinker<'a, 'b> {
    referee: &'a mut Referee<'b>,
    rules: Rules,
    suspects: Vec<Part>,
    findings: Vec<Finding>,
    best: Case,
    /// Hashes of the cases already run.
    tried: HashSet<u64>,
    spent: usize,
    budget: usize,
    progress: Progress,
}

impl Shrinker<'_, '_> {
    fn run(&mut self) -> Result<(), Stop> {
        // If the clean spelling passes, the fault is in how the file was saved: leave it as it is.
        if self.best.text() != self.findings[0].input && !self.fails(self.best.clone())? {
            return Ok(());
        }
        self.cut_after_fault()?;
        for part in self.suspects.clone() {
            match self.best.puzzle {
                Puzzle::Warehouse => self.stage_pushes(part)?,
                Puzzle::MonkeyMap => self.stage_walk(part)?,
            }
        }
        loop {
            let before = self.best.clone();
            self.delete_steps()?;
            self.merge_steps()?;
            self.clear_cells()?;
            if self.rules.any_shape && !self.rules.is_cube {
                self.delete_lines()?;
            }
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// Whether `case` fails as the first input did. If so it is the new best.
    fn fails(&mut self, case: Case) -> Result<bool, Stop> {
        let hash = self.tried.hasher().hash_one(&case);
        if !self.tried.insert(hash) || !self.rules.allow(&case) {
            return Ok(false);
        }
        if self.spent >= self.budget {
            return Err(Stop::Early(CutShort::Budget));
        }
        let runs_before = self.referee.runs();
        let finding = self.referee.judge(case.text()).map_err(|failure| match failure {
            Failure::Interrupted => Stop::Early(CutShort::Interrupted),
            failure => Stop::Failed(failure),
        })?;
        let timed_out = finding.as_ref().is_some_and(|finding| finding.fault == Fault::TimeOut);
        self.spent += if timed_out { TIME_OUT_COST } else { self.referee.runs() - runs_before };
        self.progress.set(self.spent);

        let Some(finding) = finding.filter(|finding| finding.fault == self.findings[0].fault) else {
            return Ok(false);
        };
        self.findings.truncate(1);
        self.findings.push(finding);
        self.best = case;
        Ok(true)
    }

    /// Like [`fails`](Self::fails), for a case that may not exist or may be longer.
    fn fails_no_later(&mut self, case: Option<Case>) -> Result<bool, Stop> {
        case.filter(|case| case.steps.len() <= self.best.steps.len())
            .map_or(Ok(false), |case| self.fails(case))
    }

    /// Steps go in twos where a path alternates, so that it still does.
    fn unit(&self) -> usize {
        1 + usize::from(self.rules.alternates)
    }

    /// Bisects to a length that fails, where one unit less passes.
    fn cut_after_fault(&mut self) -> Result<(), Stop> {
        let (whole, unit) = (self.best.clone(), self.unit());
        let (mut passing, mut failing) = (0, whole.steps.len().div_ceil(unit));
        while passing + 1 < failing {
            let units = passing.midpoint(failing);
            let fails = self.fails(whole.with_steps(whole.steps[..(units - 1) * unit + 1].to_vec()))?;
            *if fails { &mut failing } else { &mut passing } = units;
        }
        Ok(())
    }

    fn stage_pushes(&mut self, part: Part) -> Result<(), Stop> {
        let whole = self.best.clone();
        if find(&whole.rows, b"[").next().is_some() {
            return self.begin_later(&whole, part);
        }
        let size = (whole.rows.len() as isize, whole.rows[0].len() as isize);
        let Some(start) = find(&whole.rows, b"@").next() else { return Ok(()) };
        for stage in [stage_push::Scene::stage, stage_push::Scene::stage_in_place] {
            for (moves, reach) in ENDINGS {
                let Some(mut scene) = stage_push::Scene::ending_of(&whole, part, moves, reach) else {
                    continue;
                };
                if !self.fails_no_later(stage(&scene, size, start))? {
                    continue;
                }
                // Each box less may be a shove less.
                for index in (0..scene.boxes.len()).rev() {
                    let mut fewer = scene.clone();
                    fewer.boxes.remove(index);
                    if self.fails_no_later(stage(&fewer, size, start))? {
                        scene = fewer;
                    }
                }
                return Ok(());
            }
        }
        Ok(())
    }

    /// A warehouse that is already wide needs no staging: it can begin with the board as it stood.
    fn begin_later(&mut self, whole: &Case, part: Part) -> Result<(), Stop> {
        for skipped in ENDINGS.into_iter().filter_map(|(moves, _)| whole.steps.len().checked_sub(moves)) {
            let later =
                |replay| Case { rows: rows_of(&replay), ..whole.with_steps(whole.steps[skipped..].to_vec()) };
            if self.fails_no_later(whole.replay(part, skipped).map(later))? {
                break;
            }
        }
        Ok(())
    }

    fn stage_walk(&mut self, part: Part) -> Result<(), Stop> {
        let whole = self.best.clone();
        for scene in
            [1, 2, 4].into_iter().filter_map(|counts| stage_walk::Scene::ending_of(&whole, part, counts))
        {
            if let Some(side) = whole.side().filter(|_| self.rules.any_shape) {
                for smaller in [1, 3, 5, 9].into_iter().take_while(|&smaller| smaller < side) {
                    if let Some(case) = scene.on_side(side, smaller).stage(self.rules.longest_count)
                        && self.fails(case)?
                    {
                        return Ok(());
                    }
                }
            }
            if self.fails_no_later(scene.stage(self.rules.longest_count))? {
                break;
            }
        }
        Ok(())
    }

    /// Deletes ever shorter stretches of `items`, in multiples of `unit`, while the fault stays.
    fn delete<T: Clone>(
        &mut self,
        mut items: Vec<T>,
        unit: usize,
        build: impl Fn(&[T]) -> Case,
    ) -> Result<(), Stop> {
        let mut units = (items.len() / unit).next_power_of_two();
        while units > 0 {
            let mut end = items.len();
            while end >= unit {
                let start = end - (units * unit).min(end - end % unit);
                let rest = [&items[..start], &items[end..]].concat();
                if self.fails(build(&rest))? {
                    items = rest;
                }
                end = start;
            }
            units /= 2;
        }
        Ok(())
    }

    fn delete_steps(&mut self) -> Result<(), Stop> {
        let whole = self.best.clone();
        self.delete(whole.steps.clone(), self.unit(), |steps| whole.with_steps(steps.to_vec()))
    }

    /// Replaces a few neighbouring steps with fewer that often lead to the same place.
    fn merge_steps(&mut self) -> Result<(), Stop> {
        use Action::{Forward, Move};
        for at in (0..self.best.steps.len()).rev() {
            let whole = self.best.clone();
            let (before, from_here) = whole.steps.split_at(at.min(whole.steps.len()));
            let merged = match *from_here {
                [Move(there), Move(back), ref rest @ ..] if there as usize ^ back as usize == 2 => {
                    rest.to_vec()
                }
                [Move(there), aside, Move(back), ref rest @ ..] if there as usize ^ back as usize == 2 => {
                    [&[aside], rest].concat()
                }
                [Forward(first), turn, Forward(_), back, Forward(last), ref rest @ ..] if turn != back => {
                    [&[Forward(first.saturating_add(last))], rest].concat()
                }
                [Forward(_), _, ref rest @ ..] => rest.to_vec(),
                _ => continue,
            };
            self.fails(whole.with_steps([before, &merged].concat()))?;
        }
        Ok(())
    }

    /// Clears walls and boxes, but not a warehouse's outer wall.
    fn clear_cells(&mut self) -> Result<(), Stop> {
        let whole = self.best.clone();
        let (bottom, right) = (whole.rows.len() as isize - 1, whole.rows[0].len() as isize - 1);
        let is_outer = |(row, column): Point| {
            whole.puzzle == Puzzle::Warehouse && (row % bottom == 0 || column % right == 0)
        };
        let things: Vec<Point> = find(&whole.rows, b"#O[").filter(|&at| !is_outer(at)).collect();
        self.delete(things.clone(), 1, |kept| {
            let mut rows = whole.rows.clone();
            for &at @ (row, column) in things.iter().filter(|thing| kept.binary_search(thing).is_err()) {
                let width = if glyph(&whole.rows, at) == b'[' { 2 } else { 1 };
                rows[row as usize][column as usize..][..width].fill(b'.');
            }
            whole.with_rows(rows)
        })
    }

    /// Deletes rows, then columns, keeping the outermost ones.
    fn delete_lines(&mut self) -> Result<(), Stop> {
        fn pick<T: Clone>(all: &[T], inner: &[usize]) -> Vec<T> {
            let last = (all.len() > 1).then(|| all.len() - 1);
            [0].iter().chain(inner).chain(&last).map(|&index| all[index].clone()).collect()
        }
        let whole = self.best.clone();
        self.delete((1..whole.rows.len() - 1).collect(), 1, |rows| whole.with_rows(pick(&whole.rows, rows)))?;
        let whole = self.best.clone();
        self.delete((1..whole.rows[0].len() - 1).collect(), 1, |columns| {
            whole.with_rows(whole.rows.iter().map(|row| pick(row, columns)).collect())
        })
    }
}
