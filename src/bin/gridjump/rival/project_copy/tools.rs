//! Makes cargo, rustup and uv treat the copy as they treat the original, and leave the original alone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::ProjectCopy;
use crate::rival::copy_plan;

impl ProjectCopy {
    /// The variables that keep builds out of the user's folders. `private` is an empty folder for one
    /// solver: if two checkouts of a package shared one, cargo would take one's build for the other's.
    pub fn tool_variables(&self, private: &Path) -> Vec<(OsString, OsString)> {
        // A script can still name a folder of the user's, and cargo before 1.91 has no build directory.
        // Cargo hashes the second variable into the names of its intermediate files, so even there it
        // never takes our build for the user's own.
        let mut variables = vec![
            ("CARGO_BUILD_BUILD_DIR", private.join("build")),
            ("__CARGO_DEFAULT_LIB_METADATA", private.to_owned()),
        ];
        // Scripts expect the program in the `target` folder of its own workspace. That is cargo's default,
        // and no variable can ask for it. So a target directory is set only if cargo's choice might lie
        // outside the copy.
        let has_package = self.cargo_paths.iter().any(|path| path.ends_with("Cargo.toml"));
        if !has_package || self.cargo_settings_leave_the_copy() {
            let working = self.working();
            let parent = if working.join("Cargo.toml").exists() { &working } else { private };
            variables.push(("CARGO_TARGET_DIR", parent.join("target")));
        }
        let uv = "UV_PROJECT_ENVIRONMENT";
        let environment = PathBuf::from(env::var_os(uv).unwrap_or_default());
        if environment.is_absolute() && self.copy_of(&environment).is_none() {
            variables.push((uv, private.join("venv")));
        }
        variables.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
    }

    /// Whether the user's settings might give cargo a target directory outside the project's copy.
    /// A setting that is not understood, such as the inclusion of another file, is assumed to do so.
    fn cargo_settings_leave_the_copy(&self) -> bool {
        let setting = regex!(r#"(?m)^[^#\n]*target-dir(?:\s*=\s*["']([^"'\n]+))?|^\s*include\b"#);
        let leaves = |folder: &Path, target: &str| {
            let (base, profile) = (folder.parent().unwrap_or(folder), Path::new(target).join("debug"));
            let profile = copy_plan::locate(base, &profile, |_| {});
            !self.plan.projects.iter().any(|project| profile.starts_with(self.path_in_copy(project)))
        };
        let above_the_copy = self.root.ancestors().map(|folder| folder.join(".cargo"));
        let folders = self.cargo_paths.iter().filter(|path| path.ends_with(".cargo")).cloned();
        let in_files = folders.chain(above_the_copy).chain(tool_home("CARGO_HOME", ".cargo")).any(|folder| {
            let texts = ["config", "config.toml"].map(|name| fs::read_to_string(folder.join(name)));
            let mut settings = texts.iter().flatten().flat_map(|text| setting.captures_iter(text));
            settings.any(|found| found.get(1).is_none_or(|target| leaves(&folder, target.as_str())))
        });
        in_files || ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].iter().any(|it| env::var_os(it).is_some())
    }

    /// `rustup override` ties a toolchain to a folder's path, which the copy does not share. A
    /// toolchain file in the copy of that folder has the same effect.
    pub(super) fn keep_rustup_overrides(&self) -> io::Result<()> {
        let settings = tool_home("RUSTUP_HOME", ".rustup").map(|home| home.join("settings.toml"));
        let settings = settings.and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        let entry = regex!(r#"(?m)^["'](.+)["'] = ["'](.+)["']"#);
        for (_, [folder, toolchain]) in entry.captures_iter(&settings).map(|found| found.extract()) {
            let folder = self.path_in_copy(Path::new(folder));
            // A folder that is missing from the copy, or only linked, must not be written to.
            if folder.is_dir() && !folder.ancestors().any(|it| it.starts_with(&self.root) && it.is_symlink())
            {
                for name in ["rust-toolchain", "rust-toolchain.toml"] {
                    let _ = fs::remove_file(folder.join(name));
                }
                fs::write(folder.join("rust-toolchain"), toolchain)?;
            }
        }
        Ok(())
    }
}

/// The folder that `variable` names, or else the folder `name` in the user's home.
fn tool_home(variable: &str, name: &str) -> Option<PathBuf> {
    let named = env::var_os(variable).filter(|path| !path.is_empty());
    named.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(name)))
}
