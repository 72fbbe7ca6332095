pub use crate::driver::parallel::{Input, Outcome, solve_batch_until, solve_in_order};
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
