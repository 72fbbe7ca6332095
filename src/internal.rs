pub use crate::driver::parallel::{
    Input, InputStream, NextInput, solve_batch_until, solve_in_order, solve_stream,
};
pub use crate::input::text::decode;
pub use crate::monkey_map::defaults as monkey_map_defaults;
pub use crate::render::labels::{coordinates, describe_walk};
pub use crate::warehouse::defaults as warehouse_defaults;

/// A solver that never starts a second thread, even for a large warehouse.
pub fn single_threaded_solver(options: crate::Options) -> crate::Solver {
    let mut solver = crate::Solver::new(options);
    solver.set_threads(crate::warehouse::Threads::One);
    solver
}
