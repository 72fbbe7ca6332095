//! Times solvers beside gridjump on the same inputs, and checks every answer.
//!
//! ```text
//! input -> entrant (setback) -> standings (statistics) -> table
//! ```

pub mod entrant;
pub mod input;
mod setback;
mod standings;
mod statistics;
pub mod table;

use self::entrant::{Entrant, Entry};
use self::input::Input;
use self::standings::Standings;
use crate::failure::Failure;
use crate::output::progress::Progress;
use crate::rival::referee::Terms;
use crate::rival::work_dir::WorkDir;

/// After an interruption, the standings cover the inputs that every solver has finished.
pub fn run(
    entries: &[Entry],
    inputs: &[Input],
    runs: usize,
    work_dir: &WorkDir,
    terms: &Terms,
) -> Result<Standings, Failure> {
    let entrants = entries.iter().map(|entry| Entrant::new(entry, work_dir, terms));
    let mut entrants: Vec<Entrant> =
        entrants.chain([Entrant::gridjump(work_dir, terms)]).collect::<Result<_, _>>()?;
    let mut progress = Progress::new(inputs.len() * runs * entrants.len(), "runs");
    let (mut done, mut finished) = (0, 0);

    // All runs on one input come together, as a solver that compiles it in must build for each.
    let ending = inputs.iter().try_for_each(|input| {
        let warms_up = finished == 0 || !terms.places.is_empty();
        for entrant in &mut entrants {
            entrant.begin(input, warms_up)?;
        }
        for round in 0..runs {
            // By turns, and each round led by another, so that all share what the machine does meanwhile.
            for turn in round..round + entrants.len() {
                let index = turn % entrants.len();
                entrants[index].time(input)?;
                done += 1;
                progress.set(done);
            }
        }
        finished += 1;
        Ok(())
    });
    match ending {
        Err(Failure::Interrupted) if finished > 0 => {}
        ending => ending?,
    }
    Ok(Standings::new(&entrants, finished, runs, terms))
}
