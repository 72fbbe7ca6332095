//! `gridjump duel`

use std::ffi::OsString;
use std::path::PathBuf;

use gridjump::duel::Duel;
use gridjump::duel::internal::{CaseFile, Conclusion, EdgesStop, Inputs, Plan, check_edges, investigate};
use gridjump::{Options, Part, Puzzle};

use super::flags::Selection;
use super::run_flags;
use crate::duel::{case_file, edges, report};
use crate::failure::Failure;
use crate::files::{load, save, streams};
use crate::rival::explain;
use crate::rival::runner::{RunSettings, Runner};
use crate::rival::work_dir::WorkDir;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["puzzle", "input", "edges"]).required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Try this input, whole and cut short, in place of generated ones, and name the step that is wrong
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Test each of the 14 crossings of the cube's net, or of that of --input, and say which are wrong
    #[arg(long, conflicts_with_all = ["seed", "any_shape", "tries", "shrink_runs"])]
    edges: bool,
    /// How to print the result of --edges
    #[arg(long, value_enum, default_value = "text", requires = "edges")]
    format: Format,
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
    run_flags: run_flags::Args,
    /// How many generated inputs to try
    #[arg(long, value_name = "N", default_value_t = Duel::DEFAULT_TRIES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    #[arg(long, value_name = "N", default_value_t = Plan::DEFAULT_SHRINK_RUNS as u32)]
    #[arg(help = format!("How many runs shrinking may take; after a time-out it also ends at {} seconds", Plan::SHRINK_SECONDS))]
    shrink_runs: u32,
    /// Your solver. It gets the input on standard input, or as a file wherever an argument holds {}
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

const UNSAVED: CaseFile = CaseFile::Unsaved { how_to_save: "run again with -o" };

pub fn run(args: &Args) -> Result<(), Failure> {
    let (puzzle, part) = args.puzzle_and_part()?;
    let settings = args.run_flags.settings(part, None);
    if let Some(output) = &args.output {
        args.input
            .iter()
            .chain(&settings.places)
            .try_for_each(|input| save::refuse_to_replace_input(input, output))?;
        case_file::refuse_if_named(output, &args.command)?;
    }
    let input = args.read_input(Options::default().puzzle(puzzle).part(part).flat(settings.flat))?;
    let work_dir = WorkDir::new(&settings, &args.command)?;
    let mut runner = Runner::new(&args.command, &work_dir, &settings)?;
    let result = match args.edges {
        true => run_edges(args, &mut runner, &settings, input),
        false => run_search(args, &mut runner, &settings, input),
    };
    // Ctrl-C may also come after the last run, while the result is printed.
    match result {
        Ok(()) | Err(Failure::Reported) => work_dir.interrupt.check().and(result),
        failure => failure,
    }
}

fn run_search(
    args: &Args,
    runner: &mut Runner,
    settings: &RunSettings,
    input: Option<Vec<u8>>,
) -> Result<(), Failure> {
    let inputs = input.map(Inputs::Own).unwrap_or_else(|| {
        let puzzle = args.selection.puzzle.expect("the parser requires --puzzle, --input or --edges");
        Inputs::Generated { puzzle, seed: args.seed, tries: args.tries as usize }
    });
    let (any_shape, shrink_runs) = (args.any_shape, args.shrink_runs as usize);
    let plan = Plan { inputs, spelling: settings.spelling.clone(), any_shape, shrink_runs };
    let Conclusion { found, effort, stop } = investigate(runner, &plan, &mut report::progress());
    let is_interrupted = match stop {
        None => false,
        Some(Failure::Interrupted) => true,
        Some(failure) => return Err(failure),
    };
    let Some(found) = found else {
        return Failure::settle(report::print_agreement(&plan.inputs, &effort, is_interrupted), Ok(()));
    };
    if let Some(unread) = explain::unread_input(&found.run, &found.cause, &settings.places) {
        return Err(Failure::Fatal(format!("the command {unread}")));
    }

    let saved = case_file::save(args.output.as_deref(), &found.run.input);
    let own_input = args.input.as_deref().and_then(case_file::as_argument);
    let file = match (&saved, &own_input, found.step) {
        (Ok(Some(path)), ..) => CaseFile::Saved(path),
        (_, Some(path), Some(step)) => CaseFile::OwnInput { path, step: step.number },
        _ => UNSAVED,
    };
    let printed = report::print(&found, &effort, file, is_interrupted);
    Failure::settle(printed, Failure::settle(saved.map(drop), Err(Failure::Reported)))
}

fn run_edges(
    args: &Args,
    runner: &mut Runner,
    settings: &RunSettings,
    input: Option<Vec<u8>>,
) -> Result<(), Failure> {
    let mut checked = Vec::new();
    let ending =
        check_edges(runner, input.as_deref(), &settings.spelling, &mut checked, &mut report::progress());
    match ending {
        Ok(()) | Err(EdgesStop::Judge(Failure::Interrupted)) => {}
        Err(EdgesStop::Judge(failure)) => return Err(failure),
        Err(EdgesStop::NoBug(cause, run)) => {
            if let Some(unread) = explain::unread_input(&run, &cause, &settings.places) {
                return Err(Failure::Fatal(format!("the command {unread}")));
            }
            case_file::save(args.output.as_deref(), &run.input)?;
            let (cause, answers) = (explain::cause(&cause), explain::answers(&run).join("\n"));
            return Err(Failure::Fatal(format!("the command {cause}\nWhere it failed:\n{answers}")));
        }
    }

    let failure = edges::first_failure(&checked);
    let saved = failure.map_or(Ok(None), |run| case_file::save(args.output.as_deref(), &run.input));
    let printed = match (args.format, &saved) {
        (Format::Json, _) => edges::print_json(&checked),
        (Format::Text, Ok(Some(path))) => edges::print_table(&checked, CaseFile::Saved(path)),
        (Format::Text, _) => edges::print_table(&checked, UNSAVED),
    };
    let verdict = if failure.is_some() { Err(Failure::Reported) } else { Ok(()) };
    Failure::settle(printed, Failure::settle(saved.map(drop), verdict))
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

    /// The file that `--input` names, which has to be valid with these `options`.
    fn read_input(&self, options: Options) -> Result<Option<Vec<u8>>, Failure> {
        let Some(path) = &self.input else { return Ok(None) };
        let input = load::one_input(path)?;
        gridjump::solve_with(&input, options)
            .map_err(|error| Failure::input(&streams::source(path), error))?;
        Ok(Some(input))
    }
}
