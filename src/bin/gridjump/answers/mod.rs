//! The answers that users have stored, for `check`: which input each belongs to, and how it compares.

pub mod comparisons;
mod csv_file;
mod dates;
mod expectation;
pub mod files;
pub mod gather;
mod number;
