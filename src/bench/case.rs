//! An input with the answers that it must get.

use std::sync::Arc;

use crate::model::{Answers, Error, Part, PerPart};

#[derive(Clone)]
pub struct TestCase {
    /// Its seed or its file.
    pub name: String,
    pub text: Arc<str>,
    pub expected: PerPart<Option<u64>>,
}

impl TestCase {
    /// This input, expecting only the answer to `part`, or to both for `None`. It is `None` if the input
    /// lacks such a part, as a warehouse that is already wide lacks part 1.
    pub fn only(&self, part: Option<Part>) -> Option<Self> {
        let asked = PerPart::from_fn(|each| part.is_none_or(|only| only == each));
        let is_suited = Part::BOTH.into_iter().all(|each| !asked[each] || self.expected[each].is_some());
        let expected = PerPart::from_fn(|each| self.expected[each].filter(|_| asked[each]));
        is_suited.then(|| Self { expected, ..self.clone() })
    }

    pub fn check_gridjump(&self, result: Result<Answers, Error>) -> Result<(), String> {
        let answers = result.map_err(|error| format!("gridjump refuses {}: {error}", self.name))?;
        self.check("gridjump", PerPart::from_fn(|part| answers.get(part)))
    }

    pub fn check(&self, solver: &str, answers: PerPart<Option<u64>>) -> Result<(), String> {
        let Some(part) = Part::BOTH.into_iter().find(|&part| answers[part] != self.expected[part]) else {
            return Ok(());
        };
        let [found, expected] = [answers[part], self.expected[part]]
            .map(|answer| answer.map_or("nothing".into(), |answer| answer.to_string()));
        Err(format!("{solver} answers {found} to part {part}, where {expected} is right, on {}", self.name))
    }
}
