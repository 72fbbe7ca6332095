//! A page that steps through a run. It holds a recording of every step, and a player for it.
//!
//! The player is in `player/`, and knows none of the puzzles' rules. `bindings/js` has its linter, type
//! check and browser tests.

mod recording;

use super::escape::Escaped;
use super::sprite::check_size;
use crate::driver::Replay;
use crate::model::Error;

/// The player's modules, each after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("player/dom.js"),
    include_str!("player/keys.js"),
    include_str!("player/run.js"),
    include_str!("player/figures.js"),
    include_str!("player/paint.js"),
    include_str!("player/board.js"),
    include_str!("player/fold.js"),
    include_str!("player/cube.js"),
    include_str!("player/status.js"),
    include_str!("player/main.js"),
];

/// A web page that steps through the whole run, and opens at the step where `replay` stands.
///
/// The page is one file, and needs no server and no network. The title may be any text, or empty.
///
/// ```
/// let replay = gridjump::Replay::new("#####\n#@O.#\n#####\n\n>>", Default::default())?;
/// assert!(gridjump::render::html(&replay, "One push")?.starts_with("<!doctype html>"));
/// # Ok::<(), gridjump::Error>(())
/// ```
///
/// # Errors
/// If the board has more than 1,000 rows or columns, or the recording of the steps is over 16 MiB.
pub fn html(replay: &Replay, title: &str) -> Result<String, Error> {
    check_size(replay)?;
    Ok(format!(
        include_str!("player/page.html"),
        title = Escaped(if title.is_empty() { "gridjump" } else { title }),
        style = include_str!("player/page.css"),
        recording = recording::record(replay)?,
        script = script(),
    ))
}

/// Joins the modules into one, as a page on disk cannot import files. So an `import` must fit on one
/// line, and no two modules may declare the same name.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
