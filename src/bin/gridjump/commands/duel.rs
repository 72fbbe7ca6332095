//! `gridjump duel`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gridjump::duel::internal::{
    CaseFile, Cause, Conclusion, DEFAULT_SHRINK_RUNS, DEFAULT_TRIES, Inputs, Plan, TIME_OUT_COST, investigate,
};

use super::flags::Selection;
use super::terms;
use crate::duel::{progress, report};
use crate::failure::Failure;
use crate::files::save;
use crate::files::source::Source;
use crate::output::escape;
use crate::rival::referee::{Referee, Terms};
use crate::rival::work_dir::WorkDir;
use crate::rival::{copy_plan, explain};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").args(["puzzle", "input"]).required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Start from this input in place of generated ones
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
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
    terms: terms::Args,
    /// How many generated inputs to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TRIES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    tries: u32,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SHRINK_RUNS as u32)]
    #[arg(help = format!("How many runs shrinking may take; one that times out counts as {TIME_OUT_COST}"))]
    shrink_runs: u32,
    /// Your solver. It gets the input on standard input, or as a file wherever an argument holds {}
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let terms = args.terms.terms(args.selection.part, None);
    args.check_output(&terms)?;
    let plan = Plan {
        inputs: args.inputs()?,
        spelling: terms.spelling.clone(),
        any_shape: args.any_shape,
        shrink_runs: args.shrink_runs as usize,
    };
    let work_dir = WorkDir::new(&terms.places, &[&args.command])?;
    let mut referee = Referee::new(&args.command, &work_dir, &terms)?;
    let Conclusion { found, effort, stop } = investigate(&mut referee, &plan, &mut progress::display());
    let is_interrupted = match stop {
        None => false,
        Some(Failure::Interrupted) => true,
        Some(failure) => return Err(failure),
    };
    let Some(found) = found else {
        let printed = report::print_agreement(&plan.inputs, &effort, is_interrupted);
        return Failure::settle(printed, if is_interrupted { Err(Failure::Interrupted) } else { Ok(()) });
    };
    if let Some(unread) = explain::unread_input(&found.run, &found.cause, &args.command, &terms.places) {
        return Err(Failure::Fatal(format!("the command {}", unread.message)));
    }
    if found.cause == Cause::Unrepeatable {
        return Err(Failure::Fatal(
            "the command went wrong once, but not when run again on the same input".into(),
        ));
    }

    let saved = args.output.as_deref().map_or(Ok(()), |path| save::whole(path, &found.run.input));
    let (output, input) = (args.output.as_deref().filter(|_| saved.is_ok()), args.input.as_deref());
    let (output, input) = (output.and_then(as_argument), input.and_then(as_argument));
    let file = output.as_deref().map(CaseFile::Saved).or(input.as_deref().map(CaseFile::OwnInput));
    let file = file.unwrap_or(CaseFile::Unsaved { how_to_save: "run again with -o" });
    let printed = report::print(&found, &effort, file, is_interrupted);
    let verdict = work_dir.check_interrupt().and(Err(Failure::Reported));
    Failure::settle(printed, Failure::settle(saved, verdict))
}

/// `path` as the user would type it in another command, if it is a file that can be read again.
fn as_argument(path: &Path) -> Option<String> {
    let prefix = if path.as_os_str().as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
    (path != "-" && path.is_file()).then(|| explain::shell_word(&format!("{prefix}{}", escape::path(path))))
}

impl Args {
    /// Refuses an `-o` that would replace the user's input, their solver, or a file that it is handed.
    fn check_output(&self, terms: &Terms) -> Result<(), Failure> {
        let Some(output) = &self.output else { return Ok(()) };
        self.input.iter().chain(&terms.places).try_for_each(|input| save::spare_input(input, output))?;
        // An argument may itself be a command line, as after `sh -c`.
        let scripts = self.command.iter().filter_map(|word| shlex::split(word.to_str()?));
        let mut words = self.command.iter().cloned().chain(scripts.flatten().map(OsString::from));
        let is_output = |path: &Path| path.is_file() && save::spare_input(path, output).is_err();
        if words.any(|word| is_output(copy_plan::path_in(&word).1)) {
            let output = escape::path(output);
            return Err(Failure::Usage(format!(
                "the solver's command names {output}; name another file for the output"
            )));
        }
        Ok(())
    }

    fn inputs(&self) -> Result<Inputs, Failure> {
        let Some(path) = &self.input else {
            let puzzle = self.selection.puzzle.expect("the parser requires --puzzle or --input");
            return Ok(Inputs::Generated { puzzle, seed: self.seed, tries: self.tries as usize });
        };
        let source = Source::named(path);
        let input = source.read_or_fail()?;
        gridjump::solve_with(&input, self.selection.options()).map_err(|error| source.refuse(error))?;
        Ok(Inputs::Own(input))
    }
}
