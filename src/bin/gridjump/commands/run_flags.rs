//! The flags of `duel` and `race` that say how a solver is run and read.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridjump::Part;
use gridjump::duel::internal::Quirk;
use regex_lite::{Regex, RegexBuilder};

use super::flags::{self, Shape};
use crate::external::settings::RunSettings;
use crate::external::times::TimePattern;

static TIMEOUT: LazyLock<String> = LazyLock::new(|| RunSettings::TIMEOUT.as_secs().to_string());

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    /// Make each input appear here too, in a private copy of your project; may be repeated
    #[arg(long = "as", value_name = "PATH")]
    places: Vec<PathBuf>,
    /// A folder for --as to copy; may be repeated [default: the git repository around the working folder,
    /// or else the folder above it]
    #[arg(long, value_name = "DIR", requires = "places")]
    project: Vec<PathBuf>,
    /// Save each input this way, for a solver that relies on it; commas go between several
    #[arg(long, value_name = "HOW", value_delimiter = ',', value_parser = quirk())]
    spelling: Vec<Quirk>,
    /// Take as answers only what REGEX matches, or its first group, such as 'Part \d: (\d+)'
    #[arg(long, value_name = "REGEX", value_parser = pattern)]
    pattern: Option<Regex>,
    /// How long one run of a solver may take
    #[arg(long, value_name = "SECONDS", default_value = TIMEOUT.as_str(), value_parser = flags::seconds)]
    timeout: Duration,
}

impl Args {
    pub fn settings(&self, part: Option<Part>, time_pattern: Option<TimePattern>) -> RunSettings {
        RunSettings {
            part,
            flat: self.shape.flat,
            places: self.places.clone(),
            project: self.project.clone(),
            formatting: self.spelling.iter().copied().collect(),
            answer_pattern: self.pattern.clone(),
            time_pattern,
            timeout: self.timeout,
        }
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
