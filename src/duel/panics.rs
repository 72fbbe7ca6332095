//! Catches a solver's panics without printing them.
//!
//! Shrinking makes a solver panic a hundred times, and the messages would bury the report. The panic
//! hook is shared by all threads, and tests run in parallel. So a hook is installed once, which
//! records the panics of threads that are inside a solver and hands all others to the earlier hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::function::Reply;

thread_local! {
    static IS_IN_SOLVER: Cell<bool> = const { Cell::new(false) };
    /// The file, line and column of this thread's last panic inside a solver.
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

pub fn catch(solver: impl FnOnce() -> Reply) -> Reply {
    install_hook();
    let was_in_solver = IS_IN_SOLVER.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(solver));
    IS_IN_SOLVER.set(was_in_solver);
    let location = LOCATION.take();
    result.unwrap_or_else(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|&text| text.to_owned());
        Reply::Failed {
            what: location.map_or("a panic".into(), |location| format!("a panic at {location}")),
            message: literal.or_else(|| payload.downcast_ref().cloned()).unwrap_or_default(),
        }
    })
}

fn install_hook() {
    static INSTALLED: Once = Once::new();
    // A panic that aborts cannot be caught, so its message is all that the user will see.
    if cfg!(panic = "abort") {
        return;
    }
    INSTALLED.call_once(|| {
        let earlier_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_IN_SOLVER.get() {
            true => LOCATION.set(panic.location().map(ToString::to_string)),
            false => earlier_hook(panic),
        }));
    });
}
