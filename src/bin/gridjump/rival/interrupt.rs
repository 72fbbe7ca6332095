//! Turns Ctrl-C and the other signals to stop into a flag, so that a command can clean up and say what
//! it has found.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::cannot;
use crate::failure::Failure;

/// The flag is never cleared: nothing more is run, and a second Ctrl-C changes nothing.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn watch() -> Result<Self, Failure> {
        let raised = Arc::new(AtomicBool::new(false));
        let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
        #[cfg(unix)]
        let signals = signals.chain((!ignores_hang_ups()).then_some(signal_hook::consts::SIGHUP));
        for signal in signals {
            signal_hook::flag::register(signal, Arc::clone(&raised)).map_err(cannot("watch for signals"))?;
        }
        Ok(Self(raised))
    }

    pub fn check(&self) -> Result<(), Failure> {
        if self.0.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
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
