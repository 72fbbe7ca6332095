//! The memory that the command takes, and inputs that are too large for what there is.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

/// Solves `large` between two usual inputs, with so many KiB of address space.
#[track_caller]
fn assert_only_it_fails(large: impl AsRef<[u8]>, kibibytes: usize) {
    let folder = folder_with(&[("a.txt", WAREHOUSE), ("c.txt", MONKEY_MAP)]);
    fs::write(folder.path().join("b.txt"), large).unwrap();
    let script = format!("ulimit -v {kibibytes}; gridjump solve . --format jsonl");
    let records = json_lines(&shell_in(&folder, &script).code(1));
    assert_eq!((&records[0]["part2"], &records[2]["part2"]), (&9021.into(), &5031.into()));
    let message = records[1]["error"]["message"].as_str().unwrap();
    assert!(message.starts_with("not enough memory"), "{message}");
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
/// The most bytes that a running process has held.
fn peak_of(process: u32) -> usize {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10
}

/// The most bytes that `solve` has held by the time it answers each of `inputs`.
fn peaks(inputs: [&str; 2]) -> [usize; 2] {
    let (folder, mut command) = (folder_with(&[]), std::process::Command::new(BINARY));
    command.args(["solve", "--flat", "--files-from", "-", "--format", "jsonl"]).current_dir(&folder);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut records = BufReader::new(child.stdout.take().unwrap()).lines();
    let peaks = inputs.map(|input| {
        fs::write(folder.path().join("input"), input).unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "input").unwrap();
        let record = records.next().unwrap().unwrap();
        assert!(!record.contains("\"part1\":null"), "{record}");
        peak_of(child.id())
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

const MANY: usize = 40;
const BUDGET: usize = 600 << 20;

/// One input that is large in bytes, and one that is large only in cells.
fn large_inputs() -> [String; 2] {
    [warehouse(2030), format!("{}\n{}\n1", ".".repeat(8192), ".\n".repeat(8191))]
}

#[test]
fn the_commands_memory_does_not_grow_with_its_threads() {
    for input in large_inputs() {
        let folder = folder_with(&[("large", &input)]);
        let mut command = std::process::Command::new(BINARY);
        // The open list keeps the process there to be measured.
        command
            .args(["solve", "--flat", "--files-from", "-", "--threads", "64"])
            .args(["large"; MANY])
            .current_dir(&folder);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let records = BufReader::new(child.stdout.take().unwrap()).lines().take(MANY);
        assert_eq!(records.filter(|record| record.as_ref().unwrap().contains("Part 1")).count(), MANY);
        let peak = peak_of(child.id());
        child.wait().unwrap();
        assert!(peak < BUDGET, "{} MiB", peak >> 20);
    }
}

/// The test runs itself in a process of its own, where no other test's memory counts.
#[test]
fn solve_batchs_memory_does_not_grow_with_its_threads() {
    if std::env::var_os("GRIDJUMP_TEST_ALONE").is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.arg("solve_batchs_memory").env("GRIDJUMP_TEST_ALONE", "1").env("RAYON_NUM_THREADS", "64");
        return assert!(stdout(&alone.assert().success()).contains("1 passed"));
    }
    for input in large_inputs() {
        let options = gridjump::Options::default();
        assert_eq!(gridjump::solve_batch(&[&input; MANY], options), vec![gridjump::solve(&input); MANY]);
        let peak = peak_of(std::process::id());
        assert!(peak < BUDGET, "{} MiB", peak >> 20);
    }
}
