//! Sets `cfg(has_solvers)` if the user has written `mine/solvers.rs`.

fn main() {
    println!("cargo::rerun-if-changed=mine");
    // Cargo remembers sources outside a package by their absolute paths. Without this line, a copy of the
    // checkout would go on watching the original's, and run stale code.
    println!("cargo::rerun-if-changed=../tests/reference");
    println!("cargo::rustc-check-cfg=cfg(has_solvers)");
    // The path is relative, so that it still holds after the checkout is moved.
    if std::path::Path::new("mine/solvers.rs").exists() {
        println!("cargo::rustc-cfg=has_solvers");
    }
}
