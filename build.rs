//! Links the unwinder into the `gridjump` binary, on Linux with glibc.
//!
//! Rust's standard library otherwise loads `libgcc_s.so` at every start, which takes longer than solving an
//! input. The static copy comes with the same compiler package, and is what a fully static build uses.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target_is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    if target_is("CARGO_CFG_TARGET_OS", "linux") && target_is("CARGO_CFG_TARGET_ENV", "gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
