//! `gridjump gen`

mod output;
mod tar;

use gridjump::{MonkeyMapGenerator, Net, Puzzle, WarehouseGenerator};

use self::output::OutputFlags;
use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Warehouse Woes inputs; with no shape options, like real ones
    Warehouse(WarehouseArgs),
    /// Monkey Map inputs; with no shape options, like real ones
    MonkeyMap(MonkeyMapArgs),
}

#[derive(clap::Args)]
pub struct WarehouseArgs {
    #[command(flatten)]
    output: OutputFlags,
    /// Width and height at once, the outer wall included
    #[arg(long, value_name = "N", default_value_t = WarehouseGenerator::DEFAULT_SIZE, conflicts_with_all = ["width", "height"])]
    size: usize,
    /// Columns
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Rows
    #[arg(long, value_name = "N")]
    height: Option<usize>,
    /// The fraction of inner cells that are walls, from 0 to 1
    #[arg(long, value_name = "FRACTION", default_value_t = WarehouseGenerator::DEFAULT_WALLS)]
    walls: f64,
    /// The fraction of inner cells that are boxes, from 0 to 1
    #[arg(long, value_name = "FRACTION", default_value_t = WarehouseGenerator::DEFAULT_BOXES)]
    boxes: f64,
    /// How many moves
    #[arg(long, value_name = "N", default_value_t = WarehouseGenerator::DEFAULT_MOVES)]
    moves: usize,
}

#[derive(clap::Args)]
pub struct MonkeyMapArgs {
    #[command(flatten)]
    output: OutputFlags,
    /// Tiles along a face of the cube
    #[arg(long, value_name = "N", default_value_t = MonkeyMapGenerator::DEFAULT_SIDE)]
    side: usize,
    /// A drawing with # for a face, . for a gap and / between rows; a number from 0 to 63; or "random"
    #[arg(long, value_parser = net_choice, default_value = ".##/.#./##./#..")]
    net: NetChoice,
    /// The fraction of tiles that are walls, from 0 to 1
    #[arg(long, value_name = "FRACTION", default_value_t = MonkeyMapGenerator::DEFAULT_WALLS)]
    walls: f64,
    /// How many step counts, with a turn between each two
    #[arg(long, value_name = "N", default_value_t = MonkeyMapGenerator::DEFAULT_MOVES)]
    moves: usize,
    /// The largest step count [default: the side]
    #[arg(long, value_name = "N")]
    max_count: Option<u64>,
}

/// `None` is a random net. Without this alias, clap would take `None` to mean that the flag is absent.
type NetChoice = Option<Net>;

fn net_choice(text: &str) -> Result<NetChoice, String> {
    match text.parse() {
        _ if text == "random" => Ok(None),
        Ok(number) => Net::all().nth(number).map(Some).ok_or_else(|| "nets are numbered from 0 to 63".into()),
        Err(_) => text.parse().map(Some).map_err(|error: gridjump::Error| error.to_string()),
    }
}

pub fn run(args: &Args) -> Result<(), Failure> {
    match args {
        Args::Warehouse(args) => {
            let (width, height) = (args.width.unwrap_or(args.size), args.height.unwrap_or(args.size));
            let shape = WarehouseGenerator::default().width(width).height(height);
            let shape = shape.walls(args.walls).boxes(args.boxes).moves(args.moves);
            args.output.write(Puzzle::Warehouse, &|seed| shape.generate(seed))
        }
        Args::MonkeyMap(args) => {
            let shape = MonkeyMapGenerator::default().side(args.side).walls(args.walls).moves(args.moves);
            let shape = args.max_count.map_or(shape, |max_count| shape.max_count(max_count));
            let shape = args.net.map_or(shape.random_net(), |net| shape.net(net));
            args.output.write(Puzzle::MonkeyMap, &|seed| shape.generate(seed))
        }
    }
}
