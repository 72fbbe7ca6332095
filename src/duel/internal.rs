pub use super::case::respelled;
pub use super::diagnose::{Cause, SpellingFix, diagnose};
pub use super::edges::{CheckedCrossing, EdgeCrossing, EdgeProblem, EdgeSide, EdgesStop, check_edges};
pub use super::finding::got_text;
pub use super::function::{FunctionJudge, Reply, run_function};
pub use super::investigate::{
    Conclusion, DEFAULT_SHRINK_RUNS, DEFAULT_TRIES, Effort, Event, Found, Inputs, Plan, investigate,
};
pub use super::judge::{Expected, FailedRun, Judge, Mistake};
pub use super::report::{
    CaseFile, compare_answers, decode_password, facing_word, last_that_fit, player_lines, report,
};
pub use super::shrink::TIME_OUT_COST;
pub use super::spelling::{Quirk, Spelling};
