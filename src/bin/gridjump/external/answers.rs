//! Finds the answers in what a solver printed.

use std::ops::Range;
use std::sync::LazyLock;

use gridjump::duel::internal::AnswerKey;
use gridjump::{Part, PerPart};
use regex_lite::Regex;

use super::times;

/// How many bytes of a long line are kept on each side of its number.
const EXCERPT: usize = 100;

/// A number that a solver printed, and the line that it stood on.
#[derive(Clone)]
pub struct Number {
    pub value: i128,
    pub line: String,
}

impl Number {
    fn is(&self, answer: u64) -> bool {
        self.value == answer.into()
    }
}

/// The numbers in a solver's output, and which of them are its answers.
#[derive(Default)]
pub struct PrintedAnswers {
    /// The right answers, which help to choose among the ways to read the output.
    pub expected: AnswerKey,
    /// Every number that could be an answer, in order.
    pub numbers: Vec<Number>,
    /// The numbers that are taken as answers. Either every part that is compared has one, or none has.
    pub given: PerPart<Option<Number>>,
}

impl PrintedAnswers {
    /// Reads `text`. With a `pattern`, only its matches count.
    ///
    /// `103,105` may be one number or two. The solver gets the benefit of the doubt.
    pub fn of(text: &str, pattern: Option<&Regex>, expected: &AnswerKey) -> Self {
        let mut best = Self { expected: *expected, ..Self::default() };
        for notation in &NOTATIONS {
            let reading = Self::assign(notation.numbers(text, pattern), expected);
            if reading.rank() > best.rank() {
                best = reading;
            }
            if best.first_wrong().is_none() {
                break;
            }
        }
        best
    }

    /// Takes the last numbers as the answers. If only part 1 is compared, an answer to part 2 may follow it.
    fn assign(numbers: Vec<Number>, expected: &AnswerKey) -> Self {
        let label = regex!(r"(?i)part[ _#-]*(?:0?2|two|b)\b");
        let is_part_2 = |last: &Number| {
            expected.other.is_some_and(|answer| last.is(answer)) || label.is_match(&last.line)
        };
        let candidates = match &numbers[..] {
            [rest @ .., last] if expected.compared.part2.is_none() && !rest.is_empty() && is_part_2(last) => {
                rest
            }
            all => all,
        };
        let mut given = PerPart::default();
        if candidates.len() >= expected.asked().count() {
            for ((part, _), number) in expected.asked().rev().zip(candidates.iter().rev()) {
                given[part] = Some(number.clone());
            }
        }
        Self { expected: *expected, numbers, given }
    }

    /// Where the `answer` to a part was printed, whether or not it was taken for one. On a short input both
    /// parts often have the same answer. It must then be printed twice, or it may be the other part's.
    pub fn find(&self, answer: u64) -> Option<&Number> {
        let skipped = self.expected.parts_answered_by(answer.into()).saturating_sub(1);
        self.numbers.iter().filter(|number| number.is(answer)).nth(skipped)
    }

    /// Whether the answer to either part stands anywhere in the output.
    pub fn has_a_right_answer(&self) -> bool {
        self.numbers.iter().any(|number| self.expected.parts_answered_by(number.value) > 0)
    }

    pub fn is_complete(&self) -> bool {
        Part::BOTH.into_iter().any(|part| self.given[part].is_some())
    }

    pub fn first_wrong(&self) -> Option<Part> {
        self.expected.asked().find(|&asked| !self.is_right(asked)).map(|(part, _)| part)
    }

    fn is_right(&self, (part, answer): (Part, u64)) -> bool {
        self.given[part].as_ref().is_some_and(|given| given.is(answer))
    }

    /// Ranks the readings of one output in different notations. The highest is taken.
    fn rank(&self) -> (usize, bool, bool) {
        let right = self.expected.asked().filter(|&asked| self.is_right(asked)).count();
        // A lone right answer is one part of two, and not two wrong ones split at a comma.
        (right + usize::from(self.has_a_right_answer()), self.is_complete(), !self.numbers.is_empty())
    }

    /// The numbers that were taken for answers, or would be if there were enough.
    pub fn offered(&self) -> Vec<&Number> {
        let given = Part::BOTH.into_iter().filter_map(|part| self.given[part].as_ref());
        if self.is_complete() { given.collect() } else { self.numbers.iter().collect() }
    }
}

/// The notations in the order that they are tried: the usual separators of thousands, then none, and then
/// a space or a single dot, which often mean something else.
static NOTATIONS: [LazyLock<Notation>; 3] = [
    LazyLock::new(|| Notation::new(r"(?:,\d\d)*(?:[,_'\u2019\u00a0\u2009\u202f]\d{3})+|(?:\.\d{3}){2,}")),
    LazyLock::new(|| Notation::new(r"[^\s\S]")),
    LazyLock::new(|| Notation::new(r"(?:[ .]\d{3})+")),
];

/// One way of writing thousands.
struct Notation {
    /// Matches a whole number that stands alone, and captures it. It also matches times and labels, without
    /// capturing, so that their digits are skipped.
    tokens: Regex,
    /// Matches the groups of thousands that follow a number's first digits.
    groups: Regex,
}

impl Notation {
    fn new(groups: &str) -> Self {
        let (units, fraction) = (times::UNITS, r"\.\d*[1-9]\d*");
        let tokens = [
            &format!(
                r"\d+:\d\d:\d\d(?:\.\d+)?|(?:\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.\d+)?[ \u00a0\u2009\u202f]?(?:{units})\b"
            ),
            r"\bday[ _#-]*\d\d?\b|\bpart[ _#-]*0?[12]\b|\d+ (?:samples|runs|iterations)\b",
            &format!(r"\d{{1,3}}(?:,\d{{3}})+{fraction}"),
            &format!(r"((?:\B-)?\b\d{{1,3}}(?:{groups}))(?:\.0+)?\b"),
            // Neither puzzle can have the answer 1 or 2, so those always name a part.
            &format!(r"\d+{fraction}|\b0?[12]\b"),
            r"((?:\B-)?\b\d+)(?:\.0+)?\b",
        ];
        Self {
            tokens: regex(&format!("(?i){}", tokens.join("|"))),
            groups: regex(&format!(r"^(?:{groups})\b")),
        }
    }

    fn numbers(&self, text: &str, pattern: Option<&Regex>) -> Vec<Number> {
        let Some(pattern) = pattern else {
            // Most of a long output is boards, so lines with no digit are skipped before the slow match.
            let lines = text.lines().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
            return lines.flat_map(|line| self.within(line, 0..line.len())).collect();
        };
        let matches = pattern.captures_iter(text);
        let spans = matches.filter_map(|groups| groups.iter().skip(1).flatten().next().or(groups.get(0)));
        let numbers = spans.filter_map(|span| {
            // `(\d+)` stops at the first comma of `1,234,567`.
            let rest = self.groups.find(&text[span.end()..]).map_or(0, |rest| rest.len());
            self.within(text, span.start()..span.end() + rest).last()
        });
        numbers.collect()
    }

    fn within(&self, text: &str, span: Range<usize>) -> impl Iterator<Item = Number> {
        self.tokens.captures_iter(&text[span.clone()]).filter_map(move |groups| {
            let found = groups.iter().skip(1).flatten().next()?;
            let digits: String =
                found.as_str().chars().filter(|&it| it == '-' || it.is_ascii_digit()).collect();
            Some(Number { value: digits.parse().ok()?, line: line_at(text, span.start + found.start()) })
        })
    }
}

fn line_at(text: &str, at: usize) -> String {
    let before = &text[text.ceil_char_boundary(at.saturating_sub(EXCERPT))..at];
    let after = &text[at..text.floor_char_boundary(at + EXCERPT)];
    let halves = [before.rsplit('\n').next(), after.split('\n').next()];
    halves.into_iter().flatten().collect::<String>().trim_end().into()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::external::process::as_shown;

    fn both(part1: u64, part2: u64) -> AnswerKey {
        AnswerKey { compared: PerPart { part1: Some(part1), part2: Some(part2) }, other: None }
    }

    fn read(printed: &str, pattern: Option<&str>, expected: AnswerKey) -> PrintedAnswers {
        PrintedAnswers::of(&as_shown(printed.as_bytes()), pattern.map(regex).as_ref(), &expected)
    }

    fn values(printed: &str, pattern: Option<&str>, expected: AnswerKey) -> Vec<i128> {
        read(printed, pattern, expected).numbers.iter().map(|number| number.value).collect()
    }

    #[test]
    fn labels_and_timings_are_not_answers() {
        for printed in [
            "10092\n9021\n",
            "10092\r\n9021\r\n",
            "10092,9021",
            "Part 1: 10092\nPart 2: 9021\n",
            "Day 15\npart1=10092 part2=9021",
            "10092 is part 1\n9021 is part #2.",
            "1: 10092 (0.25 ms)\n2) 9021 in 12ms",
            "Answer 1: 10092.0\nAnswer 2: \x1b[1;32m9021\x1b[0m, 3 s",
            "(10092, 9021)",
            "Part 01: 10092 took 12 milliseconds\nTask 2 - 9021 took 3 min",
            "[1] 10092\nAnswer 2 is 9021\nElapsed: 0:00:00.012345",
            "p1-10092 p2-9021",
            "Part 1: 10092\rPart 1: 10092 (1.2ms)\nPart 2: 9021 > benching\rPart 2: 9021 (3.0µs @ 900 samples)\n",
            "10,092 in 1,234 µs\n9,021 in 1,234.5",
        ] {
            // Whether or not they are right.
            for expected in [both(10092, 9021), both(7, 8)] {
                assert_eq!(values(printed, None, expected), [10092, 9021], "{printed}");
            }
        }
        assert_eq!(values("Part 1: -4", None, both(7, 8)), [-4]);
        assert_eq!(values("Part 1: None\nPart 2:", None, both(7, 8)), [] as [i128; 0]);
    }

    #[test]
    fn thousands_may_be_set_apart() {
        for mark in [",", ".", " ", "_", "'", "\u{a0}", "\u{202f}"] {
            let printed = format!("Part 1: 1{mark}563{mark}092\nPart 2: 9{mark}021");
            for pattern in [None, Some(r": (\d+)")] {
                assert_eq!(values(&printed, pattern, both(1_563_092, 9021)), [1_563_092, 9021], "{printed}");
            }
        }
        assert_eq!(values("15,63,092 9,021", None, both(7, 8)), [1_563_092, 9021]);
        assert_eq!(values("103,105", None, both(103, 105)), [103, 105]);
        assert_eq!(values("103 105", None, both(7, 8)), [103, 105]);
        assert_eq!(values("103,105", None, both(103_105, 8)), [103_105]);
    }

    #[test]
    fn a_pattern_picks_the_answers() {
        let printed = "Part 1: 10092 took 17\nPart 2: 9021 took 33";
        for pattern in [r"Part \d: (\d+)", r"Part \d: \d+"] {
            assert_eq!(values(printed, Some(pattern), both(7, 8)), [10092, 9021]);
        }
    }

    #[test]
    fn part_2_may_follow_a_part_1_asked_alone() {
        let expected = AnswerKey { compared: PerPart { part1: Some(10092), part2: None }, other: Some(9021) };
        for (printed, given) in
            [("10092", 10092), ("10092 9021", 10092), ("Part 1: 55\nPart 2: 66", 55), ("10092 66", 66)]
        {
            assert_eq!(read(printed, None, expected).given.part1.unwrap().value, given, "{printed}");
        }
    }

    #[test]
    fn an_answer_keeps_its_line() {
        let given = read("hello\nsum: 55 boxes\r\nwide: 66\nbye", None, both(7, 8)).given;
        assert_eq!([given.part1.unwrap().line, given.part2.unwrap().line], ["sum: 55 boxes", "wide: 66"]);
    }
}
