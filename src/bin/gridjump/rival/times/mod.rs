//! Reads the time that a solver reports for itself.
//!
//! The user's pattern only says where a time begins. The time is then read from the output itself, to
//! its end. If any of it is not understood there is no time at all, since a part of one would be ranked.

use std::ops::Range;
use std::time::Duration;

use regex_lite::{Captures, Regex};

/// A pattern for the units that plainly mark a time, unlike the single letters `m` and `h`.
pub const UNITS: &str = "[nuµμm]?s|(?:nano|micro|milli|m)?sec(?:ond)?s?|(?:nano|micro|milli)s|min(?:ute)?s?";

/// The sum of the times that `pattern` marks. `None` if there is none, or one is not understood.
pub fn total(streams: &[&str], pattern: &Regex) -> Option<Duration> {
    let times = streams.iter().flat_map(|text| marked(text, pattern)).map(|(_, seconds)| seconds);
    let times = times.map(|seconds| Duration::try_from_secs_f64(seconds?).ok());
    times.reduce(|sum, time| sum?.checked_add(time?))?
}

/// `text` without the times that `pattern` marks, whose digits could be taken for answers.
pub fn blank_out(text: &str, pattern: &Regex) -> String {
    let mut blanked = text.to_owned();
    for (range, _) in marked(text, pattern) {
        blanked.replace_range(range.clone(), &"_".repeat(range.len()));
    }
    blanked
}

/// Where each marked time stands, and its length in seconds if it is understood.
fn marked(text: &str, pattern: &Regex) -> Vec<(Range<usize>, Option<f64>)> {
    let mut times: Vec<(Range<usize>, _)> = Vec::new();
    for found in pattern.captures_iter(text) {
        let whole = found.get(0).expect("group 0 is the match");
        let group = found.iter().skip(1).flatten().next().unwrap_or(whole);
        let Some(digit) = group.as_str().find(|it: char| it.is_ascii_digit()) else { continue };
        let digit = group.start() + digit;
        // Some tools leave out the zero of `0.5`.
        let start = digit - usize::from(regex!(r"(?:^|[^.\w])\.$").is_match(just_before(text, digit)));
        if times.last().is_some_and(|(earlier, _)| start < earlier.end) {
            continue;
        }
        let time = Time::at_start_of(&text[start..]);
        let end = start + time.as_ref().map_or(0, |time| time.length);
        let context = Context {
            before: just_before(text, start),
            matched_before: text.get(whole.start()..start).unwrap_or_default(),
            after: &text[end..],
            captured_after: text.get(end..group.end()).unwrap_or_default(),
            pattern: pattern.as_str(),
        };
        let seconds = time.and_then(|time| context.seconds(&time));
        let word_end = end + context.after.find(char::is_whitespace).unwrap_or(context.after.len());
        times.push((start..if seconds.is_some() { end } else { word_end }, seconds));
    }
    times
}

/// Enough of the text before `end` to show whether a time began there.
fn just_before(text: &str, end: usize) -> &str {
    &text[text.floor_char_boundary(end.saturating_sub(32))..end]
}

/// A time as it is written: `1m2.5s`, `0:01.25`, or a bare number.
struct Time {
    /// In seconds, unless it is a bare number.
    value: f64,
    /// The seconds in its first unit and in its last. A bare number has none.
    units: Option<(f64, f64)>,
    /// How many bytes of text it takes.
    length: usize,
}

impl Time {
    fn at_start_of(text: &str) -> Option<Self> {
        let clock = regex!(r"(?i)^(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)(?:[ \t]*([a-zµμ]+))?");
        if let Some(clock) = clock.captures(text) {
            let field = |index| clock.get(index).map_or(Some(0.0), |it| decimal(it.as_str()));
            let is_in_seconds = unit_of(&clock, 4).is_none_or(|unit| unit == 1.0);
            let value = 3600.0 * field(1)? + 60.0 * field(2)? + field(3)?;
            return is_in_seconds.then_some(Self {
                value,
                units: Some((60.0, 1.0)),
                length: clock.get(3)?.end(),
            });
        }
        let first = regex!(r"(?i)^(?:([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)|(\d*[.,]?\d+))(e[+-]?\d+)?(\d*)");
        let number = first.captures(text)?;
        // A comma before exactly three digits separates thousands. Any other is a decimal point.
        let is_grouped = number.get(1).is_some() && number[4].is_empty();
        let value = if is_grouped { number[0].replace(',', "").parse().ok()? } else { decimal(&number[0])? };
        let rest = &text[number[0].len()..];
        let Some((unit, word)) =
            regex!(r"(?i)^[ \t]*([a-zµμ]+)").captures(rest).and_then(|word| Some((unit_of(&word, 1)?, word)))
        else {
            return Some(Self { value, units: None, length: number[0].len() });
        };

        // Further terms belong to the same time for as long as their units get smaller.
        let (mut value, mut last, mut length) = (value * unit, unit, number[0].len() + word[0].len());
        while let Some(term) =
            regex!(r"(?i)^(?:,? (?:and )?)?(\d+(?:[.,]\d+)?) ?([a-zµμ]+)").captures(&text[length..])
            && let Some(smaller) = unit_of(&term, 2).filter(|&smaller| smaller < last)
        {
            (value, last, length) = (value + decimal(&term[1])? * smaller, smaller, length + term[0].len());
        }
        Some(Self { value, units: Some((unit, last)), length })
    }
}

/// The text around a time, which shows whether all of the time has been read.
struct Context<'a> {
    before: &'a str,
    /// The part of the pattern's match that comes before the time.
    matched_before: &'a str,
    after: &'a str,
    /// The part of the pattern's group that comes after the time.
    captured_after: &'a str,
    pattern: &'a str,
}

impl Context<'_> {
    /// `time` in seconds, or `None` if it seems to be only a part of what the solver printed.
    fn seconds(&self, time: &Time) -> Option<f64> {
        let label = regex!(&format!(r"(?i)(?:^|[^a-z])({UNITS})[^a-z]*$")).captures(self.matched_before);
        let label = label.and_then(|label| unit_of(&label, 1)).filter(|_| time.units.is_none());
        let scale = label.unwrap_or(1.0);
        let (first, last) = time.units.unwrap_or((scale, scale));
        let has_unit = time.units.is_some() || label.is_some();

        // A comma or colon after a digit may be a separator of the user's own, as in `Part 1:12ms`.
        let is_separated =
            self.matched_before.ends_with(',') || self.matched_before.ends_with(':') && has_unit;
        let earlier_term = regex!(r"(?i)\d ?([a-zµμ]+)(?:,? (?:and )?)?$").captures(self.before);
        let begins_earlier = regex!(r"(?i)\d(?:\.|e[+-]?|['_])?$").is_match(self.before)
            || regex!(r"\d[,:]$").is_match(self.before) && !is_separated
            || earlier_term.and_then(|term| unit_of(&term, 1)).is_some_and(|unit| unit > first);

        // A word after a bare number may be a unit that is unknown here, unless the pattern spells it.
        let next_word = regex!(r"^[ \t]*([\wµμ]+)").captures(self.after);
        let ends_later = regex!(r"^[.:'_]?\d").is_match(self.after)
            || last >= 60.0 && regex!(r"^,? \d").is_match(self.after)
            || !has_unit && next_word.is_some_and(|word| !self.pattern.contains(&word[1]));

        let another_time = regex!(&format!(r"(?i)\d ?(?:{UNITS})\b|\d:\d\d|\b(?:{UNITS})\W+\d"));
        let holds_another = another_time.is_match(self.captured_after)
            || !has_unit && regex!(r"\d").is_match(self.captured_after);
        (!begins_earlier && !ends_later && !holds_another).then_some(time.value * scale)
    }
}

fn decimal(written: &str) -> Option<f64> {
    written.replace(',', ".").parse().ok()
}

/// The seconds in the unit that a group holds.
///
/// `humantime` is asked only for the unit. It refuses amounts that solvers print all the time, such as
/// `2.5e-05` and those with digits below a nanosecond.
fn unit_of(found: &Captures, group: usize) -> Option<f64> {
    let prefixes = [("nano", "n"), ("micro", "u"), ("µ", "u"), ("μ", "u"), ("milli", "m")];
    let word = prefixes
        .iter()
        .fold(found.get(group)?.as_str().to_lowercase(), |word, (long, short)| word.replace(long, short));
    let unit = regex!(r"sec(?:ond)?s?$").replace(&word, "s");
    humantime::parse_duration(&format!("1{unit}")).ok().map(|unit| unit.as_secs_f64())
}

#[cfg(test)]
mod tests;
