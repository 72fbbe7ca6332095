//! `gridjump gen`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use gridjump::{MonkeyMapGenerator, Net, Puzzle, WarehouseGenerator};

use crate::failure::Failure;
use crate::files::save;
use crate::output::escape;
use crate::output::messages::{self, counted};
use crate::output::progress::Progress;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Warehouse Woes inputs; with no shape options, like real ones
    Warehouse(WarehouseArgs),
    /// Monkey Map inputs; with no shape options, like real ones
    MonkeyMap(MonkeyMapArgs),
}

#[derive(clap::Args)]
pub struct Output {
    /// The same seed and options always give the same input
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many inputs to write, with seeds counting up from S [default: 1]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// Write DIR/PUZZLE-SEED.txt in place of standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite files that exist
    #[arg(long, requires = "out")]
    force: bool,
}

#[derive(clap::Args)]
pub struct WarehouseArgs {
    #[command(flatten)]
    output: Output,
    /// Width and height at once, the outer wall included [default: 50]
    #[arg(long, value_name = "N", conflicts_with_all = ["width", "height"])]
    size: Option<usize>,
    /// Columns
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Rows
    #[arg(long, value_name = "N")]
    height: Option<usize>,
    /// The share of inner cells that are walls, from 0 to 1 [default: 0.08]
    #[arg(long, value_name = "SHARE")]
    walls: Option<f64>,
    /// The share of inner cells that are boxes, from 0 to 1 [default: 0.26]
    #[arg(long, value_name = "SHARE")]
    boxes: Option<f64>,
    /// How many moves [default: 20000]
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
}

#[derive(clap::Args)]
pub struct MonkeyMapArgs {
    #[command(flatten)]
    output: Output,
    /// Tiles along a face of the cube [default: 50]
    #[arg(long, value_name = "N")]
    side: Option<usize>,
    /// Rows of faces, a number from 0 to 63, or "random" [default: .##/.#./##./#..]
    #[arg(long, value_parser = net_choice)]
    net: Option<NetChoice>,
    /// The share of tiles that are walls, from 0 to 1 [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    walls: Option<f64>,
    /// How many step counts, with a turn between each two [default: 2001]
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// The largest step count [default: the side]
    #[arg(long, value_name = "N")]
    max_count: Option<u64>,
}

#[derive(Clone, Copy)]
enum NetChoice {
    Random,
    Fixed(Net),
}

fn net_choice(text: &str) -> Result<NetChoice, String> {
    match text.parse() {
        _ if text == "random" => Ok(NetChoice::Random),
        Ok(number) => Net::all()
            .nth(number)
            .map(NetChoice::Fixed)
            .ok_or_else(|| "nets are numbered from 0 to 63".into()),
        Err(_) => text.parse().map(NetChoice::Fixed).map_err(|error: gridjump::Error| error.to_string()),
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match args {
        Args::Warehouse(args) => {
            let mut shape = WarehouseGenerator::default();
            shape = args.width.or(args.size).map_or(shape, |width| shape.width(width));
            shape = args.height.or(args.size).map_or(shape, |height| shape.height(height));
            shape = args.walls.map_or(shape, |walls| shape.walls(walls));
            shape = args.boxes.map_or(shape, |boxes| shape.boxes(boxes));
            shape = args.moves.map_or(shape, |moves| shape.moves(moves));
            args.output.write(Puzzle::Warehouse, |seed| shape.generate(seed))
        }
        Args::MonkeyMap(args) => {
            let mut shape = MonkeyMapGenerator::default();
            shape = args.side.map_or(shape, |side| shape.side(side));
            shape = args.walls.map_or(shape, |walls| shape.walls(walls));
            shape = args.moves.map_or(shape, |moves| shape.moves(moves));
            shape = args.max_count.map_or(shape, |max_count| shape.max_count(max_count));
            shape = args.net.map_or(shape, |choice| match choice {
                NetChoice::Random => shape.random_net(),
                NetChoice::Fixed(net) => shape.net(net),
            });
            args.output.write(Puzzle::MonkeyMap, |seed| shape.generate(seed))
        }
    }
}

impl Output {
    fn write(
        &self,
        puzzle: Puzzle,
        generate: impl Fn(u64) -> Result<String, gridjump::Error>,
    ) -> Result<(), Failure> {
        let generate = |seed| generate(seed).map_err(|error| Failure::Usage(error.to_string()));
        let Some(directory) = &self.out else {
            return Ok(io::stdout().write_all(generate(self.seed)?.as_bytes())?);
        };
        let count = self.count.unwrap_or(1) as usize;
        let last = self.seed.checked_add(count as u64 - 1);
        let seeds =
            self.seed..=last.ok_or_else(|| Failure::Usage("the last seed would be above 2^64 - 1".into()))?;
        let path = |seed| directory.join(format!("{puzzle}-{seed:06}.txt"));
        if !self.force
            && let Some(taken) = seeds.clone().map(path).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Failure::file(&taken, "it exists, so nothing was written; --force overwrites"));
        }

        let save = if self.force { save::whole } else { save::whole_new };
        let mut progress = Progress::new(count, "inputs");
        for (done, seed) in seeds.enumerate() {
            let input = generate(seed)?;
            if done == 0 {
                fs::create_dir_all(directory).map_err(|error| Failure::file(directory, error))?;
            }
            save(&path(seed), input.as_bytes())?;
            progress.set(done + 1);
        }
        drop(progress);
        messages::say(format_args!("wrote {} to {}", counted(count, "input"), escape::path(directory)));
        Ok(())
    }
}
