//! A `#[test]` for WebAssembly, where Rust's own harness cannot print and ends at the first failure.
//!
//! `#[macro_use] extern crate exported_test;` puts it in the place of the built-in attribute. Each test
//! becomes an export named `test PATH`, for `run.mjs` to call.

use proc_macro::TokenStream;

/// Exports the function, unless it is marked `ignore` or `should_panic`.
#[proc_macro_attribute]
pub fn test(_: TokenStream, function: TokenStream) -> TokenStream {
    let words: Vec<String> = flatten(function.clone()).iter().map(ToString::to_string).collect();
    let keyword = words.iter().position(|word| word == "fn").expect("a test is a function");
    let (attributes, name) = (&words[..keyword], &words[keyword + 1]);
    let is_left_out =
        attributes.iter().any(|word| word.starts_with("[ignore") || word.starts_with("[should_panic"));
    let outcome = if is_left_out { "skip" } else { "test" };
    let export = format!(
        r#"const _: () = {{
            #[link(wasm_import_module = "runner")]
            unsafe extern "C" {{
                safe fn panicked(message: *const u8, length: usize);
            }}
            #[unsafe(export_name = concat!("{outcome} ", module_path!(), "::{name}"))]
            extern "C" fn export() -> bool {{
                std::panic::set_hook(Box::new(|panic| {{
                    let message = panic.to_string();
                    panicked(message.as_ptr(), message.len());
                }}));
                std::process::Termination::report({name}()) == std::process::ExitCode::SUCCESS
            }}
        }};"#
    );
    function.into_iter().chain(export.parse::<TokenStream>().expect("the export is valid Rust")).collect()
}

/// The tokens, without the invisible groups that a macro such as `proptest!` puts around its arguments.
fn flatten(tokens: TokenStream) -> Vec<proc_macro::TokenTree> {
    let inner = |token| match token {
        proc_macro::TokenTree::Group(group) if group.delimiter() == proc_macro::Delimiter::None => {
            flatten(group.stream())
        }
        token => vec![token],
    };
    tokens.into_iter().flat_map(inner).collect()
}
