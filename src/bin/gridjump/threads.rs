//! The `--threads` flag, and the pool of threads that it sizes.

use std::num::NonZero;

use gridjump::{Options, Solver};
use rayon::prelude::*;

use crate::failure::Failure;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Threads {
    /// Threads to work on [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub const ONE: Self = Self { threads: Some(1) };

    pub fn count(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None if rayon::current_thread_index().is_some() => rayon::current_num_threads(),
            None => std::thread::available_parallelism().map_or(1, NonZero::get).min(most_under_limit()),
        }
    }

    /// A solver for one input at a time. It takes a second thread for a large warehouse only if allowed.
    pub fn solver(&self, options: Options) -> Solver {
        let solver = Solver::new(options);
        if self.threads == Some(1) { solver.single_threaded() } else { solver }
    }

    /// Starts rayon's global pool, with this thread as one of its members, unless it is running already.
    pub fn start(&self) -> Result<(), Failure> {
        if rayon::current_thread_index().is_some() {
            return Ok(());
        }
        let threads = self.count();
        // Where huge pages are always on, each thread's few megabytes would be rounded up to three times
        // as much. Children inherit this setting, but no command that starts a pool runs a user's solver.
        #[cfg(target_os = "linux")]
        if threads > 1 {
            _ = rustix::thread::disable_transparent_huge_pages(true);
        }
        let started =
            rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global();
        started.map_err(|error| Failure::Fatal(format!("cannot start {threads} threads: {error}")))
    }

    /// Runs `work` on up to `most` threads at once, this one included. One thread needs no pool.
    pub fn run(&self, most: usize, work: &(dyn Fn() + Sync)) -> Result<(), Failure> {
        match self.count().min(most) {
            0 | 1 => work(),
            threads => {
                self.start()?;
                rayon::in_place_scope(|scope| {
                    (1..threads).for_each(|_| scope.spawn(|_| work()));
                    work();
                });
            }
        }
        Ok(())
    }

    /// Applies `work` to each of `items` in parallel. One item needs no pool.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> U + Sync,
    ) -> Result<Vec<U>, Failure> {
        if items.len() <= 1 || self.count() == 1 {
            return Ok(items.iter().map(work).collect());
        }
        self.start()?;
        Ok(items.par_iter().map(&work).collect())
    }
}

/// Clusters often limit a job's address space, of which the allocators reserve much for each thread.
#[cfg(unix)]
fn most_under_limit() -> usize {
    const BYTES_PER_THREAD: u64 = 256 << 20;
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    limit.map_or(usize::MAX, |bytes| (bytes / BYTES_PER_THREAD).max(1) as usize)
}

#[cfg(not(unix))]
fn most_under_limit() -> usize {
    usize::MAX
}
