//! Tells the user what a duel found.

use std::io::{self, Write};

use super::shrink::CutShort;
use super::{Blame, Found, boards, explain};
use crate::output::messages::counted;
use crate::output::screen::Screen;
use crate::rival::spelling::Spelling;

/// An input that shrinking left larger than this is not printed.
const LARGEST_PRINTED: usize = 64 << 10;

pub struct Effort {
    pub tried: usize,
    pub runs: usize,
}

pub fn print(found: &Found, effort: &Effort) -> io::Result<()> {
    let Found { finding, blame, checks, cut_short } = found;
    let mut screen = Screen::new();
    match blame {
        Blame::Saving(cure) => {
            writeln!(screen, "Your solver fails on this input {}", explain::saving(cure))?;
            writeln!(screen, "On the file as it is:")?;
        }
        Blame::Printing => writeln!(screen, "Your solver {}", explain::PRINTING)?,
        Blame::Bug { .. } => {
            print_input(&mut screen, &finding.input)?;
            let steps = boards::print(&mut screen, &finding.input, finding.suspects()[0])?;
            writeln!(screen, "Found {}, on an input of {}.", finding.mistake, counted(steps, "step"))?;
        }
    }
    writeln!(screen, "{}", explain::answers(finding).join("\n"))?;
    if *blame == (Blame::Bug { is_everywhere: true }) && finding.reading.numbers.is_empty() {
        let advice = "If it wants a file, {} names one and --as places one.";
        writeln!(screen, "It does so on an easy input too. {advice}")?;
    }

    let (tried, runs) = (counted(effort.tried, "input"), counted(effort.runs - checks, "time"));
    writeln!(
        screen,
        "Tried {tried}; ran the command {runs}, and {checks} more to check how it reads its input."
    )?;
    match cut_short {
        Some(CutShort::Budget) => {
            writeln!(screen, "This is the best so far: a larger --shrink-runs may shrink it further.")?;
        }
        Some(CutShort::Interrupted) => {
            writeln!(screen, "This is the best so far: shrinking was interrupted.")?
        }
        None => {}
    }
    screen.flush()
}

fn print_input(screen: &mut Screen, input: &[u8]) -> io::Result<()> {
    let Some(text) = str::from_utf8(input).ok().filter(|text| text.len() <= LARGEST_PRINTED) else {
        return writeln!(screen, "The input is too large to print, or not UTF-8; -o saves it.\n");
    };
    let quirks: Vec<&str> = Spelling::of(input).quirks().map(|quirk| quirk.phrase(true)).collect();
    writeln!(
        screen,
        "Input{}{}:",
        if quirks.is_empty() { "" } else { ", saved with " },
        quirks.join(" and ")
    )?;
    text.trim_end().lines().try_for_each(|line| writeln!(screen, "{}", explain::printable(line)))?;
    writeln!(screen)
}
