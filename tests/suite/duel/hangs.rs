//! Shrinking a hang, against a judge that only pretends to wait.

use gridjump::duel::internal::{Expected, FailedRun, Inputs, Judge, Mistake, Plan, Spelling, investigate};

use super::*;

/// Its solver hangs on an input with both `v` and `^`. With `v` alone it is too slow for the short limit.
#[derive(Default)]
struct SlowSolver {
    has_short_limit: bool,
    runs: usize,
}

struct TimedOut(Vec<u8>, Expected);

impl Judge for SlowSolver {
    type Failed = TimedOut;
    type Stop = ();

    fn part(&self) -> Option<Part> {
        None
    }

    fn runs(&self) -> usize {
        self.runs
    }

    fn compare(&mut self, input: &[u8], expected: Expected) -> Result<Option<TimedOut>, ()> {
        self.runs += 1;
        let times_out = input.contains(&b'v') && (self.has_short_limit || input.contains(&b'^'));
        Ok(times_out.then(|| TimedOut(input.into(), expected)))
    }

    fn use_short_time_limit(&mut self, is_on: bool) {
        self.has_short_limit = is_on;
    }
}

impl FailedRun for TimedOut {
    fn input(&self) -> &[u8] {
        &self.0
    }

    fn expected(&self) -> Expected {
        self.1
    }

    fn mistake(&self) -> &Mistake {
        &Mistake::TimeOut
    }

    fn answer(&self, _: Part) -> Option<i128> {
        None
    }

    fn is_like(&self, _: &Self) -> bool {
        true
    }
}

#[test]
fn a_slow_run_is_not_reported_as_the_hang() {
    let inputs = Inputs::Own("#####\n#@..#\n#####\n\n>v><>^<>\n".into());
    let plan = Plan { inputs, spelling: Spelling::default(), any_shape: false, shrink_runs: 200 };
    let found = investigate(&mut SlowSolver::default(), &plan, &mut |_| {}).found.unwrap();
    assert_eq!(found.run.0, b"#####\n#@..#\n#####\n\nv^\n");
    assert_eq!(found.step.unwrap().number, 6);
}
