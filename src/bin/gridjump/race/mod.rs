//! Times solvers beside gridjump on the same inputs, and checks every answer.
//!
//! ```text
//! solver_spec, input -> timed_solver (first_failure) -> results (statistics) -> table
//! ```

mod first_failure;
pub mod input;
mod results;
pub mod solver_spec;
mod statistics;
pub mod table;
mod timed_solver;

use gridjump::Part;

use self::input::RaceInput;
use self::results::Standings;
use self::solver_spec::SolverSpec;
use self::timed_solver::TimedSolver;
use crate::external::settings::RunSettings;
use crate::external::work_dir::WorkDir;
use crate::failure::Failure;
use crate::output::progress::Progress;

/// The different parts that `specs` are checked on, in the table's order. `None` stands for both.
pub fn parts(specs: &[SolverSpec]) -> Vec<Option<Part>> {
    let all = [Some(Part::One), Some(Part::Two), None];
    all.into_iter().filter(|&part| specs.iter().any(|spec| spec.part == part)).collect()
}

/// After an interruption, the results cover the inputs that every solver has finished.
pub fn run(
    specs: &[SolverSpec],
    inputs: &[RaceInput],
    runs: usize,
    work_dir: &WorkDir,
    settings: &RunSettings,
) -> Result<Standings, Failure> {
    let theirs = specs.iter().map(|spec| TimedSolver::new(spec, work_dir, settings));
    // Each part has a ranking of its own, so gridjump runs once for each.
    let ours = parts(specs).into_iter().map(|part| TimedSolver::gridjump(part, work_dir, settings));
    let mut solvers: Vec<TimedSolver> = theirs.chain(ours).collect::<Result<_, _>>()?;
    let mut progress = Progress::new(inputs.len() * runs * solvers.len(), "runs");
    let mut finished = 0;

    // All runs on one input come together, because a solver that compiles it in must build for each.
    let ending = inputs.iter().try_for_each(|input| {
        let warms_up = finished == 0 || !settings.places.is_empty();
        for solver in &mut solvers {
            solver.start_input(input, warms_up)?;
        }
        for round in 0..runs {
            // The runs are interleaved, and a different solver starts each round, so that other load on
            // the machine affects them all alike.
            for offset in 0..solvers.len() {
                let index = (round + offset) % solvers.len();
                solvers[index].time(input)?;
                progress.advance(1);
            }
        }
        finished += 1;
        Ok(())
    });
    match ending {
        Err(Failure::Interrupted) if finished > 0 => {}
        ending => ending?,
    }
    Ok(Standings::new(&solvers, finished, runs, settings))
}
