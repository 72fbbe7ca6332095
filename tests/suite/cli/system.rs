//! What file systems and pipes can do to a batch.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use super::*;

fn make_pipe(path: impl AsRef<OsStr>) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[test]
fn link_loops_and_pipes_in_a_directory_are_skipped_with_a_note() {
    let folder = folder_with(&[("a/w.txt", WAREHOUSE)]);
    symlink("..", folder.path().join("a/up")).unwrap();
    symlink("self.txt", folder.path().join("self.txt")).unwrap();
    make_pipe(folder.path().join("pipe.txt"));
    let run = run_in(&folder, "solve . --part 1").success().stdout("10092\n");
    assert_says(&run, "skipped ./a/up: it links back");
    assert_says(&run, "skipped ./self.txt: it links back");
    assert_says(&run, "skipped ./pipe.txt: not a regular file");
}

#[test]
fn dangling_links_share_a_line_and_fail_the_run() {
    let folder = folder_with(&[("m.txt", MONKEY_MAP), ("w.txt", WAREHOUSE)]);
    for link in ["a.txt", "n.txt", "x.txt", "y.txt", "ignored.md", ".hidden"] {
        symlink("private/gone", folder.path().join(link)).unwrap();
    }
    let solved = "./m.txt: monkey-map  Part 1: 6032\n./w.txt: warehouse  Part 1: 10092\n";
    for flag in ["", "--skip-unrelated"] {
        let run = run_in(&folder, &format!("solve . --part 1 --glob !*.md {flag}")).code(1).stdout(solved);
        run.stderr(
            "error: 4 links whose target does not exist (./a.txt, ./n.txt, ./x.txt, ...)\n\
             note: left out 1 excluded path\n",
        );
    }
    let run = run_in(&folder, "solve . --format jsonl --skip-unrelated").code(1);
    assert_eq!(packing::names(&run), ["a", "m", "n", "w", "x", "y"].map(|name| format!("./{name}.txt")));
    assert_eq!(json_lines(&run)[0]["error"]["message"], "a link to a file that does not exist");
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_full_temporary_folder_costs_only_the_member_that_needs_it() {
    use packing::{file, gzip, tar_of};

    let large = format!("{WAREHOUSE}{}", " ".repeat(5 << 20));
    let folder = folder_with(&[("scratch/.keep", "")]);
    let archive = tar_of(&[file("a.txt", WAREHOUSE), file("b.txt", large), file("c.txt", MONKEY_MAP)]);
    fs::write(folder.path().join("x"), gzip(archive)).unwrap();
    let script = "trap '' XFSZ; ulimit -f 100; export TMPDIR=scratch; gridjump solve x --part 2 --threads 8";
    let run = shell_in(&folder, script).code(1);
    assert_says(&run, "x/b.txt: no room in the temporary folder scratch");
    run.stdout("x/a.txt: warehouse  Part 2: 9021\nx/b.txt:  error\nx/c.txt: monkey-map  Part 2: 5031\n");
}

#[test]
fn hostile_names_stay_text_and_still_round_trip() {
    let folder = folder_with(&[]);
    for name in [&b"\x1b[31m\"red\",\n.txt"[..], b"\xff\xfe.txt", "\u{9b}\u{202e}.txt".as_bytes()] {
        fs::write(folder.path().join(OsStr::from_bytes(name)), WAREHOUSE).unwrap();
    }
    let [text, json, csv] = ["text", "jsonl", "csv"]
        .map(|format| run_in(&folder, &format!("solve . --format {format}")).success());
    for run in [&text, &json, &csv] {
        assert!(!stdout(run).contains(['\x1b', '\u{9b}', '\u{202e}']), "{:?}", stdout(run));
    }
    assert_eq!(stdout(&text).lines().count(), 3);
    assert_eq!(json_lines(&json)[0]["input"], "./\x1b[31m\"red\",\n.txt");
    fs::write(folder.path().join("answers.csv"), stdout(&csv)).unwrap();
    run_in(&folder, "check .").success().stdout("3 inputs, 6 answers: 6 right, 0 wrong\n");
}

#[test]
fn oversized_inputs_are_refused_and_cost_no_other() {
    let folder = folder_with(&[("w.txt", WAREHOUSE)]);
    File::create(folder.path().join("sparse.txt")).unwrap().set_len(8 << 30).unwrap();
    let endless = File::open("/dev/zero").unwrap();
    let output =
        Command::new(BINARY).args(["solve", ".", "-"]).current_dir(&folder).stdin(endless).output().unwrap();
    let run = Assert::new(output).code(1);
    assert_eq!(stderr(&run).matches("larger than the limit of 256 MiB").count(), 2);
    assert!(stdout(&run).contains("Part 1: 10092"));
}

#[test]
fn a_long_stream_is_read_whole() {
    let input = format!("######\n#@.O.#\n######\n\n{}>>", "<".repeat(17 << 20));
    gridjump("solve --part 1").write_stdin(input).assert().success().stdout("104\n");
}

#[test]
fn results_stream_before_a_later_input_arrives() {
    for threads in ["1", "2"] {
        let mut command = Command::new(BINARY);
        command.args(["solve", "inputs/examples/warehouse.txt", "-", "--threads", threads]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().contains("10092"));
        child.stdin.take().unwrap().write_all(MONKEY_MAP.as_bytes()).unwrap();
        assert!(lines.next().unwrap().unwrap().contains("6032"));
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let example = "inputs/examples/warehouse.txt";
    let (trace, show) = (format!("trace {example} --format jsonl"), format!("show {example}"));
    for arguments in [
        "solve inputs",
        "solve inputs --format csv",
        "check inputs",
        "gen warehouse",
        "completions bash",
        &trace,
        &show,
    ] {
        let run = |out: Stdio| {
            Assert::new(Command::new(BINARY).args(arguments.split(' ')).stdout(out).output().unwrap())
        };
        assert_says(&run(File::create("/dev/full").unwrap().into()).code(1), "cannot write the output");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let closed = run(writer.into()).success();
        assert!(!stderr(&closed).contains("error"), "{arguments}: {}", stderr(&closed));
    }
}

#[test]
fn what_has_failed_keeps_its_status_when_the_pipe_closes() {
    let folder = folder_with(&[
        ("bad.txt", "?"),
        ("w.txt", WAREHOUSE),
        ("wrong.csv", "input,part1,part2\nw.txt,1,2\n"),
        ("unreadable.csv", "input,part1,part2\nw.txt,10092,\nw.txt,x,\n"),
    ]);
    for arguments in [
        "check wrong.csv",
        "check unreadable.csv",
        "solve bad.txt w.txt",
        "solve bad.txt w.txt --format csv",
        "solve .",
        "bench bad.txt w.txt --seconds 0.01 --phase parse",
    ] {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&folder).stdout(std::io::pipe().unwrap().1);
        let run = Assert::new(command.output().unwrap()).code(1);
        assert!(!stderr(&run).contains("cannot write"), "{arguments}");
    }
}

#[test]
fn a_file_is_read_whole_at_the_sizes_where_reading_changes() {
    let (map, last_move) = ("######\n#@.O.#\n######\n\n>", ">");
    let sized = |size: usize| format!("{map}{}{last_move}", " ".repeat(size - map.len() - 1));
    for size in [511, 512, 513, 98_303, 98_304, 98_305, 4 << 20] {
        // A short file follows, in the same buffer.
        let folder = folder_with(&[("a.txt", &sized(size)), ("b.txt", map)]);
        let expected = "./a.txt: warehouse  Part 1: 104\n./b.txt: warehouse  Part 1: 103\n";
        run_in(&folder, "solve . --part 1 --threads 1").success().stdout(expected);
    }
}

#[test]
fn an_interrupted_gen_leaves_only_whole_files() {
    for signal in ["-INT", "-TERM", "-INT", "-INT"] {
        let folder = folder_with(&[]);
        let mut command = Command::new(BINARY);
        command.args("gen warehouse --size 4 --moves 1 --count 1000000 --force --out .".split(' '));
        let mut child = command.current_dir(&folder).spawn().unwrap();
        while fs::read_dir(&folder).unwrap().count() < 3 {
            std::thread::yield_now();
        }
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill {signal} {}", child.id()))
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(130));
        for entry in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
            assert!(entry.file_name().as_bytes().starts_with(b"warehouse-"), "{entry:?}");
            assert!(gridjump::solve(fs::read(entry.path()).unwrap()).is_ok());
        }
    }
}

#[test]
fn bench_on_one_thread_starts_no_other_for_a_large_warehouse() {
    let folder = folder_with(&[]);
    run_in(&folder, "gen warehouse --moves 2000000 --out .").success();
    let mut command = Command::new(BINARY);
    command.args("bench . --threads 1 --seconds 0.2 --phase end_to_end,batch".split(' '));
    let mut child = command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut most_threads = 0;
    while child.try_wait().unwrap().is_none() {
        let threads = fs::read_dir(format!("/proc/{}/task", child.id())).map_or(0, Iterator::count);
        most_threads = most_threads.max(threads);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert_eq!((child.wait().unwrap().code(), most_threads), (Some(0), 1));
}
