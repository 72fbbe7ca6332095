//! Prints the result of `--edges`, as a table or as JSON.

use std::io::{self, Write};

use gridjump::duel::internal::{
    CaseFile, CheckedCrossing, CrossingMistake, Diagnosis, EdgeSide, FailedRun, describe_run, facing_word,
    player_lines,
};
use gridjump::{Part, Puzzle};
use serde::Serialize;

use crate::output::json;

/// A cube's net has seven pairs of glued edges, and each pair can be crossed both ways.
const CROSSINGS: usize = 14;

/// `found` is the first failure, if there was one.
pub fn write_table(
    out: &mut impl Write,
    checked: &[CheckedCrossing],
    found: Option<&Diagnosis>,
    file: CaseFile,
) -> io::Result<()> {
    if let Some(control) = found.and_then(|found| found.control.as_ref()) {
        writeln!(out, "{}\n", control.summary)?;
    }
    let mut rows = vec![["edge", "leaving", "arriving", "your solver"].map(String::from)];
    rows.extend(checked.iter().map(|CheckedCrossing { crossing, wrong }| {
        let verdict = wrong.as_ref().map_or("ok".into(), |(problem, _)| format!("wrong: {problem}"));
        let [from, to] = [crossing.from, crossing.to].map(|side| SideRecord::new(side).describe());
        [crossing.letter.into(), from, to, verdict]
    }));
    let [letters, leaving, arriving] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [letter, from, to, verdict] in &rows {
        writeln!(out, "{letter:letters$}  {from:leaving$}  {to:arriving$}  {verdict}")?;
    }

    let right = checked.iter().filter(|it| it.wrong.is_none()).count();
    match checked.len() {
        CROSSINGS => writeln!(out, "\n{right} of the {CROSSINGS} crossings are right.")?,
        done => writeln!(
            out,
            "\nInterrupted after {done} of the {CROSSINGS} crossings; {right} of those are right."
        )?,
    }
    let Some(Diagnosis { run, .. }) = found else { return Ok(()) };
    let wall = run.replay(Part::Two).last().and_then(|step| step.wall);
    let walls = wall.map_or("no walls".into(), |wall| {
        let (row, column) = Puzzle::MonkeyMap.coordinates(wall);
        format!("one wall, at row {row}, column {column}")
    });
    writeln!(out, "The first wrong one shows on the path {}, on a map with {walls}:", path_of(run))?;
    let mut lines = describe_run(run).into_iter().chain(player_lines(file, run));
    lines.try_for_each(|line| writeln!(out, "{line}"))
}

pub fn write_json(out: &mut impl Write, checked: &[CheckedCrossing]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document {
        edges: Vec<CrossingRecord>,
    }
    json::write_line(out, &Document { edges: checked.iter().map(CrossingRecord::new).collect() })
}

fn path_of(run: &FailedRun) -> String {
    run.replay(Part::Two).map(|step| step.action.to_string()).collect()
}

#[derive(Serialize)]
struct CrossingRecord {
    edge: char,
    from: SideRecord,
    to: SideRecord,
    right: bool,
    /// This and the fields below it are null where the solver is right.
    problem: Option<&'static str>,
    message: Option<String>,
    path: Option<String>,
    expected: Option<u64>,
    got: Option<i128>,
}

impl CrossingRecord {
    fn new(CheckedCrossing { crossing, wrong }: &CheckedCrossing) -> Self {
        let (problem, run) = wrong.as_ref().map(|(problem, run)| (problem, run)).unzip();
        Self {
            edge: crossing.letter,
            from: SideRecord::new(crossing.from),
            to: SideRecord::new(crossing.to),
            right: wrong.is_none(),
            problem: problem.map(name),
            message: problem.map(ToString::to_string),
            path: run.map(path_of),
            expected: run.and_then(|run| run.expected.compared.part2),
            got: run.and_then(|run| run.answer(Part::Two)),
        }
    }
}

fn name(problem: &CrossingMistake) -> &'static str {
    match problem {
        CrossingMistake::Reversed(_) => "reversed",
        CrossingMistake::WrongFacing(_) => "wrong-facing",
        CrossingMistake::AnotherEdge(_) => "another-edge",
        CrossingMistake::DoesNotCross => "does-not-cross",
        CrossingMistake::WrongTile => "wrong-tile",
        CrossingMistake::WrongInTheMiddle => "wrong-in-the-middle",
        CrossingMistake::TurnedThoughBlocked => "turned-though-blocked",
        CrossingMistake::ThroughTheWall | CrossingMistake::MovedThoughBlocked => "moved-though-blocked",
        CrossingMistake::BeforeTheEdge => "before-the-edge",
        CrossingMistake::NoPassword(_) => "failed",
    }
}

/// The first and last row and column of an edge, counted from 1 as the password counts them.
#[derive(Serialize)]
struct SideRecord {
    rows: [usize; 2],
    columns: [usize; 2],
    facing: &'static str,
}

impl SideRecord {
    fn new(side: EdgeSide) -> Self {
        let [first, last] = side.ends.map(|tile| Puzzle::MonkeyMap.coordinates(tile));
        Self { rows: [first.0, last.0], columns: [first.1, last.1], facing: facing_word(side.facing) }
    }

    fn describe(&self) -> String {
        let span = |noun, [first, last]: [usize; 2]| match first == last {
            true => format!("{noun} {first}"),
            false => format!("{noun}s {first}-{last}"),
        };
        format!("{}, {}, {}", span("row", self.rows), span("column", self.columns), self.facing)
    }
}
