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
    tools_change_only_the_copy,
    what_is_outside_is_absent_unless_it_is_named,
    only_the_project_that_is_named_is_copied,
    a_project_that_is_too_large_is_refused,
    git_in_a_linked_worktree_stages_nothing,
    a_script_of_a_virtual_environment_sees_the_input,
    a_path_that_is_spelled_out_names_the_copy,
    a_path_inside_a_variable_or_after_a_flag_names_the_copy,
    a_path_through_a_link_names_the_copy,
    only_the_interpreter_of_a_virtual_environment_stays_linked,
    a_crash_in_the_copy_mentions_what_is_absent,
    a_folder_is_no_place,
    a_submodule_comes_with_its_parent,
    an_installer_changes_only_the_copy_of_a_python_environment,
    a_solver_at_home_finds_its_input_through_home,
    toolchains_are_found_from_another_home,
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
    let options = format!(
        "{TWICE} --project ../lib --as input.txt --as new/in --as ../inputs/15.txt --as {}",
        cached.display()
    );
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
    let from_afar = format!(
        "duel {TWICE} --project ../aoc --as {} -- sh {}",
        home.path("data/15.txt").display(),
        absolute.display()
    );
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

fn tools_change_only_the_copy() {
    let home = Home::with(&[("input", WAREHOUSE), ("node_modules/.cache/a", "mine"), ("../results", "mine")]);
    File::create(home.path("log")).unwrap().set_len(17 << 20).unwrap();
    symlink("../results", home.path("latest")).unwrap();
    assert_ends(
        home.command("sh")
            .args(["-c", "git init -q && git add input && python3 -m venv --without-pip .venv"]),
        0,
        &[],
    );
    let script = "test -s log && git add input && python3 -m venv --without-pip .venv && \
                  $GRIDJUMP solve input | tee -a node_modules/.cache/a log ../results latest";
    assert_driven(&home, &mut home.duel(&format!("{TWICE} --as input"), script));
}

fn what_is_outside_is_absent_unless_it_is_named() {
    let home = Home::with(&[("15/.git/HEAD", ""), ("lib/solve.sh", "$GRIDJUMP solve input")]);
    let duel = |options| {
        let mut duel = home.duel(&format!("{TWICE} --as input {options}"), "cat ../lib/solve.sh | sh -e");
        duel.current_dir(home.path("15"));
        duel
    };
    assert_ends(&mut duel(""), 1, &["../lib/solve.sh: No such file", "--project DIR"]);
    assert_driven(&home, &mut duel("--project .."));
    assert_ends(&mut duel("--project ../none"), 2, &["no such folder"]);
}

fn only_the_project_that_is_named_is_copied() {
    let home = Home::with(&[("2024/mine/solve.sh", "$GRIDJUMP solve mine/input.txt"), ("2024/notes", "")]);
    // This is too large to copy, so the duel would be refused if it took the folder above.
    File::create(home.path("film")).unwrap().set_len(3 << 30).unwrap();
    let options = format!("{TWICE} --project mine --as mine/input.txt");
    let mut duel = home.duel(&options, "test $(ls) = mine && sh mine/solve.sh");
    assert_ends(duel.current_dir(home.path("2024")), 0, &["agree on 2 inputs"]);
}

fn a_project_that_is_too_large_is_refused() {
    let home = Home::with(&[("15/input", WAREHOUSE)]);
    File::create(home.path("film")).unwrap().set_len(3 << 30).unwrap();
    let duel = |options| {
        let mut duel = home.duel(&format!("{TWICE} --as input {options}"), "$GRIDJUMP solve input");
        duel.current_dir(home.path("15"));
        duel
    };
    assert_ends(&mut duel(""), 2, &["too large", "2 GiB", "aoc/film", "--project ."]);
    fs::remove_file(home.path("film")).unwrap();
    assert_driven(&home, &mut duel("--project ."));
}

/// The worktree's `.git` is a file that spells out the path of the repository's.
fn git_in_a_linked_worktree_stages_nothing() {
    let home = Home::with(&[("input", WAREHOUSE)]);
    let setup = "git init -q && git add input && git -c user.name=a -c user.email=a@example.com commit -qm a && \
                 git worktree add -q ../other";
    assert_ends(home.command("sh").args(["-c", setup]), 0, &[]);
    let mut duel = home.duel(&format!("{TWICE} --as input"), "git add input; $GRIDJUMP solve input");
    assert_driven(&home, duel.current_dir(home.path("../other")));
}

/// The package is an editable install, and its script names the interpreter in its first line.
fn a_script_of_a_virtual_environment_sees_the_input() {
    let package = "import os, pathlib\n\
                   os.execl(os.environ['GRIDJUMP'], 'gridjump', 'solve', pathlib.Path(__file__).with_name('input'))";
    for environment in [".venv", "../environments/aoc"] {
        let home = Home::with(&[("src/day15.py", package), ("src/input", WAREHOUSE)]);
        let setup = format!(
            "python3 -m venv --without-pip {environment} && SOURCE=$PWD/src && cd {environment} && \
             echo $SOURCE > $(echo lib/*/site-packages)/aoc.pth && \
             printf '#!%s/bin/python\\nimport day15' $PWD > bin/day15 && chmod +x bin/day15"
        );
        assert_ends(home.command("sh").args(["-c", &setup]), 0, &[]);
        let activated =
            format!(". {environment}/bin/activate && $GRIDJUMP duel {TWICE} --as src/input -- day15");
        assert_driven(&home, home.command("sh").args(["-c", &activated]));
        let duel = format!("$GRIDJUMP duel {TWICE} --as src/input --");
        for unactivated in [
            format!("{duel} {environment}/bin/day15"),
            format!("{duel} $PWD/{environment}/bin/python -m day15"),
            format!("PATH=$PWD/{environment}/bin:$PATH {duel} day15"),
        ] {
            assert_driven(&home, home.command("sh").args(["-c", &unactivated]));
        }
    }
}

fn a_path_that_is_spelled_out_names_the_copy() {
    let home = Home::with(&[("input", WAREHOUSE), ("../aoc-tools/solve", "$GRIDJUMP solve $1")]);
    let project = home.path(".").canonicalize().unwrap().display().to_string();
    fs::write(home.path("run"), format!("sh {project}-tools/solve {project}/input | tee {project}/log"))
        .unwrap();
    assert_driven(&home, &mut home.duel(&format!("{TWICE} --as input"), &format!("cd {project} && sh run")));
}

fn a_path_inside_a_variable_or_after_a_flag_names_the_copy() {
    let home = Home::with(&[("log", "mine")]);
    let log = home.path("log").display().to_string();
    let script = format!("sort input -o{log} && $GRIDJUMP solve input | tee ${{OPTS#*=}} ${{DB#*://}}");
    let mut duel = home.duel(&format!("{TWICE} --as input"), &script);
    assert_driven(&home, duel.env("OPTS", format!("-q --log={log}")).env("DB", format!("sqlite://{log}")));
}

fn a_path_through_a_link_names_the_copy() {
    let home = Home::with(&[("log", "mine")]);
    let alias = home.path("").with_file_name("my alias");
    symlink("aoc", &alias).unwrap();
    let script = format!("cd '{}' && $GRIDJUMP solve input | tee log", alias.display());
    fs::write(home.path("run"), &script).unwrap();
    for script in [&script, "sh run"] {
        assert_driven(&home, home.duel(&format!("{TWICE} --as input"), script).current_dir(&alias));
    }
}

fn only_the_interpreter_of_a_virtual_environment_stays_linked() {
    let home = Home::with(&[("../other/log", "mine")]);
    let setup = "python3 -m venv --without-pip . && mkdir out && ln -s ../../other/log out && ln -s ../../other/log bin";
    assert_ends(home.command("sh").args(["-c", setup]), 0, &[]);
    let script = "bin/python3 -c pass && $GRIDJUMP solve input | tee out/log bin/log";
    assert_driven(&home, &mut home.duel(&format!("{TWICE} --as input"), script));
}

fn a_crash_in_the_copy_mentions_what_is_absent() {
    let home = Home::with(&[("../other/util.py", ""), ("solve.py", "import util")]);
    symlink("../other/util.py", home.path("util.py")).unwrap();
    for command in [
        format!("duel {TWICE} --as input --shrink-runs 0 -- python3 solve.py"),
        "race --puzzle warehouse --count 1 --as input --solver 'python3 solve.py'".into(),
    ] {
        let report = assert_ends(&mut home.gridjump(&command), 1, &["No module named", "--project DIR"]);
        assert!(!report.contains("--as PATH puts"), "{report}");
    }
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
    let home = Home::with(&[("15.txt", WAREHOUSE)]);
    let script = "$GRIDJUMP solve ~/aoc/15.txt";
    assert_driven(&home, home.duel(&format!("{TWICE} --as aoc/15.txt"), script).current_dir(home.path("..")));
}

fn toolchains_are_found_from_another_home() {
    let home = Home::with(&[("../.rustup/settings.toml", ""), ("../.cache/other", "mine")]);
    let script = "test -f $RUSTUP_HOME/settings.toml && $GRIDJUMP solve ~/.cache/15.txt | tee ~/.cache/other";
    let mut duel = home.duel(&format!("{TWICE} --as {}", home.path("../.cache/15.txt").display()), script);
    assert_driven(&home, duel.env_remove("RUSTUP_HOME"));
}
