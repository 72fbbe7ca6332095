//! Counts what became of the files of a run, and sums that up for the user.

use std::time::Duration;

use super::problem::{Content, Problem};
use crate::failure::Failure;
use crate::output::messages::{self, counted};

pub struct Tally {
    skip_unrelated: bool,
    solved: usize,
    failed: usize,
    unrelated: usize,
    /// Files that git-crypt has locked. They affect the exit status as unrelated files do.
    encrypted: usize,
}

impl Tally {
    pub fn new(skip_unrelated: bool) -> Self {
        Self { skip_unrelated, solved: 0, failed: 0, unrelated: 0, encrypted: 0 }
    }

    /// Counts a file, which was solved if it has no `problem`.
    pub fn count(&mut self, problem: Option<&Problem>) {
        match problem {
            None => self.solved += 1,
            Some(Problem::Unrelated(Content::Encrypted)) => self.encrypted += 1,
            Some(Problem::Unrelated(_)) => self.unrelated += 1,
            Some(_) => self.failed += 1,
        }
    }

    pub fn files(&self) -> usize {
        self.inputs() + self.unrelated + self.encrypted
    }

    /// The files that are not unrelated.
    pub fn inputs(&self) -> usize {
        self.solved + self.failed
    }

    pub fn failures(&self) -> usize {
        self.failed + if self.skip_unrelated { 0 } else { self.unrelated + self.encrypted }
    }

    /// Prints one line for all the locked files, and one for all the unrelated ones.
    pub fn print_skipped(&self) {
        if self.encrypted > 0 {
            let print = if self.skip_unrelated { messages::note } else { messages::error };
            print(encrypted_message(self.encrypted));
        }
        let files = counted(self.unrelated, "unrelated file");
        match self.unrelated {
            0 => {}
            _ if self.skip_unrelated => messages::note(format_args!("skipped {files}")),
            _ => {
                messages::error(format_args!("{files}, of neither puzzle; --skip-unrelated passes over them"))
            }
        }
    }

    /// Prints the closing lines. The count and the rate appear only if the batch was long or had
    /// failures.
    pub fn summarise(&self, elapsed: Duration, is_long: bool) {
        if self.inputs() > 1 && (is_long || self.failed > 0) {
            let Self { solved, failed, .. } = self;
            let (inputs, seconds) = (self.inputs(), elapsed.as_secs_f64());
            let rate = self.files() as f64 / seconds;
            messages::say(format_args!(
                "{inputs} inputs: {solved} solved, {failed} failed, in {seconds:.2} s ({rate:.0}/s)"
            ));
        }
        self.print_skipped();
    }

    pub fn verdict(&self) -> Result<(), Failure> {
        Failure::unless_zero(self.failures())
    }
}

pub fn encrypted_message(files: usize) -> String {
    format!("skipped {} that git-crypt has locked; run `git-crypt unlock` first", counted(files, "file"))
}
