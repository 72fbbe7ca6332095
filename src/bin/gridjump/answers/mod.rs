//! The answers that users have stored, for `check`: which input each belongs to, and how it compares.

pub mod comparisons;
pub mod expected;
pub mod files;
mod number;
mod sheet;
