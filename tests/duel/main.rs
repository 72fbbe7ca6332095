//! `gridjump duel` and `race` against real processes. Run with `planted BUG`, this binary is the solver.

mod edges;
mod planted;
#[cfg(target_os = "linux")]
mod shell;

use std::process::Command;
use std::{env, fs, io};

use gridjump::{Options, Replay};
use libtest_mimic::{Arguments, Trial};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    if let [_, mode, bug, file @ ..] = &arguments[..]
        && mode == "planted"
    {
        let input = file.first().map_or_else(
            || io::read_to_string(io::stdin()),
            |file| fs::read_to_string(&file["--file=".len()..]),
        );
        let [part1, part2] = planted::solve(&input.unwrap(), bug);
        return println!("Part 1: {part1}\nPart 2: {part2}");
    }

    if arguments.get(1).is_some_and(|mode| mode == "panicking") {
        let duel = gridjump::duel::Duel::new(gridjump::Puzzle::Warehouse);
        println!("{}", duel.run(|_| -> (u32, u32) { panic!("in the solver") }).unwrap_err());
        panic!("after the duel");
    }

    let mut trials = Vec::new();
    // Hardly any full-size input ends on a crossing, which the last-step bug needs.
    for (puzzle, bug) in planted::BUGS.into_iter().filter(|&(_, bug)| bug != "last-step") {
        trials.push(trial(format!("shrinks_a_full_size_input_to_{bug}"), move || {
            shrinks_full_size(puzzle, bug)
        }));
    }
    trials.extend([
        trial("only_a_solvers_panics_are_kept_quiet", only_a_solvers_panics_are_kept_quiet),
        trial("passes_a_right_solver", passes_a_right_solver),
        trial("the_same_seed_gives_the_same_result", the_same_seed_gives_the_same_result),
        trial("a_bug_at_one_place_is_staged_there", a_bug_at_one_place_is_staged_there),
        trial("any_shape_shrinks_the_map", any_shape_shrinks_the_map),
        trial("a_spent_budget_gives_the_best_so_far", a_spent_budget_gives_the_best_so_far),
    ]);
    trials.extend(edges::trials());
    #[cfg(target_os = "linux")]
    trials.extend(shell::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn duel(options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridjump"));
    command.arg("duel").args(options.split_whitespace());
    command
}

struct Duel {
    status: Option<i32>,
    report: String,
    saved: String,
}

fn against(options: &str, solver: &str) -> Duel {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("case.txt");
    let mut command = duel(options);
    command
        .current_dir(&folder)
        .args(["-o", "case.txt"])
        .arg("--")
        .arg(env::current_exe().unwrap())
        .arg("planted")
        .args(solver.split(' '));
    let output = command.output().unwrap();
    let report = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    Duel { status: output.status.code(), report, saved: fs::read_to_string(saved).unwrap_or_default() }
}

impl Duel {
    /// Checks that a wrong answer was found, and that the saved input shows it.
    fn assert_shows(&self, bug: &str) {
        assert!(self.status == Some(1) && self.report.contains("Found a wrong answer"), "{}", self.report);
        let right = gridjump::solve(&self.saved).unwrap();
        assert_ne!(
            planted::solve(&self.saved, bug).map(|answer| Some(answer as u64)),
            [right.part1, right.part2]
        );
        assert!(self.report.contains("it should be") && self.report.lines().count() <= 60, "{}", self.report);
        let command = self.report.lines().last().unwrap();
        assert!(command.starts_with("  gridjump show case.txt --part "), "{}", self.report);
        assert!(command.ends_with(&format!(" --step {} -o run.html", self.steps())), "{}", self.report);
        assert!(self.report.contains("read from: Part 2: "));
    }

    fn steps(&self) -> usize {
        Replay::new(&self.saved, Options::default()).unwrap().len()
    }

    fn runs(&self) -> usize {
        self.report.split_once("ran the command ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
    }
}

fn finds(options: &str, bug: &str) {
    let duel = against(options, bug);
    duel.assert_shows(bug);
    println!("{bug}: {} steps in {} runs", duel.steps(), duel.runs());
    assert!(duel.steps() <= 20 && duel.runs() <= 300, "{}", duel.report);

    let report = &duel.report;
    assert!(bug != "turns-when-blocked" || report.contains("is the right tile, facing"), "{report}");
    if bug == "two-routes" {
        let start = report.split("\n\n").find(|block| block.starts_with("Part 2, at the start")).unwrap();
        assert!(
            start.len() < 400 && start.matches("[]").count() == duel.saved.matches('O').count(),
            "{start}"
        );
    }
}

fn shrinks_full_size(puzzle: &str, bug: &str) {
    let shows_bug = |input: &String| planted::solve(input, bug) != planted::solve(input, "none");
    let generate = |seed| match puzzle {
        "warehouse" => gridjump::WarehouseGenerator::default().generate(seed).unwrap(),
        _ => gridjump::MonkeyMapGenerator::default().generate(seed).unwrap(),
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, (0..100).map(generate).find(shows_bug).unwrap()).unwrap();
    finds(&format!("--input {}", file.path().display()), bug);
}

/// This needs a process of its own, to see all that is written to standard error.
fn only_a_solvers_panics_are_kept_quiet() {
    let output = Command::new(env::current_exe().unwrap()).arg("panicking").output().unwrap();
    let [report, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(report.contains("| in the solver"), "{report}");
    assert!(errors.contains("after the duel") && !errors.contains("in the solver"), "{errors}");
}

fn passes_a_right_solver() {
    for (options, solver) in [
        ("--puzzle warehouse --tries 60", "none"),
        ("--puzzle monkey-map --part 2 --tries 60", "none --file={}"),
    ] {
        let duel = against(options, solver);
        assert_eq!(
            (duel.status, &*duel.report),
            (Some(0), "No difference: the answers agree on 60 inputs.\n")
        );
        assert_eq!(duel.saved, "");
    }
}

fn the_same_seed_gives_the_same_result() {
    let report = |seed| against(&format!("--puzzle monkey-map --seed {seed}"), "edge-not-reversed").report;
    assert_eq!(report(7), report(7));
    assert_ne!(report(7), report(8));
}

/// The robot starts in the middle, so it needs up to 70 moves just to get there.
fn a_bug_at_one_place_is_staged_there() {
    let duel = against("--puzzle warehouse --part 2", "first-column");
    duel.assert_shows("first-column");
    assert!(duel.steps() <= 80 && duel.saved.matches('O').count() <= 2, "{}", duel.report);
}

fn any_shape_shrinks_the_map() {
    let duel = against("--puzzle warehouse --any-shape", "any-two-routes");
    duel.assert_shows("any-two-routes");
    assert!(duel.saved.len() < 150, "{}", duel.saved);

    // This solver knows one cube, and on any other it goes wrong or never ends.
    let duel = against("--puzzle monkey-map --any-shape --timeout 3", "none");
    assert!(duel.status == Some(1) && duel.saved.len() < 150, "{}", duel.report);
}

fn a_spent_budget_gives_the_best_so_far() {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, include_str!("../../inputs/generated/warehouse-000001.txt")).unwrap();
    let duel = against(&format!("--input {} --shrink-runs 3", input.path().display()), "wall-over-half");
    duel.assert_shows("wall-over-half");
    assert!(
        duel.report.contains("best so far") && duel.runs() == 4 && duel.steps() < 20_000,
        "{}",
        duel.report
    );
}
