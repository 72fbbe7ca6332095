//! Every driver must refuse or answer any bytes as the reference does. See `docs/development.md`.

#![no_main]

#[path = "../reference/mod.rs"]
mod reference;

use gridjump::{Batch, Options, Part, Replay};

/// Enough copies of a warehouse that a batch runs them in lockstep.
const COPIES: usize = 16;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let result = gridjump::solve(input);
    let answers = match &result {
        Ok(answers) => Some([answers.part1, answers.part2]),
        Err(error) => error.part1().map(|part1| [Some(part1), None]),
    };
    assert_eq!(answers, reference::solve(input));
    let Some(answers) = answers else { return };

    let mut batch = Batch::default();
    (0..COPIES).for_each(|_| batch.push(input));
    assert!(batch.drain().eq(std::iter::repeat_n(result, COPIES)));

    for (part, answer) in Part::BOTH.into_iter().zip(answers) {
        let replay = Replay::new(input, Options::default().part(part));
        assert_eq!(replay.ok().and_then(Iterator::last).map(|step| step.score), answer);
    }
});
