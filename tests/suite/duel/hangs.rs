//! Shrinking a hang, against a judge that only pretends to wait.

use std::time::Duration;

use gridjump::duel::internal::{
    AnswerKey, DuelEvent, Formatting, Inputs, Judge, MistakeCause, Plan, SolverMistake, investigate,
};

use super::*;

/// Its solver hangs on an input with both `v` and `^`. With `v` alone it is too slow for the short limit.
#[derive(Default)]
struct SlowSolver {
    has_short_limit: bool,
    /// Whether `v` alone makes it hang.
    hangs_on_down: bool,
    /// How many time-outs took the full limit.
    long_waits: usize,
    runs: usize,
    seconds_a_run: u64,
    /// From this many runs on, it has been seen to need half the time limit.
    slow_from: Option<usize>,
    /// Whether it is right on every full-size map, such as that of the control run.
    passes_control: bool,
    /// If this is set, it holds the inputs so far, and the solver hangs on any that it gets again.
    seen: Option<Vec<Vec<u8>>>,
}

impl Judge for SlowSolver {
    fn compare(&mut self, input: &[u8], expected: AnswerKey) -> Result<Option<FailedRun>, Stopped> {
        self.runs += 1;
        if self.passes_control && input.len() > 2500 {
            return Ok(None);
        }
        let times_out =
            input.contains(&b'v') && (self.hangs_on_down || self.has_short_limit || input.contains(&b'^'));
        self.long_waits += usize::from(times_out && !self.has_short_limit);
        let is_repeated = self.seen.as_mut().is_some_and(|seen| {
            seen.push(input.into());
            seen[..seen.len() - 1].iter().any(|earlier| earlier == input)
        });
        Ok((times_out || is_repeated).then(|| failed(input, expected, SolverMistake::TimeOut, None)))
    }

    fn is_slow(&self) -> bool {
        self.slow_from.is_some_and(|runs| self.runs >= runs)
    }

    fn time_spent(&self) -> Duration {
        Duration::from_secs(self.runs as u64 * self.seconds_a_run)
    }

    fn use_short_time_limit(&mut self, is_on: bool) {
        self.has_short_limit = is_on;
    }
}

/// A duel on these `moves` in a corridor.
fn plan(moves: &str, shrink_runs: usize) -> Plan {
    let inputs = Inputs::Own(format!("#####\n#@..#\n#####\n\n{moves}\n").into());
    Plan {
        inputs,
        options: Options::default(),
        formatting: Formatting::default(),
        any_shape: false,
        shrink_runs,
    }
}

#[test]
fn a_slow_run_is_not_reported_as_the_hang() {
    let plan = plan(">v><>^<>", 200);
    let found = investigate(&mut SlowSolver::default(), &plan, &mut |_| {}).found.unwrap();
    assert_eq!(found.run.input, b"#####\n#@..#\n#####\n\nv^\n");
    assert_eq!(found.step.unwrap().number, 6);
}

#[test]
fn only_the_control_and_the_runs_that_find_and_confirm_a_hang_take_the_full_limit() {
    let plan = plan(">><v<>", 200);
    let mut solver = SlowSolver { hangs_on_down: true, ..SlowSolver::default() };
    let found = investigate(&mut solver, &plan, &mut |_| {}).found.unwrap();
    assert_eq!(found.run.input, b"#####\n#@..#\n#####\n\nv\n");
    assert_eq!(solver.long_waits, 3);
}

#[test]
fn shrinking_a_hang_has_a_budget_in_seconds() {
    let is_over_budget = |seconds_a_run| {
        let plan = plan(">v><>><<>^<>", 200);
        let mut solver = SlowSolver { seconds_a_run, ..SlowSolver::default() };
        investigate(&mut solver, &plan, &mut |_| {}).found.unwrap().is_over_budget
    };
    assert_eq!([0, Plan::SHRINK_SECONDS].map(is_over_budget), [false, true]);
}

#[test]
fn a_solver_that_proves_slow_after_shrinking_has_no_best_so_far() {
    let plan = plan(">^><>><<>v<>", 1);
    let mut hanging = SlowSolver::default();
    let found = investigate(&mut hanging, &plan, &mut |_| {}).found.unwrap();
    assert!(found.cause == MistakeCause::Bug && found.is_over_budget);

    let mut slow = SlowSolver { slow_from: Some(hanging.runs), ..SlowSolver::default() };
    let found = investigate(&mut slow, &plan, &mut |_| {}).found.unwrap();
    assert_eq!((found.cause, found.is_over_budget), (MistakeCause::TooSlow, false));
}

#[test]
fn the_run_before_a_hang_is_repeated_too() {
    let plan = plan(">^><>><<>v<>", 0);
    let mut solver = SlowSolver { seen: Some(Vec::new()), ..SlowSolver::default() };
    let found = investigate(&mut solver, &plan, &mut |_| {}).found.unwrap();
    assert!(matches!(found.cause, MistakeCause::Varies(..)) && !found.is_last_step_wrong, "{}", found.cause);
}

#[test]
fn shrinking_ends_as_soon_as_the_solver_proves_slow() {
    let plan = plan(">^><>><<>v<>", 200);
    let (mut solver, mut runs_to_shrink) = (SlowSolver { slow_from: Some(14), ..SlowSolver::default() }, 0);
    let mut count = |event| runs_to_shrink += usize::from(matches!(event, DuelEvent::Shrinking { .. }));
    let found = investigate(&mut solver, &plan, &mut count).found.unwrap();
    assert_eq!((found.cause, solver.runs), (MistakeCause::TooSlow, 14));
    assert!(runs_to_shrink > 0);
}

#[test]
fn a_solver_that_is_quick_on_an_ordinary_input_is_not_called_too_slow() {
    for (row, board) in [("#@OOOOOOOOOOO.#\n", "a crowded board"), ("#@...........O#\n", "another input")] {
        let (wall, rest) = ("###############\n", row.replace('@', ".").repeat(5));
        let inputs = Inputs::Own(format!("{wall}{row}{rest}{wall}\n>^><v<>\n").into());
        let mut solver = SlowSolver { slow_from: Some(0), passes_control: true, ..SlowSolver::default() };
        let found = investigate(&mut solver, &Plan { inputs, ..plan("", 200) }, &mut |_| {}).found.unwrap();
        let summary = found.control.unwrap().summary;
        assert!(
            summary.contains("right and quick") && summary.ends_with(&format!("timed out on {board}.")),
            "{summary}"
        );
        assert_eq!(found.cause, MistakeCause::SlowOnThisInput);
    }
}
