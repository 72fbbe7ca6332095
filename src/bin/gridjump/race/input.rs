//! One input of a race.

use std::collections::HashMap;
use std::path::PathBuf;

use gridjump::duel::internal::AnswerKey;
use gridjump::{Part, Puzzle};

use crate::external::settings::RunSettings;
use crate::output::escape;

pub struct RaceInput {
    pub origin: Origin,
    pub bytes: Vec<u8>,
    /// The right answers for each part that a solver is checked on.
    pub expected: HashMap<Option<Part>, AnswerKey>,
}

pub enum Origin {
    File(PathBuf),
    /// The input that `gridjump gen` makes from this seed.
    Generated(Puzzle, u64),
}

impl RaceInput {
    /// `None` if the input lacks one of `parts`, as a warehouse that is already wide lacks part 1.
    pub fn new(
        origin: Origin,
        bytes: Vec<u8>,
        parts: &[Option<Part>],
        settings: &RunSettings,
    ) -> Option<Self> {
        let solve = |&part| Some((part, AnswerKey::of(&bytes, settings.options().part(part))?));
        let expected = parts.iter().map(solve).collect::<Option<_>>()?;
        Some(Self { origin, bytes: settings.formatting().rewrite(bytes), expected })
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File(path) => escape::path(path),
            Origin::Generated(puzzle, seed) => format!("the {puzzle} of seed {seed}"),
        }
    }
}
