use super::*;

#[test]
fn one_input_prints_its_parts() {
    gridjump("solve inputs/examples/warehouse.txt")
        .assert()
        .success()
        .stdout("Part 1: 10092\nPart 2: 9021\n")
        .stderr("");
    gridjump("solve --part 2").write_stdin(MONKEY_MAP).assert().success().stdout("5031\n");
    gridjump("solve - --puzzle warehouse").write_stdin(MONKEY_MAP).assert().code(1).stdout("");
}

#[test]
fn the_inputs_folder_solves_alike_on_any_threads_and_either_path() {
    let first = gridjump("solve inputs --threads 1").assert().success();
    assert!(!stderr(&first).contains("error"));
    gridjump("solve inputs --threads 5").assert().success().stdout(stdout(&first).to_owned());
    gridjump("solve inputs").env("GRIDJUMP_SIMD", "off").assert().success().stdout(stdout(&first).to_owned());
}

#[test]
fn each_format_gives_every_input_a_record() {
    let folder = folder_with(&[
        ("a.txt", WAREHOUSE),
        ("b.txt", "###\n#0#\n###\n\n>"),
        ("c.txt", "...\n\n4"),
        ("d.txt", MONKEY_MAP),
    ]);
    let mut printed = String::new();
    for format in ["text", "jsonl", "csv"] {
        let run =
            run_in(&folder, &format!("solve a.txt b.txt c.txt missing.txt d.txt --format {format}")).code(1);
        assert_says(
            &run,
            "error: b.txt: line 2, column 2: digit 0 where the letter O is meant\n  | #0#\n  |  ^\n",
        );
        assert_says(&run, "5 inputs: 2 solved, 3 failed");
        printed += &stdout(&run).replace(&fs::read("missing.txt").unwrap_err().to_string(), "not found");
    }
    insta::assert_snapshot!(printed);
}

#[test]
fn a_directory_is_walked_in_order_for_inputs_only() {
    let inputs = ["a/z.IN", "a.txt", "b", "b.input", "c/2024_15_input.txt"];
    let others = [".hidden.txt", ".git/x", "notes.md", "b.out", "answers.csv"];
    let answers = ["a-part1.txt", "c/part2.txt", "c/2024_15b_answer.txt"].map(|name| (name, "9021"));
    let files: Vec<_> = others.iter().chain(&inputs).map(|&name| (name, WAREHOUSE)).chain(answers).collect();
    let run = run_in(folder_with(&files), "solve . --format jsonl").success();
    let found: Vec<_> =
        json_lines(&run).iter().map(|record| record["input"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(found, inputs.map(|name| format!("./{name}")));
}

#[test]
fn a_directory_without_inputs_is_an_error() {
    assert_says(&run_in(folder_with(&[("notes.md", "")]), "solve .").code(1), "no inputs here");
}

#[test]
fn a_map_that_does_not_fold_has_no_answer_in_its_record() {
    let run = gridjump("solve --format csv").write_stdin("...\n\n4").assert().code(1);
    assert!(stdout(&run).contains("\n<stdin>,monkey-map,,,\"the map does not fold"), "{}", stdout(&run));
    gridjump("solve --flat --part 1").write_stdin("...\n\n4").assert().success().stdout("1008\n");
}

#[test]
fn part_1_of_a_map_that_does_not_fold_needs_flat() {
    for name in ["first-row-trimmed", "all-rows-trimmed", "spaces-squeezed"] {
        for command in ["solve", "trace"] {
            let command = format!("{command} --part 1 tests/refused/{name}.txt");
            assert_says(&gridjump(&command).assert().code(1).stdout(""), "--flat");
            assert_ne!(stdout(&gridjump(&format!("{command} --flat")).assert().success().stderr("")), "");
        }
    }
}

#[test]
fn a_mixed_batch_keeps_its_order_and_its_answers() {
    let folder = folder_with(&[]);
    run_in(&folder, "gen warehouse --count 150 --out . --size 12 --moves 700").success();
    run_in(&folder, "gen monkey-map --count 20 --out . --side 5 --net random").success();
    // Above the size at which inputs are solved alone.
    run_in(&folder, "gen warehouse --seed 75 --out . --force --size 2100").success();
    let records = json_lines(&run_in(&folder, "solve . --format jsonl --threads 3").success());
    assert_eq!(records.len(), 170);
    assert!(records.is_sorted_by_key(|record| record["input"].as_str()));
    for record in records {
        let answers =
            gridjump::solve(fs::read(folder.path().join(record["input"].as_str().unwrap())).unwrap())
                .unwrap();
        assert_eq!((record["part1"].as_u64(), record["part2"].as_u64()), (answers.part1, answers.part2));
    }
}

#[test]
fn help_lists_every_flag() {
    insta::assert_snapshot!(super::help(&["solve", "check", "gen warehouse", "gen monkey-map", "bench"]));
}

#[test]
fn the_flag_that_a_refusal_names_works_for_bench_too() {
    let map = include_str!("../../refused/all-rows-trimmed.txt");
    let folder = folder_with(&[("m.in", map)]);
    assert_says(&run_in(&folder, "bench m.in --seconds 0.01").code(1), "--flat");
    run_in(&folder, "bench m.in --seconds 0.01 --flat").success();
}
