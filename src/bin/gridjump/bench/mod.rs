//! Times gridjump itself on inputs held in memory.

pub mod measure;
pub mod report;
pub mod slowest;
