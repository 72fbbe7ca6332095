//! The control run: one ordinary full-size input, which shows how the solver does in everyday use.
//!
//! The inputs that find a failure are unusual on purpose: nearly empty, very short, or crowded. A crash on
//! one of them means something else if the solver is right on an ordinary input than if it crashes there too.

use super::case::{Case, find, rows_of};
use super::failed_run::FailedRun;
use super::formatting::Formatting;
use super::judge::{Harness, Stopped};
use crate::model::{Cell, Part, Puzzle};
use crate::monkey_map::MonkeyMapGenerator;
use crate::warehouse::WarehouseGenerator;

/// Any seed will do that a user is unlikely to have made the failing input from.
const SEED: u64 = 20_241_215;

pub struct Control {
    pub(super) case: Case,
    /// `None` if the solver was right.
    pub(super) failed: Option<FailedRun>,
    /// Whether the solver, which has timed out on another input, was right here in under half its time.
    pub(super) is_quick: bool,
    /// A sentence that says how the run went. Every report begins with it.
    pub summary: String,
}

impl Control {
    /// Runs the solver on an ordinary input that is formatted like the one on which it `first` failed.
    pub(super) fn run(harness: &mut Harness, first: &FailedRun) -> Result<Self, Stopped> {
        let (first_case, formatting) = (Case::parse(&first.input), Formatting::of(&first.input));
        let case = generated_like(&first_case, WarehouseGenerator::default(), MonkeyMapGenerator::default());
        let time_before = harness.judge.time_spent();
        let failed = harness.test(&formatting.apply(case.text()))?;
        let time = harness.judge.time_spent() - time_before;
        let is_quick = failed.is_none() && first.is_time_out() && time < harness.judge.timeout() / 2;

        let input = format!("an ordinary full-size input{}", formatting.describe());
        let summary = match &failed {
            Some(run) => format!("Your solver ends with {} on {input}.", run.mistake),
            None if is_quick => {
                let other = if is_crowded(&first_case) { "a crowded board" } else { "another input" };
                format!("Your solver is right and quick on {input} ({time:.0?}), and timed out on {other}.")
            }
            None => format!("Your solver is right on {input}."),
        };
        Ok(Self { case, failed, is_quick, summary })
    }
}

/// The *easy input* for a case that `failed`. It has an ordinary map, and so few steps that few bugs show.
pub fn easy_input(failed: &Case) -> String {
    let monkey_map = MonkeyMapGenerator::default().moves(3).max_count(20);
    generated_like(failed, WarehouseGenerator::default().moves(40), monkey_map).text()
}

/// An input of the same puzzle as `failed`. It is wide if that is, because the solver may read only wide maps.
fn generated_like(failed: &Case, warehouse: WarehouseGenerator, monkey_map: MonkeyMapGenerator) -> Case {
    let text = match failed.puzzle {
        Puzzle::Warehouse => warehouse.generate(SEED),
        Puzzle::MonkeyMap => monkey_map.generate(SEED),
    };
    let case = Case::parse(text.expect("these shapes are valid").as_bytes());
    let wide = case.replay(Part::Two, 0).filter(|_| failed.is_wide());
    wide.map(|wide| case.with_rows(rows_of(&wide))).unwrap_or(case)
}

/// Whether boxes cover over a third of the map. In real inputs they cover a quarter.
fn is_crowded(case: &Case) -> bool {
    let (height, width) = case.size();
    3 * find(&case.rows, &[Cell::Box, Cell::LeftHalf, Cell::RightHalf]).count() as isize > height * width
}
