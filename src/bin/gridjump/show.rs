//! `gridjump show`

use std::io::Write;
use std::path::PathBuf;

use crate::board::{self, Run, Screen};
use crate::failure::Failure;
use crate::picture::Kind;
use crate::source::Source;
use crate::{names, save};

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

pub fn run(args: &Args) -> Result<(), Failure> {
    let picture = args.output.as_deref().map(|path| Kind::of(path).map(|kind| (path, kind))).transpose()?;
    let mut replay = args.run.start()?;
    let step = board::step_or_last(&replay, "--step", args.step)?;
    if let Some((path, kind)) = picture {
        let source = Source::named(&args.run.file);
        let name = names::display(source.path().file_name().unwrap_or_default().as_ref());
        return save::whole(path, &kind.draw(replay, step, &name)?);
    }
    board::advance_to(&mut replay, step);
    let mut screen = Screen::new();
    screen.board(&replay)?;
    Ok(screen.out.flush()?)
}
