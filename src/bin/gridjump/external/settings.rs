//! The flags of `duel` and `race` that say how external solvers are run, and how their output is read.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridjump::duel::internal::{Formatting, Quirk};
use gridjump::{Options, Part};
use regex_lite::{Regex, RegexBuilder};

use super::times::TimePattern;
use crate::commands::flags::{self, FlatFlag};

/// The default of `--timeout`.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
static DEFAULT_SECONDS: LazyLock<String> = LazyLock::new(|| DEFAULT_TIMEOUT.as_secs().to_string());

#[derive(clap::Args, Clone)]
pub struct RunSettings {
    #[command(flatten)]
    pub flat_flag: FlatFlag,
    /// Put each input at PATH, in a temporary copy of your project; may be repeated
    #[arg(long = "as", value_name = "PATH")]
    pub places: Vec<PathBuf>,
    /// A folder for --as to copy; may be repeated [default: the git repository around the working folder,
    /// or else the folder above it]
    #[arg(long, value_name = "DIR", requires = "places")]
    pub project: Vec<PathBuf>,
    /// Save each input this way, for a solver that relies on it; commas go between several
    #[arg(long = "spelling", value_name = "HOW", value_delimiter = ',', value_parser = quirk())]
    pub quirks: Vec<Quirk>,
    /// Take as answers only what REGEX matches, or its first group, such as 'Part \d: (\d+)'
    #[arg(long = "pattern", value_name = "REGEX", value_parser = pattern)]
    pub answer_pattern: Option<Regex>,
    /// How long one run of a solver may take
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_SECONDS.as_str(), value_parser = flags::seconds)]
    pub timeout: Duration,
    /// The part that a solver is checked on. Each command fills this in from flags of its own.
    #[arg(skip)]
    pub part: Option<Part>,
    /// The pattern for the time that a solver reports, which only `race` has.
    #[arg(skip)]
    pub time_pattern: Option<TimePattern>,
}

impl RunSettings {
    /// The options with which gridjump gives the answers that a solver should.
    pub fn options(&self) -> Options {
        self.flat_flag.options().part(self.part)
    }

    /// How the solvers need their inputs saved.
    pub fn formatting(&self) -> Formatting {
        self.quirks.iter().copied().collect()
    }
}

/// Compiles a user's pattern, in which `^` and `$` match at the ends of each line.
pub fn pattern(text: &str) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(text).multi_line(true).build()
}

fn quirk() -> impl TypedValueParser<Value = Quirk> {
    let named = |name: String| Quirk::NEEDED.into_iter().find(|quirk| quirk.name() == name);
    PossibleValuesParser::new(Quirk::NEEDED.map(Quirk::name))
        .try_map(move |name| named(name).ok_or("unknown"))
}
