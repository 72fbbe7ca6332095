//! Batches across threads, and the memory budget that they share. No test is timed: a deadline only turns a
//! hang into a failure.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, mpsc};
use std::thread::{self, ThreadId};
use std::time::Duration;

use gridjump::{Batch, Budget, Options, Solver};

const DEADLINE: Duration = Duration::from_secs(120);
const WAREHOUSE: &str = "#####\n#@O.#\n#####\n\n>>";

/// An input that keeps the thread which takes it waiting until enough threads have taken one.
struct Rendezvous {
    expected: usize,
    arrived: Mutex<HashSet<ThreadId>>,
    changed: Condvar,
}

impl AsRef<[u8]> for Rendezvous {
    fn as_ref(&self) -> &[u8] {
        let mut arrived = self.arrived.lock().unwrap();
        arrived.insert(thread::current().id());
        self.changed.notify_all();
        drop(self.changed.wait_timeout_while(arrived, DEADLINE, |arrived| arrived.len() < self.expected));
        WAREHOUSE.as_bytes()
    }
}

#[test]
fn a_batch_of_two_inputs_is_solved_by_two_threads() {
    let check = || {
        let expected = rayon::current_num_threads().min(2);
        let input = Rendezvous { expected, arrived: Mutex::default(), changed: Condvar::new() };
        let results = gridjump::solve_batch(&[&input, &input], Options::default());
        assert_eq!(results, [gridjump::solve(WAREHOUSE), gridjump::solve(WAREHOUSE)]);
        assert_eq!(input.arrived.lock().unwrap().len(), expected);
    };
    check();
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(check);
}

#[test]
fn work_under_a_budget_may_use_that_budget_again() {
    for threads in [1, 4] {
        let (sender, finished) = mpsc::channel();
        thread::spawn(move || {
            let input = WAREHOUSE.to_owned() + &" ".repeat(25 << 20);
            let budget = Budget::new(threads);
            let mut batch = Batch::within(&budget, Solver::default());
            budget.run(input.len(), || batch.push(&input));
            budget.run(usize::MAX, || budget.run(usize::MAX, || batch.push(&input)));
            sender.send(batch.drain().collect::<Vec<_>>())
        });
        assert_eq!(finished.recv_timeout(DEADLINE), Ok(vec![gridjump::solve(WAREHOUSE); 2]));
    }
}

#[test]
fn a_map_with_more_cells_than_a_threads_share_is_solved_under_a_permit() {
    let budget = Budget::new(64);
    let sparse = format!("{}\n{}\n1R", ".".repeat(1000), ".\n".repeat(1000));
    assert!(sparse.len() < budget.share() && 1000 * 1000 > budget.share());
    let inputs = [sparse.clone(), sparse.replace("1R", "1?"), sparse + &" ".repeat(budget.share())];
    let mut batch = Batch::within(&budget, Solver::new(crate::flat()));
    inputs.iter().for_each(|input| batch.push(input));
    let alone = inputs.map(|input| gridjump::solve_with(input, crate::flat()));
    assert_eq!(alone.each_ref().map(Result::is_ok), [true, false, true]);
    assert_eq!(batch.drain().collect::<Vec<_>>(), alone);
}
