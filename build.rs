//! Links the unwinder into the `gridjump` binary, on Linux with glibc.
//!
//! Rust's standard library otherwise loads `libgcc_s.so` at every start, which takes longer than solving an
//! input. The static copy comes with the same compiler package. A fully static build links it already.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target_has = |key, value| std::env::var(key).is_ok_and(|all| all.split(',').any(|one| one == value));
    if target_has("CARGO_CFG_TARGET_OS", "linux")
        && target_has("CARGO_CFG_TARGET_ENV", "gnu")
        && !target_has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
