//! Cargo remembers sources outside a package by their absolute paths. Without this, a copy of the checkout
//! would go on watching the original's, and time stale code.

fn main() {
    println!("cargo::rerun-if-changed=../../src");
}
