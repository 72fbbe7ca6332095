//! `show` and `trace`.

use super::*;

const SMALL: &str = "#######\n#...#.#\n#.....#\n#..OO@#\n#..O..#\n#.....#\n#######\n\n<vv<<^^<<^^\n";

fn printed(input: &str, commands: &[&str]) -> String {
    let print = |command| {
        format!("$ {command}\n{}", stdout(&gridjump(command).arg("-").write_stdin(input).assert().success()))
    };
    commands.iter().copied().map(print).collect()
}

#[test]
fn warehouse_text() {
    let commands = [
        "show --step 0",
        "show --part 2",
        "trace --from 0 --to 1",
        "trace --part 2 --from 6 --to 7",
        "trace --part 2 --format jsonl",
    ];
    insta::assert_snapshot!(printed(SMALL, &commands));
}

#[test]
fn monkey_map_text() {
    let commands = [
        "show",
        "show --part 2",
        "show --step 2",
        "trace",
        "trace --part 2",
        "trace --from 4 --to 5 --format jsonl",
    ];
    let laps = printed(
        include_str!("../../../inputs/edge-cases/monkey-map/many-laps.txt"),
        &["trace --part 2 --to 1"],
    );
    insta::assert_snapshot!(printed(MONKEY_MAP, &commands) + &laps);
}

#[test]
fn a_board_without_moves_is_shown_but_not_traced() {
    for board in ["########\n##[]@.##\n########", "#####\n#@O.#\n#####\n", " >\n...#\n .\n\n"] {
        let folder = folder_with(&[("board.txt", &board.replace('>', "."))]);
        run_in(&folder, "show board.txt").success().stdout(format!("{}\n", board.trim_end()));
        for picture in ["svg", "gif", "html"] {
            run_in(&folder, &format!("show board.txt --part 2 -o board.{picture}")).success();
        }
        run_in(&folder, "trace board.txt").code(1).stdout("");
    }
}

#[test]
fn a_wall_beyond_an_edge_names_the_edge() {
    let input = " .\n..#.\n #\n\n1L1";
    let printed = printed(input, &["trace --from 3", "trace --part 2 --to 1"]);
    assert!(printed.contains("stopped by the wall at (3, 2), beyond the edge\n"), "{printed}");
    assert!(printed.contains("stopped by the wall at (2, 3), beyond edge "), "{printed}");
}

#[test]
fn the_last_traced_score_is_the_answer() {
    for puzzle in ["warehouse", "monkey-map"] {
        for part in [1, 2] {
            let arguments = format!("inputs/generated/{puzzle}-000001.txt --part {part}");
            let steps =
                json_lines(&gridjump(&format!("trace {arguments} --format jsonl")).assert().success());
            gridjump(&format!("solve {arguments}"))
                .assert()
                .stdout(format!("{}\n", steps.last().unwrap()["score"]));
        }
    }
}

#[test]
fn colour_adds_only_escapes_and_obeys_no_color() {
    let show = || gridjump("show inputs/examples/warehouse.txt");
    let (plain, coloured) = (show().assert(), show().env("CLICOLOR_FORCE", "1").assert());
    assert!(stdout(&coloured).contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(stdout(&coloured)).to_string(), stdout(&plain));
    show().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1").assert().stdout(stdout(&plain).to_owned());
}

#[test]
fn a_cube_is_drawn_with_seven_pairs_of_edges_and_its_name_as_text() {
    let folder = folder_with(&[("a&b;.txt", MONKEY_MAP)]);
    run_in(&folder, "show a&b;.txt --part 2 -o cube.SVG").success().stdout("");
    let svg = fs::read_to_string(folder.path().join("cube.SVG")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let labelled = |text| {
        document.descendants().filter(move |node| node.has_tag_name("text") && node.text() == Some(text))
    };
    assert_eq!(labelled("a&b;.txt").count(), 1);
    let mut colours = std::collections::HashSet::new();
    for letter in ["A", "B", "C", "D", "E", "F", "G"] {
        let pair: Vec<_> =
            labelled(letter).map(|label| label.parent().unwrap().attribute("fill").unwrap()).collect();
        assert!(pair.len() == 2 && pair[0] == pair[1] && colours.insert(pair[0]), "{letter}: {pair:?}");
    }
}

#[test]
fn animations_sample_the_run_and_stay_small() {
    let folder = folder_with(&[]);
    let path = folder.path().join("run.gif");
    for (input, frames) in [
        ("generated/warehouse-000001", 201),
        ("generated/monkey-map-000001", 201),
        ("examples/monkey-map", 14),
    ] {
        gridjump(&format!("show inputs/{input}.txt --part 2 -o")).arg(&path).assert().success();
        let bytes = fs::read(&path).unwrap();
        assert!(bytes.len() < 5 << 20);
        assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).count(), frames);
    }
}

/// The recording inside a page.
fn recording(page: &str) -> serde_json::Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_holds_the_whole_run_in_a_megabyte_and_opens_at_the_given_step() {
    let folder = folder_with(&[]);
    let path = folder.path().join("run.html");
    for (puzzle, flags, opens_at) in
        [("warehouse", "--part 1", 0), ("warehouse", "--part 2 --step 77", 77), ("monkey-map", "--part 2", 0)]
    {
        let input = format!("inputs/generated/{puzzle}-000001.txt");
        gridjump(&format!("show {input} {flags} -o")).arg(&path).assert().success().stdout("");
        let page = fs::read_to_string(&path).unwrap();
        assert!(page.len() <= 1_000_000, "{} bytes", page.len());

        let recording = recording(&page);
        let traced = json_lines(&gridjump(&format!("trace {input} {} --format jsonl", &flags[..8])).assert());
        let recorded = recording["steps"].as_array().unwrap()[1..].iter().map(|step| (&step[0], &step[3]));
        assert!(recorded.eq(traced.iter().map(|step| (&step["move"], &step["score"]))));
        assert_eq!(recording["opensAt"], opens_at);
    }
}

#[test]
fn what_cannot_be_drawn_leaves_no_file() {
    let wide = format!("{}\n\n1", ".".repeat(1001));
    let long = format!("{}\n\n{}", ". ".repeat(500), "499RR".repeat(1000));
    let folder = folder_with(&[("m.txt", MONKEY_MAP), ("wide.txt", &wide), ("long.txt", &long)]);
    for (arguments, status, message) in [
        ("show m.txt --step 14 -o a.svg", 2, "--step 14 is beyond the end: the run has 13 steps"),
        ("trace m.txt --to 14", 2, "beyond the end"),
        ("trace m.txt --from 3 --to 2", 2, "is after"),
        ("show m.txt -o a.png", 2, "unknown picture type"),
        ("show wide.txt --flat -o a.gif", 1, "too large to draw"),
        ("show wide.txt --flat -o a.html", 1, "the limit is 1000 each way"),
        ("show long.txt --flat -o a.html", 1, "too large for a page: the limit is 16 MiB"),
        ("show wide.txt --flat --part 2 -o a.svg", 1, "does not fold"),
        ("show m.txt -o nowhere/a.svg", 1, "nowhere/a.svg"),
    ] {
        assert_says(&run_in(&folder, arguments).code(status).stdout(""), message);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_picture_never_replaces_its_input() {
    let folder = folder_with(&[("m.svg", MONKEY_MAP)]);
    assert_says(&run_in(&folder, "show m.svg -o ./m.svg").code(2), "input");
    let mut redirected = std::process::Command::new(BINARY);
    redirected.args(["show", "-", "-o", "m.svg"]).current_dir(&folder);
    redirected.stdin(fs::File::open(folder.path().join("m.svg")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(folder.path().join("m.svg")).unwrap(), MONKEY_MAP);
}

#[test]
#[cfg(unix)]
fn standard_output_takes_an_svg() {
    let run = gridjump("show inputs/examples/warehouse.txt -o /dev/stdout").assert().success();
    assert!(roxmltree::Document::parse(stdout(&run)).unwrap().root_element().has_tag_name("svg"));
}

#[test]
fn help_lists_every_flag() {
    insta::assert_snapshot!(super::help(&["show", "trace"]));
}
