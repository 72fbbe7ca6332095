//! `--as`, for each way that solvers find their input.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use super::{Home, WAREHOUSE, assert_ends};

trials![
    an_input_appears_in_every_place,
    a_script_finds_it_beside_its_resolved_self,
    a_variable_may_name_the_place,
    a_place_may_lie_behind_a_link,
    what_a_solver_writes_stays_in_the_copy,
    large_things_are_linked,
    a_folder_is_no_place,
    a_repository_may_lie_directly_below_the_root,
    a_submodule_comes_with_its_parent,
    an_installer_changes_only_the_copy_of_a_python_environment,
    a_solver_at_home_finds_its_input_through_home,
];

pub(super) const TWICE: &str = "--puzzle warehouse --tries 2";

/// The solver is found right, and the user's files stay as they were.
#[track_caller]
pub(super) fn assert_driven(home: &Home, command: &mut Command) -> String {
    // Cargo keeps locks and a record of its downloads in its own home.
    let is_cargos = |path: &Path| path.file_name().unwrap().to_string_lossy().contains("-cache");
    let contents = || home.contents().into_iter().filter(|(path, _)| !is_cargos(path)).collect::<Vec<_>>();
    let before = contents();
    let report = assert_ends(command, 0, &["agree on 2 inputs"]);
    assert!(contents() == before && fs::read_dir(home.path("../tmp")).unwrap().count() == 0);
    report
}

fn an_input_appears_in_every_place() {
    let home = Home::with(&[
        ("input.txt", WAREHOUSE),
        ("../inputs/15.txt", WAREHOUSE),
        ("../lib/solve.sh", "$GRIDJUMP solve $1"),
    ]);
    let cached = home.path("../.cache/15.in");
    let options =
        format!("{TWICE} --as input.txt --as new/in --as ../inputs/15.txt --as {}", cached.display());
    let script = "cmp input.txt new/in && cmp new/in ~/.cache/15.in && sh ../lib/solve.sh ../inputs/15.txt";
    assert_driven(&home, &mut home.duel(&options, script));
}

fn a_script_finds_it_beside_its_resolved_self() {
    let script = "$GRIDJUMP solve $(dirname $(readlink -f $0))/../data/15.txt";
    let home = Home::with(&[("src/solve.sh", script), ("data/15.txt", WAREHOUSE)]);
    let absolute = home.path("src/solve.sh");
    symlink(&absolute, home.path("today.sh")).unwrap();
    for name in ["src/solve.sh", "today.sh", absolute.to_str().unwrap()] {
        assert_driven(&home, &mut home.gridjump(&format!("duel {TWICE} --as data/15.txt -- sh {name}")));
    }
    let from_afar =
        format!("duel {TWICE} --as {} -- sh {}", home.path("data/15.txt").display(), absolute.display());
    fs::create_dir(home.path("../elsewhere")).unwrap();
    assert_driven(&home, home.gridjump(&from_afar).current_dir(home.path("../elsewhere")));
}

fn a_variable_may_name_the_place() {
    let home = Home::with(&[("inputs/15.txt", WAREHOUSE)]);
    for name in ["INPUTS", "AOC_HOME"] {
        let mut duel =
            home.duel(&format!("{TWICE} --as inputs/15.txt"), &format!("$GRIDJUMP solve ${name}/15.txt"));
        assert_driven(&home, duel.env(name, home.path("inputs")));
    }
}

fn a_place_may_lie_behind_a_link() {
    let home = Home::with(&[("../private/15.txt", WAREHOUSE)]);
    for (link, original) in
        [("inputs", "../private"), ("input.txt", "../private/15.txt"), ("broken", "../gone")]
    {
        symlink(original, home.path(link)).unwrap();
    }
    for place in ["inputs/15.txt", "input.txt", "broken/15.txt"] {
        assert_driven(
            &home,
            &mut home.duel(&format!("{TWICE} --as {place}"), &format!("$GRIDJUMP solve {place}")),
        );
    }
}

fn what_a_solver_writes_stays_in_the_copy() {
    let home =
        Home::with(&[(".git/HEAD", ""), ("15/log", "mine"), ("15/input", WAREHOUSE), ("out/a/b", "mine")]);
    let script = "$GRIDJUMP solve input | tee log new ../out/a/b ../out/new; rm input";
    assert_driven(&home, home.duel(&format!("{TWICE} --as input"), script).current_dir(home.path("15")));
}

fn large_things_are_linked() {
    let home = Home::with(&[("node_modules/a/b", "")]);
    File::create(home.path("film")).unwrap().set_len(17 << 20).unwrap();
    let script = "test -L film -a -L node_modules -a -f node_modules/a/b && $GRIDJUMP solve input";
    let report = assert_driven(&home, &mut home.duel(&format!("{TWICE} --as input"), script));
    assert!(report.contains("film are only linked"), "{report}");
}

fn a_folder_is_no_place() {
    let home = Home::with(&[("data/15.txt", "")]);
    for place in ["data", "..", "data/15.txt/x"] {
        assert_ends(&mut home.duel(&format!("{TWICE} --as {place}"), "true"), 2, &["no file can be there"]);
    }
}

fn a_submodule_comes_with_its_parent() {
    let home = Home::with(&[(".git/HEAD", ""), ("days/15/.git", "gitdir: ../../.git"), ("out/log", "mine")]);
    let mut duel = home.duel(&format!("{TWICE} --as input"), "$GRIDJUMP solve input | tee ../../out/log");
    assert_driven(&home, duel.current_dir(home.path("days/15")));
}

/// The script does what `uv run` does to an environment whose project has moved.
fn an_installer_changes_only_the_copy_of_a_python_environment() {
    let script = "cd ${UV_PROJECT_ENVIRONMENT:-.venv} 2>/dev/null && { test -f lib/numpy || exit; \
                  rm lib64/aoc.pth; pwd > lib/aoc.pth; }; $GRIDJUMP solve";
    for environment in [".venv", "../elsewhere"] {
        let files = ["pyvenv.cfg", "lib/aoc.pth", "lib/numpy"].map(|name| format!("{environment}/{name}"));
        let home = Home::with(&files.each_ref().map(|name| (name.as_str(), "mine")));
        symlink("lib", home.path(environment).join("lib64")).unwrap();
        if environment != ".venv" {
            symlink(environment, home.path(".venv")).unwrap();
        }
        let mut duel = home.duel(&format!("{TWICE} --as input"), script);
        assert_driven(&home, duel.env_remove("UV_PROJECT_ENVIRONMENT"));
        assert_driven(&home, duel.env("UV_PROJECT_ENVIRONMENT", home.path(environment)));
    }
}

fn a_solver_at_home_finds_its_input_through_home() {
    let home = Home::with(&[("15.txt", WAREHOUSE), ("../.rustup/settings.toml", "")]);
    let script = "test -L ~/.rustup && $GRIDJUMP solve ~/aoc/15.txt";
    assert_driven(&home, home.duel(&format!("{TWICE} --as aoc/15.txt"), script).current_dir(home.path("..")));
}

/// This needs the right to make a temporary folder in `/`, which a container usually gives.
fn a_repository_may_lie_directly_below_the_root() {
    let Ok(app) = tempfile::tempdir_in("/") else { return eprintln!("skipped: `/` is read-only") };
    for folder in [".git", "15", "out"] {
        fs::create_dir(app.path().join(folder)).unwrap();
    }
    let home = Home::with(&[]);
    let mut duel = home.duel(&format!("{TWICE} --as input"), "$GRIDJUMP solve input | tee ../out/log");
    assert_driven(&home, duel.current_dir(app.path().join("15")));
    assert!(!app.path().join("out/log").exists());
}
