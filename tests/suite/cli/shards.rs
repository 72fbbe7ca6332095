//! `--shard`

use super::packing::*;
use super::*;

/// The records of each of `count` shards of `solve`, without their headers.
fn shards(folder: &TempDir, source: &str, count: usize) -> Vec<Vec<String>> {
    let records = |number| {
        let run = run_in(folder, &format!("solve {source} --format csv --shard {number}/{count}")).success();
        stdout(&run).lines().skip(1).map(|line| line.replace('\\', "/")).collect()
    };
    (1..=count).map(records).collect()
}

/// What `check --shard` prints if so many `inputs` of all the `rows` are its own.
fn summary(inputs: usize, rows: usize) -> String {
    let (answers, others) = (2 * inputs, rows - inputs);
    format!(
        "{inputs} inputs, {answers} answers: {answers} right, 0 wrong; {others} rows left to other shards\n"
    )
}

#[test]
fn shards_cover_every_source_once_and_evenly_by_the_names_below_it() {
    let files = corpus(200);
    let folder = folder_with(&borrowed(&files));
    let whole = run_in(&folder, "solve . --format csv").success();
    let expected = shards(&folder, ".", 4);
    let mut joined = expected.concat();
    joined.sort();
    assert_eq!(joined, Vec::from_iter(stdout(&whole).lines().skip(1).map(|line| line.replace('\\', "/"))));
    // Runs of different releases may share the work, so a name keeps its shard.
    assert_eq!(Vec::from_iter(expected.iter().map(Vec::len)), [53, 48, 50, 49]);

    let renamed = |shards: Vec<Vec<String>>, root: &str| -> Vec<Vec<String>> {
        shards.iter().map(|records| records.iter().map(|it| it.replacen(root, "./", 1)).collect()).collect()
    };
    fs::write(folder.path().join("list"), Vec::from_iter(files.iter().map(|(name, _)| &**name)).join("\n"))
        .unwrap();
    assert_eq!(renamed(shards(&folder, "--files-from list", 4), ""), expected);
    for archive in every_kind(&borrowed(&files)) {
        fs::write(folder.path().join("x"), archive).unwrap();
        assert_eq!(renamed(shards(&folder, "x", 4), "x/"), expected);
    }
    let nested = Vec::from_iter(files.iter().map(|(name, text)| (format!("in/{name}"), text.clone())));
    for archive in every_kind(&borrowed(&nested)) {
        fs::write(folder.path().join("x"), archive).unwrap();
        assert_eq!(renamed(shards(&folder, "x/in", 4), "x/in/"), expected);
    }
}

#[test]
fn joined_csv_files_are_one_and_check_is_split_too() {
    let folder = folder_with(&borrowed(&corpus(30)));
    let solve = |number| {
        stdout(&run_in(&folder, &format!("solve . --format csv --shard {number}/3")).success()).to_owned()
    };
    fs::write(folder.path().join("answers.csv"), [1, 2, 3].map(solve).concat()).unwrap();
    run_in(&folder, "check answers.csv").success().stdout("30 inputs, 60 answers: 60 right, 0 wrong\n");
    for path in [".", "answers.csv"] {
        for number in 1..=3 {
            let inputs = solve(number).lines().count() - 1;
            let summary = summary(inputs, 30);
            run_in(&folder, &format!("check {path} --shard {number}/3")).success().stdout(summary);
        }
    }
}

#[test]
fn a_corpus_and_its_csv_file_are_split_as_the_corpus_is() {
    let files = Vec::from_iter(corpus(30).into_iter().map(|(name, text)| (format!("corpus/{name}"), text)));
    let folder = folder_with(&borrowed(&files));
    fs::write(folder.path().join("a.csv"), stdout(&run_in(&folder, "solve corpus --format csv"))).unwrap();
    for (number, inputs) in (1..).zip(shards(&folder, "corpus", 3).iter().map(Vec::len)) {
        let summary = summary(inputs, 30);
        run_in(&folder, &format!("check corpus a.csv --shard {number}/3")).success().stdout(summary);
        run_in(&folder, &format!("solve not-mounted --shard {number}/3")).code(1);
    }
}

#[test]
fn a_shard_with_no_input_is_no_failure() {
    let folder = folder_with(&[("w.txt", WAREHOUSE), ("w.out", "10092")]);
    for path in [".", "w.txt"] {
        assert_eq!(shards(&folder, path, 3).concat().len(), 1);
        let check = |number| {
            stdout(&run_in(&folder, &format!("check {path} --shard {number}/3")).success()).to_owned()
        };
        assert_eq!([1, 2, 3].map(check).iter().filter(|summary| summary.contains("1 right")).count(), 1);
    }
    let folder = folder_with(&[("corpus/w.txt", WAREHOUSE), ("header.csv", "input,part1,part2\n")]);
    for number in 1..=3 {
        let rows = run_in(&folder, &format!("solve corpus --format csv --shard {number}/3")).success();
        fs::write(folder.path().join("a.csv"), stdout(&rows)).unwrap();
        run_in(&folder, &format!("check corpus a.csv --shard {number}/3")).success();
        let has_lost_a_row = stdout(&rows).contains("w.txt");
        run_in(&folder, &format!("check corpus header.csv --shard {number}/3"))
            .code(i32::from(has_lost_a_row));
    }
    for shard in ["0/3", "4/3", "1/0", "1"] {
        run_in(&folder, &format!("solve . --shard {shard}")).code(2);
    }
}
