//! Solves one input at a time.

use std::cell::Cell;
use std::fmt;
use std::time::{Duration, Instant};

use super::parsed::{Parsed, Refusal, Task};
use crate::input::{InputFault, InputFlaw};
use crate::model::{Answers, Error, Options, OutOfMemory, Part, PerPart, Puzzle};
use crate::monkey_map::Tables;
use crate::warehouse::{SingleSolver, ThreadLimit};

/// Detects the puzzle and solves both parts.
///
/// Each thread keeps the working memory of a usual input for its next call, so this is as quick as a
/// [`Solver`].
///
/// ```
/// let answers = gridjump::solve("#####\n#@O.#\n#####\n\n>>")?;
/// assert_eq!(answers.puzzle, gridjump::Puzzle::Warehouse);
/// assert_eq!((answers.part1, answers.part2), (Some(103), Some(105)));
/// # Ok::<(), gridjump::Error>(())
/// ```
///
/// # Errors
/// If the input is invalid or exceeds a limit. A monkey map must fold into a cube; see [`Options::flat`].
pub fn solve(input: impl AsRef<[u8]>) -> Result<Answers, Error> {
    solve_with(input, Options::default())
}

/// Detects the puzzle, and gives each part its own result.
///
/// ```
/// let results = gridjump::solve_parts("######\n#@[].#\n######\n\n>");
/// assert_eq!(results.part1.unwrap_err().kind(), gridjump::ErrorKind::AlreadyWide);
/// assert_eq!(results.part2, Ok(103));
/// ```
pub fn solve_parts(input: impl AsRef<[u8]>) -> PerPart<Result<u64, Error>> {
    let result = solve(&input);
    PerPart::from_fn(|part| {
        let answers = result.clone()?;
        // Only a warehouse that is already wide lacks a part without an error.
        answers
            .get(part)
            .ok_or_else(|| InputFault::from(InputFlaw::AlreadyWide).locate(&[], Some(answers.puzzle)))
    })
}

/// Like [`solve`], but for the part or the puzzle that `options` name.
///
/// ```
/// let options = gridjump::Options::default().part(gridjump::Part::Two);
/// let answers = gridjump::solve_with("#####\n#@O.#\n#####\n\n>>", options)?;
/// assert_eq!((answers.part1, answers.part2), (None, Some(105)));
/// # Ok::<(), gridjump::Error>(())
/// ```
///
/// # Errors
/// As for [`Solver::solve`].
pub fn solve_with(input: impl AsRef<[u8]>, options: Options) -> Result<Answers, Error> {
    solve_on_this_thread(input.as_ref(), options)
}

fn solve_on_this_thread(input: &[u8], options: Options) -> Result<Answers, Error> {
    /// The solver is kept for the next call only if its input had at most this many bytes and cells.
    const MOST_KEPT: usize = 1 << 18;
    thread_local!(static SPARE: Cell<Option<Box<Solver>>> = const { Cell::new(None) });

    let mut solver = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
    solver.options = options;
    let result = solver.solve_bytes(input);
    if input.len().max(solver.parsed.most_cells()) <= MOST_KEPT {
        _ = SPARE.try_with(|spare| spare.set(Some(solver)));
    }
    result
}

/// Solves inputs one after another in the same memory: once warm, a valid input allocates nothing.
///
/// A very large input does allocate, and a very large warehouse starts a thread for one of its parts.
///
/// ```
/// let mut solver = gridjump::Solver::default();
/// assert_eq!(solver.solve("#####\n#@O.#\n#####\n\n>>")?.part1, Some(103));
/// assert_eq!(solver.solve(" .\n....\n .\n\n1R2L3R1")?.part2, Some(2017));
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Default)]
pub struct Solver {
    options: Options,
    threads: ThreadLimit,
    parsed: Parsed,
    single: SingleSolver,
    tables: Tables,
}

impl Solver {
    /// A solver that follows `options` for every input.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Never starts a second thread, even for a very large warehouse.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threads: ThreadLimit::One, ..self }
    }

    /// A solver for one thread of a batch of so many `inputs` on so many `threads`. It gives a very large
    /// warehouse a second thread only if the batch has two for each input.
    pub(crate) fn for_batch(options: Options, inputs: usize, threads: usize) -> Self {
        if threads / 2 >= inputs { Self::new(options) } else { Self::new(options).single_threaded() }
    }

    /// Solves one input.
    ///
    /// # Errors
    /// As for [`solve`], and if the input does not have the part asked for.
    pub fn solve(&mut self, input: impl AsRef<[u8]>) -> Result<Answers, Error> {
        self.solve_bytes(input.as_ref())
    }

    // This function is not generic, so the engine is compiled once and not in every caller's crate.
    fn solve_bytes(&mut self, input: &[u8]) -> Result<Answers, Error> {
        let task = self.read(input)?;
        self.run(task)
    }

    pub(super) fn read<'a>(&mut self, input: &'a [u8]) -> Result<Task<'a>, Refusal> {
        self.parsed.read(input, self.options)
    }

    pub(super) fn with_same_settings(&self) -> Self {
        Self { options: self.options, threads: self.threads, ..Self::default() }
    }

    pub(super) fn limit_cells(&mut self, most: usize) {
        self.parsed.cell_limit = most;
    }

    pub(super) fn parsed(&self) -> &Parsed {
        &self.parsed
    }

    pub(super) fn threads(&self) -> ThreadLimit {
        self.threads
    }

    /// Solves the `task` that was just read.
    pub(super) fn run(&mut self, task: Task) -> Result<Answers, Error> {
        let answers = match task.puzzle {
            Puzzle::Warehouse => self.single.solve(self.parsed.warehouse(), task.parts, self.threads),
            Puzzle::MonkeyMap => {
                self.build_tables(task).map(|()| self.parsed.map().run(&self.tables, task.parts))
            }
        };
        Ok(Answers::new(task.puzzle, answers.map_err(|no_memory| task.refuse(no_memory))?))
    }

    /// Solves one input one phase after another, and times each phase.
    ///
    /// The parts take longer in sum than in [`solve`](Self::solve), which runs both in one loop.
    /// Where there is no clock, as in bare WebAssembly, every time is zero.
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
        self.time_bytes(input.as_ref())
    }

    fn time_bytes(&mut self, input: &[u8]) -> Result<(Answers, Phases), Error> {
        let (task, parse) = timed(|| self.read(input));
        let task = task?;
        let (built, tables) = timed(|| self.build_tables(task));
        built.map_err(|no_memory| task.refuse(no_memory))?;
        let runs = PerPart::from_fn(|part| timed(|| task.parts[part].then(|| self.run_part(task, part))?));
        let answers = Answers::new(task.puzzle, runs.map(|(answer, _)| answer));
        Ok((answers, Phases { parse, tables, part1: runs.part1.1, part2: runs.part2.1 }))
    }

    fn build_tables(&mut self, task: Task) -> Result<(), OutOfMemory> {
        match task.puzzle {
            Puzzle::Warehouse => self.single.build_tables(self.parsed.warehouse(), task.parts),
            Puzzle::MonkeyMap => self.parsed.map_mut().build_tables(&mut self.tables),
        }
    }

    fn run_part(&mut self, task: Task, part: Part) -> Option<u64> {
        match task.puzzle {
            Puzzle::Warehouse => self.single.run(self.parsed.warehouse(), part),
            Puzzle::MonkeyMap => self.parsed.map().run(&self.tables, PerPart::only(part))[part],
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
    let started = HAS_CLOCK.then(Instant::now);
    (work(), started.map_or(Duration::ZERO, |started| started.elapsed()))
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
