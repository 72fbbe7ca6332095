pub use crate::driver::parallel::{Input, Outcome, solve_batch_until, solve_in_order};
pub use crate::input::text::decode;
pub use crate::monkey_map::defaults as monkey_map_defaults;
pub use crate::render::labels::{coordinates, describe_walk};
pub use crate::warehouse::defaults as warehouse_defaults;
