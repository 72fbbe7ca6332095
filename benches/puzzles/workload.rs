//! Inputs with their answers, made only when a benchmark first needs them.

use std::cell::LazyCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use gridjump::{Answers, Error, Puzzle};
use walkdir::WalkDir;

use crate::{PUZZLES, reference};

/// Enough full-size inputs that a branch predictor cannot learn them.
pub const DISTINCT: usize = 256;

#[derive(Clone)]
pub struct Case {
    pub input: Vec<u8>,
    pub answers: reference::Parts,
}

impl Case {
    fn by_reference(input: Vec<u8>) -> Self {
        Self { answers: reference::solve(&input).expect("the input is valid"), input }
    }

    pub fn by_engine(input: &[u8]) -> Self {
        let answers = gridjump::solve(input).expect("the input is valid");
        Self { input: input.to_vec(), answers: [answers.part1, answers.part2] }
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
        // A smoke test solves only the first.
        let count = if std::env::args().any(|argument| argument == "--test") { 1 } else { count };
        Self::lazy(move || (0..count as u64).map(|seed| Case::by_reference(generate(seed).into())).collect())
    }

    /// One input, from a pair whose second has the same answers.
    pub fn with_answers_of(pair: impl FnOnce() -> (String, String) + 'static) -> Self {
        Self::lazy(|| {
            let (input, simpler) = pair();
            vec![Case { input: input.into(), ..Case::by_reference(simpler.into()) }]
        })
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

    pub fn with_crlf(&self) -> Self {
        let respell = |case: &Case| match str::from_utf8(&case.input) {
            Ok(text) => Case { input: text.replace("\r\n", "\n").replace('\n', "\r\n").into(), ..*case },
            Err(_) => case.clone(),
        };
        self.derive(move |cases| cases.iter().map(respell).collect())
    }

    pub fn rotation(&self) -> Rotation {
        Rotation { workload: self.clone(), next: 0 }
    }
}

/// Goes on from where the last sample stopped, so that short samples do not favour the first inputs.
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
