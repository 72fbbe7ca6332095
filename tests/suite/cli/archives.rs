//! Tar archives and gzip files: as tools write them, and as downloads damage them.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{EntryType, Header};

use super::*;

/// One member, with its name written as it is.
fn entry(kind: EntryType, name: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    let (mut header, contents) = (Header::new_gnu(), contents.as_ref());
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(contents.len() as u64);
    header.set_cksum();
    let mut bytes = [header.as_bytes(), contents].concat();
    bytes.resize(bytes.len().next_multiple_of(512), 0);
    bytes
}

fn file(name: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    entry(EntryType::Regular, name, contents)
}

/// Extended attributes for the next member.
fn pax(fields: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_pax_extensions(fields.iter().map(|(key, value)| (*key, value.as_bytes()))).unwrap();
    builder.get_ref().clone()
}

fn tar_of(entries: &[Vec<u8>]) -> Vec<u8> {
    [entries.concat(), vec![0; 1024]].concat()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn two_inputs() -> Vec<u8> {
    tar_of(&[file("w.txt", WAREHOUSE), file("a/m.txt", MONKEY_MAP)])
}

/// Runs a command on `bytes`, saved as a file named `x`.
fn run_on(bytes: impl AsRef<[u8]>, arguments: &str) -> Assert {
    let folder = folder_with(&[("w.txt", WAREHOUSE)]);
    fs::write(folder.path().join("x"), bytes).unwrap();
    run_in(&folder, arguments)
}

fn names(run: &Assert) -> Vec<String> {
    json_lines(run).iter().map(|record| record["input"].as_str().unwrap().into()).collect()
}

#[test]
fn members_are_solved_in_the_archives_order_however_it_is_packed() {
    let (plain, solved) =
        (two_inputs(), "x/w.txt: warehouse  Part 1: 10092\nx/a/m.txt: monkey-map  Part 1: 6032\n");
    let in_two_gzip_members = [gzip(&plain[..700]), gzip(&plain[700..])].concat();
    let padded = [gzip(&plain), vec![0; 9000]].concat();
    let joined = [tar_of(&[file("w.txt", WAREHOUSE)]), tar_of(&[file("a/m.txt", MONKEY_MAP)])].concat();
    for bytes in [gzip(&plain), plain, in_two_gzip_members, padded, joined] {
        run_on(&bytes, "solve x --part 1").success().stdout(solved).stderr("");
        let piped = gridjump("solve --part 1 --threads 1").write_stdin(bytes).assert().success();
        piped.stdout(solved.replace("x/", "<stdin>/"));
    }
}

#[test]
fn archives_keep_their_place_among_files() {
    let run = run_on(two_inputs(), "solve w.txt x w.txt x --format jsonl --threads 3").success();
    assert_eq!(names(&run), ["w.txt", "x/w.txt", "x/a/m.txt"].repeat(2));
}

#[test]
fn one_gzipped_input_or_one_member_is_printed_as_one_input() {
    run_on(gzip(WAREHOUSE), "solve x").success().stdout("Part 1: 10092\nPart 2: 9021\n").stderr("");
    gridjump("solve --part 2").write_stdin(gzip(MONKEY_MAP)).assert().success().stdout("5031\n");

    let mut oldest_format = Header::new_old();
    oldest_format.set_size(WAREHOUSE.len() as u64);
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_data(&mut oldest_format, "w.txt", WAREHOUSE.as_bytes()).unwrap();
    let run = run_on(builder.into_inner().unwrap(), "solve x --part 2").success();
    run.stdout("9021\n").stderr("note: the only input is x/w.txt\n");
}

#[test]
fn members_are_chosen_and_counted_as_a_folders_files_are() {
    let long = "long/".repeat(40) + "w.txt";
    let archive = tar_of(&[
        entry(EntryType::XGlobalHeader, "pax_global_header", "15 comment=abc\n"),
        entry(EntryType::Directory, "./", ""),
        file("./a.txt", WAREHOUSE),
        file("./._a.txt", "\0\x05\x16\x07"),
        file(".git/objects/b", WAREHOUSE),
        file("/rooted.txt", WAREHOUSE),
        file("../up.txt", WAREHOUSE),
        entry(EntryType::GNULongName, "././@LongLink", &long),
        file("cut", WAREHOUSE),
        pax(&[("path", &format!("pax/{long}"))]),
        file("cut", WAREHOUSE),
        file("a-part1.txt", "10092"),
        file("a-part2.txt", WAREHOUSE),
        file("b.dat", WAREHOUSE),
        file("LICENSE", "Permission is granted"),
        entry(EntryType::Symlink, "soft.txt", ""),
        entry(EntryType::Link, "hard.txt", ""),
        entry(EntryType::Fifo, "pipe", ""),
        file("inner.tar", two_inputs()),
        file("inner.txt", gzip(WAREHOUSE)),
    ]);
    let run = run_on(&archive, "solve x --format jsonl --skip-unrelated").success();
    let expected = ["a.txt", "rooted.txt", "../up.txt", &long, &format!("pax/{long}"), "a-part2.txt"];
    assert_eq!(names(&run), expected.map(|name| format!("x/{name}")));
    run.stderr(
        "note: skipped 1 unrelated file\nnote: left out 1 file with another extension (*.dat), which --glob \
         PATTERN takes in; 1 answer file; 2 links; 2 nested archives; 1 special file\n",
    );
    let run =
        run_on(&archive, "bench x --glob *.dat --skip-unrelated --seconds 0.01 --phase parse --format json");
    assert_eq!(json_lines(&run.success())[0]["puzzles"][0]["inputs"], 7);
    assert_says(&run_on(tar_of(&[file("notes.md", "")]), "solve x").code(1), "x: no inputs here");
}

#[test]
fn a_walk_opens_only_the_archives_that_a_glob_asks_for() {
    let folder = folder_with(&[("w.txt", WAREHOUSE)]);
    for (name, bytes) in [
        ("backup", tar_of(&[file("notes.md", "")])),
        ("blob", gzip(WAREHOUSE)[..200].to_vec()),
        ("sheet.txt", b"PK\x03\x04".to_vec()),
        ("set.tar", two_inputs()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    for command in ["solve", "solve --glob *.tar", "bench --seconds 0.01 --phase parse"] {
        let run = run_in(&folder, &format!("{command} . --skip-unrelated")).success();
        assert_says(&run, "skipped 3 unrelated files");
        assert_eq!(stdout(&run).contains("set.tar/a/m.txt"), command.contains("--glob"));
    }
}

#[test]
fn a_command_for_one_input_takes_a_members_name() {
    let archive = gzip(tar_of(&[file("w.txt", WAREHOUSE), file("./a/m.dat", MONKEY_MAP)]));
    let shown = gridjump("show -").write_stdin(MONKEY_MAP).assert().success();
    run_on(&archive, "show x/a/m.dat").success().stdout(stdout(&shown).to_owned());
    assert_says(&run_on(&archive, "trace x/m.dat").code(1), "x/m.dat: the archive has no such input");
    assert_says(&run_on(&archive[..archive.len() - 4], "show x/m.dat").code(1), "is cut off");
    assert_says(&run_on(&archive, "duel --input x/w.txt -o x -- true").code(2), "x is the input");
}

#[test]
fn hostile_names_stay_text() {
    let archive = tar_of(&[file("=\x1b[2J\",\n\u{202e}.txt", WAREHOUSE), file("\x1b]0;.txt", MONKEY_MAP)]);
    let cut_off = &archive[..archive.len() - 1500];
    for (bytes, format) in [(&archive[..], "text"), (&archive, "csv"), (&archive, "jsonl"), (cut_off, "text")]
    {
        let run = run_on(bytes, &format!("solve x --format {format}"));
        assert_eq!(stdout(&run).lines().count(), 2 + usize::from(format == "csv"));
        assert!(![stdout(&run), stderr(&run)].concat().contains(['\x1b', '\u{202e}']));
    }
}

#[test]
fn damage_keeps_the_records_before_it_and_ends_with_an_error() {
    let whole = two_inputs();
    let second = file("w.txt", WAREHOUSE).len();
    let end = whole.len() - 1024;
    let flipped = |mut bytes: Vec<u8>, from_end: usize| {
        *bytes.iter_mut().rev().nth(from_end).unwrap() ^= 0x55;
        bytes
    };
    let endless_name = entry(EntryType::GNULongName, "././@LongLink", vec![b'a'; 9 << 20]);
    let compressed = gzip(&whole);
    for (bytes, solved, said) in [
        (whole[..600].to_vec(), 0, "the archive is cut off in w.txt"),
        (whole[..second].to_vec(), 1, "the archive is cut off"),
        (whole[..second + 100].to_vec(), 1, "the archive is cut off"),
        // What is left of this member is a valid input with fewer moves.
        (whole[..second + 512 + MONKEY_MAP.len() - 5].to_vec(), 1, "the archive is cut off in a/m.txt"),
        (whole[..end].to_vec(), 2, "the archive is cut off"),
        (flipped(whole.clone(), whole.len() - second - 3), 1, "the archive is corrupt"),
        (tar_of(&[file("w.txt", WAREHOUSE), endless_name, file("a", "")]), 1, "the archive is corrupt"),
        (compressed[..compressed.len() - 4].to_vec(), 2, "the gzip data is cut off"),
        (flipped(compressed.clone(), 6), 2, "the gzip data is corrupt"),
    ] {
        let records = json_lines(&run_on(bytes, "solve x --format jsonl").code(1));
        let (last, before) = records.split_last().unwrap();
        assert!(
            before.len() == solved && before.iter().all(|record| record["part2"].is_u64()),
            "{records:?}"
        );
        assert_eq!(last["input"], "x");
        assert!(last["error"]["message"].as_str().unwrap().starts_with(said), "{said}: {last}");
    }
    let cut_input = &gzip(WAREHOUSE)[..200];
    assert_says(&run_on(cut_input, "solve x").code(1).stdout(""), "the gzip data is cut off");
}

#[test]
fn a_member_above_the_limit_or_with_holes_costs_no_other() {
    let mut sparse = Header::new_gnu();
    sparse.set_path("holes.txt").unwrap();
    sparse.set_entry_type(EntryType::GNUSparse);
    sparse.set_size(0);
    let gnu = sparse.as_gnu_mut().unwrap();
    gnu.set_real_size(1 << 40);
    gnu.sparse[0].set_offset(1 << 40);
    gnu.sparse[0].set_length(0);
    sparse.set_cksum();
    let archive = tar_of(&[
        sparse.as_bytes().to_vec(),
        pax(&[("GNU.sparse.name", "pax.txt"), ("GNU.sparse.realsize", "9000")]),
        file("GNUSparseFile.0/pax.txt", WAREHOUSE),
        file("w.txt", WAREHOUSE),
    ]);
    let run = run_on(archive, "solve x --part 1").code(1);
    assert_says(&run, "x/holes.txt: the input is larger than the limit of 256 MiB");
    assert_says(&run, "x/pax.txt: a sparse file");
    assert!(stdout(&run).ends_with("x/w.txt: warehouse  Part 1: 10092\n"));
}

#[test]
fn what_is_not_read_gets_one_line_that_says_what_to_do() {
    for (bytes, command, said) in [
        (&b"PK\x03\x04\x14\0"[..], "solve", "a zip archive; unzip it"),
        (b"\xfd7zXZ\0\0", "solve", "xz -dc FILE | gridjump solve"),
        (b"\x28\xb5\x2f\xfd\x04", "check", "zstd -dc FILE | gridjump solve"),
        (b"BZh11AY&SY", "solve", "bzip2 -dc FILE | gridjump solve"),
        (b"PK\x05\x06\0\0", "solve", "an empty zip archive"),
        (&tar_of(&[]), "solve", "an empty tar archive"),
        (&gzip(tar_of(&[])), "solve", "an empty tar archive"),
        (&gzip(gzip(WAREHOUSE)), "solve", "run gunzip on it first"),
        (&two_inputs(), "check", "a tar archive, which only solve, bench and race read; unpack it"),
        (&gzip(two_inputs()), "show", "a tar archive"),
    ] {
        let run = run_on(bytes, &format!("{command} x")).code(1);
        assert_says(&run, said);
        assert_eq!(stderr(&run).lines().count(), 1);
    }
}

#[test]
fn gen_writes_the_same_files_into_an_archive_every_time() {
    let (folder, options) = (folder_with(&[]), "gen monkey-map --seed 7 --count 3 --side 5");
    run_in(&folder, &format!("{options} --out .")).success();
    let archive = gridjump(options).arg("--tar").assert().success().stderr("").get_output().stdout.clone();
    let mut count = 0;
    for member in tar::Archive::new(&archive[..]).entries().unwrap().map(Result::unwrap) {
        let saved = fs::read_to_string(folder.path().join(member.path().unwrap())).unwrap();
        assert_eq!(std::io::read_to_string(member).unwrap(), saved);
        count += 1;
    }
    assert_eq!(count, 3);
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, &archive);
    assert_eq!(std::hash::Hasher::finish(&hasher), 552_666_520_762_599_668, "released bytes never change");
    for wrong in ["--out d", "--force", "--side 0"] {
        run_in(&folder, &format!("gen monkey-map --tar {wrong}")).code(2).stdout("");
    }
}

#[test]
fn a_long_archive_gives_the_folders_records_on_any_threads() {
    let (folder, options) = (folder_with(&[]), "gen monkey-map --count 400 --side 70 --moves 20");
    run_in(&folder, &format!("{options} --out d")).success();
    let archive = gridjump(options).arg("--tar").assert().success().get_output().stdout.clone();
    let expected = stdout(&run_in(&folder, "solve d --format csv").success())
        .replace("\nd\\", "\nd/")
        .replace("\nd/", "\nx/");
    for threads in [1, 2, 5] {
        run_on(&archive, &format!("solve x --format csv --threads {threads}"))
            .success()
            .stdout(expected.clone());
    }
}

#[test]
fn large_members_keep_their_place_on_any_threads() {
    let large = format!("######\n#@.O.#\n######\n\n{}>>", " ".repeat(5 << 20));
    let members =
        ["a", "b", "c", "d", "e"].map(|name| file(name, if name == "c" { WAREHOUSE } else { &large }));
    for threads in [1, 3] {
        let run = run_on(tar_of(&members), &format!("solve x --format jsonl --threads {threads}")).success();
        let answers: Vec<_> =
            json_lines(&run).iter().map(|record| record["part1"].as_u64().unwrap()).collect();
        assert_eq!(answers, [104, 104, 10092, 104, 104]);
    }
}
