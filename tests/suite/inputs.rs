//! The committed files: those with answers, and those to refuse.

use std::fs;

use gridjump::ErrorKind;

use crate::{reference, solve_flat};

fn rows(path: &str) -> Vec<[String; 3]> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_engine_and_the_reference_give_the_recorded_answers() {
    let rows = rows("inputs/answers.csv");
    assert!(rows.len() > 40);
    for [name, part1, part2] in rows {
        let (input, recorded) =
            (fs::read(format!("inputs/{name}")).unwrap(), Some([part1.parse().ok(), part2.parse().ok()]));
        assert_eq!(solve_flat(&input), recorded, "{name}");
        assert_eq!(reference::solve(&input), recorded, "{name}");
    }
}

#[test]
fn bad_files_are_refused_with_their_line_and_cause() {
    let rows = rows("tests/refused/causes.csv");
    assert_eq!(rows.len() + 1, fs::read_dir("tests/refused").unwrap().count());
    for [name, line, cause] in rows {
        let error = gridjump::solve(fs::read(format!("tests/refused/{name}")).unwrap()).unwrap_err();
        assert_eq!(error.line(), line.parse().ok(), "{name}: {error}");
        assert!(error.message().starts_with(&cause), "{name}: {error}");
        assert_eq!(error.kind() == ErrorKind::Unrelated, name == "failed-download.txt", "{name}");
    }
}

#[test]
fn files_of_neither_puzzle_are_unrelated() {
    let paths: Vec<_> = fs::read_dir("tests/unrelated").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 8);
    for path in paths {
        let error = gridjump::solve(fs::read(&path).unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unrelated, "{}: {error}", path.display());
    }
}
