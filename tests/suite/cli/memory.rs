//! An input too large for the memory at hand costs no other its answers.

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
#[test]
fn a_sparse_map_too_large_for_its_tiles() {
    assert_only_it_fails(format!("{}\n{}\n1", ".".repeat(8192), ".\n".repeat(8191)), 100_000);
}

#[test]
fn a_tight_limit_means_one_thread_by_default() {
    let script =
        "ulimit -v 300000; gridjump bench inputs/examples --seconds 0.01 --phase parse --format json";
    assert_eq!(json_lines(&shell_in(".", script).success())[0]["threads"], 1);
}

#[test]
fn the_narrowest_map_fits_in_ten_times_its_size() {
    const ROWS: usize = 8 << 20;
    const FIXED_KIBIBYTES: usize = 70_000;
    let folder = folder_with(&[("tall.txt", &(".\n".repeat(ROWS) + "\nR7"))]);
    let limit = 10 * 2 * ROWS / 1024 + FIXED_KIBIBYTES;
    shell_in(&folder, &format!("ulimit -v {limit}; gridjump solve tall.txt --part 1"))
        .success()
        .stdout("8005\n");
}
