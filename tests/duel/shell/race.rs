//! `gridjump race`. No test here goes by a clock: where times matter, the solvers report them.

use std::fs;

use serde_json::{Value, json};

use super::{GRIDJUMP, Home, MONKEY_MAP, WAREHOUSE, WRONG, assert_ends};

trials![
    each_input_is_counted_once,
    runs_are_interleaved_after_a_warm_up,
    every_run_is_checked,
    a_killed_run_is_a_failure,
    a_paused_solver_is_waited_for,
    reported_times_are_ranked,
    a_time_is_read_whole_or_the_run_has_failed,
    a_bare_number_needs_its_unit,
    a_suspended_run_is_not_timed,
    a_warm_up_needs_no_time,
    names_stand_in_for_commands,
    each_part_has_its_own_ranking,
    an_input_must_have_every_solvers_part,
    the_duel_command_runs,
    a_fixed_file_is_served_or_noticed,
    peak_memory_is_the_solvers_own,
    a_command_stays_text_in_markdown,
    a_bad_input_costs_no_other_its_result,
];

fn home_with(scripts: &[(&str, &str)]) -> Home {
    Home::with(&[&[("in/a.txt", WAREHOUSE), ("in/b.txt", MONKEY_MAP)], scripts].concat())
}

#[track_caller]
fn rows(home: &Home, options: &str, status: i32) -> Vec<Value> {
    let printed = assert_ends(&mut home.gridjump(&format!("race --format json {options}")), status, &[]);
    let report: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
    report["solvers"].as_array().unwrap().clone()
}

fn counts(row: &Value) -> Value {
    json!([row["command"], row["right"], row["wrong"], row["failed"], row["median_ns"].is_f64()])
}

fn each_input_is_counted_once() {
    let home = home_with(&[
        ("a b.sh", "$GRIDJUMP solve $1"),
        ("wrong", WRONG),
        ("half", "$GRIDJUMP solve --puzzle warehouse"),
    ]);
    let rows =
        rows(&home, r#"in --runs 2 --solver "sh  'a b.sh' {}" --solver 'sh wrong' --solver 'sh half'"#, 1);
    let expected = json!([
        ["sh  'a b.sh' {}", 2, 0, 0, true],
        ["sh wrong", 0, 2, 0, false],
        ["sh half", 1, 0, 1, false],
        ["gridjump", 2, 0, 0, true],
    ]);
    assert_eq!(rows.iter().map(counts).collect::<Value>(), expected);
}

fn runs_are_interleaved_after_a_warm_up() {
    let home = home_with(&[("log", "printf $1 >> order; $GRIDJUMP solve")]);
    rows(&home, "--puzzle warehouse --count 2 --runs 2 --solver 'sh log a' --solver 'sh log b'", 0);
    assert_eq!(fs::read_to_string(home.path("order")).unwrap(), ["ab", "abba", "abba"].concat());
}

fn every_run_is_checked() {
    let home = home_with(&[(
        "flaky",
        "echo >> runs; $GRIDJUMP solve; if [ $(wc -l < runs) = 4 ]; then echo 5 6; fi",
    )]);
    assert_eq!(
        counts(&rows(&home, "in --runs 3 --solver 'sh flaky'", 1)[0]),
        json!(["sh flaky", 1, 1, 0, false])
    );
}

/// The out-of-memory killer sends the same signal. The first run is the warm-up, and the third is timed.
fn a_killed_run_is_a_failure() {
    for run in [1, 3] {
        let script = format!("echo >> runs; [ $(wc -l < runs) = {run} ] && kill -KILL $$; $GRIDJUMP solve");
        let row = &rows(&home_with(&[("killed", &script)]), "in --runs 3 --solver 'sh killed'", 1)[0];
        assert_eq!(counts(row), json!(["sh killed", 1, 0, 1, false]));
        assert!(row["first_failure"]["message"].as_str().unwrap().contains("SIGKILL"), "{row}");
    }
}

/// A stop that does not come from the terminal is no reason to kill the solver, or to run it again.
fn a_paused_solver_is_waited_for() {
    let script = "echo >> runs; (while sleep 0.1; do kill -CONT $$; done) & kill -STOP $$; $GRIDJUMP solve";
    let home = home_with(&[("pauses", script)]);
    assert_eq!(rows(&home, "in/a.txt --runs 1 --solver 'sh pauses'", 0)[0]["right"], 1);
    assert_eq!(fs::read(home.path("runs")).unwrap().len(), 2);
}

fn reported_times_are_ranked() {
    let home = home_with(&[("takes", "$GRIDJUMP solve; echo took $1; echo took 1000 >&2")]);
    let solvers = "--solver 'sh takes 7000' --solver 'sh takes 3000' --solver 'sh takes 3000.0'";
    let options = format!("in --runs 3 --part 2 --printed-unit s --time-pattern 'took (.*)' {solvers}");
    let rows = rows(&home, &options, 0);
    let figures = rows[..3].iter().map(|row| json!([row["rank"], row["median_ns"], row["within_noise_of"]]));
    assert_eq!(figures.collect::<Value>(), json!([[4, 8e12, []], [2, 4e12, [3]], [3, 4e12, [2]]]));
    let ratio = |row: usize| rows[row]["ratio"].as_f64().unwrap();
    assert!(ratio(3) == 1.0 && (ratio(0) / ratio(1) - 2.0).abs() < 1e-9);

    let phrases = ["4000 s", "in-memory", "between sh takes 3000 and sh takes 3000.0 is within the noise"];
    assert_ends(&mut home.gridjump(&format!("race {options}")), 0, &phrases);
    assert_ends(&mut home.gridjump("race in --time-pattern spent --solver 'sh takes 5ms'"), 1, &["no time"]);
}

fn a_time_is_read_whole_or_the_run_has_failed() {
    let home = home_with(&[("takes", "$GRIDJUMP solve; echo took $*")]);
    let times = ["0m1.250s", "0:01.25", "1m2.5s", "12 ticks", "1m30"];
    let solvers = times.map(|time| format!("--solver 'sh takes {time}'")).join(" ");
    let rows = rows(&home, &format!(r"in/a.txt --runs 1 --time-pattern 'took (.*)' {solvers}"), 1);
    let figures = rows[..5].iter().map(|row| json!([row["median_ns"], row["failed"]]));
    assert_eq!(
        figures.collect::<Value>(),
        json!([[1.25e9, 0], [1.25e9, 0], [62.5e9, 0], [null, 1], [null, 1]])
    );
}

fn a_bare_number_needs_its_unit() {
    let home = home_with(&[("takes", "$GRIDJUMP solve; echo took 46")]);
    let options = "in/a.txt --runs 1 --time-pattern 'took (.*)' --solver 'sh takes'";
    assert_ends(&mut home.gridjump(&format!("race {options}")), 1, &["  | took 46\n", "--printed-unit"]);
    assert_eq!(rows(&home, &format!("{options} --printed-unit ms"), 0)[0]["median_ns"], 46e6);
}

/// The second run is the first that is timed. It suspends the race, and reports a time of its own.
fn a_suspended_run_is_not_timed() {
    let script = "echo >> runs; $GRIDJUMP solve; if [ $(wc -l < runs) != 2 ]; then echo took 1ms; exit; fi; \
                  kill -STOP $PPID; sleep 0.1; kill -CONT $PPID; echo took 9s";
    let home = home_with(&[("pauses", script)]);
    assert_eq!(
        rows(&home, "in/a.txt --runs 1 --time-pattern 'took (.*)' --solver 'sh pauses'", 0)[0]["median_ns"],
        1e6
    );
}

fn a_warm_up_needs_no_time() {
    let script =
        "mkdir built 2>/dev/null && echo 'Compiling (/aoc/2024/15)' >&2; $GRIDJUMP solve; echo '(2ms)'";
    let home = home_with(&[("builds", script)]);
    let rows = rows(&home, r"in --runs 1 --time-pattern '\((.*)\)' --solver 'sh builds'", 0);
    assert_eq!(rows[0]["median_ns"], 2e6);
}

fn names_stand_in_for_commands() {
    let home = home_with(&[("right", "$GRIDJUMP solve"), ("wrong", WRONG)]);
    let options = "in/a.txt --runs 1 --name 'my\x1bold' --solver 'sh wrong' --solver 'sh right'";
    let rows = rows(&home, options, 1);
    assert_eq!([&rows[0]["name"], &rows[0]["command"]], ["my\x1bold", "sh wrong"]);
    assert!(rows[1].get("name").is_none() && rows[1].get("part").is_none());
    let phrases = ["  my\\x1bold\n", "  sh right\n", "\nmy\\x1bold ends with a wrong answer", "-- sh wrong"];
    assert_ends(&mut home.gridjump(&format!("race {options}")), 1, &phrases);
    assert_ends(&mut home.gridjump(&format!("race {options} -n b -n c")), 2, &["more --name flags"]);
}

fn each_part_has_its_own_ranking() {
    let home = home_with(&[("takes", "$GRIDJUMP solve $2; echo took $1")]);
    let options = "in --runs 3 --printed-unit s --time-pattern 'took (.*)' \
        --solver 'sh takes 9 --part=2' --solver-part 2 --solver 'sh takes 5 --part=1' --solver-part 1 \
        --solver 'sh takes 7' --solver-part both --solver 'sh takes 9.0 --part=2' --solver-part 2 \
        --solver 'sh takes 1 --part=1' --solver-part 2";
    let rows = rows(&home, options, 1);
    let figures =
        rows.iter().map(|row| json!([row["part"], row["wrong"], row["rank"], row["within_noise_of"]]));
    let theirs =
        [json!([2, 0, 2, [3]]), json!([1, 0, 2, []]), json!([null, 0, 2, []]), json!([2, 0, 3, [2]])];
    let ours = [json!([1, 0, 1, []]), json!([2, 0, 1, []]), json!([null, 0, 1, []])];
    assert_eq!(figures.collect::<Vec<_>>(), [&theirs[..], &[json!([2, 2, null, []])], &ours].concat());
    assert!(rows[4]["first_failure"]["duel"].as_str().unwrap().contains(" --part 2 "));

    let phrases = ["part  rank", "\nboth     2", "between sh takes 9 --part=2 and sh takes 9.0 --part=2 is"];
    assert_ends(&mut home.gridjump(&format!("race {options}")), 1, &phrases);
    assert_ends(&mut home.gridjump(&format!("race {options} --solver true")), 2, &["once for each solver"]);
    assert_ends(&mut home.gridjump(&format!("race {options} --part 1")), 2, &["cannot be used with"]);
}

fn an_input_must_have_every_solvers_part() {
    let home = home_with(&[
        ("in/wide.txt", "########\n##@[].##\n########\n\n>"),
        ("part", "$GRIDJUMP solve --part $1"),
    ]);
    let second = "--runs 1 --solver 'sh part 2' --solver-part 2";
    assert_eq!(rows(&home, &format!("in {second}"), 0)[0]["right"], 3);
    let both = format!("{second} --solver 'sh part 1' --solver-part 1");
    assert_eq!(rows(&home, &format!("in {both}"), 1)[0]["right"], 2);
    assert_ends(
        &mut home.gridjump(&format!("race in/wide.txt {both}")),
        1,
        &["has no part 1", "no valid input"],
    );
}

fn the_duel_command_runs() {
    let home = home_with(&[("my solver", &format!("cat in.txt | {WRONG}"))]);
    assert_ends(home.command("tar").args(["-czf", "my set.tgz", "./in"]), 0, &[]);
    for inputs in ["in", "'my set.tgz'", "--puzzle monkey-map --count 1"] {
        let race =
            format!(r#"race {inputs} --part 2 --as in.txt --pattern '2: (\d+)' --solver 'sh "my solver"'"#);
        let report = assert_ends(&mut home.gridjump(&race), 1, &["read from: Part 2: "]);
        let duel =
            report.split_once("To shrink it: ").unwrap().1.replace("gridjump ", &format!("'{GRIDJUMP}' "));
        let duel = duel.replace(" -- ", " --shrink-runs 2 -- ");
        assert_ends(home.command("sh").args(["-c", &duel]), 1, &["Found a wrong answer to part 2"]);
    }
    let mut piped = home.gridjump("race - --as in.txt --format json --solver 'sh \"my solver\"'");
    assert_ends(piped.stdin(std::fs::File::open(home.path("my set.tgz")).unwrap()), 1, &[r#""duel":null"#]);
}

fn a_fixed_file_is_served_or_noticed() {
    let home = home_with(&[("fixed", "$GRIDJUMP solve in/a.txt")]);
    let options = "--puzzle warehouse --count 2 --runs 1 --solver 'sh fixed'";
    let row = &rows(&home, options, 1)[0];
    assert_eq!(counts(row), json!(["sh fixed", 0, 0, 2, false]));
    assert!(row["first_failure"]["message"].as_str().unwrap().contains("--as PATH"));
    assert_eq!(rows(&home, &format!("{options} --as in/a.txt"), 0)[0]["right"], 2);
}

fn peak_memory_is_the_solvers_own() {
    let home = home_with(&[
        ("large", "dd if=/dev/zero of=/dev/null bs=64M count=1; $GRIDJUMP solve"),
        ("small", "echo 10092 9021"),
    ]);
    let rows = rows(&home, "in/a.txt --runs 1 --solver 'sh large' --solver 'sh small'", 0);
    let peak = |row: &Value| {
        (row["peak_memory_bytes"].as_u64().unwrap() >= 64 << 20, row["peak_memory_is_bound"] == true)
    };
    assert_eq!([peak(&rows[0]), peak(&rows[1])], [(true, false), (false, true)]);
}

fn a_command_stays_text_in_markdown() {
    let home = home_with(&[]);
    let mut command = home.gridjump("race in/a.txt --runs 1 --format markdown --solver");
    assert_ends(
        command.arg("sh -c 'echo `echo 10092` 9021 | cat' \x1b"),
        0,
        &[r"| `` sh -c 'echo `echo 10092` 9021 \| cat' \x1b `` |"],
    );
}

fn a_bad_input_costs_no_other_its_result() {
    let home = home_with(&[("in/notes.txt", "buy milk"), ("right", "$GRIDJUMP solve")]);
    for (options, status, right) in
        [("", 1, 2), ("--skip-unrelated", 0, 2), ("--skip-unrelated --puzzle warehouse", 0, 1)]
    {
        assert_eq!(
            rows(&home, &format!("in --runs 1 {options} --solver 'sh right'"), status)[0]["right"],
            right
        );
    }
}
