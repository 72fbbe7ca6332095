//! Finds the answers in what a solver printed.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A time or a label, or else, as group 1, a whole number that stands alone. Neither puzzle can have
/// the answer 1 or 2, so those always name a part.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    let units = "[nuµμm]?s|(?:nano|micro|milli|m)?sec(?:ond)?s?|min(?:ute)?s?";
    let times = format!(r"\d+:\d\d:\d\d(?:\.\d+)?|\d+(?:\.\d+)? ?(?:{units})\b|\d+\.\d*[1-9]\d*");
    let labels = r"\bday[ _#-]*\d\d?\b|\b0?[12]\b";
    Regex::new(&format!(r"(?i){times}|{labels}|((?:\B-)?\b\d+)(?:\.0+)?\b")).expect("the pattern is valid")
});

/// Every number in `printed` that could be an answer, in order. With a `pattern`, only its matches.
pub fn find(printed: &[u8], pattern: Option<&Regex>) -> Vec<i128> {
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(printed)).to_string();
    match pattern {
        None => numbers(&text).collect(),
        Some(pattern) => {
            let matches = pattern
                .captures_iter(&text)
                .filter_map(|groups| groups.iter().skip(1).flatten().next().or(groups.get(0)));
            matches.filter_map(|found| numbers(found.as_str()).last()).collect()
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = i128> {
    TOKENS.captures_iter(text).filter_map(|groups| groups.get(1)?.as_str().parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_timings_are_not_answers() {
        for printed in [
            "10092\n9021\n",
            "Part 1: 10092\nPart 2: 9021\n",
            "Day 15\npart1=10092 part2=9021",
            "10092 is part 1\n9021 is part #2.",
            "1: 10092 (0.25 ms)\n2) 9021 in 12ms",
            "Answer 1: 10092.0\nAnswer 2: \x1b[1;32m9021\x1b[0m, 3 s",
            "(10092, 9021)",
            "Part 01: 10092 took 12 milliseconds\nTask 2 - 9021 took 3 min",
            "[1] 10092\nAnswer 2 is 9021\nElapsed: 0:00:00.012345",
            "p1-10092 p2-9021",
        ] {
            assert_eq!(find(printed.as_bytes(), None), [10092, 9021], "{printed}");
        }
        assert_eq!(find(b"Part 1: -4", None), [-4]);
        assert_eq!(find(b"Part 1: None\nPart 2:", None), [] as [i128; 0]);
    }

    #[test]
    fn a_pattern_picks_the_answers() {
        let printed = b"Part 1: 10092 took 17\nPart 2: 9021 took 33";
        for pattern in [r"Part \d: (\d+)", r"Part \d: \d+"] {
            assert_eq!(find(printed, Some(&Regex::new(pattern).unwrap())), [10092, 9021]);
        }
    }
}
