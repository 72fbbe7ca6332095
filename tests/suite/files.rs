//! `gridjump::files`, as a library. The tests of the command cover the formats that it reads.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gridjump::files::{Content, Corpus, Event, LeftOut, Problem, Record, Shard};
use gridjump::{ErrorKind, Options, Puzzle, WarehouseGenerator};
use tempfile::TempDir;

fn input(seed: u64) -> String {
    WarehouseGenerator::default().width(12).height(9).moves(50).generate(seed).unwrap()
}

fn folder_of(count: u64) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    (0..count).for_each(|seed| fs::write(folder.path().join(format!("{seed:04}.txt")), input(seed)).unwrap());
    folder
}

fn records(corpus: &Corpus) -> Vec<Record> {
    let mut records = Vec::new();
    corpus.solve(Options::default(), |record| {
        records.push(record);
        Continue(())
    });
    records
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn records_come_in_order_on_the_current_pool() {
    let (folder, pool) = (folder_of(700), pool(3));
    let mut answers = Vec::new();
    let counts = pool.install(|| {
        Corpus::new([folder.path()]).solve(Options::default(), |record| {
            assert!(pool.current_thread_index().is_some());
            answers.push(record.result.unwrap());
            Continue(())
        })
    });
    assert_eq!(answers, Vec::from_iter((0..700).map(|seed| gridjump::solve(input(seed)).unwrap())));
    assert_eq!((counts.solved, counts.failed), (700, 0));
}

#[test]
fn every_file_is_accounted_for() {
    let folder = folder_of(1);
    for (name, text) in [("bad.txt", "###\n#0#\n###\n\n>"), ("notes.txt", "?"), ("w.dat", &input(0))] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let corpus = Corpus::new([folder.path(), Path::new("-")]);
    let [_, bad, notes, dash] = &records(&corpus)[..] else { panic!("not four records") };
    let error = bad.result.as_ref().unwrap_err().invalid().unwrap();
    assert_eq!((error.kind(), bad.puzzle()), (ErrorKind::InvalidMap, Some(Puzzle::Warehouse)));
    assert!(matches!(notes.result, Err(Problem::Unrelated(Content::Other))));
    assert!(dash.result.as_ref().is_err_and(Problem::is_missing));

    let corpus = corpus.skip_unrelated(true);
    assert_eq!(records(&corpus).len(), 3);
    let counts = corpus.solve(Options::default(), |_| Continue(()));
    assert_eq!((counts.solved, counts.failed), (1, 2));
    assert_eq!((counts.unrelated[&Content::Other], counts.left_out[&LeftOut::OtherExtension]), (1, 1));
    assert_eq!(records(&corpus.globs(["*.dat".parse().unwrap()])).len(), 4);
}

#[test]
fn no_problem_names_a_flag() {
    let empty = folder_of(0);
    let message = records(&Corpus::new([empty.path()])).remove(0).result.unwrap_err().to_string();
    assert!(message.starts_with("no inputs here") && !message.contains("--"), "{message}");
    assert_eq!(Shard::new(0, 4).unwrap_err().kind(), ErrorKind::InvalidSetting);
}

#[test]
fn files_are_read_without_being_solved_from_a_folder_and_a_tar_gz() {
    let folder = folder_of(200);
    fs::write(folder.path().join("notes.txt"), "?").unwrap();
    let archive = tempfile::NamedTempFile::new().unwrap();
    let mut builder = tar::Builder::new(flate2::write::GzEncoder::new(&archive, flate2::Compression::fast()));
    for name in (0..200).map(|seed| format!("{seed:04}.txt")).chain(["notes.txt".into()]) {
        builder.append_path_with_name(folder.path().join(&name), name).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap();

    for path in [folder.path(), archive.path()] {
        let mut texts = Vec::new();
        Corpus::new([path]).read(|source, bytes| {
            assert_eq!(source.given(), path);
            texts.push(String::from_utf8(bytes.unwrap()).unwrap());
            Continue(())
        });
        assert_eq!(texts, Vec::from_iter((0..200).map(input).chain(["?".into()])));
    }
}

#[test]
fn a_run_ends_when_the_caller_says_so() {
    let folder = folder_of(2000);
    let corpus = Corpus::new([folder.path(); 3]);
    assert_eq!(pool(3).install(|| corpus.solve(Options::default(), |_| Break(()))).solved, 1);

    let (stop, mut calls) = (Arc::new(AtomicBool::new(false)), 0);
    let on_event = |event| {
        calls += usize::from(stop.load(Ordering::Relaxed));
        stop.fetch_or(matches!(event, Event::Records(_)), Ordering::Relaxed);
        Continue(())
    };
    pool(3).install(|| {
        corpus.until(Arc::clone(&stop)).solve_with_events(Options::default(), |_| Vec::new(), on_event)
    });
    assert_eq!((stop.load(Ordering::Relaxed), calls), (true, 0));
}

#[test]
#[should_panic = "the caller's own"]
fn a_panic_in_a_callback_reaches_the_caller() {
    // The window is far shorter than the folder, so the other threads would wait for ever.
    let folder = folder_of(600);
    pool(3).install(|| Corpus::new([folder.path()]).read(|_, _| panic!("the caller's own")));
}

#[test]
fn one_input_needs_no_pool() {
    let folder = folder_of(2);
    for (path, expected) in [(folder.path().join("0000.txt"), false), (folder.path().into(), true)] {
        let mut needs_pool = false;
        Corpus::new([path]).solve_with_events(
            Options::default(),
            |_| Vec::new(),
            |event| {
                needs_pool |= matches!(event, Event::NeedsPool);
                Continue(())
            },
        );
        assert_eq!(needs_pool, expected);
    }
}
