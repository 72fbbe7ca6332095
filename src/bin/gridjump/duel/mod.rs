//! What `gridjump duel` prints. The duel itself is `gridjump::duel`, and `rival` runs the solver.

pub mod case_file;
pub mod edges;
pub mod report;
