//! Reads the time that a solver reports for itself.
//!
//! A time starts at the first digit of the pattern's group, and lies within the match. It is a duration,
//! such as `12 ms`, `1m2.5s` or `0:01.25`, or else a bare number in the unit that the user has named.
//!
//! The output is split into figures without regard to the pattern, and only a whole figure is a time. So no
//! pattern can pass off the `250 ns` of `1,250 ns`, or the `2.5s` of `1m 2.5s`.

use std::cell::LazyCell;
use std::ops::Range;
use std::time::Duration;

use regex_lite::Regex;

/// A pattern for the units that plainly mark a time, unlike the single letters `m` and `h`.
pub const UNITS: &str = "[nuµμm]?s|(?:nano|micro|milli|m)?sec(?:ond)?s?|(?:nano|micro|milli)s|min(?:ute)?s?";

#[derive(Clone)]
pub struct TimePattern {
    pub regex: Regex,
    /// The seconds in the unit of a bare number.
    pub unit: Option<f64>,
}

impl TimePattern {
    /// The sum of the times that are marked. The error is the match that holds no time, if there is one.
    pub fn total(&self, streams: [&str; 2]) -> Result<Duration, Option<String>> {
        let texts = streams.map(plain_spaces);
        let times = texts.iter().flat_map(|text| self.marked(text)).map(|(_, time)| time);
        let sum = times.reduce(|sum, time| Ok(sum?.saturating_add(time?)));
        sum.ok_or(None)?.map_err(|matched| Some(matched.into()))
    }

    /// `text` without the times that are marked, whose digits could be taken for answers.
    pub fn blank_out(&self, text: &str) -> String {
        let text = plain_spaces(text);
        let mut blanked = text.clone();
        for (range, _) in self.marked(&text) {
            blanked.replace_range(range.clone(), &"_".repeat(range.len()));
        }
        blanked
    }

    /// Where each time stands, and how long it is. A match whose group has no digit does not count.
    fn marked<'a>(&self, text: &'a str) -> impl Iterator<Item = (Range<usize>, Result<Duration, &'a str>)> {
        let figures = LazyCell::new(|| figures(text));
        self.regex.captures_iter(text).filter_map(move |found| {
            let whole = found.get(0)?;
            let group = found.iter().skip(1).flatten().next().unwrap_or(whole);
            let digit = group.start() + group.as_str().find(|it: char| it.is_ascii_digit())?;
            let ((range, written), later) =
                figures[figures.partition_point(|(range, _)| range.end <= digit)..].split_first()?;
            let is_whole = matches!(&text[range.start..digit], "" | ".") && range.end <= whole.end();
            let mut later = later.iter().take_while(|(range, _)| range.start < group.end());
            let seconds = match *written {
                // What follows a number may be a unit that is unknown here.
                Written::Bare(number)
                    if text.get(range.end..group.end()).is_none_or(|it| it.trim().is_empty()) =>
                {
                    self.unit.map(|unit| number * unit)
                }
                // Of two durations, either may be meant.
                Written::Duration(seconds) if later.all(|(_, it)| matches!(it, Written::Bare(_))) => {
                    Some(seconds)
                }
                _ => None,
            };
            let time = seconds.filter(|_| is_whole).and_then(|it| Duration::try_from_secs_f64(it).ok());
            Some((range.clone(), time.ok_or(whole.as_str())))
        })
    }
}

/// A figure's value, which is NaN if it is malformed, as `1.2.3s` and `1m30` are.
#[derive(Clone, Copy)]
enum Written {
    Bare(f64),
    /// In seconds.
    Duration(f64),
}

/// Every number and duration in `text`, and where it stands.
fn figures(text: &str) -> Vec<(Range<usize>, Written)> {
    let (mut figures, mut end) = (Vec::new(), 0);
    while let Some(offset) = text[end..].find(|it: char| it.is_ascii_digit()) {
        // Some tools leave out the zero of `0.5`.
        let lead = text[..end + offset].strip_suffix('.');
        let lead = lead.filter(|it| !it.ends_with(|it: char| it == '.' || it.is_alphanumeric()));
        let start = lead.map_or(end + offset, str::len);
        let (written, length) = read(&text[start..]);
        end = start + length;
        figures.push((start..end, written));
    }
    figures
}

/// The figure at the start of `text`, which starts with a number, and how many bytes it takes.
fn read(text: &str) -> (Written, usize) {
    let decimal = |written: &str| written.replace(',', ".").parse().unwrap_or(f64::NAN);
    let term = regex!(
        r"(?i)^(?:,? (?:and )?)?((?:\d{1,3}(?: \d{3})+\b|\.?\d+)(?:(?:[.,:'_]|e[+-]?)\d+)*)[ \t]*([a-zµμ]*)"
    );
    let (mut seconds, mut last_unit, mut length) = (0.0, f64::INFINITY, 0);
    // Terms belong to one time for as long as their units get smaller.
    while let Some(term) = term.captures(&text[length..]) {
        let (digits, unit) = (&term[1], seconds_in(&term[2]));
        // In the first term a comma before exactly three digits separates thousands.
        let is_grouped = length == 0 && regex!(r"^[1-9]\d{0,2}(?:,\d{3})+(?:\.|$)").is_match(digits);
        let number = if is_grouped { decimal(&digits.replace(',', "")) } else { decimal(digits) };
        let is_clock = length == 0 && regex!(r"^(?:\d+:){1,2}\d\d(?:[.,]\d+)?$").is_match(digits);
        match unit {
            None | Some(1.0) if is_clock => {
                let seconds = digits.split(':').fold(0.0, |sum, field| 60.0 * sum + decimal(field));
                return (Written::Duration(seconds), digits.len());
            }
            Some(unit) if unit < last_unit => {
                (seconds, last_unit, length) = (seconds + number * unit, unit, length + term[0].len());
            }
            None if length == 0 => return (Written::Bare(number), digits.len()),
            // A number that follows hours or minutes is a part of the time that lacks its unit.
            None if last_unit > 1.0 => return (Written::Duration(f64::NAN), length + term[0].len()),
            _ => break,
        }
    }
    (Written::Duration(seconds), length)
}

/// The seconds in `unit`.
pub fn seconds_in(unit: &str) -> Option<f64> {
    let unit = unit.to_lowercase();
    let prefix = ["seconds", "second", "secs", "sec", "s"].iter().find_map(|name| unit.strip_suffix(name));
    match (&*unit, prefix) {
        ("h" | "hr" | "hrs" | "hour" | "hours", _) => Some(3600.0),
        ("m" | "min" | "mins" | "minute" | "minutes", _) => Some(60.0),
        (_, Some("")) => Some(1.0),
        (_, Some("m" | "milli")) => Some(1e-3),
        (_, Some("u" | "µ" | "μ" | "micro")) => Some(1e-6),
        (_, Some("n" | "nano")) => Some(1e-9),
        _ => None,
    }
}

/// `text` with a plain space for each other Unicode space, which the patterns' `\s` does not match.
pub fn plain_spaces(text: &str) -> String {
    text.replace(|character: char| character.is_whitespace() && !character.is_ascii(), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nanos(text: &str, pattern: &str, unit: &str) -> Option<u128> {
        let pattern = TimePattern { regex: Regex::new(pattern).unwrap(), unit: seconds_in(unit) };
        pattern.total([text, ""]).ok().map(|time| time.as_nanos())
    }

    #[test]
    fn a_duration_has_its_own_unit() {
        for (times, expected) in [
            ("12 us|12.0µs|12μs|12 microseconds|12\u{202f}us|12\u{a0}µs|12,000 ns|1.2e-05 s", 12_000),
            ("1.5 Millis|1,5 msecs|1.5ms @ 100 samples|0,0015 s|.0015s|1.5 ms/iter", 1_500_000),
            ("0m1.250s|0m1,250s|0:01.25|0:00:01.25|0:01.25elapsed 99%CPU|1s 250ms", 1_250_000_000),
            ("1m2s|1 minute and 2 seconds|PT1M2S|0h1m2s|1:02", 62_000_000_000),
        ] {
            for (time, unit) in times.split('|').flat_map(|time| [(time, ""), (time, "ns")]) {
                assert_eq!(nanos(&format!("took {time}\n55"), "took (.*)", unit), Some(expected), "{time}");
            }
        }
        assert_eq!(nanos("55 (1.5ms)\n66 (20.0µs) (done)", r"\((.*?)\)", ""), Some(1_520_000));
        assert_eq!(nanos("Part 1: 2ms 55", r"(\d+)ms", ""), Some(2_000_000));
        assert_eq!(nanos("10092 250 ns, 100 ns", r"(\d+) ns", ""), Some(350));
        assert_eq!(nanos("solving...5ms", "solving(.*)", ""), Some(5_000_000));
    }

    #[test]
    fn a_bare_number_needs_the_users_unit() {
        for (text, pattern, expected) in [
            ("took 46", "took (.*)", 46_000),
            ("took 46\r\n", "took (.*)", 46_000),
            ("took 850[µs]", r"took (\d+)", 850_000),
            ("elapsedMs=12", r"elapsedMs=(\d+)", 12_000),
            ("took 0.5 w/o parse", r"took (\S+)", 500),
            ("12, 10092", r"^(\d+),", 12_000),
        ] {
            assert_eq!(["", "us"].map(|unit| nanos(text, pattern, unit)), [None, Some(expected)], "{text}");
        }
    }

    #[test]
    fn a_piece_of_a_time_is_no_time() {
        let unknown_units = "850[µs]|12 (ms)|2 days|0.046 Sekunden|0.5 w/o parse|1.5k ns";
        let whole = "long|1e999|1m30|1 min 30|1.2.3s|1 250 ns|1'250 ns|1:30 h|0:00:01:250|1 day, 0:00:01|5ms, then 7ms";
        for time in whole.split('|').chain(unknown_units.split('|')) {
            assert_eq!(nanos(&format!("took {time}"), "took (.*)", "s"), None, "{time}");
        }
        for (text, pattern) in [
            ("1m2.5s", r"([\d.]+)s"),
            ("1m 2.5s", r"([\d.]+)s"),
            ("1s 250ms", r"(\d+)ms"),
            ("1s 250ms", r"(\d+s)"),
            ("1,250 ns", r"(\d+) ns"),
            ("1 250 ns", r"(\d+) ns"),
            ("1,5ms", r"(\d+)ms"),
            ("1:01.25", r"\d+:([\d.]+)"),
            ("took 1,250", r"took (\d+)"),
            ("took 850 µs", r"took (\d+)"),
            ("1.5ms", r"(\d+)ms"),
            ("took 1.5ms", r"took (\d+)"),
            ("took 12ms", r"took (\d+m)"),
            ("took 125ms", r"took .*(\d+)ms"),
            ("Part 1 took 5ms", r"Part \d took .*"),
        ] {
            assert_eq!(nanos(text, pattern, "s"), None, "{text}, {pattern}");
        }
    }
}
