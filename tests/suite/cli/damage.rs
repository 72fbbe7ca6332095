//! Damage to an archive never passes as a result.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tar::EntryType;

use super::packing::*;
use super::*;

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
        // A header of zeros looks like the end, but members follow.
        ([&whole[..second], &[0; 1024], b"text", &[0; 508], &whole].concat(), 1, "the archive is corrupt"),
        (compressed[..compressed.len() - 4].to_vec(), 2, "the gzip data is cut off"),
        (flipped(compressed.clone(), 6), 0, "the gzip data is corrupt"),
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
fn a_corrupt_tar_gz_gives_no_answer_and_costs_no_other_input() {
    let mut archive = gzip(tar_of(&[file("w.txt", WAREHOUSE), file("bad.txt", "###\n#0#\n###\n\n>")]));
    *archive.iter_mut().rev().nth(6).unwrap() ^= 1;
    let run = run_on(&archive, "solve w.txt x w.txt --format jsonl").code(1);
    assert_eq!(names(&run), ["w.txt", "x", "w.txt"]);
    assert_says(&run, "3 inputs: 2 solved, 1 failed");
    assert!(!stderr(&run).contains("bad.txt"));
    for command in ["solve x", "solve x/w.txt", "show x/w.txt", "bench x"] {
        assert_says(&run_on(&archive, command).code(1).stdout(""), "the gzip data is corrupt");
    }
    assert_says(&run_on(&archive, "check x").code(1), "the gzip data is corrupt");
}

#[test]
fn damage_at_the_start_of_a_joined_tar_gz_is_not_text_after_the_end() {
    let mut second = gzip(two_inputs());
    second[0] ^= 0x20;
    assert_says(
        &run_on([gzip(two_inputs()), second].concat(), "solve x").code(1),
        "the gzip data is corrupt",
    );
}

#[test]
fn inputs_that_a_cut_has_cost_are_not_called_wrong() {
    let folder =
        folder_with(&[("a.csv", "input,part1,part2\nx/w.txt,10092,\nx/a/m.txt,6032,\nx/b.txt,1,2\n")]);
    fs::write(folder.path().join("x"), &two_inputs()[..file("w.txt", WAREHOUSE).len()]).unwrap();
    let run = run_in(&folder, "check a.csv").code(1);
    let run = run.stdout("1 input, 1 answer: 1 right, 0 wrong; 2 inputs not verified\n");
    assert!(stderr(&run).lines().count() == 1 && stderr(&run).contains("the archive is cut off"));
}

#[test]
fn more_records_are_held_back_than_fit_in_the_memory_for_them() {
    let folder = "long/".repeat(800);
    let named = |number| [pax(&[("path", &format!("{folder}{number}"))]), file("cut", MONKEY_MAP)].concat();
    let run = run_on(gzip(tar_of(&Vec::from_iter((0..2200).map(named)))), "solve x").success();
    assert!(stdout(&run).len() > 8 << 20);
    assert_eq!(stdout(&run).lines().filter(|line| line.ends_with("Part 2: 5031")).count(), 2200);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(25), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_record_with_answers_differs_from_the_whole_archives(place: Index, bit in 0..8, is_cut: bool) {
        let files = corpus(12);
        let folder = run_in(folder_with(&borrowed(&files)), "solve . --format jsonl").success();
        let whole = stdout(&folder).replace("\\\\", "/").replace("\"./", "\"x/");
        for (kind, mut archive) in every_kind(&borrowed(&files)).into_iter().enumerate() {
            let mut at = place.index(archive.len());
            if is_cut {
                archive.truncate(at);
            } else {
                if kind == 0 {
                    // A plain tar has checksums for its headers alone.
                    let sizes = files.iter().take(at % files.len()).map(|(name, text)| file(name, text).len());
                    at = sizes.sum::<usize>() + at % 512;
                }
                archive[at] ^= 1_u8 << bit;
            }
            let run = run_on(archive, "solve x --format jsonl");
            for record in stdout(&run).lines().filter(|record| !record.contains("\"part1\":null")) {
                prop_assert!(whole.lines().any(|line| line == record), "kind {kind}: {record}");
            }
            prop_assert!(stdout(&run) == whole || !stderr(&run).is_empty(), "kind {kind}");
        }
    }
}
