//! `glue MODULE FOLDER` writes the JavaScript that loads and calls a WebAssembly module.
//!
//! It does what `wasm-bindgen --target web` does. That command must have exactly the version of the
//! `wasm-bindgen` crate. Calling its library lets one lock file see to that, with nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: glue MODULE FOLDER".into()) };
    Bindgen::new()
        .input_path(module)
        .out_name("gridjump")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
