//! What `gridjump duel` prints. The duel itself is `gridjump::duel`, and `external` runs the solver.

pub mod case_file;
pub mod edges;
pub mod report;
