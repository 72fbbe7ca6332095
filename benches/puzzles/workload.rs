//! Inputs and their expected answers. Each is made only when a benchmark first needs it.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use gridjump::{Answers, Error, Part};
use rayon::prelude::*;

use crate::fail;
use crate::reference::{self, Parts};

/// A branch predictor cannot learn this many full-size inputs.
pub const DISTINCT: usize = 256;

#[derive(Clone)]
pub struct Input {
    /// Its seed or its file.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// The bytes for solvers that take a `&str`, converted before any timing starts.
    pub text: Arc<str>,
}

impl Input {
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        // This follows a byte order mark and drops it, so that a UTF-16 file is text to those solvers too.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Self { name, text: text.into(), bytes: bytes.into() }
    }

    fn by_reference(&self) -> Parts {
        reference::solve(&self.bytes)
            .unwrap_or_else(|| fail(format_args!("the reference solver refuses {}", self.name)))
    }

    fn by_gridjump(&self) -> Parts {
        self.parts(gridjump::solve(&self.bytes))
    }

    fn parts(&self, result: Result<Answers, Error>) -> Parts {
        match result {
            Ok(answers) => [answers.part1, answers.part2],
            Err(error) => fail(format_args!("gridjump refuses {}: {error}", self.name)),
        }
    }
}

/// An input with its expected answers.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub input: &'a Input,
    pub expected: Parts,
}

impl Case<'_> {
    /// Ends the run unless gridjump's `result` is right.
    pub fn check(self, result: Result<Answers, Error>) {
        self.check_parts("gridjump", self.input.parts(result));
    }

    /// Ends the run unless the `answers` of `solver` are right.
    pub fn check_parts(self, solver: &str, answers: Parts) {
        if let Some(part) = Part::BOTH.into_iter().find(|&p| answers[p as usize] != self.expected[p as usize])
        {
            let [found, expected] = [answers, self.expected]
                .map(|parts| parts[part as usize].map_or("nothing".into(), |answer| answer.to_string()));
            let input = &self.input.name;
            fail(format_args!(
                "{solver} answers {found} to part {part}, where {expected} is right, on {input}"
            ));
        }
    }
}

type Lazy<T> = Rc<LazyCell<T, Box<dyn FnOnce() -> T>>>;

fn lazy<T>(make: impl FnOnce() -> T + 'static) -> Lazy<T> {
    Rc::new(LazyCell::new(Box::new(make)))
}

#[derive(Clone)]
pub struct Workload {
    inputs: Lazy<Vec<Input>>,
    expected: Lazy<Vec<Parts>>,
}

impl Workload {
    /// These inputs, with the answers of the tests' plain solver.
    pub fn new(make: impl FnOnce() -> Vec<Input> + 'static) -> Self {
        let inputs = lazy(make);
        let source = inputs.clone();
        let expected = lazy(move || {
            if source.len() > DISTINCT {
                eprintln!("The plain solver is working out the answers to {} inputs", source.len());
            }
            source.par_iter().map(Input::by_reference).collect()
        });
        Self { inputs, expected }
    }

    pub fn generated(count: usize, generate: impl Fn(u64) -> String + 'static) -> Self {
        let input = move |seed| Input::new(format!("seed {seed}"), generate(seed).into());
        Self::new(move || (0..count as u64).map(input).collect())
    }

    /// One input, whose answers are known from its shape.
    pub fn of_one(name: &'static str, make: impl FnOnce() -> (String, Parts) + 'static) -> Self {
        Self::of_pairs(move || {
            let (text, expected) = make();
            vec![(Input::new(name.into(), text.into()), expected)]
        })
    }

    fn of_pairs(make: impl FnOnce() -> Vec<(Input, Parts)> + 'static) -> Self {
        let pairs = lazy(make);
        let same_pairs = pairs.clone();
        Self {
            inputs: lazy(move || pairs.iter().map(|(input, _)| input.clone()).collect()),
            expected: lazy(move || same_pairs.iter().map(|&(_, expected)| expected).collect()),
        }
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> + Clone {
        self.inputs.iter().zip(self.expected.iter()).map(|(input, &expected)| Case { input, expected })
    }

    /// The same inputs with gridjump's answers, for timing other solvers. The reference would take so long
    /// to find the answers that it would be the top hotspot of a profile.
    pub fn answered_by_gridjump(&self) -> Self {
        let inputs = self.inputs.clone();
        Self {
            inputs: inputs.clone(),
            expected: lazy(move || inputs.iter().map(Input::by_gridjump).collect()),
        }
    }

    /// The inputs that have `part`, expecting its answer alone. With `None`, those that have both parts.
    pub fn only(&self, part: Option<Part>) -> Self {
        let is_asked = move |each: Part| part.is_none_or(|only| only == each);
        self.subset(move |mut cases| {
            cases.retain(|case| {
                Part::BOTH.into_iter().all(|each| !is_asked(each) || case.expected[each as usize].is_some())
            });
            for case in &mut cases {
                case.expected =
                    Part::BOTH.map(|each| case.expected[each as usize].filter(|_| is_asked(each)));
            }
            cases
        })
    }

    pub fn with_crlf(&self) -> Self {
        let respell = |input: &Input| match str::from_utf8(&input.bytes) {
            Ok(text) => {
                Input::new(input.name.clone(), text.replace("\r\n", "\n").replace('\n', "\r\n").into())
            }
            Err(_) => input.clone(),
        };
        let inputs = self.inputs.clone();
        Self { inputs: lazy(move || inputs.iter().map(respell).collect()), expected: self.expected.clone() }
    }

    pub fn first_only(&self) -> Self {
        let inputs = self.inputs.clone();
        Self::new(move || inputs.iter().take(1).cloned().collect())
    }

    /// The cases that `choose` picks from these.
    pub fn subset(&self, choose: impl FnOnce(Vec<Case>) -> Vec<Case> + 'static) -> Self {
        let source = self.clone();
        let pair = |case: Case| (case.input.clone(), case.expected);
        Self::of_pairs(move || choose(source.cases().collect()).into_iter().map(pair).collect())
    }
}
