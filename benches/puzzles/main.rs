//! Every time reported is for one input, and every answer is checked. `docs/profiling.md` has the method.

mod arguments;
mod catalogue;
mod headline;
mod mine;
mod own_inputs;
#[path = "../../tests/reference/mod.rs"]
mod reference;
mod shapes;
mod suite;
mod timers;
mod turns;
mod workload;

use std::fmt::Display;

use gridjump::Puzzle;

use arguments::{Arguments, Mode};
use headline::Headline;
use suite::{Id, Suite};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let arguments = Arguments::parse();
    let own_inputs = own_inputs::workloads();
    let (mut suite, mut headlines, mut entries) = (Suite::default(), Vec::new(), Vec::new());
    let usual_inputs = || Puzzle::ALL.map(|puzzle| (puzzle, catalogue::usual_inputs(puzzle)));
    for (puzzle, inputs) in own_inputs.clone().unwrap_or_else(usual_inputs) {
        let group = format!("{}{puzzle}", if own_inputs.is_some() { "own-" } else { "" });
        headlines.push(catalogue::everyday(&mut suite, &group, puzzle, &inputs));
        entries.extend(mine::add(&mut suite, &group, puzzle, &inputs));
    }
    if own_inputs.is_none() {
        catalogue::special(&mut suite);
    }

    let mut chosen = choose(&suite, &arguments, &headlines);
    // The scripts in `perf` profile each puzzle in turn, so there a puzzle without inputs is no failure.
    if own_inputs.is_some() && !chosen.is_empty() && matches!(arguments.mode, Mode::Measure | Mode::Test) {
        chosen.retain(|&id| suite.input_count(id) > 0);
        if chosen.is_empty() {
            fail("none of your inputs suits the benchmarks that the filter names");
        }
    }
    suite.run(&chosen, arguments.mode);

    if arguments.mode != Mode::Measure {
        return;
    }
    let summaries = if arguments.filter.is_none() {
        vec![headline::table(&mut suite, headlines)]
    } else {
        [vec![suite.ratios().join("\n")], mine::rankings(&mut suite, entries)].concat()
    };
    summaries.iter().filter(|summary| !summary.is_empty()).for_each(|summary| println!("\n{summary}"));
}

/// The benchmarks that the command line asks for.
fn choose(suite: &Suite, arguments: &Arguments, headlines: &[Headline]) -> Vec<Id> {
    let Some(filter) = &arguments.filter else {
        return match arguments.mode {
            Mode::Test | Mode::List => suite.ids().collect(),
            Mode::Measure | Mode::Profile(_) => headlines.iter().flat_map(Headline::ids).collect(),
        };
    };
    let chosen: Vec<Id> = suite.ids().filter(|&id| filter.matches(&suite.name(id))).collect();
    if chosen.is_empty() && arguments.is_cargo_bench {
        let hint = if filter.text.contains("mine") && !cfg!(has_solvers) {
            "To add your own: cp benches/mine/example.rs benches/mine/solvers.rs"
        } else {
            "To see their names: cargo bench -- --list"
        };
        fail(format_args!("no benchmark matches '{}'. {hint}", filter.text));
    }
    chosen
}

fn fail(message: impl Display) -> ! {
    eprintln!("\nerror: {message}");
    std::process::exit(1)
}
