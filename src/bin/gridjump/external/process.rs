//! Runs a command once, times it, and kills whatever it started.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Read};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::cannot;
use crate::failure::Failure;
use crate::interrupt::{Interrupt, own_status};
use crate::output::escape;

/// Only the end of each stream is kept, as that is where answers and error messages are.
const KEPT_BYTES: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct Output {
    /// `None` if the command timed out.
    pub status: Option<ExitStatus>,
    /// Both streams are kept as a terminal would show them.
    pub stdout: String,
    pub stderr: String,
    pub elapsed: Duration,
    /// Whether gridjump was suspended meanwhile. The time is then only a rough one.
    pub was_suspended: bool,
    /// Whether the terminal stopped the command, which was then killed.
    pub was_stopped_by_terminal: bool,
    pub memory: Option<Memory>,
}

/// The most bytes that a process had resident.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Memory {
    /// Linux starts a child's peak at its parent's, so a smaller peak than ours cannot be measured.
    AtMost(u64),
    Exactly(u64),
}

impl Memory {
    fn of(usage: &ResUse) -> Option<Self> {
        // The kernel's counts of pages lag a little.
        const SLACK: u64 = 1 << 20;
        let own = own_status("VmHWM").and_then(|kib| kib.parse::<u64>().ok()).map(|kib| kib << 10);
        match usage.rusage.maxrss {
            0 => None,
            bytes if own.is_some_and(|own| bytes <= own + SLACK) => Some(Self::AtMost(bytes)),
            bytes => Some(Self::Exactly(bytes)),
        }
    }
}

/// A running command is looked at every few milliseconds. A longer gap than this means that gridjump was not
/// running, as when the machine slept or the user pressed Ctrl-Z, and does not count towards the time limit.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// Runs `command` in a process group of its own. With its `own_session` it also has no terminal. Without
/// one it is a background job, which is stopped if it touches the terminal, and is then killed.
///
/// While the command runs within its time, `on_wait` is called again and again with the time so far.
pub fn run(
    mut command: Command,
    #[cfg_attr(not(unix), expect(unused_variables))] own_session: bool,
    timeout: Duration,
    interrupt: &Interrupt,
    mut on_wait: impl FnMut(Duration),
) -> Result<Output, Failure> {
    interrupt.check()?;
    let (stdout, out_pipe) = Tail::open().map_err(cannot("open a pipe"))?;
    let (stderr, error_pipe) = Tail::open().map_err(cannot("open a pipe"))?;
    command.stdout(out_pipe).stderr(error_pipe);
    #[cfg(unix)]
    if own_session {
        use process_wrap::std::{CommandWrap, CommandWrapper, ProcessSession};
        let unused = CommandWrap::from(Command::new(""));
        ProcessSession.pre_spawn(&mut command, &unused).map_err(cannot("start a session"))?;
    } else {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }

    interrupt.take_suspension();
    let started = Instant::now();
    let child = command.spawn().map_err(|error| {
        Failure::Usage(format!("cannot start {}: {error}", escape::path(command.get_program().as_ref())))
    })?;
    // The command holds the writing ends of the pipes, so the readers would never see them close.
    drop(command);
    let (mut last_look, mut elapsed) = (started, Duration::ZERO);
    let keep_waiting = || {
        let previous = std::mem::replace(&mut last_look, Instant::now());
        elapsed += (last_look - previous).min(LONGEST_GAP);
        let is_in_time = elapsed < timeout;
        if is_in_time {
            on_wait(elapsed);
        }
        is_in_time && interrupt.check().is_ok()
    };
    let (ended, usage) = wait_and_kill(child, keep_waiting).map_err(cannot("wait for the command"))?;
    if ended.is_none() {
        interrupt.check()?;
    }
    let was_suspended = interrupt.take_suspension();
    Ok(Output {
        status: ended.map(|_| usage.status),
        stdout: as_shown(&stdout.finish()),
        stderr: as_shown(&stderr.finish()),
        elapsed: ended.map_or(timeout, |ended| if was_suspended { elapsed } else { ended.time - started }),
        was_suspended,
        was_stopped_by_terminal: ended.is_some_and(|ended| ended.by_terminal),
        memory: Memory::of(&usage),
    })
}

/// When a command exited, or was stopped by the terminal.
#[derive(Clone, Copy)]
struct ProcessEnd {
    time: Instant,
    by_terminal: bool,
}

/// Waits for `child`, and then kills its whole process group. There is no ending if the wait was given up.
#[cfg(unix)]
fn wait_and_kill(
    mut child: Child,
    mut keep_waiting: impl FnMut() -> bool,
) -> io::Result<(Option<ProcessEnd>, ResUse)> {
    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    let pid = Pid::from_child(&child);
    let (sender, exit) = mpsc::channel();
    // A thread that blocks in the wait notes the exact time of the exit. It leaves the child unreaped, so
    // that no other process can be given its group's id before the kill below.
    let waiter = thread::Builder::new().spawn(move || {
        let exit = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let wait = |options| rustix::io::retry_on_intr(|| waitid(WaitId::Pid(pid), options)).ok().flatten();
        let stop = wait(exit | WaitIdOptions::STOPPED).and_then(|status| status.stopping_signal());
        let by_terminal = stop == Some(Signal::TTIN.as_raw()) || stop == Some(Signal::TTOU.as_raw());
        // Any other stop is a pause, such as one from a tool that throttles the command.
        if stop.is_some() && !by_terminal {
            wait(exit);
        }
        let _ = sender.send(ProcessEnd { time: Instant::now(), by_terminal });
    });
    let mut ended = None;
    while waiter.is_ok() && ended.is_none() && keep_waiting() {
        ended = exit.recv_timeout(Duration::from_millis(20)).ok();
    }
    // These fail only when there is nothing left to kill.
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = child.kill();
    let usage = child.wait4()?;
    waiter.map(|_| (ended, usage))
}

/// Waits for `child`, and kills it if it does not end by itself. There is then no ending.
#[cfg(not(unix))]
fn wait_and_kill(
    mut child: Child,
    mut keep_waiting: impl FnMut() -> bool,
) -> io::Result<(Option<ProcessEnd>, ResUse)> {
    while keep_waiting() {
        if let Some(usage) = child.try_wait4()? {
            return Ok((Some(ProcessEnd { time: Instant::now(), by_terminal: false }), usage));
        }
        thread::sleep(Duration::from_micros(200));
    }
    let _ = child.kill();
    Ok((None, child.wait4()?))
}

/// The text as a terminal would show it: without colour codes, and with only the last version of a line
/// that was written over after a carriage return.
pub fn as_shown(printed: &[u8]) -> String {
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(printed)).to_string();
    let last_versions = text.split('\n').map(|line| line.rsplit('\r').find(|it| !it.trim().is_empty()));
    last_versions.map(Option::unwrap_or_default).collect::<Vec<_>>().join("\n")
}

/// The last [`KEPT_BYTES`] of a pipe, read on a thread so that the command never blocks on it.
struct Tail {
    kept: Arc<Mutex<VecDeque<u8>>>,
    closed: Receiver<()>,
}

impl Tail {
    const UNPOISONED: &'static str = "nothing panics while it holds the bytes";

    fn open() -> io::Result<(Self, PipeWriter)> {
        let (mut reader, writer) = io::pipe()?;
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let (shared, (sender, closed)) = (Arc::clone(&kept), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 16 << 10];
            while let Ok(read @ 1..) = reader.read(&mut buffer) {
                let mut kept = shared.lock().expect(Self::UNPOISONED);
                kept.extend(&buffer[..read]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
            drop(sender);
        })?;
        Ok((Self { kept, closed }, writer))
    }

    fn finish(self) -> Vec<u8> {
        // A daemon that left the process group can hold the pipe open for ever.
        let _ = self.closed.recv_timeout(Duration::from_secs(1));
        std::mem::take(&mut *self.kept.lock().expect(Self::UNPOISONED)).into()
    }
}
