//! What `--edges` prints. How it tells one mistake from another is tested in `tests/suite/duel`.

use serde_json::{Value, json};

use crate::{against, duel, planted, trial};

pub fn trials() -> [libtest_mimic::Trial; 3] {
    [
        trial("the_table_names_the_reversed_edge", the_table_names_the_reversed_edge),
        trial("edges_may_be_json", edges_may_be_json),
        trial("edges_need_a_cube", edges_need_a_cube),
    ]
}

fn the_table_names_the_reversed_edge() {
    let duel = against("--puzzle monkey-map --edges", "edge-not-reversed");
    let wrong: Vec<&str> = duel.report.lines().filter(|line| line.contains("wrong:")).collect();
    let [row] = wrong[..] else { panic!("{}", duel.report) };
    let cells: Vec<&str> = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
    let (leaving, arriving) = ("rows 101-150, column 100, right", "rows 50-1, column 150, left");
    assert_eq!(cells, ["C", leaving, arriving, "wrong: reversed along the edge"]);
    assert_eq!((duel.status, duel.report.matches("  ok\n").count()), (Some(1), 13));

    let answer = planted::solve(&duel.saved, "edge-not-reversed")[1];
    assert!(duel.report.contains(&format!("yours is {answer}")), "{}", duel.report);
    assert!(duel.report.ends_with(&format!("show case.txt --part 2 --step {} -o run.html\n", duel.steps())));
}

fn edges_may_be_json() {
    let records = |bug, status| {
        let duel = against("--edges --format json", bug);
        assert_eq!(duel.status, Some(status));
        let edges = serde_json::from_str::<Value>(&duel.report).unwrap()["edges"].as_array().unwrap().clone();
        assert_eq!(edges.len(), 14);
        edges
    };
    let right = records("none", 0);
    assert!(right.iter().all(|edge| edge["right"] == true && edge["problem"].is_null()));
    assert_eq!(right[0]["from"], json!({"rows": [1, 50], "columns": [51, 51], "facing": "left"}));
    assert_eq!(right[0]["to"], json!({"rows": [150, 101], "columns": [1, 1], "facing": "right"}));

    // This bug cannot show at a crossing that keeps the facing.
    for edge in records("turns-when-blocked", 1) {
        let keeps_facing = edge["from"]["facing"] == edge["to"]["facing"];
        assert_eq!(edge["right"], keeps_facing);
        assert!(
            keeps_facing || edge["problem"] == "turned-though-blocked" && edge["got"] != edge["expected"]
        );
    }
}

fn edges_need_a_cube() {
    for (options, status, phrase) in [
        ("--edges --puzzle warehouse", 2, "part 2 of a monkey map"),
        ("--edges --part 1", 2, "part 2 of a monkey map"),
        ("--edges --any-shape", 2, "cannot be used with"),
        ("--puzzle monkey-map --format json", 2, "--edges"),
        ("--edges --input inputs/examples/warehouse.txt", 1, "warehouse.txt"),
        ("--edges --input tests/refused/six-faces-no-cube.txt", 1, "cube"),
    ] {
        let output = duel(options).args(["--", "never-run"]).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && message.contains(phrase), "{options}: {message}");
    }
}
