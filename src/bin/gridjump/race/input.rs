//! One input of a race.

use std::path::PathBuf;

use gridjump::duel::internal::AnswerKey;
use gridjump::{Part, Puzzle};

use crate::external::settings::RunSettings;
use crate::output::escape;

pub struct Input {
    pub origin: Origin,
    pub bytes: Vec<u8>,
    /// The right answers for each part that a solver is checked on.
    expected_by_part: Vec<(Option<Part>, AnswerKey)>,
}

pub enum Origin {
    File(PathBuf),
    /// The input that `gridjump gen` makes from this seed.
    Generated(Puzzle, u64),
}

impl Input {
    /// `None` if the input lacks one of `parts`, as a warehouse that is already wide lacks part 1.
    pub fn new(
        origin: Origin,
        bytes: Vec<u8>,
        parts: &[Option<Part>],
        settings: &RunSettings,
    ) -> Option<Self> {
        let expected_by_part = parts
            .iter()
            .map(|&part| Some((part, AnswerKey::of(&bytes, settings.options().part(part))?)))
            .collect::<Option<_>>()?;
        Some(Self { origin, bytes: settings.formatting.rewrite(bytes), expected_by_part })
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File(path) => escape::path(path),
            Origin::Generated(puzzle, seed) => format!("the {puzzle} of seed {seed}"),
        }
    }

    /// `part` must be one of those that the input was made with.
    pub fn expected(&self, part: Option<Part>) -> AnswerKey {
        self.expected_by_part
            .iter()
            .find(|(known, _)| *known == part)
            .expect("every solver's part has been solved")
            .1
    }
}
