//! Makes build tools treat the copy of a project as they treat the original, and leave the original alone.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use super::project::Project;

/// Where toolchains live in the home folder, and the variable by which each can be told so.
const HOMES: [(&str, &str); 17] = [
    ("CARGO_HOME", ".cargo"),
    ("RUSTUP_HOME", ".rustup"),
    ("PYENV_ROOT", ".pyenv"),
    ("PYTHONUSERBASE", ".local"),
    ("UV_CACHE_DIR", ".cache/uv"),
    ("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python"),
    ("NVM_DIR", ".nvm"),
    ("VOLTA_HOME", ".volta"),
    ("npm_config_cache", ".npm"),
    ("ASDF_DATA_DIR", ".asdf"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("MISE_CONFIG_DIR", ".config/mise"),
    ("RBENV_ROOT", ".rbenv"),
    ("GOPATH", "go"),
    ("STACK_ROOT", ".stack"),
    ("OPAMROOT", ".opam"),
    ("JULIA_DEPOT_PATH", ".julia"),
];

/// The variables for one solver. `private` is an empty folder that only this solver builds in. If two
/// checkouts of a package built in one folder, cargo would reuse the first's build for the second.
pub fn variables(project: &Project, private: &Path) -> io::Result<Vec<(&'static str, PathBuf)>> {
    let mut variables = vec![
        ("GIT_CEILING_DIRECTORIES", project.root.clone()),
        ("CARGO_BUILD_BUILD_DIR", private.join("build")),
        // A script can still tell cargo to build in one of the user's folders. A later `cargo run` of theirs
        // must not reuse that build, which may have our input compiled in. Cargo does not reuse a build whose
        // profile differs, so these change one harmless setting of it.
        ("CARGO_PROFILE_DEV_RPATH", "true".into()),
        ("CARGO_PROFILE_RELEASE_RPATH", "true".into()),
    ];
    // Scripts expect the program in the `target` folder of its own workspace. That is cargo's default,
    // and no variable can ask for it. So a target directory is set only where cargo needs telling.
    if !cargo_builds_in_the_copy(project, private)? {
        let working = project.in_copy(&project.working);
        let parent = if working.join("Cargo.toml").exists() { &working } else { private };
        variables.push(("CARGO_TARGET_DIR", parent.join("target")));
    }
    let uv = "UV_PROJECT_ENVIRONMENT";
    let environment = env::var_os(uv).map(PathBuf::from).filter(|path| path.is_absolute());
    variables.extend(environment.map(|path| (uv, project.in_copy(&project.locate(&path)))));

    if let Some(home) = env::home_dir().filter(|home| project.copy_of_folder_above_input(home).is_some()) {
        let unset = HOMES.into_iter().filter(|(name, _)| env::var_os(name).is_none());
        let homes = unset.map(|(name, folder)| (name, home.join(folder)));
        variables.extend(homes.filter(|(_, folder)| folder.is_dir() && project.copy_of(folder).is_none()));
    }
    Ok(variables)
}

/// Asks cargo where it would build an empty workspace, from each folder that has settings of its own.
/// A project with no package can only build one that lies outside it.
fn cargo_builds_in_the_copy(project: &Project, private: &Path) -> io::Result<bool> {
    let paths = walkdir::WalkDir::new(&project.root).into_iter().flatten().map(|entry| entry.into_path());
    let paths: Vec<_> =
        paths.filter(|path| path.ends_with("Cargo.toml") || path.ends_with(".cargo")).collect();
    let manifest = private.join("Cargo.toml");
    fs::write(&manifest, "[workspace]")?;
    let builds_inside = |folder: &Path| {
        let mut cargo = Command::new("cargo");
        cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1", "--manifest-path"]);
        let output =
            cargo.arg(&manifest).current_dir(folder).env("RUSTUP_AUTO_INSTALL", "0").output().ok()?;
        let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        let target = Path::new(metadata["target_directory"].as_str()?);
        Some(target.starts_with(private) || target.starts_with(&project.root))
    };
    let working = project.in_copy(&project.working);
    let configured = paths.iter().filter(|path| path.ends_with(".cargo")).filter_map(|path| path.parent());
    Ok(paths.iter().any(|path| path.ends_with("Cargo.toml"))
        && configured.chain([&*working]).all(|folder| builds_inside(folder) == Some(true)))
}

/// `rustup override` ties a toolchain to a folder's path, which the copy does not share. A toolchain file
/// in the copy of that folder has the same effect.
pub fn keep_rustup_overrides(project: &Project) -> io::Result<()> {
    let home =
        env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".rustup")));
    let settings =
        home.and_then(|home| fs::read_to_string(home.join("settings.toml")).ok()).unwrap_or_default();
    let entry = regex!(r#"(?m)^["'](.+)["'] = ["'](.+)["']"#);
    for (_, [folder, toolchain]) in entry.captures_iter(&settings).map(|found| found.extract()) {
        let folder = project.in_copy(Path::new(folder));
        if folder.is_dir() {
            let _ = fs::remove_file(folder.join("rust-toolchain.toml"));
            let _ = fs::remove_file(folder.join("rust-toolchain"));
            fs::write(folder.join("rust-toolchain"), toolchain)?;
        }
    }
    Ok(())
}
