//! Compiles `mine/solvers.rs` into the benchmarks if the user has written that file.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=mine");
    let solvers = Path::new(env!("CARGO_MANIFEST_DIR")).join("mine/solvers.rs");
    let module = if solvers.exists() {
        format!("#[path = {solvers:?}] mod solvers;")
    } else {
        "mod solvers { pub const SOLVERS: &[super::Solver] = &[]; }".to_owned()
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("solvers.rs"), module).expect("OUT_DIR can be written");
}
