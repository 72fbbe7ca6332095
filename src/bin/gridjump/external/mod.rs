//! Runs an external solver, which is a program of the user's, and reads its answers. Both `duel` and `race`
//! use this module.
//!
//! ```text
//! project -> project_copy, toolchains -> work_dir -> launch -> process -> answers, times -> verdict
//! ```
//!
//! An [`solver::ExternalSolver`] takes an input through all of these, and [`explain`] puts a failed run into words.

/// A fixed pattern, which is compiled on its first use.
macro_rules! regex {
    ($pattern:expr) => {{
        use std::sync::LazyLock;

        use regex_lite::Regex;
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}

pub mod answers;
pub mod explain;
pub mod launch;
pub mod process;
pub mod project;
mod project_copy;
pub mod settings;
pub mod solver;
mod time_limit;
pub mod times;
mod toolchains;
pub mod verdict;
pub mod work_dir;

use std::io;

use crate::failure::Failure;

/// Turns an I/O error into the message "cannot `what`: error".
fn cannot(what: &'static str) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Fatal(format!("cannot {what}: {error}"))
}
