//! Reads an input that is pasted or typed at a terminal.
//!
//! In its usual canonical mode, a terminal keeps only the start of a long line: 4,095 bytes on Linux and 1,024
//! on macOS. A real monkey map's path is longer, and what is left of it is a valid input with other answers.
//! So that mode is turned off for the read, and Ctrl-D and Backspace are handled here.

use std::io::{self, Write};
use std::os::fd::BorrowedFd;

use gridjump::MAX_INPUT_BYTES;
use rustix::io::retry_on_intr;
use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr};

use super::streams;
use crate::failure::INTERRUPTED_STATUS;
use crate::interrupt::Interrupt;

/// Reads up to Ctrl-D, and restores the terminal's settings. After Ctrl-C, it then ends the process.
pub fn read_pasted(terminal: BorrowedFd) -> io::Result<Vec<u8>> {
    let (saved, interrupt) = (tcgetattr(terminal)?, Interrupt::try_watch()?);
    let text = read_unbuffered(terminal, saved.clone(), &interrupt);
    let restored = tcsetattr(terminal, OptionalActions::Now, &saved);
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
    // A read gives up after a tenth of a second, so that a signal is noticed.
    mode.special_codes[SpecialCodeIndex::VMIN] = 0;
    mode.special_codes[SpecialCodeIndex::VTIME] = 1;
    tcsetattr(terminal, OptionalActions::Now, &mode)?;
    streams::prompt();

    let (mut text, mut buffer) = (Vec::new(), [0; 4096]);
    while interrupt.check().is_ok() && text.len() <= MAX_INPUT_BYTES {
        let count = retry_on_intr(|| rustix::io::read(terminal, &mut buffer))?;
        if count == 0 {
            // After Ctrl-Z, the shell has put its own settings back. If the terminal has gone, this fails.
            tcsetattr(terminal, OptionalActions::Now, &mode)?;
        }
        for &byte in &buffer[..count] {
            // Linux turns a Ctrl-D that was typed before the change of mode into a NUL.
            if byte == end || byte == 0 {
                _ = io::stderr().write_all(if mode.local_modes.contains(LocalModes::ECHO) {
                    b"\n"
                } else {
                    b""
                });
                return Ok(text);
            } else if byte == erase {
                // The terminal has echoed the key as `^?`, which is rubbed out with the character before it.
                let columns = 2 + usize::from(text.pop_if(|last| *last != b'\n').is_some());
                _ = io::stderr().write_all("\x08 \x08".repeat(columns).as_bytes());
            } else {
                text.push(byte);
            }
        }
    }
    Ok(text)
}
