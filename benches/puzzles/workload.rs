//! Inputs with their answers, made only when a benchmark first needs them.

use std::cell::LazyCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use gridjump::{Answers, Error, Part, Puzzle};
use walkdir::WalkDir;

use crate::{PUZZLES, reference};

/// A branch predictor cannot learn this many full-size inputs.
pub const DISTINCT: usize = 256;

#[derive(Clone)]
pub struct Case {
    pub input: Vec<u8>,
    /// The input for solvers that take a `&str`, converted before any timing starts.
    pub text: String,
    pub answers: reference::Parts,
}

impl Case {
    pub fn new(input: Vec<u8>, answers: reference::Parts) -> Self {
        Self { text: String::from_utf8_lossy(&input).into_owned(), input, answers }
    }

    fn by_reference(input: Vec<u8>) -> Self {
        let answers = reference::solve(&input).expect("the input is valid");
        Self::new(input, answers)
    }

    pub fn by_engine(input: &[u8]) -> Self {
        let answers = gridjump::solve(input).expect("the input is valid");
        Self::new(input.to_vec(), [answers.part1, answers.part2])
    }

    pub fn check(&self, result: Result<Answers, Error>) {
        let answers = match result {
            Ok(answers) => [answers.part1, answers.part2],
            Err(error) => [Some(error.part1().unwrap_or_else(|| panic!("{error}"))), None],
        };
        assert_eq!(answers, self.answers);
    }
}

type Make = Box<dyn FnOnce() -> Vec<Case>>;

#[derive(Clone)]
pub struct Workload(Rc<LazyCell<Vec<Case>, Make>>);

impl Workload {
    fn lazy(make: impl FnOnce() -> Vec<Case> + 'static) -> Self {
        Self(Rc::new(LazyCell::new(Box::new(make))))
    }

    pub fn generated(count: usize, generate: impl Fn(u64) -> String + 'static) -> Self {
        // With `--test`, criterion solves only the first input, so the others need not be made.
        let count = if std::env::args().any(|argument| argument == "--test") { 1 } else { count };
        Self::lazy(move || (0..count as u64).map(|seed| Case::by_reference(generate(seed).into())).collect())
    }

    pub fn of_one(make: impl FnOnce() -> Case + 'static) -> Self {
        Self::lazy(|| vec![make()])
    }

    /// The files below `path` that solve without an error, for each puzzle that has any.
    pub fn read(path: &Path) -> Vec<(Puzzle, Self)> {
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        let inputs: Vec<(Puzzle, Vec<u8>)> = files
            .filter_map(|file| fs::read(file.path()).ok())
            .filter_map(|input| Some((gridjump::solve(&input).ok()?.puzzle, input)))
            .collect();
        if inputs.is_empty() {
            eprintln!("GRIDJUMP_BENCH_INPUTS: no valid input in {path:?}; `gridjump solve` can say why");
            std::process::exit(1);
        }
        let of_puzzle = |puzzle| {
            let own: Vec<_> =
                inputs.iter().filter(|(of, _)| *of == puzzle).map(|(_, input)| input.clone()).collect();
            let caveat = if own.len() < DISTINCT { ", too few to defeat the branch predictor" } else { "" };
            (!own.is_empty()).then(|| {
                eprintln!("{puzzle} inputs: {}{caveat}", own.len());
                (puzzle, Self::lazy(|| own.into_iter().map(Case::by_reference).collect()))
            })
        };
        PUZZLES.into_iter().filter_map(of_puzzle).collect()
    }

    pub fn cases(&self) -> &[Case] {
        &self.0
    }

    pub fn derive(&self, change: impl FnOnce(&[Case]) -> Vec<Case> + 'static) -> Self {
        let source = self.clone();
        Self::lazy(move || change(source.cases()))
    }

    pub fn first_only(&self) -> Self {
        self.derive(|cases| cases[..1].to_vec())
    }

    /// The same inputs, expecting the answer to `part` alone. With `None`, nothing changes.
    pub fn only(&self, part: Option<Part>) -> Self {
        let keep = move |case: &Case| {
            let wanted =
                |each: Part| case.answers[each as usize].filter(|_| part.is_none_or(|only| only == each));
            Case { answers: Part::BOTH.map(wanted), ..case.clone() }
        };
        self.derive(move |cases| cases.iter().map(keep).collect())
    }

    pub fn with_crlf(&self) -> Self {
        let respell = |case: &Case| match str::from_utf8(&case.input) {
            Ok(text) => Case::new(text.replace("\r\n", "\n").replace('\n', "\r\n").into(), case.answers),
            Err(_) => case.clone(),
        };
        self.derive(move |cases| cases.iter().map(respell).collect())
    }

    pub fn rotation(&self) -> Rotation {
        Rotation { workload: self.clone(), next: 0 }
    }
}

/// Each sample goes on from where the last one stopped, so that short samples do not favour the first inputs.
pub struct Rotation {
    workload: Workload,
    next: usize,
}

impl Rotation {
    pub fn next(&mut self, count: u64) -> impl Iterator<Item = &Case> {
        let (cases, first) = (self.workload.cases(), self.next);
        self.next = (first + count as usize) % cases.len();
        cases.iter().cycle().skip(first).take(count as usize)
    }
}
