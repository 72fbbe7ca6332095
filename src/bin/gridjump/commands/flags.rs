//! Flags that several commands share.

use std::num::NonZero;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridjump::{Options, Part, Puzzle};

#[derive(clap::Args)]
pub struct Selection {
    /// Only this part
    #[arg(long, value_parser = PossibleValuesParser::new(["1", "2"]).map(part))]
    pub part: Option<Part>,
    /// Which puzzle it is, in place of recognising it
    #[arg(long, value_parser = PossibleValuesParser::new(Puzzle::ALL.map(Puzzle::name)).try_map(|name| name.parse::<Puzzle>()))]
    pub puzzle: Option<Puzzle>,
}

fn part(number: String) -> Part {
    if number == "1" { Part::One } else { Part::Two }
}

impl Selection {
    pub fn options(&self) -> Options {
        Options::default().part(self.part).puzzle(self.puzzle)
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to solve on [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    const DAY: f64 = 86_400.0;
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= DAY => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number of seconds, above 0 and up to {DAY}")),
    }
}
