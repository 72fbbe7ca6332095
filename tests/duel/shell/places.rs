//! `--as`, for each way that solvers find their input.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use super::{Home, WAREHOUSE, assert_ends};

trials![
    an_input_appears_in_every_place,
    a_script_finds_it_beside_its_resolved_self,
    a_variable_may_name_the_place,
    a_place_may_lie_behind_a_link,
    what_a_solver_writes_stays_in_the_copy,
    large_things_are_linked,
    cargo_builds_each_input_in,
    a_folder_is_no_place,
];

const TWICE: &str = "--puzzle warehouse --tries 2";

/// The solver is found right, and the user's files stay as they were.
#[track_caller]
fn assert_driven(home: &Home, command: &mut Command) -> String {
    let before = home.contents();
    let report = assert_ends(command, 0, &["agree on 2 inputs"]);
    assert!(home.contents() == before && fs::read_dir(home.path("../tmp")).unwrap().count() == 0);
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
    let mut duel = home.duel(&format!("{TWICE} --as inputs/15.txt"), "$GRIDJUMP solve $INPUTS/15.txt");
    assert_driven(&home, duel.env("INPUTS", home.path("inputs")));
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

fn cargo_builds_each_input_in() {
    let main = r#"fn main() {
        std::fs::write("built-in", include_str!("../input.txt")).unwrap();
        std::process::Command::new(env!("GRIDJUMP")).args(["solve", "built-in"]).status().unwrap();
    }"#;
    let manifest = "[package]\nname = 'day15'\nedition = '2021'\n[workspace]\n[profile.dev]\ndebug = false";
    let config = "[build]\ntarget-dir = '../shared'";
    let files = [
        ("Cargo.toml", manifest),
        ("src/main.rs", main),
        ("input.txt", WAREHOUSE),
        (".cargo/config.toml", config),
    ];
    let home = Home::with(&files);
    fs::create_dir(home.path("../shared")).unwrap();
    let mut duel =
        home.gridjump(&format!("duel {TWICE} --as input.txt -- '{}' run --offline", env!("CARGO")));
    // Rustup looks for its toolchains at home.
    assert_driven(&home, duel.envs(std::env::home_dir().map(|home| ("HOME", home))));
}

fn a_folder_is_no_place() {
    let home = Home::with(&[("data/15.txt", "")]);
    for place in ["data", "..", "data/15.txt/x"] {
        assert_ends(&mut home.duel(&format!("{TWICE} --as {place}"), "true"), 2, &["no file can be there"]);
    }
}
