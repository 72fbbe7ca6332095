//! Recognises the dates of the two puzzles in a path, as in `2024/day15/input.txt`.

use std::path::Path;

/// Whether `path` names both the year and the day of one of the puzzles.
pub fn names_a_puzzle(path: &Path) -> bool {
    const DATES: [(u32, u32); 2] = [(2024, 15), (2022, 22)];
    let is_year = |number: &u32| (2015..2100).contains(number);
    let numbers: Vec<Vec<u32>> = path.iter().map(|name| numbers_in(&name.to_string_lossy())).collect();
    // Take the year from the name nearest the file. The day is looked for from that name downward, or
    // else in the folder just above it.
    let Some(at) = numbers.iter().rposition(|numbers| numbers.iter().any(is_year)) else { return false };
    let mut near = numbers[at..].concat();
    if near.iter().all(is_year) {
        near.extend(numbers[..at].last().into_iter().flatten().filter(|number| !is_year(number)));
    }
    DATES.iter().any(|(year, day)| near.contains(year) && near.contains(day))
}

/// The numbers in `name`. Six digits, as in `202415`, are split into a year and a day.
fn numbers_in(name: &str) -> Vec<u32> {
    let runs = name.split(|character: char| !character.is_ascii_digit());
    let split = runs.flat_map(|run| <[&str; 2]>::from(run.split_at(if run.len() == 6 { 4 } else { 0 })));
    split.filter_map(|run| run.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_names_a_puzzle_by_its_year_and_its_day() {
        let named = |path: &&str| names_a_puzzle(Path::new(path));
        let ours =
            ["/2024_15_input.txt", "/aoc2022/py3/day22.in", "/day15/2024/input", "/d15_2024", "/202415.txt"];
        assert_eq!(ours.iter().find(|path| !named(path)), None);
        let others = [
            "/2024/day22",
            "/2022/1.txt",
            "/day15",
            "/2015/24",
            "/2024/2016/15",
            "/run-22/2022_01",
            "/2024/150",
        ];
        assert_eq!(others.iter().find(|path| named(path)), None);
    }
}
