//! An input too large for the memory at hand costs no other its answers.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

/// Solves `large` between two usual inputs, with so many KiB of address space.
#[track_caller]
fn assert_only_it_fails(large: impl AsRef<[u8]>, kibibytes: usize) {
    let folder = folder_with(&[("a.txt", WAREHOUSE), ("c.txt", MONKEY_MAP)]);
    fs::write(folder.path().join("b.txt"), large).unwrap();
    for threads in ["", "--threads 2"] {
        let script = format!("ulimit -v {kibibytes}; gridjump solve . --format jsonl {threads}");
        let records = json_lines(&shell_in(&folder, &script).code(1));
        assert_eq!((&records[0]["part2"], &records[2]["part2"]), (&9021.into(), &5031.into()));
        let message = records[1]["error"]["message"].as_str().unwrap();
        assert!(message.starts_with("not enough memory"), "{message}");
    }
}

#[test]
fn a_file_too_large_to_read() {
    assert_only_it_fails(vec![b'.'; 200 << 20], 200_000);
}

#[test]
fn a_map_with_too_many_rows() {
    assert_only_it_fails(".\n".repeat(16 << 20) + "\n1", 200_000);
}

fn warehouse(side: usize) -> String {
    let (wall, floor) = ("#".repeat(side), ".".repeat(side - 3));
    format!("{wall}\n#@{floor}#\n{}{wall}\n\n>", format!("#O{floor}#\n").repeat(side - 3))
}

#[test]
fn a_warehouse_too_large_for_its_boards() {
    assert_only_it_fails(warehouse(8192), 300_000);
}

#[test]
fn a_file_too_large_to_decode() {
    assert_only_it_fails(format!("\u{a0}{}", " ".repeat(110 << 20)), 230_000);
}
/// A sparse map's text is small, so it shares a batch with other inputs. Under some limits its tables
/// take nearly all the memory.
#[test]
fn a_sparse_map_starves_no_input_behind_it() {
    let sparse = format!("{}\n{}\n1", ".".repeat(8192), ".\n".repeat(8191));
    let folder = folder_with(&[("a.txt", WAREHOUSE), ("b.txt", &sparse), ("c.txt", MONKEY_MAP)]);
    let mut sparse_was_solved = Vec::new();
    for mebibytes in (56..=120).step_by(4) {
        let script = format!("ulimit -v {}; gridjump solve . --format jsonl", mebibytes << 10);
        let records = json_lines(&shell_in(&folder, &script).code(1));
        assert_eq!((&records[0]["part2"], &records[2]["part2"]), (&9021.into(), &5031.into()), "{mebibytes}");
        sparse_was_solved.push(records[1]["part1"].is_u64());
    }
    assert!(sparse_was_solved.contains(&false) && sparse_was_solved.contains(&true));
}

#[test]
fn a_tight_limit_means_one_thread_by_default() {
    let script =
        "ulimit -v 300000; gridjump bench inputs/examples --seconds 0.01 --phase parse --format json";
    assert_eq!(json_lines(&shell_in(".", script).success())[0]["threads"], 1);
}

/// The most bytes that `solve` has held by the time it answers each of `inputs`.
fn peaks(inputs: [&str; 2]) -> [usize; 2] {
    let (folder, mut command) = (folder_with(&[]), std::process::Command::new(BINARY));
    command.args(["solve", "--files-from", "-", "--format", "jsonl"]).current_dir(&folder);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut records = BufReader::new(child.stdout.take().unwrap()).lines();
    let peaks = inputs.map(|input| {
        fs::write(folder.path().join("input"), input).unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "input").unwrap();
        let record = records.next().unwrap().unwrap();
        assert!(!record.contains("\"part1\":null"), "{record}");
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10
    });
    child.wait().unwrap();
    peaks
}

#[test]
fn every_shape_takes_at_most_ten_times_its_size() {
    const SIZE: usize = 4 << 20;
    for (shape, input) in [
        ("one column", ".\n".repeat(SIZE / 2) + "\nR99"),
        ("one row", ".".repeat(SIZE) + "\n\n99R"),
        ("long counts", "..\n\n".to_owned() + &"99999R".repeat(SIZE / 6)),
        ("a square warehouse", warehouse(SIZE.isqrt())),
        ("a stack of boxes", format!("###\n#.#\n{}#@#\n###\n\n^", "#O#\n".repeat(SIZE / 4))),
    ] {
        let [fixed, peak] = peaks([WAREHOUSE, &input]);
        assert!(peak - fixed <= 10 * input.len(), "{shape}: {} times", (peak - fixed) / input.len());
    }
}
