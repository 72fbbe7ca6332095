//! Turns signals into flags: Ctrl-C, so that a command can clean up and say what it has found, and the
//! end of a Ctrl-Z, so that the pause is not timed.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

use crate::failure::Failure;

/// A signal's handler cannot be removed. So while this is set, a second handler does what the default did.
static IS_UNWATCHED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Default)]
pub struct Interrupt {
    /// It is never cleared: nothing more is run, and a second Ctrl-C changes nothing.
    is_raised: Arc<AtomicBool>,
    has_resumed: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn watch() -> Result<Self, Failure> {
        Self::try_watch().map_err(|error| Failure::Fatal(format!("cannot watch for signals: {error}")))
    }

    pub fn try_watch() -> io::Result<Self> {
        let interrupt = Self::default();
        for signal in ending_signals() {
            flag::register(signal, Arc::clone(&interrupt.is_raised))?;
        }
        #[cfg(unix)]
        {
            flag::register(consts::SIGCONT, Arc::clone(&interrupt.has_resumed))?;
            // Our parent may have left this one ignored. Children would then vanish before we wait for them.
            flag::register(consts::SIGCHLD, Arc::default())?;
        }
        IS_UNWATCHED.store(false, Ordering::SeqCst);
        Ok(interrupt)
    }

    /// Lets Ctrl-C end the process again, until the next watch begins.
    #[cfg(unix)]
    pub fn stop_watching(&self) -> io::Result<()> {
        IS_UNWATCHED.store(true, Ordering::SeqCst);
        let as_default = |signal| flag::register_conditional_default(signal, Arc::clone(&IS_UNWATCHED));
        ending_signals().into_iter().try_for_each(|signal| as_default(signal).map(drop))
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

fn ending_signals() -> Vec<c_int> {
    #[cfg(unix)]
    if !ignores_hang_ups() {
        return [consts::TERM_SIGNALS, &[consts::SIGHUP]].concat();
    }
    consts::TERM_SIGNALS.to_vec()
}

/// The value of a field of `/proc/self/status`, which only Linux has.
pub fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    Some(value.split_whitespace().next()?.into())
}

/// Whether this process runs under `nohup`. A handler for SIGHUP would then undo what `nohup` is for.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    use std::io::IsTerminal;

    let ignored = own_status("SigIgn").and_then(|mask| u128::from_str_radix(&mask, 16).ok());
    match ignored {
        Some(mask) => mask >> (consts::SIGHUP - 1) & 1 == 1,
        // Only Linux lets safe code read which signals are ignored. Elsewhere, go by the fact that `nohup`
        // takes both outputs off the terminal.
        None => !std::io::stdout().is_terminal() && !std::io::stderr().is_terminal(),
    }
}
