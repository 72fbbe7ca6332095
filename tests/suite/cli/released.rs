//! What scripts written against the first release rely on. The snapshots here hold its very output,
//! so they may gain lines for new cases and never lose or change one.

use std::hash::Hasher;

use super::*;

#[test]
fn every_flag_is_still_there() {
    for (command, flags) in [
        ("solve", "--part --puzzle --format --threads --files-from"),
        ("check", "--threads"),
        ("gen warehouse", "--seed --count --out --force --size --width --height --walls --boxes --moves"),
        ("gen monkey-map", "--seed --count --out --force --side --net --walls --moves --max-count"),
        ("bench", "--format --threads --seconds"),
        ("show", "--part --puzzle --step -o, --output"),
        ("trace", "--part --puzzle --from --to --format"),
        (
            "duel",
            "--part --puzzle --input --seed -o, --output --any-shape --pattern --timeout --tries --shrink-runs",
        ),
        ("completions", "<SHELL>"),
    ] {
        let help = gridjump(command).arg("-h").assert().success();
        for flag in flags.split(' ') {
            assert!(stdout(&help).split_whitespace().any(|word| word == flag), "{command} {flag}");
        }
    }
}

#[test]
fn commands_print_what_they_printed() {
    let mut commands = vec![
        "gen warehouse --seed 9".to_owned(),
        "gen warehouse --width 7 --height 90 --walls 0.2 --boxes 0.5 --moves 1500".into(),
        "gen monkey-map --seed 9".into(),
        "gen monkey-map --side 3 --net random --walls 0.3 --moves 40 --max-count 999 --seed 4".into(),
    ];
    for format in ["text", "jsonl", "csv"] {
        for options in ["", " --part 1", " --part 2"] {
            commands.push(format!("solve inputs/examples/warehouse.txt --format {format}{options}"));
            commands.push(format!("solve inputs/examples inputs/generated --format {format}{options}"));
        }
    }
    for input in [
        "examples/warehouse",
        "examples/monkey-map",
        "generated/monkey-map-000001",
        "edge-cases/monkey-map/many-laps",
        "edge-cases/monkey-map/turns-and-zeros-anywhere",
    ] {
        for view in ["show", "show --step 1", "trace --from 0", "trace --format jsonl"] {
            commands.extend([1, 2].map(|part| format!("{view} inputs/{input}.txt --part {part}")));
        }
    }
    let digest = |command: &String| {
        let printed = stdout(&gridjump(command).assert().success()).to_owned();
        let printed = if command.starts_with("solve") { with_slashes(&printed) } else { printed };
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(printed.as_bytes());
        format!("{:016x} {:>7} bytes  {command}\n", hasher.finish(), printed.len())
    };
    insta::assert_snapshot!(commands.iter().map(digest).collect::<String>());
}

/// Windows joins paths with backslashes, which JSON doubles.
fn with_slashes(text: &str) -> String {
    text.replace("\\\\", "/").replace('\\', "/")
}

#[test]
fn bench_keeps_its_json_fields() {
    let run = gridjump("bench inputs/examples --seconds 0.01 --threads 1 --format json").assert().success();
    let report = &json_lines(&run)[0];
    let puzzle = &report["puzzles"][1];
    assert_eq!((&report["threads"], &puzzle["puzzle"]), (&1.into(), &"monkey-map".into()));
    assert!(["inputs", "distinct_inputs", "rounds"].iter().all(|field| puzzle[field].is_u64()));
    assert_eq!(puzzle["too_few_inputs"], true);
    let phases = puzzle["phases"].as_array().unwrap();
    let names: Vec<_> = phases.iter().map(|phase| &phase["phase"]).collect();
    assert_eq!(names, ["parse", "tables", "part1", "part2", "end_to_end", "batch"]);
    assert!(["median_ns", "spread_ns", "inputs_per_second"].iter().all(|field| phases[0][field].is_f64()));
}
