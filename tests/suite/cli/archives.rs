//! Tar archives and gzip files as tools write them, and what every kind of archive shares with a folder.

use tar::{EntryType, Header};

use super::packing::*;
use super::*;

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
        file("inner", two_inputs()),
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
        ("book.txt", b"PK\x03\x04".to_vec()),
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
        (&b"PK\x03\x04\x14\0"[..], "solve", "the zip archive is cut off or corrupt"),
        (b"\xfd7zXZ\0\0", "solve", "xz -dc FILE | gridjump solve"),
        (b"\x28\xb5\x2f\xfd\x04", "check", "zstd -dc FILE | gridjump solve"),
        (b"BZh11AY&SY", "solve", "bzip2 -dc FILE | gridjump solve"),
        (b"PK\x05\x06\0\0", "solve", "an empty zip archive"),
        (&tar_of(&[]), "solve", "an empty tar archive"),
        (&gzip(tar_of(&[])), "solve", "an empty tar archive"),
        (&gzip(gzip(WAREHOUSE)), "solve", "run gunzip on it first"),
        (&gzip(two_inputs()), "show", "an archive; name one input in it"),
    ] {
        let run = run_on(bytes, &format!("{command} x")).code(1);
        assert_says(&run, said);
        assert_eq!(stderr(&run).lines().count(), 1);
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
        for archive in [archive.clone(), gzip(&archive)] {
            run_on(archive, &format!("solve x --format csv --threads {threads}"))
                .success()
                .stdout(expected.clone());
        }
    }
}

#[test]
fn large_members_keep_their_place_on_any_threads() {
    let large = format!("######\n#@.O.#\n######\n\n{}>>", " ".repeat(5 << 20));
    let members =
        ["a", "b", "c", "d", "e"].map(|name| file(name, if name == "c" { WAREHOUSE } else { &large }));
    for (threads, archive) in [(1, tar_of(&members)), (8, tar_of(&members)), (8, gzip(tar_of(&members)))] {
        let run = run_on(archive, &format!("solve x --format jsonl --threads {threads}")).success();
        let answers: Vec<_> =
            json_lines(&run).iter().map(|record| record["part1"].as_u64().unwrap()).collect();
        assert_eq!(answers, [104, 104, 10092, 104, 104]);
    }
}

#[test]
fn what_gnu_tar_writes_and_reads_is_accepted() {
    let header = |type_flag: u8, size: Option<u64>| {
        let mut header = Header::from_byte_slice(&[0; 512]).clone();
        header.as_old_mut().name[..5].copy_from_slice(b"label");
        header.as_old_mut().linkflag = [type_flag];
        size.inspect(|&size| header.set_size(size));
        header.set_cksum();
        header.as_bytes().to_vec()
    };
    let (whole, text) = (two_inputs(), b"Sent from my mainframe\n".to_vec());
    let unknown_type =
        tar_of(&[entry(EntryType::new(b'Z'), "w.txt", WAREHOUSE), file("a/m.txt", MONKEY_MAP)]);
    for (what, bytes, is_noted) in [
        ("a volume label", [header(b'V', None), whole.clone()].concat(), false),
        ("a folder with a size", [header(b'5', Some(4096)), whole.clone()].concat(), false),
        ("large blocking", [whole.clone(), vec![0; 20480 * 512]].concat(), false),
        ("an unknown type", unknown_type, false),
        ("text after the end", [whole.clone(), text.clone()].concat(), true),
        ("text after the gzip data", [gzip(&whole), text.clone()].concat(), true),
    ] {
        let run = run_on(bytes, "solve x --format jsonl");
        assert_eq!(names(&run), ["x/w.txt", "x/a/m.txt"], "{what}");
        assert_eq!(stderr(&run.success()).contains("ignored the bytes after"), is_noted, "{what}");
    }
    // An input does not mark its own end, so these bytes may be the rest of its moves.
    run_on([gzip(WAREHOUSE), text].concat(), "solve x").code(1).stdout("");
}

#[test]
fn every_kind_of_archive_is_solved_and_checked_as_its_folder_is() {
    let mut files = corpus(120);
    let csv =
        stdout(&run_in(folder_with(&borrowed(&files)), "solve . --format csv").success()).replace('\\', "/");
    files.extend(
        [("answers.csv", &*csv), ("e/w.in", WAREHOUSE), ("e/w.out", "10092\n1")]
            .map(|(name, text)| (name.into(), text.into())),
    );
    let expected = "x/e/w.in: part 2: expected 1, got 9021\n121 inputs, 242 answers: 241 right, 1 wrong\n";
    for archive in every_kind(&borrowed(&files)) {
        let solved = run_on(&archive, "solve x --format csv --glob !e --threads 3").success();
        assert_eq!(stdout(&solved), csv.replace("\n./", "\nx/"));
        run_on(&archive, "check x").code(1).stdout(expected);
        run_on(&archive, "check x/d1/0077.txt x/answers.csv").success();
        run_on(&archive, "check x/e/w.in")
            .code(1)
            .stdout(expected.replace("121 inputs, 242 answers: 241", "1 input, 2 answers: 1"));

        let folder = folder_with(&[("a.csv", &(stdout(&solved).to_owned() + "x/gone.txt,,1,,\n"))]);
        fs::write(folder.path().join("x"), archive).unwrap();
        let summary = "120 inputs, 240 answers: 240 right, 0 wrong; 1 input missing";
        run_in(&folder, "check a.csv --ignore-missing").success().stdout(format!("{summary}\n"));
        let both = run_in(&folder, "check a.csv x --ignore-missing --glob !e").success();
        assert!(stdout(&both).starts_with("240 inputs, 480 answers: 480 right, 0 wrong; 1 input missing"));
    }
}

#[test]
fn a_name_that_is_stored_twice_means_the_last_copy() {
    for archive in every_kind(&[("a.txt", WAREHOUSE), ("b.txt", WAREHOUSE), ("a.txt", MONKEY_MAP)]) {
        let folder = folder_with(&[]);
        fs::write(folder.path().join("x"), archive).unwrap();
        run_in(&folder, "solve x/a.txt --part 2").success().stdout("5031\n");
        assert_eq!(
            names(&run_in(&folder, "solve x/b.txt x/./a.txt --format jsonl").success()),
            ["x/b.txt", "x/./a.txt"]
        );
        let traced = gridjump("trace -").write_stdin(MONKEY_MAP).assert().success();
        run_in(&folder, "trace x/a.txt").success().stdout(stdout(&traced).to_owned());
        fs::write(folder.path().join("a.csv"), stdout(&run_in(&folder, "solve x --format csv"))).unwrap();
        run_in(&folder, "check a.csv").success().stdout("2 inputs, 4 answers: 4 right, 0 wrong\n");
    }
}

#[test]
fn a_hidden_folder_in_an_archive_is_pointed_out_and_can_be_named() {
    let members = [
        (".config/aocd/me/2024_15_input.txt", WAREHOUSE),
        (".config/aocd/me/2024_15a_answer.txt", "10092"),
        (".config/aocd/me/m.txt", MONKEY_MAP),
        (".config/aocd/.old/w.txt", WAREHOUSE),
        (".config/aocd2/w.txt", WAREHOUSE),
    ];
    for archive in every_kind(&members) {
        for command in ["check x", "solve x"] {
            assert_says(
                &run_on(&archive, command).code(1),
                "except in a hidden folder; name it, as in x/.config",
            );
        }
        let summary = "1 input, 1 answer: 1 right, 0 wrong; 1 input has no answers\n";
        run_on(&archive, "check x/.config/aocd").success().stdout(summary);
        let run = run_on(
            &archive,
            "solve x/.config/aocd/ w.txt x/.config/aocd/me/m.txt --glob !2024* --format jsonl",
        );
        assert_eq!(names(&run.success()), ["x/.config/aocd/me/m.txt", "w.txt", "x/.config/aocd/me/m.txt"]);
        assert_says(&run_on(&archive, "show x/.config/aocd").code(1), "a folder; name one input in it");
    }
}
