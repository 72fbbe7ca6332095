//! `gridjump race`

use std::io::{self, Write};
use std::path::PathBuf;

use gridjump::{Part, Puzzle};
use regex_lite::Regex;

use super::flags::{self, InputFlags};
use crate::external::settings::{self, RunSettings};
use crate::external::times::{self, TimePattern};
use crate::external::work_dir::WorkDir;
use crate::failure::Failure;
use crate::files::load::Loaded;
use crate::output::{escape, json, messages};
use crate::race::input::{Origin, RaceInput};
use crate::race::solver_spec::SolverSpec;
use crate::race::{self, table};

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders or archives; with none, inputs of --puzzle are generated
    #[arg(value_name = "PATH", required_unless_present = "puzzle")]
    paths: Vec<PathBuf>,
    /// A solver, split into words as a shell would; may be repeated. It gets the input on standard
    /// input, or as a file wherever a word holds {}
    #[arg(long = "solver", value_name = "COMMAND", required = true, value_parser = SolverSpec::parse)]
    solvers: Vec<SolverSpec>,
    /// What to call a solver in the table; the first name goes to the first solver, and so on
    #[arg(short, long = "name", value_name = "NAME")]
    names: Vec<String>,
    /// The part that a solver answers; give one for each solver, in their order
    #[arg(long = "solver-part", value_name = "PART", value_parser = ["1", "2", "both"], conflicts_with = "part")]
    solver_parts: Vec<String>,
    #[command(flatten)]
    input_flags: InputFlags,
    /// Only this part
    #[arg(long, value_parser = flags::part())]
    part: Option<Part>,
    #[command(flatten)]
    settings: RunSettings,
    /// Use the time that each solver prints, where REGEX or its first group matches, such as 'took (.*)'
    #[arg(long, value_name = "REGEX", value_parser = |text: &str| settings::pattern(&times::plain_spaces(text)))]
    time_pattern: Option<Regex>,
    /// The unit of a time that is printed as a bare number
    #[arg(long, value_name = "UNIT", value_parser = ["ns", "us", "ms", "s"], requires = "time_pattern")]
    printed_unit: Option<String>,
    /// How often to time each solver on each input
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "paths")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// How to print the table
    #[arg(long, value_enum, default_value = "text")]
    format: TableFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TableFormat {
    Text,
    Markdown,
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let unit = args.printed_unit.as_deref().and_then(times::seconds_in);
    let time_pattern = args.time_pattern.clone().map(|regex| TimePattern { regex, unit });
    let settings = RunSettings { part: args.part, time_pattern, ..args.settings.clone() };
    let solvers = args.solver_specs()?;
    let (inputs, invalid) = args.inputs(&race::parts(&solvers), &settings)?;
    let words: Vec<_> = solvers.iter().flat_map(|solver| solver.words.clone()).collect();
    let work_dir = WorkDir::new(&settings, &words)?;
    let results = race::run(&solvers, &inputs, args.runs as usize, &work_dir, &settings)?;

    let out = &mut io::stdout().lock();
    let printed = match args.format {
        TableFormat::Text => out.write_all(table::text(&results).as_bytes()),
        TableFormat::Markdown => out.write_all(table::markdown(&results).as_bytes()),
        TableFormat::Json => json::write_line(out, &results),
    };
    Failure::settle(
        printed,
        work_dir.interrupt.check().and(Failure::unless_zero(invalid + results.unranked())),
    )
}

impl Args {
    /// Each `--solver`, with its name and its part.
    fn solver_specs(&self) -> Result<Vec<SolverSpec>, Failure> {
        let count = self.solvers.len();
        if self.names.len() > count {
            return Err(Failure::Usage("there are more --name flags than solvers".into()));
        }
        // If some could be left out, a part written after the last solver would go to the first.
        if ![0, count].contains(&self.solver_parts.len()) {
            return Err(Failure::Usage("give --solver-part once for each solver: 1, 2 or both".into()));
        }
        let specs = self.solvers.iter().enumerate().map(|(index, solver)| {
            let is_named = |part: &Part| self.solver_parts.get(index) == Some(&part.to_string());
            let part = Part::BOTH.into_iter().find(is_named).or(self.part);
            SolverSpec { name: self.names.get(index).cloned(), part, ..solver.clone() }
        });
        Ok(specs.collect())
    }

    /// The inputs that have all of `parts`, and how many others the user has been told of.
    fn inputs(
        &self,
        parts: &[Option<Part>],
        settings: &RunSettings,
    ) -> Result<(Vec<RaceInput>, usize), Failure> {
        let only_part = if let [part] = parts { *part } else { None };
        let Loaded { inputs: files, mut failed } =
            self.input_flags.load(&self.paths, self.count, only_part, &settings.flat_flag)?;
        let mut inputs = Vec::new();
        for (file, seed) in files.into_iter().zip(0..) {
            let (name, puzzle) = (escape::path(&file.path), file.answers.puzzle);
            let origin = match self.paths.is_empty() {
                true => Origin::Generated(puzzle, seed),
                false => Origin::File(file.path),
            };
            match RaceInput::new(origin, file.bytes, parts, settings) {
                Some(input) => inputs.push(input),
                None => {
                    let cause = match puzzle {
                        Puzzle::Warehouse => "the warehouse is already wide, so it has no part 1",
                        Puzzle::MonkeyMap => "the map is flat, so it has no part 2",
                    };
                    messages::error(format_args!("{name}: {cause}"));
                    failed += 1;
                }
            }
        }
        if inputs.is_empty() {
            return Err(Failure::Fatal("no valid input to time".into()));
        }
        Ok((inputs, failed))
    }
}
