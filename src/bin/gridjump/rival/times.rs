//! Reads the time that a solver reports for itself.

use std::ops::Range;
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;

/// Units of time, as a pattern.
pub const UNITS: &str = "[nuµμm]?s|(?:nano|micro|milli|m)?sec(?:ond)?s?|(?:nano|micro|milli)s|min(?:ute)?s?";

/// Each time that `pattern` marks in `text`, and where its digits stand.
///
/// A time begins in the first group, or in the match. Its unit follows it, or else comes earlier in
/// the match, as in `time_ns=120`; with none it is in seconds.
pub fn find(text: &str, pattern: &Regex) -> Vec<(Duration, Range<usize>)> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let amount = r"(?:\d{1,3}(?:,\d{3})+\b|\d+)(?:[.,]\d+)?(?:e[+-]?\d+)?";
        let time = format!(r"(?i)(?:(\d+):(\d\d):)?({amount})(?:[ \t]*({UNITS})\b)?");
        let label = format!(r"(?i)(?:^|[^a-z])({UNITS})[^a-z]*$");
        [time, label].map(|pattern| Regex::new(&pattern).expect("the pattern is valid"))
    });
    let [time, label] = &*PATTERNS;
    let times = pattern.captures_iter(text).filter_map(|groups| {
        let whole = groups.get(0)?;
        let span = groups.iter().skip(1).flatten().next().unwrap_or(whole);
        let parts = time.captures_at(text, span.start())?;
        let (start, amount) = (parts.get(0)?.start(), parts.get(3)?);
        let earlier = || label.captures(&text[whole.start()..start])?.get(1);
        let unit = parts.get(4).or_else(earlier).map_or(1.0, |unit| seconds_in(unit.as_str()));
        let clock = |group| parts.get(group).and_then(|digits| number(digits.as_str())).unwrap_or(0.0);
        let seconds = 3600.0 * clock(1) + 60.0 * clock(2) + unit * number(amount.as_str())?;
        Some((Duration::try_from_secs_f64(seconds).ok().filter(|_| start < span.end())?, start..amount.end()))
    });
    times.collect()
}

/// A comma before three digits parts thousands, and any other is a decimal point.
fn number(written: &str) -> Option<f64> {
    let thousands = written.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
    written.replace(',', if thousands && !written.starts_with("0,") { "" } else { "." }).parse().ok()
}

fn seconds_in(unit: &str) -> f64 {
    let sizes =
        [("n", 1e-9), ("u", 1e-6), ("µ", 1e-6), ("μ", 1e-6), ("micro", 1e-6), ("min", 60.0), ("m", 1e-3)];
    sizes
        .into_iter()
        .find(|(prefix, _)| unit.to_lowercase().starts_with(prefix))
        .map_or(1.0, |(_, size)| size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_their_units() {
        for (text, pattern, nanos) in [
            ("Part 1: 55 (1.5ms)\nPart 2: 66 (20.0µs)", r"\((.*)\)", &[1_500_000, 20_000][..]),
            ("took 12 us", r"took (\d+)", &[12_000]),
            ("took 12 microseconds", r"took .*", &[12_000]),
            ("took 1,250 ns", r"took (\S+)", &[1250]),
            ("took 1,5 ms", r"took (\S+)", &[1_500_000]),
            ("time_ns=120", r"time_ns=(\d+)", &[120]),
            ("Time (ms): 3", r"Time \(ms\): (\d+)", &[3_000_000]),
            ("elapsed 2.5e-05", r"elapsed (\S+)", &[25_000]),
            ("in 0:01:00.25", r"in (\S+)", &[60_250_000_000]),
            ("took long\n55", r"took (\w+)", &[]),
            ("took 1e999", r"took (\w+)", &[]),
        ] {
            let times = find(text, &Regex::new(pattern).unwrap());
            assert_eq!(times.iter().map(|(time, _)| time.as_nanos()).collect::<Vec<_>>(), nanos, "{text}");
        }
    }
}
