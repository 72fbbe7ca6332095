use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use super::*;

const INPUT: &[u8] = b"#####\n#@O.#\n#####\n\n>>";

/// An input that calls a function when it is read. The function is given `admit`, to claim any size.
struct Watched<F>(F);

impl<F: Fn(&mut dyn FnMut(usize)) + Sync> Input for Watched<F> {
    type Problem = Error;

    fn read<'a>(&'a self, _: &'a mut Vec<u8>, admit: impl FnOnce(usize)) -> Result<&'a [u8], Error> {
        let mut admit = Some(admit);
        self.0(&mut |size| admit.take().unwrap()(size));
        Ok(INPUT)
    }
}

fn on_pool<T: Send>(threads: usize, test: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(test)
}

#[test]
fn large_inputs_are_held_only_as_many_at_once_as_the_budget_allows() {
    let (held, most_held) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let read = |admit: &mut dyn FnMut(usize)| {
        admit(BUDGET_BYTES / 2);
        most_held.fetch_max(held.fetch_add(1, Relaxed) + 1, Relaxed);
        std::thread::sleep(Duration::from_millis(20));
        held.fetch_sub(1, Relaxed);
    };
    let (inputs, mut solved) = ([(); 12].map(|()| Watched(&read)), Vec::new());
    let Ok(()) = on_pool(6, || {
        solve_in_order(&inputs, Options::default(), |_, outcomes| {
            solved.extend(outcomes);
            Ok::<(), Infallible>(())
        })
    });
    assert_eq!(solved, vec![crate::solve(INPUT); 12]);
    assert!(most_held.into_inner() <= 2);
}

#[test]
fn bytes_in_memory_count_against_the_budget_too() {
    let mut admitted = None;
    Input::read(&INPUT, &mut Vec::new(), |size| admitted = Some(size)).unwrap();
    assert_eq!(admitted, Some(INPUT.len()));
}

#[test]
fn a_failed_report_ends_the_run_and_is_the_last() {
    let (reads, mut reports) = (AtomicUsize::new(0), 0);
    let read = |_: &mut dyn FnMut(usize)| _ = reads.fetch_add(1, Relaxed);
    let inputs: Vec<_> = (0..10_000).map(|_| Watched(&read)).collect();
    let result = on_pool(1, || {
        solve_in_order(&inputs, Options::default(), |_, _| {
            reports += 1;
            Err("full")
        })
    });
    assert_eq!((result, reports), (Err("full"), 1));
    assert!(reads.into_inner() < 1000);
}

#[test]
fn no_input_is_begun_once_the_flag_is_set() {
    let (reads, stop) = (AtomicUsize::new(0), AtomicBool::new(false));
    let read = |_: &mut dyn FnMut(usize)| stop.store(reads.fetch_add(1, Relaxed) == 4, Relaxed);
    let inputs = [(); 100].map(|()| Watched(&read));
    let Ok(()) = on_pool(1, || {
        run(&SliceStream::new(&inputs), 100, Options::default(), &stop, |_| Ok::<(), Infallible>(()))
    });
    assert_eq!(reads.into_inner(), 5);
    assert_eq!(solve_batch_until(&[INPUT; 3], Options::default(), &stop), None);
}

#[test]
fn every_outcome_is_reported_beside_its_input_on_any_threads() {
    let texts: Vec<_> = (0..1500).map(|count| format!("{}\n\n{count}", ".".repeat(count % 50))).collect();
    let inputs: Vec<_> = texts.iter().map(String::as_bytes).collect();
    for threads in [1, 2, 7] {
        let mut seen = Vec::new();
        let Ok(()) = on_pool(threads, || {
            solve_in_order(&inputs, Options::default(), |these, outcomes| {
                assert_eq!(these.iter().map(crate::solve).collect::<Vec<_>>(), outcomes);
                seen.extend_from_slice(these);
                Ok::<(), Infallible>(())
            })
        });
        assert_eq!(seen, inputs);
    }
}
