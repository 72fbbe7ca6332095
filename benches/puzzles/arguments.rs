//! What the benchmarks must know of criterion's command line, which criterion keeps to itself.

use std::time::Duration;

use regex::Regex;

use crate::fail;

/// Criterion's options that take the next argument as their value, which is then no filter.
const OPTIONS_WITH_VALUES: &str = "-b -c -s --baseline --baseline-lenient --color --colour --confidence-level \
    --format --load-baseline --measurement-time --noise-threshold --nresamples --output-format \
    --plotting-backend --profile-time --sample-size --save-baseline --significance-level --warm-up-time";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Measure,
    /// Each benchmark solves all its inputs, to check the answers.
    Test,
    List,
    Profile(Extent),
}

/// How long a benchmark runs under a profiler.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Time(Duration),
    /// Every run does the same work, so its instructions can be counted. Criterion has no such option.
    EachInputOnce,
}

pub struct Filter {
    pub text: String,
    pattern: Regex,
}

impl Filter {
    fn new(text: String, is_exact: bool) -> Self {
        let pattern = if is_exact { format!("^{}$", regex::escape(&text)) } else { text.clone() };
        let pattern = Regex::new(&pattern).unwrap_or_else(|error| {
            fail(format_args!("the filter '{text}' is no regular expression: {error}"))
        });
        Self { text, pattern }
    }

    pub fn matches(&self, name: &str) -> bool {
        self.pattern.is_match(name)
    }
}

pub struct Arguments {
    pub mode: Mode,
    pub filter: Option<Filter>,
    /// Under `cargo test`, a filter may be meant for another target, and need not match.
    pub is_cargo_bench: bool,
}

impl Arguments {
    pub fn parse() -> Self {
        let (mut options, mut filter) = (Vec::new(), None);
        let mut arguments = std::env::args().skip(1);
        while let Some(argument) = arguments.next() {
            if !argument.starts_with('-') {
                filter = Some(argument);
            } else if let Some((name, value)) = argument.split_once('=') {
                options.push((name.to_owned(), value.to_owned()));
            } else {
                let has_value = OPTIONS_WITH_VALUES.split(' ').any(|name| name == argument);
                options.push((argument, has_value.then(|| arguments.next()).flatten().unwrap_or_default()));
            }
        }
        let value = |wanted: &str| options.iter().find(|(name, _)| name == wanted).map(|(_, value)| value);
        let has = |wanted| value(wanted).is_some();
        let mode = if has("--list") || has("--ignored") {
            Mode::List
        } else if has("--each-input-once") {
            Mode::Profile(Extent::EachInputOnce)
        } else if let Some(seconds) = value("--profile-time") {
            let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            Mode::Profile(Extent::Time(
                time.unwrap_or_else(|| fail("--profile-time takes a number of seconds")),
            ))
        } else if has("--test") || !has("--bench") {
            Mode::Test
        } else {
            Mode::Measure
        };
        let filter = filter.map(|text| Filter::new(text, has("--exact")));
        Self { mode, filter, is_cargo_bench: has("--bench") }
    }
}
