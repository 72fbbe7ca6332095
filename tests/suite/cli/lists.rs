//! `solve --files-from`

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

#[test]
fn paths_can_come_from_a_list() {
    let folder = folder_with(&[
        ("a b.txt", WAREHOUSE),
        ("c.txt", MONKEY_MAP),
        ("list", "\u{feff}c.txt\r\n\r\na b.txt"),
    ]);
    let expected = "c.txt: monkey-map  Part 1: 6032\na b.txt: warehouse  Part 1: 10092\n";
    run_in(&folder, "solve --files-from list --part 1").success().stdout(expected);
    gridjump("solve c.txt --files-from - --part 1")
        .current_dir(&folder)
        .write_stdin("a b.txt\n")
        .assert()
        .stdout(expected);
}

#[test]
fn a_list_is_read_in_every_encoding_with_either_separator() {
    let folder = folder_with(&[("é.txt", WAREHOUSE), ("c.txt", MONKEY_MAP)]);
    let expected = "é.txt: warehouse  Part 1: 10092\nc.txt: monkey-map  Part 1: 6032\n";
    for (text, flag) in [("é.txt\r\nc.txt\r\n", ""), ("é.txt\0c.txt\0", "--null"), ("é.txt\0c.txt", "-0")]
    {
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
        for list in [Vec::from(text), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let mut command = gridjump(&format!("solve --files-from - --part 1 {flag}"));
            command.current_dir(&folder).write_stdin(list).assert().success().stdout(expected);
        }
    }
}

#[cfg(unix)]
#[test]
fn padding_is_dropped_unless_a_name_has_it() {
    let folder =
        folder_with(&[("a", WAREHOUSE), ("b", WAREHOUSE), ("b ", MONKEY_MAP), ("list", " a\t\n  \nb \n")]);
    let expected = "a: warehouse  Part 1: 10092\nb : monkey-map  Part 1: 6032\n";
    run_in(&folder, "solve --files-from list --part 1").success().stdout(expected);
}

#[cfg(unix)]
#[test]
fn a_name_with_a_line_feed_needs_null() {
    let folder = folder_with(&[("a\nb.txt", WAREHOUSE), ("list", "a\nb.txt\0")]);
    run_in(&folder, "solve --files-from list --null --part 2")
        .success()
        .stdout("a\\x0ab.txt: warehouse  Part 2: 9021\n");
    assert_says(&run_in(&folder, "solve --files-from list").code(1), "use --null");
}

#[test]
fn a_list_of_one_path_gives_a_record() {
    let (folder, record) =
        (folder_with(&[("a", WAREHOUSE), ("list", "a\n")]), "a: warehouse  Part 2: 9021\n");
    run_in(&folder, "solve --files-from list --part 2").success().stdout(record);
    gridjump("solve --files-from - --part 2").current_dir(&folder).write_stdin("a\n").assert().stdout(record);
}

#[test]
fn a_list_that_is_none_is_refused() {
    let folder = folder_with(&[("empty", "\n"), ("long", &"x".repeat(1 << 20)), ("dash", "-\n")]);
    assert_says(&run_in(&folder, "solve --files-from empty").code(1), "it lists no inputs");
    assert_says(&run_in(&folder, "solve --files-from long").code(1), "longer than any path");
    assert_says(&run_in(&folder, "solve - --files-from dash").code(2), "read only once");
}

#[test]
fn each_path_is_answered_before_the_next_is_written() {
    for (format, threads) in [("text", "1"), ("text", "2"), ("jsonl", "2"), ("csv", "2")] {
        let mut command = std::process::Command::new(BINARY);
        command.args(["solve", "--files-from", "-", "--format", format, "--threads", threads]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut paths = child.stdin.take().unwrap();
        let mut lines =
            BufReader::new(child.stdout.take().unwrap()).lines().skip(usize::from(format == "csv"));
        for (name, answer) in [("warehouse", "9021"), ("gone", "gone.txt"), ("monkey-map", "5031")] {
            writeln!(paths, "inputs/examples/{name}.txt").unwrap();
            let line = lines.next().unwrap().unwrap();
            assert!(line.contains(name) && line.contains(answer), "{line}");
        }
        drop(paths);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_in_another_encoding_says_to_save_the_list_as_utf8() {
    let folder = folder_with(&[("é.txt", WAREHOUSE), ("c.txt", MONKEY_MAP)]);
    let run = gridjump("solve --files-from -")
        .current_dir(&folder)
        .write_stdin(b"\xe9.txt\nc.txt\n")
        .assert()
        .code(1);
    assert_says(&run, "save that as UTF-8");
    assert!(stdout(&run).contains("6032"));
}
