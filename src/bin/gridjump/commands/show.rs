//! `gridjump show`

use std::io::Write;
use std::path::{Path, PathBuf};

use gridjump::render;

use super::watched;
use crate::commands::watched::Run;
use crate::failure::Failure;
use crate::files::save;
use crate::files::source::Source;
use crate::output::escape;
use crate::output::screen::Screen;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: Run,
    /// The board after this many steps; 0 is the start [default: all]
    #[arg(long, value_name = "K")]
    step: Option<usize>,
    /// Draw a picture in place of text: .svg for the board and trail, .gif for the run up to it
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Picture {
    Svg,
    Gif,
}

impl Picture {
    fn of(path: &Path) -> Result<Self, Failure> {
        match path.extension().unwrap_or_default() {
            extension if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            extension if extension.eq_ignore_ascii_case("gif") => Ok(Self::Gif),
            _ => Err(Failure::Usage(format!(
                "{}: unknown picture type; end it in .svg or .gif",
                escape::path(path)
            ))),
        }
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let picture =
        args.output.as_deref().map(|path| Picture::of(path).map(|kind| (path, kind))).transpose()?;
    let mut replay = args.run.start()?;
    let step = watched::step_or_last(&replay, "--step", args.step)?;
    let Some((path, picture)) = picture else {
        replay.advance_to(step);
        let mut screen = Screen::new();
        screen.board(render::Text::new(&replay))?;
        return Ok(screen.out.flush()?);
    };
    let source = Source::named(&args.run.file);
    let drawn = match picture {
        Picture::Gif => render::gif(&replay, step),
        Picture::Svg => {
            replay.advance_to(step);
            let name = escape::path(source.path().file_name().unwrap_or_default().as_ref());
            render::svg(&replay, &name).map(String::into_bytes)
        }
    };
    save::whole(path, &drawn.map_err(|error| source.refuse(error))?)
}
