//! Reads and solves many inputs on several threads, and hands their outcomes back in order.
//!
//! Each worker takes the next input, reads it into its one buffer and pushes it into its own
//! [`Batch`], so the memory held depends on the threads and not on the inputs.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, mpsc};
use std::time::{Duration, Instant};

use gridjump::{Answers, Batch, Options, Part};

use crate::commands::flags::Threads;
use crate::failure::Failure;
use crate::files::source::Problem;
use crate::files::source::Source;
use crate::output::progress::Progress;

pub type Outcome = Result<Answers, Problem>;

/// The answer to `part`. A map that is no cube has part 1 despite its error.
pub fn answer(outcome: &Outcome, part: Part) -> Option<u64> {
    match outcome {
        Ok(answers) => answers.get(part),
        Err(problem) => problem.invalid().filter(|_| part == Part::One)?.part1(),
    }
}

/// Outcomes with the indices of their sources.
type Parcel = Vec<(usize, Outcome)>;

/// Workers send what they have this often: soon enough to look live, seldom enough to cost nothing.
const SEND_EVERY: Duration = Duration::from_millis(20);
/// An input this large is solved alone, under the [`Budget`], and its memory is then given back.
const LARGE: usize = 4 << 20;

/// Calls `report` with each next stretch of outcomes, and the index of the first.
pub fn solve(
    sources: &[Source],
    options: Options,
    threads: &Threads,
    progress: &mut Progress,
    mut report: impl FnMut(usize, &[Outcome]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let work = Work { sources, options, next: AtomicUsize::new(0), budget: Budget::default() };
    let (mut early, mut reported) = (BTreeMap::new(), 0);
    let mut receive = |parcel: Parcel| {
        early.extend(parcel);
        let ready: Vec<Outcome> = (reported..).map_while(|index| early.remove(&index)).collect();
        progress.above(|| report(reported, &ready))?;
        reported += ready.len();
        progress.set(reported + early.len());
        Ok(())
    };

    let workers = if sources.len() > 1 { threads.count().min(sources.len()) } else { 1 };
    if workers == 1 {
        return work.run(receive);
    }
    pool(workers)?.in_place_scope(|scope| {
        let (sender, parcels) = mpsc::sync_channel(workers);
        for sender in std::iter::repeat_n(sender, workers) {
            let work = &work;
            // A send fails once reporting has, and that error is the one returned.
            scope.spawn(move |_| drop(work.run(|parcel| sender.send(parcel))));
        }
        parcels.into_iter().try_for_each(&mut receive)
    })
}

pub fn pool(threads: usize) -> Result<rayon::ThreadPool, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Failure::Fatal(format!("cannot start {threads} threads: {error}")))
}

struct Work<'a> {
    sources: &'a [Source],
    options: Options,
    next: AtomicUsize,
    budget: Budget,
}

impl Work<'_> {
    /// Solves inputs until none is left, or `send` fails.
    fn run<E>(&self, mut send: impl FnMut(Parcel) -> Result<(), E>) -> Result<(), E> {
        let mut worker = Worker::new(self.options);
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(source) = self.sources.get(index) else {
                return send(worker.finish());
            };
            if source.may_block() {
                send(worker.finish())?;
            }
            let mut permit = None;
            match source
                .read_into(&mut worker.bytes, |size| permit = (size >= LARGE).then(|| self.budget.take(size)))
            {
                Ok(()) => {
                    worker.batch.push(&worker.bytes);
                    worker.pushed.push(index);
                }
                Err(error) => worker.unreadable.push((index, Err(Problem::Unreadable(error)))),
            }
            if let Some(permit) = permit {
                let parcel = std::mem::replace(&mut worker, Worker::new(self.options)).finish();
                drop(permit);
                send(parcel)?;
            } else if worker.batch.is_ready() && worker.last_sent.elapsed() >= SEND_EVERY {
                send(worker.finish())?;
            }
        }
    }
}

struct Worker {
    bytes: Vec<u8>,
    batch: Batch,
    /// The index of each input in `batch`.
    pushed: Vec<usize>,
    unreadable: Parcel,
    last_sent: Instant,
}

impl Worker {
    fn new(options: Options) -> Self {
        let batch = Batch::new(options);
        Self {
            bytes: Vec::new(),
            batch,
            pushed: Vec::new(),
            unreadable: Vec::new(),
            last_sent: Instant::now(),
        }
    }

    fn finish(&mut self) -> Parcel {
        let mut parcel = std::mem::take(&mut self.unreadable);
        parcel.extend(
            self.pushed.drain(..).zip(self.batch.drain().map(|result| result.map_err(Problem::Invalid))),
        );
        self.last_sent = Instant::now();
        parcel
    }
}

/// Bounds the bytes of large inputs that are held at once, however many threads there are.
#[derive(Default)]
struct Budget {
    held: Mutex<usize>,
    freed: Condvar,
}

struct Permit<'a>(&'a Budget, usize);

impl Budget {
    const MOST: usize = 64 << 20;
    const UNPOISONED: &'static str = "nothing panics while it holds the budget";

    /// Waits for room. An input above the whole budget runs when it is the only one.
    fn take(&self, size: usize) -> Permit<'_> {
        let held = self.held.lock().expect(Self::UNPOISONED);
        *self
            .freed
            .wait_while(held, |held| *held > 0 && *held + size > Self::MOST)
            .expect(Self::UNPOISONED) += size;
        Permit(self, size)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *self.0.held.lock().expect(Budget::UNPOISONED) -= self.1;
        self.0.freed.notify_all();
    }
}
