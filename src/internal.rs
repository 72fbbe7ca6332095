pub use crate::driver::parallel::{
    Input, InputStream, NextInput, solve_batch_until, solve_in_order, solve_stream,
};
pub use crate::input::text::decode;
pub use crate::monkey_map::defaults as monkey_map_defaults;
pub use crate::render::labels::{coordinates, describe_walk};
pub use crate::warehouse::defaults as warehouse_defaults;

/// A reason to doubt `answers` that is no error, for a message to the user.
pub fn caveat(answers: &crate::Answers) -> Option<&'static str> {
    answers.seems_trimmed.then_some(
        "leading spaces may have been lost, as every row starts in the same column; \
         part 1 is for the map as it stands",
    )
}

/// A solver that never starts a second thread, even for a large warehouse.
pub fn single_threaded_solver(options: crate::Options) -> crate::Solver {
    let mut solver = crate::Solver::new(options);
    solver.set_threads(crate::warehouse::Threads::One);
    solver
}

/// Whether `error` refuses an encrypted file. Its kind is `Unrelated`, but it may well hide an input.
pub fn is_encrypted(error: &crate::Error) -> bool {
    error.line().is_none() && error.message() == crate::input::InputFlaw::Encrypted.to_string()
}
