//! The right answers, which a solver's are compared with.

use crate::driver::solve_with;
use crate::model::{Options, Part, PerPart};

/// The right answers to one input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct AnswerKey {
    /// The answers to the parts that are compared.
    pub compared: PerPart<Option<u64>>,
    /// The answer to the part that is not compared, which a solver may print all the same.
    pub other: Option<u64>,
}

impl AnswerKey {
    /// Solves `input`, to compare the parts that `options` ask for. Returns `None` if it is invalid.
    pub fn of(input: &[u8], options: Options) -> Option<Self> {
        let answers = solve_with(input, options).ok()?;
        let other_part = Part::BOTH.into_iter().find(|&part| !options.wanted()[part]);
        let other = other_part.and_then(|part| solve_with(input, options.part(part)).ok()?.get(part));
        Some(Self { compared: PerPart::from_fn(|part| answers.get(part)), other })
    }

    /// Each part that is compared, and its answer.
    pub fn asked(&self) -> impl DoubleEndedIterator<Item = (Part, u64)> {
        Part::BOTH.into_iter().filter_map(|part| Some((part, self.compared[part]?)))
    }

    /// The part that is compared, if not both.
    pub fn only_part(&self) -> Option<Part> {
        let mut parts = self.asked().map(|(part, _)| part);
        parts.next().filter(|_| parts.next().is_none())
    }

    /// To how many of the two parts `number` is the answer, whether or not they are compared.
    pub fn parts_answered_by(&self, number: i128) -> usize {
        let answers = self.asked().map(|(_, answer)| answer).chain(self.other);
        answers.filter(|&answer| number == answer.into()).count()
    }
}
