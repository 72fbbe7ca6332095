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
