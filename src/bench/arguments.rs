//! The command line of a benchmark.
//!
//! Cargo passes the same arguments to every target, so they may include options of the test harness or of
//! criterion. Those are passed over here, and the caller decides what they mean.

use std::env;
use std::time::Duration;

use regex_lite::Regex;

const OWN_OPTIONS: &str = "--bench --exact --export-json --ignored --list --profile-time --test";
/// The options, ours and the test harness's, that take the next argument as a value. It is then no filter.
const OPTIONS_WITH_VALUES: &str = "--color --export-json --format --profile-time --skip --test-threads";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Measure,
    /// Each benchmark solves each of its inputs once, to check the answers.
    Test,
    List,
    /// Each benchmark runs for this long, as a workload for a profiler.
    Profile(Duration),
}

pub struct Arguments {
    pub mode: Mode,
    pub filter: Option<Regex>,
    /// Each option's name and its value, which is empty if it takes none.
    options: Vec<(String, String)>,
}

impl Arguments {
    /// `more_with_values` names the caller's own options that take a value, with spaces between them.
    pub fn parse(more_with_values: &str) -> Result<Self, String> {
        let (mut options, mut filters) = (Vec::new(), Vec::new());
        let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        while let Some(word) = words.next() {
            if !word.starts_with('-') {
                filters.push(word);
            } else if let Some((name, value)) = word.split_once('=') {
                options.push((name.to_owned(), value.to_owned()));
            } else if is_among(&word, OPTIONS_WITH_VALUES) || is_among(&word, more_with_values) {
                // Cargo appends `--bench`, which must not be taken for a value that the user forgot.
                let value = words.next().filter(|value| !value.starts_with("--"));
                options.push((word.clone(), value.ok_or(format!("{word} takes a value"))?));
            } else {
                options.push((word, String::new()));
            }
        }
        let mut arguments = Self { mode: Mode::Test, filter: None, options };
        if arguments.has("--list") {
            arguments.mode = Mode::List;
        } else if let Some(seconds) = arguments.value("--profile-time") {
            let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            arguments.mode = Mode::Profile(time.ok_or("--profile-time takes a number of seconds")?);
        } else if arguments.has("--bench") && !arguments.has("--test") {
            arguments.mode = Mode::Measure;
        }
        if arguments.has("--exact") {
            filters.iter_mut().for_each(|name| *name = format!("^{}$", regex_lite::escape(name)));
        }
        let pattern = filters.join("|");
        let refuse = |error| format!("the filter '{pattern}' is no regular expression: {error}");
        arguments.filter = (!filters.is_empty()).then(|| Regex::new(&pattern)).transpose().map_err(refuse)?;
        Ok(arguments)
    }

    pub fn has(&self, option: &str) -> bool {
        self.value(option).is_some()
    }

    fn value(&self, option: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| name == option).map(|(_, value)| value.as_str())
    }

    pub fn export_path(&self) -> Option<&str> {
        self.value("--export-json")
    }

    /// The first option that means nothing to this module.
    pub fn foreign_option(&self) -> Option<&str> {
        self.options.iter().map(|(name, _)| name.as_str()).find(|name| !is_among(name, OWN_OPTIONS))
    }

    /// Whether this benchmark is asked for. `--ignored` asks only for ignored ones, and there are none.
    pub fn selects(&self, name: &str) -> bool {
        !self.has("--ignored") && self.filter.as_ref().is_none_or(|filter| filter.is_match(name))
    }
}

fn is_among(option: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == option)
}
