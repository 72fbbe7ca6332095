use super::*;

#[test]
fn every_phase_is_reported_with_a_warning_for_few_inputs() {
    let run = gridjump("bench inputs/examples --seconds 0.01 --threads 2").assert().success();
    assert_says(&run, "too few to defeat the branch predictor");
    for phase in ["parse", "tables", "part 1", "part 2", "end to end", "batch, 2 threads"] {
        assert_eq!(stdout(&run).matches(phase).count(), 2, "{phase}");
    }
}

#[test]
fn json_counts_distinct_inputs_and_a_bad_one_costs_no_figures() {
    let folder = folder_with(&[("bad.txt", "?")]);
    run_in(&folder, "gen warehouse --count 256 --size 5 --moves 40 --out many").success();
    let run = run_in(&folder, "bench . many --seconds 0.01 --format json").code(1);
    let report = &json_lines(&run)[0]["puzzles"][0];
    assert_eq!((report["inputs"].as_u64(), report["distinct_inputs"].as_u64()), (Some(512), Some(256)));
    assert_eq!(report["too_few_inputs"], false);
    assert!(report["phases"][4]["inputs_per_second"].as_f64().unwrap() > 0.0);
}

fn quick_report(options: &str) -> serde_json::Value {
    let run = gridjump(&format!("bench inputs/examples --seconds 0.01 --format json {options}")).assert();
    json_lines(&run.success()).remove(0)
}

#[test]
fn one_puzzle_part_or_phase_can_be_timed_alone() {
    for (options, expected) in [
        ("--part 2", "parse tables part2 end_to_end batch"),
        ("--phase part1", "part1"),
        ("--phase batch,parse", "parse batch"),
    ] {
        let report = quick_report(&format!("--puzzle monkey-map {options}"));
        let [puzzle] = &report["puzzles"].as_array().unwrap()[..] else { panic!("{report}") };
        assert_eq!(puzzle["puzzle"], "monkey-map");
        let phases =
            puzzle["phases"].as_array().unwrap().iter().map(|phase| phase["phase"].as_str().unwrap());
        assert_eq!(phases.collect::<Vec<_>>().join(" "), expected);
    }
    // Only part 1 is asked of a map that has no other.
    run_in(folder_with(&[("flat.txt", "...\n\n4")]), "bench . --seconds 0.01 --flat").success();
}

#[test]
fn very_different_sizes_get_a_warning() {
    for (paths, is_mixed) in [("inputs/generated", false), ("inputs/generated inputs/examples", true)] {
        let run = gridjump(&format!(
            "bench {paths} --seconds 0.01 --puzzle monkey-map --phase parse --format json"
        ))
        .assert()
        .success();
        assert_eq!(stderr(&run).contains("very different sizes"), is_mixed);
        assert_eq!(json_lines(&run)[0]["puzzles"][0]["mixed_sizes"], is_mixed);
    }
}

#[test]
fn the_variable_chooses_the_vector_level() {
    let level_under = |name: &str| {
        let mut command =
            gridjump("bench inputs/examples/monkey-map.txt --seconds 0.01 --phase parse --format json");
        let run = command.env("GRIDJUMP_SIMD", name).assert().success();
        json_lines(&run)[0]["simd"].as_str().unwrap().to_owned()
    };
    assert_eq!(level_under("off"), "off");
    assert_eq!(level_under("no such level"), level_under(""));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        assert_eq!([level_under("sse4.2"), level_under("avx2")], ["sse4.2", "avx2"]);
    }
}

#[test]
fn with_no_path_the_inputs_are_generated() {
    for (options, count) in [("", 256), ("--count 3", 3)] {
        let run = gridjump(&format!(
            "bench --puzzle monkey-map --phase parse --seconds 0.01 --format json {options}"
        ))
        .assert()
        .success();
        let report = &json_lines(&run)[0]["puzzles"][0];
        assert_eq!((&report["puzzle"], &report["distinct_inputs"]), (&"monkey-map".into(), &count.into()));
    }
    gridjump("bench").assert().code(2);
    gridjump("bench inputs --count 3").assert().code(2);
}

#[test]
fn few_rounds_get_a_warning() {
    for seconds in ["0.000001", "0.3"] {
        let mut command =
            gridjump("bench inputs/edge-cases/monkey-map/side-one.txt --phase parse --format json --seconds");
        let run = command.arg(seconds).assert().success();
        let rounds = json_lines(&run)[0]["puzzles"][0]["rounds"].as_u64().unwrap();
        assert_eq!(stderr(&run).contains(&format!("rest on only {rounds} rounds")), rounds < 10);
        assert!(rounds < 10 || seconds == "0.3");
    }
}

#[test]
fn the_slowest_inputs_are_named_costliest_first() {
    let folder = folder_with(&[]);
    run_in(&folder, "gen warehouse --count 600 --size 5 --moves 20 --out many").success();
    run_in(&folder, "gen monkey-map --count 2 --side 2 --moves 5 --out many").success();
    // It has ten thousand times the moves of the others, so no disturbance can hide it.
    let costly = run_in(&folder, "gen warehouse --size 5 --moves 200000").success();
    std::fs::write(folder.path().join("costly.txt"), stdout(&costly)).unwrap();

    let command = "bench many costly.txt --slowest 3 --phase batch --seconds 0.01";
    let report = json_lines(&run_in(&folder, &format!("{command} --format json")).success()).remove(0);
    let [warehouses, maps] = [0, 1].map(|index| report["puzzles"][index]["slowest"].as_array().unwrap());
    assert_eq!((warehouses.len(), maps.len()), (3, 2));
    assert_eq!(warehouses[0]["input"], "costly.txt");
    for field in ["time_ns", "times_median"] {
        assert!(warehouses.iter().map(|slow| slow[field].as_f64().unwrap()).rev().is_sorted(), "{field}");
    }
    let run = run_in(&folder, command).success();
    let table = stdout(&run);
    assert!(table.contains("the best of several") && table.contains("  costly.txt\n"), "{table}");
    assert!(quick_report("--phase parse")["puzzles"][0].get("slowest").is_none());
    gridjump("bench inputs --slowest 0").assert().code(2);
}

#[test]
fn the_json_keeps_its_fields() {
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
