//! Turns signals into flags: Ctrl-C, so that a command can clean up and say what it has found, and the
//! end of a Ctrl-Z, so that the pause is not timed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::cannot;
use crate::failure::Failure;

#[derive(Default)]
pub struct Interrupt {
    /// It is never cleared: nothing more is run, and a second Ctrl-C changes nothing.
    is_raised: Arc<AtomicBool>,
    has_resumed: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn watch() -> Result<Self, Failure> {
        let interrupt = Self::default();
        let watch = |signal, flag: &Arc<AtomicBool>| {
            signal_hook::flag::register(signal, Arc::clone(flag)).map_err(cannot("watch for signals"))
        };
        for &signal in signal_hook::consts::TERM_SIGNALS {
            watch(signal, &interrupt.is_raised)?;
        }
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP};
            watch(SIGCONT, &interrupt.has_resumed)?;
            // Our parent may have left this one ignored. Children would then vanish before we wait for them.
            watch(SIGCHLD, &Arc::default())?;
            if !ignores_hang_ups() {
                watch(SIGHUP, &interrupt.is_raised)?;
            }
        }
        Ok(interrupt)
    }

    /// Fails if the user has asked to stop.
    pub fn check(&self) -> Result<(), Failure> {
        if self.is_raised.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
    }

    /// Whether this process has been suspended since the last call.
    pub fn take_suspension(&self) -> bool {
        self.has_resumed.swap(false, Ordering::Relaxed)
    }
}

/// Whether this process runs under `nohup`. A handler for SIGHUP would then undo what `nohup` is for.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    use std::io::IsTerminal;

    let ignored = super::own_status("SigIgn").and_then(|mask| u128::from_str_radix(&mask, 16).ok());
    match ignored {
        Some(mask) => mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        // Only Linux lets safe code read which signals are ignored. Elsewhere, go by the fact that `nohup`
        // takes both outputs off the terminal.
        None => !std::io::stdout().is_terminal() && !std::io::stderr().is_terminal(),
    }
}
