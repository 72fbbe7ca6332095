//! `gridjump show`

use std::io::Write;
use std::path::{Path, PathBuf};

use gridjump::Replay;
use gridjump::render::{self, Text};

use super::watched::{WatchedRun, step_or_last};
use crate::failure::Failure;
use crate::files::{save, streams};
use crate::output::escape;
use crate::output::screen::Screen;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    watched: WatchedRun,
    /// The board after this many steps; 0 is the start [default: all; a page opens at 0]
    #[arg(long, value_name = "K")]
    step: Option<usize>,
    /// Draw in place of text: .svg for the board and trail, .gif for the run up to it, .html for a page that steps through the run
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Picture {
    Svg,
    Gif,
    Html,
}

impl Picture {
    fn of(path: &Path) -> Result<Self, Failure> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            Some(extension) if extension.eq_ignore_ascii_case("gif") => Ok(Self::Gif),
            Some(extension) if extension.eq_ignore_ascii_case("html") => Ok(Self::Html),
            // Standard output and a shell's pipe cannot be given an extension, so they get an SVG.
            None if path == Path::new("/dev/stdout") || path.starts_with("/dev/fd") => Ok(Self::Svg),
            _ => Err(Failure::Usage(format!(
                "{}: unknown picture type; end it in .svg, .gif or .html",
                escape::path(path)
            ))),
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match &args.output {
        None => print(args),
        Some(path) => draw(args, path),
    }
}

fn print(args: &Args) -> Result<(), Failure> {
    let mut replay = args.watched.start(Replay::allowing_no_moves)?;
    replay.advance_to(step_or_last(&replay, "--step", args.step)?);
    let mut screen = Screen::new();
    screen.board(Text::new(&replay))?;
    Ok(screen.flush()?)
}

fn draw(args: &Args, path: &Path) -> Result<(), Failure> {
    save::refuse_to_replace_input(args.watched.file(), path)?;
    let picture = Picture::of(path)?;
    let mut replay = args.watched.start(Replay::allowing_no_moves)?;
    let step = step_or_last(&replay, "--step", args.step)?;
    let source = streams::source(args.watched.file());
    let name = escape::path(source.path().file_name().unwrap_or_default().as_ref());
    let drawn = match picture {
        Picture::Gif => render::gif(&replay, step),
        Picture::Svg => {
            replay.advance_to(step);
            render::svg(&replay, &name).map(String::into_bytes)
        }
        Picture::Html => {
            replay.advance_to(args.step.unwrap_or(0));
            render::html(&replay, &name).map(String::into_bytes)
        }
    };
    save::whole(path, &drawn.map_err(|error| Failure::input(&source, error))?)
}
