//! `--as` with real builds: cargo compiles each input in, and never builds in a folder of the user's.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::places::{TWICE, assert_driven};
use super::{Home, WAREHOUSE, assert_ends};

trials![
    a_linked_target_is_not_built_in,
    configured_folders_are_not_built_in,
    folders_in_variables_are_not_built_in,
    a_script_finds_the_program_where_it_always_does,
    a_package_outside_the_project_is_not_built_in,
    the_users_own_run_is_right_even_if_a_script_builds_in_their_folder,
    a_finished_program_is_kept,
    two_checkouts_of_a_package_stay_apart,
    a_rustup_override_is_kept,
];

const MANIFEST: &str = "[package]\nname = 'day15'\nedition = '2021'\n[profile.dev]\ndebug = false";
const MAIN: &str = r#"fn main() {
    std::fs::write("built-in", include_str!("../input.txt")).unwrap();
    std::process::Command::new(env!("GRIDJUMP")).args(["solve", "built-in"]).status().unwrap();
}"#;
const BUILD_AND_RUN: &str = "cargo build -q && target/debug/day15";

/// A repository with a package in `folder`, and an empty folder `shared` beside the repository.
fn package_in(folder: &str) -> Home {
    let home = Home::with(&[(".git/HEAD", "")]);
    for (name, text) in [("Cargo.toml", MANIFEST), ("src/main.rs", MAIN), ("input.txt", WAREHOUSE)] {
        write(&home, &format!("{folder}/{name}"), text);
    }
    for folder in ["../shared", "../.cargo", "../cargo-home"] {
        fs::create_dir(home.path(folder)).unwrap();
    }
    home
}

fn write(home: &Home, name: &str, text: &str) {
    fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
    fs::write(home.path(name), text).unwrap();
}

/// Gives `command` the toolchain that runs these tests, and none of its settings.
fn with_cargo(mut command: Command) -> Command {
    let toolchain = Path::new(env!("CARGO")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    command.env("PATH", env::join_paths([toolchain].into_iter().chain(env::split_paths(&path))).unwrap());
    for (name, _) in env::vars_os() {
        if ["CARGO_", "RUSTUP_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

/// A duel in which only a script names cargo.
fn duel(home: &Home, place: &str, script: &str) -> Command {
    write(home, "run", script);
    with_cargo(home.gridjump(&format!("duel {TWICE} --as {place} -- sh run")))
}

fn build_as_the_user(home: &Home) {
    assert_ends(with_cargo(home.command("sh")).args(["-c", "cargo build -q"]), 0, &[]);
}

fn a_linked_target_is_not_built_in() {
    for (link, original) in [("target", "../shared"), ("target/debug", "../../shared")] {
        let home = package_in(".");
        fs::create_dir_all(home.path(link).parent().unwrap()).unwrap();
        symlink(original, home.path(link)).unwrap();
        assert_driven(&home, &mut duel(&home, "input.txt", BUILD_AND_RUN));
        build_as_the_user(&home);
        assert_driven(&home, &mut duel(&home, "input.txt", BUILD_AND_RUN));
    }
}

fn configured_folders_are_not_built_in() {
    for (file, setting) in [
        ("15/.cargo/config.toml", "[build]\ntarget-dir = 'SHARED'"),
        (".cargo/config", "build.target-dir = \"../shared\""),
        (".cargo/config.toml", "[build]\nbuild-dir = 'SHARED'"),
        (".cargo/config.toml", "include = ['../more.toml']"),
        ("../.cargo/config.toml", "[build]\ntarget-dir = 'shared'\nbuild-dir = 'shared'"),
        ("../cargo-home/config.toml", "[build]\ntarget-dir = 'SHARED'\nbuild-dir = 'SHARED'"),
    ] {
        let home = package_in("15");
        let shared = home.path("../shared").display().to_string();
        write(&home, file, &setting.replace("SHARED", &shared));
        write(&home, "more.toml", &format!("build.target-dir = '{shared}'"));
        let mut duel = duel(&home, "15/input.txt", "cd 15 && cargo run -q");
        assert_driven(&home, duel.env("CARGO_HOME", home.path("../cargo-home")));
    }
}

fn folders_in_variables_are_not_built_in() {
    for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
        let home = package_in(".");
        assert_driven(&home, duel(&home, "input.txt", BUILD_AND_RUN).env(name, home.path("../shared")));
    }
}

fn a_script_finds_the_program_where_it_always_does() {
    for (file, text, script) in [
        ("README", "", "cargo build -q --manifest-path 15/Cargo.toml && 15/target/debug/day15"),
        ("Cargo.toml", "[workspace]\nmembers = ['15']", "cd 15 && cargo build -q && ../target/debug/day15"),
        (".cargo/config.toml", "build.target-dir = 'out'", "cd 15 && cargo build -q && ../out/debug/day15"),
    ] {
        let home = package_in("15");
        write(&home, file, text);
        assert_driven(&home, &mut duel(&home, "15/input.txt", script));
    }
}

fn a_package_outside_the_project_is_not_built_in() {
    let home = package_in("../other");
    write(&home, "../other/src/main.rs", &main_that_reads_a_file());
    assert_ends(
        with_cargo(home.command("sh")).args(["-c", "cd ../other && cargo generate-lockfile"]),
        0,
        &[],
    );
    let script = format!(
        "cargo run -q --manifest-path {}",
        home.path("../other/Cargo.toml").canonicalize().unwrap().display()
    );
    assert_driven(&home, &mut duel(&home, "input.txt", &script));
}

/// With both variables set, cargo shares all its files with the user, as versions before 1.91 do anyway.
fn the_users_own_run_is_right_even_if_a_script_builds_in_their_folder() {
    for variables in ["CARGO_TARGET_DIR=SHARED", "CARGO_TARGET_DIR=SHARED CARGO_BUILD_BUILD_DIR=SHARED"] {
        let home = package_in(".");
        let script = variables.replace("SHARED", home.path("../shared").to_str().unwrap()) + " cargo run -q";
        let run_as_the_user =
            || assert_ends(with_cargo(home.command("sh")).args(["-c", &script]), 0, &["Part 1: 10092"]);
        run_as_the_user();
        assert_ends(&mut duel(&home, "input.txt", &script), 0, &["agree on 2 inputs"]);
        run_as_the_user();
    }
}

fn main_that_reads_a_file() -> String {
    MAIN.replace(r#"include_str!("../input.txt")"#, r#"std::fs::read("input.txt").unwrap()"#)
}

fn a_finished_program_is_kept() {
    let home = package_in(".");
    write(&home, "src/main.rs", &main_that_reads_a_file());
    build_as_the_user(&home);
    assert_driven(&home, &mut duel(&home, "input.txt", "target/debug/day15"));
}

fn two_checkouts_of_a_package_stay_apart() {
    let home = package_in("right");
    write(&home, "wrong/Cargo.toml", MANIFEST);
    write(&home, "wrong/src/main.rs", r#"fn main() { println!("5 6") }"#);
    write(&home, "../.cargo/config.toml", "build.target-dir = 'shared'");
    let [right, wrong] =
        ["right", "wrong"].map(|it| format!("--solver 'cargo run -q --manifest-path {it}/Cargo.toml'"));
    let race = format!("race right/input.txt --runs 2 --format json --as right/input.txt {right} {wrong}");
    let phrases = [r#"right/Cargo.toml","right":1"#, r#"wrong/Cargo.toml","right":0"#];
    assert_ends(&mut with_cargo(home.gridjump(&race)), 1, &phrases);
}

/// Rustup reads a toolchain file wherever it would read an override.
fn a_rustup_override_is_kept() {
    let home = Home::with(&[(".git/HEAD", ""), ("15/rust-toolchain.toml", "mine"), ("../other/file", "")]);
    let entry = |folder| format!("{:?} = \"nightly\"\n", home.path(folder).canonicalize().unwrap());
    write(&home, "../.rustup/settings.toml", &format!("[overrides]\n{}{}", entry("15"), entry("../other")));
    let script = "test $(cat 15/rust-toolchain*) = nightly && $GRIDJUMP solve";
    assert_driven(&home, &mut duel(&home, "input.txt", script));
}
