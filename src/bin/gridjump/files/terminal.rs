//! Reads an input that is pasted or typed at a terminal.
//!
//! In its usual canonical mode, a terminal keeps only the start of a long line: 4,095 bytes on Linux and 1,024
//! on macOS. A real monkey map's path is longer, and what is left of it is a valid input with other answers.
//! So that mode is turned off for the read, and Ctrl-D and Backspace are handled here.

use std::io::{self, IsTerminal, Write};
use std::os::fd::BorrowedFd;
use std::time::Duration;

use gridjump::MAX_INPUT_BYTES;
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
};

use super::streams;
use crate::failure::INTERRUPTED_STATUS;
use crate::interrupt::Interrupt;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Reads up to Ctrl-D, and restores the terminal's settings. After Ctrl-C, it then ends the process.
pub fn read_pasted(terminal: BorrowedFd) -> io::Result<Vec<u8>> {
    let (saved, interrupt) = (tcgetattr(terminal)?, Interrupt::try_watch()?);
    let text = read_unbuffered(terminal, saved.clone(), &interrupt);
    // If the job was suspended and then killed, the shell has the terminal, and changing it would stop the job again.
    let is_in_background = tcgetpgrp(terminal).is_ok_and(|group| group != rustix::process::getpgrp());
    let restored = if is_in_background { Ok(()) } else { tcsetattr(terminal, OptionalActions::Now, &saved) };
    interrupt.stop_watching()?;
    if interrupt.check().is_err() {
        std::process::exit(INTERRUPTED_STATUS.into());
    }
    restored?;
    text
}

fn read_unbuffered(terminal: BorrowedFd, mut mode: Termios, interrupt: &Interrupt) -> io::Result<Vec<u8>> {
    let [end, erase] = [SpecialCodeIndex::VEOF, SpecialCodeIndex::VERASE].map(|key| mode.special_codes[key]);
    mode.local_modes.remove(LocalModes::ICANON);
    // No read waits. One that did would be resumed after Ctrl-Z and `fg`, in the canonical mode that the shell has
    // put back by then. Polling also lets a signal be noticed.
    mode.special_codes[SpecialCodeIndex::VMIN] = 0;
    mode.special_codes[SpecialCodeIndex::VTIME] = 0;
    tcsetattr(terminal, OptionalActions::Now, &mode)?;
    streams::prompt();

    let echoes = mode.local_modes.contains(LocalModes::ECHO) && io::stderr().is_terminal();
    let echo = |text: &str| echoes.then(|| io::stderr().write_all(text.as_bytes()).ok());
    let (mut text, mut buffer) = (Vec::new(), [0; 4096]);
    while interrupt.check().is_ok() && text.len() <= MAX_INPUT_BYTES {
        // This undoes what the shell has set during a suspension. It fails if the terminal has gone.
        tcsetattr(terminal, OptionalActions::Now, &mode)?;
        let count = rustix::io::read(terminal, &mut buffer)?;
        if count == 0 {
            std::thread::sleep(POLL_INTERVAL);
        }
        for &byte in &buffer[..count] {
            // Linux turns a Ctrl-D that was typed before the change of mode into a NUL.
            if byte == end || byte == 0 {
                echo("\n");
                return Ok(text);
            } else if byte == erase {
                // The terminal has echoed the key as `^?`, which is rubbed out with the character before it.
                let columns = 2 + usize::from(text.pop_if(|last| *last != b'\n').is_some());
                echo(&"\x08 \x08".repeat(columns));
            } else {
                text.push(byte);
            }
        }
    }
    Ok(text)
}
