//! The `--threads` flag, and the pool of threads that it sizes.

use std::num::NonZero;

use crate::failure::Failure;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct ThreadCount {
    /// Threads to work on [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadCount {
    pub const ONE: Self = Self { threads: Some(1) };

    pub fn count(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None if rayon::current_thread_index().is_some() => rayon::current_num_threads(),
            None => std::thread::available_parallelism().map_or(1, NonZero::get).min(most_under_limit()),
        }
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
