//! Inputs that are pasted at the prompt, on a pseudo-terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

use super::*;

const CTRL_D: &str = "\x04";

/// A command that has shown its prompt, and waits for its input at a terminal.
struct Prompted {
    child: Child,
    keyboard: File,
    terminal: OwnedFd,
    settings_before: String,
}

impl Prompted {
    fn start(arguments: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = openpt(flags).unwrap();
        unlockpt(&keyboard).unwrap();
        let terminal = ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        let mut screen = File::from(keyboard.try_clone().unwrap());
        std::thread::spawn(move || std::io::copy(&mut screen, &mut std::io::sink()));

        let settings_before = format!("{:?}", tcgetattr(&terminal).unwrap());
        let mut command = std::process::Command::new(BINARY);
        command.args(arguments.split(' ')).stdin(terminal.try_clone().unwrap());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut prompt = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut prompt).unwrap();
        assert!(prompt.contains("Ctrl-D"), "{prompt}");
        Self { child, keyboard: keyboard.into(), terminal, settings_before }
    }

    /// A terminal sends a carriage return for each line end.
    fn paste(mut self, text: &str) -> Self {
        self.keyboard.write_all(text.replace('\n', "\r").as_bytes()).unwrap();
        self
    }

    /// Sends the signal that Ctrl-C does.
    fn interrupt(self) -> Self {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        self
    }

    /// Does what a shell does for Ctrl-Z and `fg`, and waits until the command has left canonical mode again.
    fn suspend_and_resume(self) -> Self {
        let (pid, mut settings) = (Pid::from_child(&self.child), tcgetattr(&self.terminal).unwrap());
        let is_canonical = || tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ICANON);
        // The pause lets the command begin to wait for input.
        std::thread::sleep(Duration::from_millis(50));
        kill_process(pid, Signal::STOP).unwrap();
        waitpid(Some(pid), WaitOptions::UNTRACED).unwrap();
        settings.local_modes.insert(LocalModes::ICANON);
        tcsetattr(&self.terminal, OptionalActions::Now, &settings).unwrap();
        kill_process(pid, Signal::CONT).unwrap();
        for _ in (0..3000).take_while(|_| is_canonical()) {
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(!is_canonical());
        self
    }

    fn finish(self) -> Assert {
        let output = self.child.wait_with_output().unwrap();
        assert_eq!(format!("{:?}", tcgetattr(&self.terminal).unwrap()), self.settings_before);
        Assert::new(output)
    }
}

#[test]
fn a_pasted_input_keeps_its_long_lines_in_every_command() {
    let input = gridjump::MonkeyMapGenerator::default().generate(1).unwrap();
    assert!(input.lines().last().unwrap().len() > 4096);
    for arguments in ["solve", "solve /dev/stdin", "show -", "trace - --format jsonl"] {
        let piped = gridjump(arguments).write_stdin(&*input).assert().success();
        let pasted = Prompted::start(arguments).paste(&input).paste(CTRL_D).finish().success();
        assert!(stdout(&pasted) == stdout(&piped), "{arguments}");
    }
}

#[test]
fn a_paste_after_ctrl_z_and_fg_keeps_its_long_lines() {
    let input = gridjump::MonkeyMapGenerator::default().generate(1).unwrap();
    let piped = gridjump("solve").write_stdin(&*input).assert().success();
    let pasted = Prompted::start("solve").suspend_and_resume().paste(&input).paste(CTRL_D).finish();
    assert_eq!(stdout(&pasted.success()), stdout(&piped));
}

#[test]
fn backspace_takes_back_a_typed_move() {
    let typed = Prompted::start("solve --part 1").paste("#####\n#@O.#\n#####\n\n>\x7f<").paste(CTRL_D);
    typed.finish().success().stdout("102\n");
}

#[test]
fn ctrl_c_restores_the_terminal_and_solves_nothing() {
    Prompted::start("solve").paste(WAREHOUSE).interrupt().finish().code(130).stdout("");
}

#[test]
fn ctrl_c_still_ends_the_command_after_the_paste() {
    use std::os::unix::process::ExitStatusExt;

    // The second path waits at a pipe that nobody opens.
    let folder = folder_with(&[]);
    shell_in(&folder, "mkfifo pipe").success();
    let arguments = format!("solve - {}/pipe --threads 1", folder.path().display());
    let mut running = Prompted::start(&arguments).paste(WAREHOUSE).paste(CTRL_D);
    let record = BufReader::new(running.child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(record.contains("10092"), "{record}");
    assert_eq!(running.interrupt().finish().get_output().status.signal(), Some(Signal::INT.as_raw()));
}
