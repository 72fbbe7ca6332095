use super::*;

fn check_csv(csv: impl AsRef<[u8]>) -> Assert {
    let folder =
        folder_with(&[("set/w.txt", WAREHOUSE), ("set/m é.txt", MONKEY_MAP), ("set/flat.txt", "...\n\n4")]);
    fs::write(folder.path().join("set/rows.csv"), csv).unwrap();
    run_in(&folder, "check set/rows.csv")
}

#[test]
fn solve_then_check_is_a_round_trip() {
    let folder = folder_with(&[
        ("=a.txt", WAREHOUSE),
        ("b, c.txt", MONKEY_MAP),
        ("flat.txt", "...\n\n4"),
        ("bad.txt", "?"),
    ]);
    let solved = gridjump("solve --format csv =a.txt flat.txt bad.txt")
        .arg("b, c.txt")
        .current_dir(&folder)
        .assert()
        .code(1);
    assert!(stdout(&solved).contains("\n./=a.txt,warehouse,"));
    fs::write(folder.path().join("answers.csv"), stdout(&solved)).unwrap();
    for path in ["answers.csv", "."] {
        run_in(&folder, &format!("check {path}"))
            .success()
            .stdout("2 inputs, 4 answers: 4 right, 0 wrong; 2 rows record an error\n");
    }
}

#[test]
fn csv_files_are_read_as_spreadsheets_save_them() {
    let plain = "input,part1,part2\nw.txt,10092,9021\nm é.txt,6032,\n";
    let utf16 =
        format!("\u{feff}{}", plain.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain,
        "\u{feff}input;part1;part2\r\nw.txt;10092,0;9021\r\n;;\r\n\r\nm é.txt;6032\r\n",
        "My \"input list, 2024,,\n\nNote,PART_2, Part 1 ,Input\n\"two\nlines\",9021,10 092, w.txt \n,,6032,m é.txt",
        "input,\"Part\n1\",\"Part\r\n2\"\nw.txt,\"10,092\",9.021\nm é.txt,6.032,\n",
        "sep=;\rinput;part1;part2;\r.\\w.txt;10092;9021;\rm é.txt;6032;;\r",
    ];
    for csv in texts.map(Vec::from).into_iter().chain([utf16]) {
        let run = check_csv(&csv);
        assert_eq!(
            stdout(&run),
            "2 inputs, 3 answers: 3 right, 0 wrong\n",
            "{}",
            String::from_utf8_lossy(&csv)
        );
        run.success();
    }
}

#[test]
fn differences_are_printed_and_counted() {
    let run = check_csv("input,part1,part2\nw.txt,10092,1\nflat.txt,1008,7\ngone.txt,3,\n").code(1);
    assert_says(&run, "does not fold");
    insta::assert_snapshot!(stdout(&run).replace('\\', "/"), @r"
    set/w.txt: part 2: expected 1, got 9021
    set/flat.txt: part 2: expected 7, got no answer
    2 inputs, 4 answers: 2 right, 2 wrong; 1 input missing
    ");
}

#[test]
fn a_wrong_part_1_of_a_map_that_does_not_fold_is_explained() {
    assert_says(&check_csv("input,part1,part2\nflat.txt,1012,\n").code(1), "does not fold");
}

#[test]
fn a_row_that_needs_guessing_is_named_and_costs_no_other() {
    let run =
        check_csv("Title\ninput,part1,part2\n\nw.txt,1.01E+04,\nw.txt,10,092,9021\n\n\n,5,\nw.txt,,9021\n")
            .code(1);
    assert_says(&run, "row 4: part1: cannot read \"1.01E+04\"");
    assert_says(&run, "row 5: more cells than the header");
    assert_says(&run, "row 8: answers, but no input");
    run.stdout("1 input, 1 answer: 1 right, 0 wrong; 3 errors in the answer files\n");
}

#[test]
fn a_quoted_note_may_have_lines_but_hides_no_row() {
    let csv =
        "input,part1,part2,note\nw.txt,10092,,\"two, or\nmore, lines\"\nw.txt,,9021,\"open\nw.txt,1,1,\n";
    let run = check_csv(csv).code(1);
    assert_says(&run, "row 3: a cell runs on into the rows below");
    run.stdout("1 input, 1 answer: 1 right, 0 wrong; 1 error in the answer files\n");
}

#[test]
fn nothing_to_check_is_a_failure() {
    assert_says(&check_csv("input,part1,part2\nw.txt,,\n").code(1), "nothing to check");
    assert_says(&check_csv("file,a,b\nw.txt,10092,9021\n").code(1), "no header row");
    assert_says(&check_csv("input,part1,part1,part2\n").code(1), "two columns are named part1");
    assert_says(&run_in(folder_with(&[("w.txt", WAREHOUSE)]), "check .").code(1), "nothing to check");
}

#[test]
fn the_layouts_of_other_tools_are_found() {
    let folder = folder_with(&[
        ("day15.txt", WAREHOUSE),
        ("day15-part1.txt", "10092\n"),
        ("day15-part2.txt", "9021"),
        ("22/input.txt", MONKEY_MAP),
        ("22/part2.txt", "\u{feff}5031\r\n"),
        ("me/2024_15_input.txt", WAREHOUSE),
        ("me/2024_15a_answer.txt", "10092"),
        ("me/2024_15b_answer.txt", "9021"),
    ]);
    run_in(&folder, "check .").success().stdout("3 inputs, 5 answers: 5 right, 0 wrong\n");
}

#[test]
fn an_out_file_holds_an_answer_a_line() {
    let folder = folder_with(&[
        ("a.in", WAREHOUSE),
        ("a.out", "10092\r\n9021\r\n"),
        ("b.txt", MONKEY_MAP),
        ("b.txt.out", "Part 1: 6032\nPart 2: 5031\n"),
        ("c", MONKEY_MAP),
        ("c.out", "6032"),
        ("build/a.out", "\x7fELF"),
    ]);
    run_in(&folder, "check .").success().stdout("3 inputs, 5 answers: 5 right, 0 wrong\n");
    fs::write(folder.path().join("c.out"), "6032\nsoon\n").unwrap();
    assert_says(&run_in(&folder, "check .").code(1), "c.out: line 2: cannot read it as a whole number");
}

#[test]
fn one_input_is_checked_against_the_answers_beside_it() {
    for (input, answers, text) in [
        ("day15.txt", "day15-part2.txt", "9021"),
        ("input.txt", "part2.txt", "9021"),
        ("2024_15_input.txt", "2024_15b_answer.txt", "9021"),
        ("15.input", "15.out", "\n9021"),
        ("w.txt", "answers.csv", "input,part1,part2\nother.txt,1,2\n./w.txt,,9021\n"),
    ] {
        let folder = folder_with(&[(input, WAREHOUSE), ("other.txt", WAREHOUSE), ("other.out", "1")]);
        let check = || run_in(&folder, &format!("check {input}"));
        assert_says(&check().code(1), "no answers lie beside it; these layouts are known");
        fs::write(folder.path().join(answers), text).unwrap();
        check().success().stdout("1 input, 1 answer: 1 right, 0 wrong\n");
    }
}

#[test]
fn answer_files_that_disagree_are_an_error() {
    let folder = folder_with(&[("w.txt", WAREHOUSE), ("w-part1.txt", "10092"), ("w.out", "5")]);
    assert_says(&run_in(&folder, "check .").code(1), "part 1 is 5 here, and 10092 in another answer file");
}

#[test]
fn rows_that_resemble_a_header_are_none() {
    let rows = "inputs/part1/part2.txt,1,2\n".repeat(5000);
    assert_says(&check_csv(format!("file,a,b\n{rows}")).code(1), "no header row");
    check_csv(format!("{rows}input;part1;part2\nw.txt;10092;\n")).success();
}

#[test]
fn a_byte_that_is_not_utf8_is_an_error_only_where_it_matters() {
    let run = check_csv(b"input,part1,part2,note\nw.txt,10092,,caf\xe9\nm \xe9.txt,6032,\nw.txt,,9\xa0021\n")
        .code(1);
    assert_says(&run, "row 3: a byte that is not UTF-8; save the file as UTF-8");
    assert_says(&run, "row 4: part2: a byte that is not UTF-8");
    run.stdout("1 input, 1 answer: 1 right, 0 wrong; 2 errors in the answer files\n");
}

#[test]
fn missing_inputs_are_counted_apart_in_a_few_lines() {
    let rows: String = (0..200).map(|number| format!("gone{number}.txt,1,2\n")).collect();
    let csv = format!("input,part1,part2\n{rows}");
    let folder =
        folder_with(&[("w.txt", WAREHOUSE), ("w.out", "10092"), ("answers.csv", &csv), ("a/part1.txt", "7")]);
    let summary = "1 input, 1 answer: 1 right, 0 wrong; 201 inputs missing\n";
    let run = run_in(&folder, "check .").code(1).stdout(summary);
    assert!(stderr(&run).lines().count() == 1 && stderr(&run).contains("--ignore-missing"));
    run_in(&folder, "check . --ignore-missing").success().stdout(summary).stderr("");
    assert_says(&run_in(&folder, "check answers.csv --ignore-missing").code(1), "nothing was verified");
}

#[test]
fn inputs_without_answers_are_counted() {
    let csv = "input,puzzle,part1,part2,error\na.txt,warehouse,10092,9021,\n";
    let folder =
        folder_with(&[("a.txt", WAREHOUSE), ("b.txt", MONKEY_MAP), ("notes.txt", "?"), ("answers.csv", csv)]);
    run_in(&folder, "check .")
        .success()
        .stdout("1 input, 2 answers: 2 right, 0 wrong; 1 input has no answers\n");
}

#[test]
fn inputs_that_share_a_csv_file_read_it_once() {
    let csv = "input,part1,part2\na.txt,10092,\nb.txt,6032,\nc.txt,x,\n";
    let folder = folder_with(&[
        ("a.txt", WAREHOUSE),
        ("a-part2.txt", "9021"),
        ("b.txt", MONKEY_MAP),
        ("answers.csv", csv),
    ]);
    let run = run_in(&folder, "check a.txt a-part2.txt b.txt").code(1);
    run.stdout("3 inputs, 3 answers: 3 right, 0 wrong; 1 error in the answer files\n");
}

#[test]
fn paths_may_overlap_in_any_order() {
    let csv = "input,part1,part2\nw.txt,10092,\n";
    let folder = folder_with(&[
        ("d/w.txt", WAREHOUSE),
        ("d/answers.csv", csv),
        ("d/own.csv", csv),
        ("d/e/m.in", MONKEY_MAP),
        ("d/e/m.out", "6032"),
    ]);
    for inner in ["d/answers.csv", "d/own.csv", "d/w.txt", "d/e", "d/e/m.in"] {
        run_in(&folder, &format!("check {inner} d")).success();
        run_in(&folder, &format!("check d {inner}")).success();
    }
}

#[test]
fn a_csv_file_that_is_named_beside_a_folder_must_cover_it() {
    let half = "input,part1,part2\ncorpus/a.txt,10092,9021\n";
    let folder = folder_with(&[
        ("corpus/a.txt", WAREHOUSE),
        ("corpus/b.txt", MONKEY_MAP),
        ("corpus/notes.txt", "?"),
        ("half.csv", half),
        ("rest.csv", "input,part1,part2\ncorpus/b.txt,6032,\n"),
    ]);
    let run = run_in(&folder, "check corpus half.csv").code(1);
    assert_says(&run, "no answers for 1 input (corpus");
    run.stdout("1 input, 2 answers: 2 right, 0 wrong; 1 input has no answers\n");
    for paths in ["half.csv", "corpus half.csv rest.csv", "corpus half.csv --glob !b.txt"] {
        run_in(&folder, &format!("check {paths}")).success();
    }
}

#[test]
fn a_row_that_records_an_error_covers_only_an_input_that_has_one() {
    let csv = "input,part1,part2,error\ncorpus/a.txt,10092,9021,\ncorpus/b.txt,,,not enough memory\n";
    for (second, status) in [(MONKEY_MAP, 1), ("###\n#0#\n###\n\n>", 0), ("...\n\n4", 0)] {
        let folder = folder_with(&[("corpus/a.txt", WAREHOUSE), ("corpus/b.txt", second), ("a.csv", csv)]);
        run_in(&folder, "check corpus a.csv").code(status);
    }
}

#[test]
fn a_row_that_begins_with_a_named_path_means_that_input() {
    let folder = folder_with(&[("corpus/a.txt", WAREHOUSE), ("corpus/b.txt", MONKEY_MAP), ("out/.keep", "")]);
    let members = [("a.txt", WAREHOUSE), ("b.txt", MONKEY_MAP)];
    fs::write(folder.path().join("x.tar"), &packing::every_kind(&members)[0]).unwrap();
    let both = "corpus/a.txt corpus/b.txt";
    for (solved, checked) in [
        ("corpus", "corpus"),
        ("corpus", "./corpus/"),
        ("./corpus", "corpus"),
        ("x.tar", "x.tar"),
        (both, both),
        (".", "."),
    ] {
        let rows = run_in(&folder, &format!("solve {solved} --format csv")).success();
        fs::write(folder.path().join("out/a.csv"), stdout(&rows)).unwrap();
        let run = run_in(&folder, &format!("check {checked} out/a.csv")).success();
        run.stdout("2 inputs, 4 answers: 4 right, 0 wrong\n");
    }
}

#[test]
fn the_rows_of_a_csv_file_that_a_walk_finds_are_relative_to_its_folder() {
    let rows = "input,part1,part2\n./w.txt,10092,\n";
    let folder = folder_with(&[("sub/w.txt", WAREHOUSE), ("sub/answers.csv", rows)]);
    run_in(&folder, "check .").success().stdout("1 input, 1 answer: 1 right, 0 wrong\n");
}

#[test]
fn a_stored_part_1_of_a_flat_map_is_verified_without_the_flag() {
    let members = [("flat.txt", "...\n\n4"), ("flat-part1.txt", "1008")];
    let (folder, summary) = (folder_with(&members), "1 input, 1 answer: 1 right, 0 wrong\n");
    for flag in ["", "--flat"] {
        run_in(&folder, &format!("check . {flag}")).success().stdout(summary).stderr("");
    }
    let [tar, ..] = packing::every_kind(&members);
    gridjump("check -").write_stdin(tar).assert().success().stdout(summary);
}
