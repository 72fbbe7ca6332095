//! Runs the user's command once, and leaves nothing of it behind.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::failure::Failure;
use crate::output::escape;

/// Only the end of each stream is kept, as that is where answers and error messages are.
const KEPT_BYTES: usize = 64 << 10;
const POLL: Duration = Duration::from_millis(1);
const PLACEHOLDER: &str = "{}";

pub struct Rival<'a> {
    command: &'a [OsString],
    timeout: Duration,
    folder: tempfile::TempDir,
    interrupted: Arc<AtomicBool>,
}

pub struct Output {
    /// `None` if it timed out.
    pub status: Option<ExitStatus>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl<'a> Rival<'a> {
    /// From here on Ctrl-C ends the current run and not the process, so that both are cleaned up.
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Self, Failure> {
        let interrupted = Arc::new(AtomicBool::new(false));
        let signals = signal_hook::consts::TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[signal_hook::consts::SIGHUP]);
        for &signal in signals {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))
                .map_err(cannot("watch for signals"))?;
        }
        let folder = tempfile::tempdir().map_err(cannot("make a temporary directory"))?;
        Ok(Self { command, timeout, folder, interrupted })
    }

    pub fn run(&self, input: &[u8]) -> Result<Output, Failure> {
        let path = self.folder.path().join("input.txt");
        let stdin = fs::write(&path, input)
            .and_then(|()| File::open(&path))
            .map_err(cannot("write a temporary file"))?;
        let mut group = Group(self.command(&path, stdin).spawn().map_err(|error| {
            Failure::Usage(format!("cannot start {}: {error}", escape::path(self.command[0].as_ref())))
        })?);
        let (stdout, stderr) =
            (group.0.stdout.take().map(Tail::follow), group.0.stderr.take().map(Tail::follow));

        let deadline = Instant::now() + self.timeout;
        let status = loop {
            if self.interrupted.swap(false, Ordering::Relaxed) {
                return Err(Failure::Interrupted);
            }
            match group.0.try_wait().map_err(cannot("wait for the command"))? {
                None if Instant::now() < deadline => thread::sleep(POLL),
                status => break status,
            }
        };
        drop(group);
        let [stdout, stderr] = [stdout, stderr].map(|tail| tail.map(Tail::finish).unwrap_or_default());
        Ok(Output { status, stdout, stderr })
    }

    fn command(&self, path: &Path, stdin: File) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        for argument in &self.command[1..] {
            match argument.to_str().filter(|text| text.contains(PLACEHOLDER)) {
                Some(text) => {
                    let pieces: Vec<OsString> = text.split(PLACEHOLDER).map(OsString::from).collect();
                    command.arg(pieces.join(path.as_os_str())).stdin(Stdio::null())
                }
                None => command.arg(argument),
            };
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }
}

fn cannot(what: &'static str) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Fatal(format!("cannot {what}: {error}"))
}

/// The command and whatever it started, all killed when this is dropped.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only when there is nothing left to kill.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The last [`KEPT_BYTES`] of a pipe, read on a thread so that the command never blocks on it.
struct Tail {
    kept: Arc<Mutex<VecDeque<u8>>>,
    reader: JoinHandle<()>,
}

impl Tail {
    const UNPOISONED: &'static str = "nothing panics while it holds the bytes";

    fn follow(mut pipe: impl Read + Send + 'static) -> Self {
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let shared = Arc::clone(&kept);
        let reader = thread::spawn(move || {
            let mut buffer = vec![0; KEPT_BYTES];
            while let Ok(read @ 1..) = pipe.read(&mut buffer) {
                let mut kept = shared.lock().expect(Self::UNPOISONED);
                kept.extend(&buffer[..read]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
        });
        Self { kept, reader }
    }

    fn finish(self) -> Vec<u8> {
        // A daemon that left the process group can hold the pipe open for ever.
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.reader.is_finished() && Instant::now() < deadline {
            thread::sleep(POLL);
        }
        std::mem::take(&mut *self.kept.lock().expect(Self::UNPOISONED)).into()
    }
}
