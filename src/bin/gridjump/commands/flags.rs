//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridjump::files::{Corpus, Glob, Shard};
use gridjump::{Options, Part, Puzzle};

use crate::failure::Failure;
use crate::files::load::{self, Loaded};
use crate::files::tally::Tally;

#[derive(clap::Args, Default)]
pub struct Selection {
    /// Only this part [default: both, or the first in show and trace]
    #[arg(long, value_parser = part())]
    pub part: Option<Part>,
    /// The puzzle; an input that you give is otherwise recognised from its content
    #[arg(long, value_parser = puzzle())]
    pub puzzle: Option<Puzzle>,
}

pub fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"]).map(|number| if number == "1" { Part::One } else { Part::Two })
}

fn puzzle() -> impl TypedValueParser<Value = Puzzle> {
    PossibleValuesParser::new(Puzzle::ALL.map(Puzzle::name)).try_map(|name| name.parse::<Puzzle>())
}

// How an input is read and solved. This is no doc comment, as clap would print that as help.
#[derive(clap::Args, Default)]
pub struct SolveFlags {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    flat_flag: FlatFlag,
}

#[derive(clap::Args, Clone, Default)]
pub struct FlatFlag {
    /// Accept a monkey map that does not fold into a cube, and give its part 1
    #[arg(long)]
    pub flat: bool,
}

impl FlatFlag {
    pub fn options(&self) -> Options {
        Options::default().flat(self.flat)
    }
}

impl SolveFlags {
    pub fn options(&self) -> Options {
        self.flat_flag.options().part(self.selection.part).puzzle(self.selection.puzzle)
    }
}

// Which files of a folder count. This is no doc comment, as clap would print that as help.
#[derive(clap::Args, Default)]
pub struct FilterFlags {
    /// Skip the files in a folder or an archive that are neither puzzle, instead of failing
    #[arg(long)]
    pub skip_unrelated: bool,
    /// In a folder or an archive, also take the files that match, as in '*.{dat,raw}', or leave them out, as
    /// in '!demo*'; may be repeated, and the last match decides
    #[arg(long = "glob", value_name = "PATTERN")]
    globs: Vec<Glob>,
}

impl FilterFlags {
    pub fn corpus(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Corpus {
        Corpus::new(paths).globs(self.globs.clone())
    }
}

#[derive(clap::Args, Default)]
pub struct Sharding {
    /// Only the K-th of N shards of the inputs, with K from 1; an input's shard depends on its name below PATH
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

// Which of the inputs found are timed. Not a doc comment, which clap would print as a command's help.
#[derive(clap::Args)]
pub struct InputFlags {
    /// Only the inputs of this puzzle
    #[arg(long, value_parser = puzzle())]
    puzzle: Option<Puzzle>,
    #[command(flatten)]
    filter: FilterFlags,
}

impl InputFlags {
    /// The valid inputs at or below `paths`, with their answers to `part` or to both. With no path,
    /// `count` inputs are generated.
    pub fn load(
        &self,
        paths: &[PathBuf],
        count: u16,
        part: Option<Part>,
        flat_flag: &FlatFlag,
    ) -> Result<Loaded, Failure> {
        if let (Some(puzzle), []) = (self.puzzle, paths) {
            return load::generated_inputs(puzzle, count, part);
        }
        let tally = Tally::new(self.filter.skip_unrelated);
        load::valid_inputs(self.filter.corpus(paths), flat_flag.options().part(part), self.puzzle, tally)
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    const DAY: f64 = 86_400.0;
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= DAY => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number of seconds, above 0 and up to {DAY}")),
    }
}
