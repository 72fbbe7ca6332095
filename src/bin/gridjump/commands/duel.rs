//! `gridjump duel`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use gridjump::duel::Duel;
use gridjump::duel::internal::{
    CaseFile, Conclusion, Inputs, MistakeCause, Plan, check_edges, investigate, report,
};
use gridjump::{Options, Part, Puzzle};

use super::flags::Selection;
use crate::duel::{case_file, edges, report};
use crate::external::explain;
use crate::external::launch::Launcher;
use crate::external::settings::RunSettings;
use crate::external::solver::ExternalSolver;
use crate::external::work_dir::WorkDir;
use crate::failure::Failure;
use crate::files::{load, save, streams};
use crate::output::messages;
use crate::output::screen::Screen;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["puzzle", "input", "edges"]).required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Try this input, whole and cut short, in place of generated ones, and name the step that is wrong
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Test each of the cube's 14 edge crossings, and say which are wrong; --input chooses the net
    #[arg(long, conflicts_with_all = ["seed", "any_shape", "tries", "shrink_runs"])]
    edges: bool,
    /// How to print the result of --edges
    #[arg(long, value_enum, default_value = "text", requires = "edges")]
    format: EdgesFormat,
    /// The same seed gives the same search
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Save the failing input here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Try all sizes and nets, and shrink the map too; by default inputs keep the real shape
    #[arg(long)]
    any_shape: bool,
    #[command(flatten)]
    settings: RunSettings,
    /// How many generated inputs to try
    #[arg(long, value_name = "N", default_value_t = Duel::DEFAULT_TRIES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_SHRINK_RUNS as u32)]
    #[arg(help = format!("How many runs shrinking may take; if a run times out, shrinking also ends after {} seconds in all", Plan::SHRINK_SECONDS))]
    shrink_runs: u32,
    /// Your solver. It gets the input on standard input, or as a file wherever an argument holds {}
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EdgesFormat {
    Text,
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (puzzle, part) = args.puzzle_and_part()?;
    let settings = RunSettings { part, ..args.settings.clone() };
    if let Some(output) = &args.output {
        args.input
            .iter()
            .chain(&settings.places)
            .try_for_each(|input| save::refuse_to_replace_input(input, output))?;
        case_file::refuse_if_named(output, &args.command)?;
    }
    let (options, formatting) = (settings.options(), settings.formatting());
    let (any_shape, shrink_runs) = (args.any_shape, args.shrink_runs as usize);
    let plan = Plan { inputs: args.inputs(puzzle, options)?, options, formatting, any_shape, shrink_runs };
    let work_dir = WorkDir::new(&settings, &args.command)?;
    let mut solver = ExternalSolver::new(Launcher::new(&args.command, &work_dir)?, &work_dir, settings);
    let result = run_plan(args, &plan, &mut solver);
    // Ctrl-C may also come after the last run, while the result is printed.
    match result {
        Ok(()) | Err(Failure::Reported) => work_dir.interrupt.check().and(result),
        failure => failure,
    }
}

/// Runs the duel, saves the input that it finds, and prints the result.
fn run_plan(args: &Args, plan: &Plan, solver: &mut ExternalSolver) -> Result<(), Failure> {
    let mut checked = Vec::new();
    let Conclusion { found, effort } = match args.edges {
        true => check_edges(solver, plan, &mut checked, &mut report::progress()),
        false => investigate(solver, plan, &mut report::progress()),
    };
    let is_interrupted = match solver.stopped_by.take() {
        None => false,
        Some(Failure::Interrupted) => true,
        Some(failure) => return Err(failure),
    };
    let (found, places) = (found.as_ref(), &solver.settings.places);
    if let Some(unread) = found.and_then(|it| explain::unread_input(&it.run, &it.cause, places)) {
        return Err(Failure::Fatal(format!("the command {unread}")));
    }

    let saved = found.map_or(Ok(None), |found| case_file::save(args.output.as_deref(), &found.run.input));
    let own_input = args.input.as_deref().and_then(explain::as_argument);
    let file = match (&saved, &own_input, found.and_then(|found| found.step)) {
        (Ok(Some(path)), ..) => CaseFile::Saved(path),
        (_, Some(path), Some(step)) => CaseFile::OwnInput { path, step: step.number },
        _ => CaseFile::Unsaved { how_to_save: "run again with -o" },
    };
    let mut screen = Screen::new();
    let describe = |found, coloured| {
        report(found, &report::details(found, &effort, places, is_interrupted), file, coloured)
    };
    // Unless its cause is a bug, a failure ends the check of the edges, and there is no table to print.
    let ending = found.filter(|found| !args.edges || found.cause != MistakeCause::Bug);
    let printed = match (args.format, ending) {
        (EdgesFormat::Json, _) => {
            ending.inspect(|found| messages::say(describe(found, false)));
            edges::write_json(&mut screen, &checked)
        }
        (_, Some(found)) => writeln!(screen, "{}", describe(found, screen.is_coloured())),
        _ if args.edges => edges::write_table(&mut screen, &checked, found, file),
        _ => writeln!(screen, "{}", report::agreement(args.input.is_some(), &effort, is_interrupted)),
    };
    let verdict = Failure::settle(saved.map(drop), found.map_or(Ok(()), |_| Err(Failure::Reported)));
    Failure::settle(printed.and_then(|()| screen.flush()), verdict)
}

impl Args {
    /// With `--edges` only part 2 is compared. It is the last number that a solver prints, whether or
    /// not part 1 comes before it.
    fn puzzle_and_part(&self) -> Result<(Option<Puzzle>, Option<Part>), Failure> {
        let Selection { puzzle, part } = self.selection;
        if !self.edges {
            Ok((puzzle, part))
        } else if puzzle == Some(Puzzle::Warehouse) || part == Some(Part::One) {
            Err(Failure::Usage("--edges tests the cube, which is part 2 of a monkey map".into()))
        } else {
            Ok((Some(Puzzle::MonkeyMap), Some(Part::Two)))
        }
    }

    /// The file that `--input` names, which has to be valid with these `options`, or else generated inputs.
    fn inputs(&self, puzzle: Option<Puzzle>, options: Options) -> Result<Inputs, Failure> {
        let Some(path) = &self.input else {
            let puzzle = puzzle.expect("the parser requires --puzzle, --input or --edges");
            return Ok(Inputs::Generated { puzzle, seed: self.seed, tries: self.tries as usize });
        };
        let input = load::one_input(path)?;
        gridjump::solve_with(&input, options.puzzle(puzzle))
            .map_err(|error| Failure::input(&streams::source(path), error))?;
        Ok(Inputs::Own(input))
    }
}
