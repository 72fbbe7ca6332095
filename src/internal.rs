pub use crate::render::labels::{coordinates, describe_walk};

/// A solver that never starts a second thread, even for a large warehouse.
pub fn single_threaded_solver(options: crate::Options) -> crate::Solver {
    crate::Solver::new(options).single_threaded()
}

/// Hands the text of `bytes` to `take`.
pub fn decode(bytes: &[u8], mut take: impl FnMut(&str)) {
    take(&encoding_rs::UTF_8.decode(bytes).0);
}
