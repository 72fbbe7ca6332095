//! Every time reported is for one input, and every answer is checked. `docs/profiling.md` has the method.

mod catalogue;
mod headline;
mod mine;
#[path = "../../tests/reference/mod.rs"]
mod reference;
mod shapes;
mod suite;
mod timers;
mod workload;

use std::env;
use std::fmt::Display;
use std::path::Path;

use gridjump::Puzzle;
use gridjump::bench::internal::{self as bench, Arguments, Mode};

use suite::Suite;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Criterion's options that take the next argument as their value.
const OPTIONS_WITH_VALUES: &str = "-b -c -s --baseline --baseline-lenient --colour --confidence-level \
    --load-baseline --measurement-time --noise-threshold --nresamples --output-format --plotting-backend \
    --sample-size --save-baseline --significance-level --warm-up-time";

fn main() {
    // Cargo runs a benchmark in its package's folder, but the user's paths start at the checkout.
    if let Some(package) = env::var_os("CARGO_MANIFEST_DIR") {
        env::set_current_dir(Path::new(&package).join("..")).unwrap_or_else(|error| fail(error));
    }
    run().unwrap_or_else(|message| fail(message));
}

fn run() -> Result<(), String> {
    let arguments = Arguments::parse(OPTIONS_WITH_VALUES)?;
    // A plain `cargo bench`, with no filter, runs only the rows of the closing table.
    let is_plain = arguments.filter.is_none() && matches!(arguments.mode, Mode::Measure | Mode::Profile(_));
    let mut suite = Suite::default();
    let headlines = Puzzle::ALL.map(|puzzle| catalogue::everyday(&mut suite, puzzle));
    if bench::own_path().is_none() {
        catalogue::special(&mut suite);
    }
    let mut solvers = bench::named(mine::SOLVERS, |puzzle| format!("{}/mine", catalogue::group(puzzle)))?;
    solvers.retain(|(name, _)| !is_plain && arguments.selects(name));
    // The ranking times these functions. Criterion does so too only if one of its options asks for that.
    if arguments.mode != Mode::Measure || arguments.foreign_option().is_some() {
        for (name, solver) in solvers.clone() {
            suite.add(name, Box::new(move || bench::timer_of(solver)));
        }
    }
    suite.retain(|name| arguments.selects(name) && (!is_plain || headline::includes(name)));
    let is_suite_empty = suite.names().len() == 0;

    // Under `cargo test`, a filter may be meant for another target, and need not match.
    if let Some(filter) = &arguments.filter
        && arguments.has("--bench")
        && is_suite_empty
        && solvers.is_empty()
    {
        let hint = if filter.as_str().contains("mine") && !cfg!(has_solvers) {
            "To add your own: cp benches/mine/example.rs benches/mine/solvers.rs"
        } else {
            "To see their names: cargo bench -- --list"
        };
        return Err(format!("no benchmark matches '{filter}'. {hint}"));
    }
    if arguments.export_path().is_some() && !is_suite_empty {
        return Err("--export-json writes only the ranking: cargo bench -- mine --export-json FILE".into());
    }
    match arguments.mode {
        Mode::List => suite.names().for_each(|name| println!("{name}: benchmark")),
        Mode::Test | Mode::Profile(_) => bench::run_untimed(suite.timers(), arguments.mode)?,
        Mode::Measure => {
            let report = if is_suite_empty { None } else { suite.measure()? };
            if is_plain { headline::print(&headlines) } else { suite.print_ratios() }?;
            if !solvers.is_empty() {
                bench::rank(&solvers, arguments.export_path())?;
            }
            report.inspect(|index| println!("\nCriterion's report: {}", index.display()));
        }
    }
    Ok(())
}

fn fail(message: impl Display) -> ! {
    eprintln!("\nerror: {message}");
    std::process::exit(1)
}
