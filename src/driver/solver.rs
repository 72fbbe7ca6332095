//! Solves one input at a time.

use std::fmt;
use std::time::{Duration, Instant};

use super::parsed::Parsed;
use crate::input::Fault;
use crate::model::{Answers, Error, Options, Part, PerPart, Puzzle};
use crate::monkey_map::Tables;
use crate::warehouse::{Runner, Threads};

/// Detects the puzzle and solves both parts.
///
/// ```
/// let answers = gridjump::solve("#####\n#@O.#\n#####\n\n>>")?;
/// assert_eq!(answers.puzzle, gridjump::Puzzle::Warehouse);
/// assert_eq!((answers.part1, answers.part2), (Some(103), Some(105)));
/// # Ok::<(), gridjump::Error>(())
/// ```
///
/// # Errors
/// If the input is invalid or exceeds a limit. When only part 2 fails, [`Error::part1`] has part 1.
pub fn solve(input: impl AsRef<[u8]>) -> Result<Answers, Error> {
    Solver::default().solve(input)
}

/// Detects the puzzle, and gives each part its own result.
///
/// ```
/// let results = gridjump::solve_parts("...\n\n4");
/// assert_eq!(results.part1, Ok(1008));
/// assert_eq!(results.part2.unwrap_err().kind(), gridjump::ErrorKind::NotACube);
/// ```
pub fn solve_parts(input: impl AsRef<[u8]>) -> PerPart<Result<u64, Error>> {
    let input = input.as_ref();
    PerPart::from_fn(|part| {
        let answers = Solver::new(Options::default().part(part)).solve(input)?;
        Ok(answers.get(part).expect("the part was asked for"))
    })
}

/// Solves inputs one after another in the same memory: once warm, a valid input allocates nothing.
///
/// ```
/// let mut solver = gridjump::Solver::default();
/// assert_eq!(solver.solve("#####\n#@O.#\n#####\n\n>>")?.part1, Some(103));
/// assert_eq!(solver.solve(" .\n....\n .\n\n1R2L3R1")?.part2, Some(2017));
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Default)]
pub struct Solver {
    pub(crate) options: Options,
    pub(crate) parsed: Parsed,
    pub(crate) threads: Threads,
    runner: Runner,
    tables: Tables,
}

impl Solver {
    /// A solver that follows `options` for every input.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Solves one input.
    ///
    /// # Errors
    /// As for [`solve`], and if the input does not have the part asked for.
    pub fn solve(&mut self, input: impl AsRef<[u8]>) -> Result<Answers, Error> {
        self.solve_bytes(input.as_ref())
    }

    // Not generic, so that the engine is compiled once, in this crate.
    fn solve_bytes(&mut self, input: &[u8]) -> Result<Answers, Error> {
        let (puzzle, parts) = self.parsed.read(input, self.options)?;
        self.solve_parsed(input, puzzle, parts)
    }

    /// Solves what was just read from `input`.
    pub(crate) fn solve_parsed(
        &mut self,
        input: &[u8],
        puzzle: Puzzle,
        parts: PerPart<bool>,
    ) -> Result<Answers, Error> {
        let answers = match puzzle {
            Puzzle::Warehouse => self
                .runner
                .solve(self.parsed.warehouse(), parts, self.threads)
                .map_err(|lack| Fault::from(lack).locate(input, Some(puzzle)))?,
            Puzzle::MonkeyMap => self.parsed.map().solve(&mut self.tables, parts),
        };
        self.complete(input, puzzle, parts, answers)
    }

    /// Solves one input with its phases apart, and times each.
    ///
    /// The parts take longer in sum than in [`solve`](Self::solve), which runs both in one loop.
    ///
    /// ```
    /// let (answers, phases) = gridjump::Solver::default().time_phases("#####\n#@O.#\n#####\n\n>>")?;
    /// println!("part 1 is {:?}, parsed in {:?}", answers.part1, phases.parse);
    /// # Ok::<(), gridjump::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn time_phases(&mut self, input: impl AsRef<[u8]>) -> Result<(Answers, Phases), Error> {
        let input = input.as_ref();
        let mut clock = Instant::now();
        let mut lap = || {
            let started = std::mem::replace(&mut clock, Instant::now());
            clock - started
        };
        let (puzzle, parts) = self.parsed.read(input, self.options)?;
        let parse = lap();
        let (tables, (part1, time1), (part2, time2)) = match puzzle {
            Puzzle::Warehouse => {
                let (warehouse, runner) = (self.parsed.warehouse(), &mut self.runner);
                runner
                    .build_tables(warehouse, parts)
                    .map_err(|lack| Fault::from(lack).locate(input, Some(puzzle)))?;
                (lap(), (runner.run(warehouse, Part::One), lap()), (runner.run(warehouse, Part::Two), lap()))
            }
            Puzzle::MonkeyMap => {
                let (map, tables) = (self.parsed.map(), &mut self.tables);
                map.build_tables(tables, parts);
                (
                    lap(),
                    (map.run(tables, PerPart { part2: false, ..parts }).part1, lap()),
                    (map.run(tables, PerPart { part1: false, ..parts }).part2, lap()),
                )
            }
        };
        let answers = self.complete(input, puzzle, parts, PerPart { part1, part2 })?;
        Ok((answers, Phases { parse, tables, part1: time1, part2: time2 }))
    }

    /// The answers to the input just read, unless it was asked for a cube that it does not have.
    fn complete(
        &self,
        input: &[u8],
        puzzle: Puzzle,
        parts: PerPart<bool>,
        answers: PerPart<Option<u64>>,
    ) -> Result<Answers, Error> {
        if puzzle == Puzzle::MonkeyMap
            && parts.part2
            && let Some(error) = self.parsed.map().cube_error(input)
        {
            return Err(error.with_part1(answers.part1));
        }
        Ok(Answers::new(puzzle, answers))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

/// How long each phase of solving one input took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phases {
    /// Detecting, validating and parsing.
    pub parse: Duration,
    /// Building the jump tables of both parts.
    pub tables: Duration,
    /// Running and scoring part 1.
    pub part1: Duration,
    /// Running and scoring part 2.
    pub part2: Duration,
}
