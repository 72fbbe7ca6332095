//! Standard input, pipes and terminals as inputs.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gridjump::files::Source;

use crate::output::messages;

pub fn is_stdin(argument: &Path) -> bool {
    argument.as_os_str() == "-"
}

/// The file that a command's argument names, where `-` is standard input.
pub fn source(argument: &Path) -> Source {
    if is_stdin(argument) { Source::stdin() } else { Source::new(argument) }
}

/// Opens an input that is no regular file.
pub fn open_input(argument: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_stdin(argument) { prepared(io::stdin()) } else { prepared(File::open(argument)?) }
}

#[cfg(unix)]
fn prepared(stream: impl Read + Send + std::os::fd::AsFd + 'static) -> io::Result<Box<dyn Read + Send>> {
    if stream.as_fd().is_terminal() {
        return Ok(Box::new(io::Cursor::new(super::terminal::read_pasted(stream.as_fd())?)));
    }
    enlarge_pipe(&stream);
    Ok(Box::new(stream))
}

#[cfg(not(unix))]
fn prepared(stream: impl Read + Send + IsTerminal + 'static) -> io::Result<Box<dyn Read + Send>> {
    if stream.is_terminal() {
        prompt();
    }
    Ok(Box::new(stream))
}

/// Says why the command waits, when it is about to read from someone's keyboard.
pub fn prompt() {
    let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    messages::note(format_args!("reading standard input; end it with {keys}"));
}

/// Asks for a pipe of 1 MiB, the most that Linux allows by default. With the usual 64 KiB, the processes at its
/// two ends spend much of their time waking each other. Anything but a pipe refuses, and stays as it is.
#[cfg(target_os = "linux")]
pub fn enlarge_pipe(pipe: &impl std::os::fd::AsFd) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub fn enlarge_pipe<T>(_: &T) {}
