//! The WebAssembly half of the npm package. Only `src/api.js` calls it, after checking the arguments.

#[cfg(all(target_family = "wasm", not(target_feature = "simd128")))]
compile_error!("vector instructions are off: unset RUSTFLAGS, which overrides .cargo/config.toml");

mod generate;

use gridjump::{Answers, Error, Options, Part, Replay, render};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/results.js")]
extern "C" {
    #[wasm_bindgen(js_name = makeAnswers)]
    fn make_answers(is_warehouse: bool, part1: Option<u64>, part2: Option<u64>) -> JsValue;

    #[wasm_bindgen(js_name = makeError)]
    fn make_error(
        message: &str,
        kind: &str,
        line: Option<usize>,
        column: Option<usize>,
        excerpt: Option<&str>,
    ) -> JsValue;
}

fn js_answers(answers: Answers) -> JsValue {
    make_answers(answers.puzzle == gridjump::Puzzle::Warehouse, answers.part1, answers.part2)
}

fn js_error(error: Error) -> JsValue {
    let (message, kind) = (error.to_string(), error.kind().name());
    make_error(&message, kind, error.line(), error.column(), error.excerpt())
}

fn options(part: Option<u8>, puzzle: Option<String>, flat: bool) -> Result<Options, JsValue> {
    let part = part.map(|part| if part == 1 { Part::One } else { Part::Two });
    let puzzle = puzzle.map(|name| name.parse()).transpose().map_err(js_error)?;
    Ok(Options::default().part(part).puzzle(puzzle).flat(flat))
}

#[wasm_bindgen(js_name = maxInputBytes)]
pub fn max_input_bytes() -> usize {
    gridjump::MAX_INPUT_BYTES
}

#[wasm_bindgen(js_name = simdLevel)]
pub fn simd_level() -> String {
    gridjump::simd_level().into()
}

#[wasm_bindgen]
pub fn solve(input: &[u8], part: Option<u8>, puzzle: Option<String>, flat: bool) -> Result<JsValue, JsValue> {
    gridjump::solve_with(input, options(part, puzzle, flat)?).map(js_answers).map_err(js_error)
}

#[wasm_bindgen]
pub fn html(
    input: &[u8],
    part: Option<u8>,
    puzzle: Option<String>,
    flat: bool,
    step: usize,
    title: &str,
) -> Result<String, JsValue> {
    let mut replay = Replay::new(input, options(part, puzzle, flat)?).map_err(js_error)?;
    replay.advance_to(step);
    render::html(&replay, title).map_err(js_error)
}

/// Takes its inputs one at a time, so that WebAssembly's memory never holds them all.
#[wasm_bindgen]
pub struct Batch(Box<gridjump::Batch>);

#[wasm_bindgen]
impl Batch {
    #[wasm_bindgen(constructor)]
    pub fn new(part: Option<u8>, puzzle: Option<String>, flat: bool) -> Result<Self, JsValue> {
        Ok(Self(Box::new(gridjump::Batch::new(options(part, puzzle, flat)?))))
    }

    pub fn push(&mut self, input: &[u8]) {
        self.0.push(input);
    }

    /// The answers or the error of each input, in order.
    pub fn finish(&mut self) -> Vec<JsValue> {
        self.0.drain().map(|result| result.map_or_else(js_error, js_answers)).collect()
    }
}
