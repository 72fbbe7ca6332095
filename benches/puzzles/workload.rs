//! Inputs and their expected answers. Each set is made only when a benchmark first needs it.

use std::cell::LazyCell;
use std::rc::Rc;

use gridjump::PerPart;
use gridjump::bench::internal::{TestCase, Timer};
use rayon::prelude::*;

use crate::suite::MakeTimer;
use crate::{fail, reference};

type MakeCases = Box<dyn FnOnce() -> Vec<TestCase>>;

#[derive(Clone)]
pub struct Workload(Rc<LazyCell<Vec<TestCase>, MakeCases>>);

impl Workload {
    pub fn new(make: impl FnOnce() -> Vec<TestCase> + 'static) -> Self {
        Self(Rc::new(LazyCell::new(Box::new(make))))
    }

    /// The inputs of the seeds below `count`, with the answers of the tests' plain solver.
    pub fn generated(count: usize, generate: impl Fn(u64) -> String + Sync + 'static) -> Self {
        let case = move |seed| by_reference(format!("seed {seed}"), generate(seed).into());
        Self::new(move || (0..count as u64).into_par_iter().map(&case).collect())
    }

    pub fn cases(&self) -> &[TestCase] {
        &self.0
    }

    /// The cases that `change` makes of these.
    pub fn derive(&self, change: impl FnOnce(&[TestCase]) -> Vec<TestCase> + 'static) -> Self {
        let source = self.clone();
        Self::new(move || change(source.cases()))
    }

    pub fn answered_by_reference(&self) -> Self {
        self.derive(|cases| {
            cases.par_iter().map(|case| by_reference(case.name.clone(), case.text.clone())).collect()
        })
    }

    pub fn with_crlf(&self) -> Self {
        let convert =
            |case: &TestCase| TestCase { text: case.text.replace('\n', "\r\n").into(), ..case.clone() };
        self.derive(move |cases| cases.iter().map(convert).collect())
    }

    /// A benchmark of these inputs.
    pub fn timed(&self, timer: impl Fn(&[TestCase]) -> Timer + 'static) -> MakeTimer {
        let source = self.clone();
        Box::new(move || timer(source.cases()))
    }
}

/// The input with the answers of the tests' plain solver.
pub fn by_reference(name: String, text: std::sync::Arc<str>) -> TestCase {
    let [part1, part2] = reference::solve(text.as_bytes())
        .unwrap_or_else(|| fail(format_args!("the reference solver refuses {name}")));
    TestCase { name, text, expected: PerPart { part1, part2 } }
}
