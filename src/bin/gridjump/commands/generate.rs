//! `gridjump gen`

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use gridjump::internal::{monkey_map_defaults, warehouse_defaults};
use gridjump::{ErrorKind, MonkeyMapGenerator, Net, Puzzle, WarehouseGenerator};

use crate::failure::Failure;
use crate::files::layouts::generated_name;
use crate::files::save;
use crate::files::tar_writer::TarWriter;
use crate::output::escape;
use crate::output::messages::{self, counted};
use crate::output::progress::Progress;
use crate::rival::interrupt::Interrupt;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Warehouse Woes inputs; with no shape options, like real ones
    Warehouse(WarehouseArgs),
    /// Monkey Map inputs; with no shape options, like real ones
    MonkeyMap(MonkeyMapArgs),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("many").args(["out", "tar"]))]
pub struct OutputFlags {
    /// The same seed and options always give the same input
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many inputs to write, with seeds counting up from S
    #[arg(long, value_name = "N", default_value_t = 1, requires = "many", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Write DIR/PUZZLE-SEED.txt in place of standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the same files as a tar archive on standard output
    #[arg(long)]
    tar: bool,
    /// Overwrite files that exist
    #[arg(long, requires = "out", conflicts_with = "tar")]
    force: bool,
}

#[derive(clap::Args)]
pub struct WarehouseArgs {
    #[command(flatten)]
    output: OutputFlags,
    /// Width and height at once, the outer wall included
    #[arg(long, value_name = "N", default_value_t = warehouse_defaults::SIZE, conflicts_with_all = ["width", "height"])]
    size: usize,
    /// Columns
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Rows
    #[arg(long, value_name = "N")]
    height: Option<usize>,
    /// The share of inner cells that are walls, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = warehouse_defaults::WALLS)]
    walls: f64,
    /// The share of inner cells that are boxes, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = warehouse_defaults::BOXES)]
    boxes: f64,
    /// How many moves
    #[arg(long, value_name = "N", default_value_t = warehouse_defaults::MOVES)]
    moves: usize,
}

#[derive(clap::Args)]
pub struct MonkeyMapArgs {
    #[command(flatten)]
    output: OutputFlags,
    /// Tiles along a face of the cube
    #[arg(long, value_name = "N", default_value_t = monkey_map_defaults::SIDE)]
    side: usize,
    /// Rows of faces, a number from 0 to 63, or "random"
    #[arg(long, value_parser = net_choice, default_value_t = NetChoice::Fixed(Net::default()))]
    net: NetChoice,
    /// The share of tiles that are walls, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = monkey_map_defaults::WALLS)]
    walls: f64,
    /// How many step counts, with a turn between each two
    #[arg(long, value_name = "N", default_value_t = monkey_map_defaults::MOVES)]
    moves: usize,
    /// The largest step count [default: the side]
    #[arg(long, value_name = "N")]
    max_count: Option<u64>,
}

#[derive(Clone, Copy)]
enum NetChoice {
    Random,
    Fixed(Net),
}

impl fmt::Display for NetChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Fixed(net) => net.fmt(f),
        }
    }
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
            let (width, height) = (args.width.unwrap_or(args.size), args.height.unwrap_or(args.size));
            let shape = WarehouseGenerator::default().width(width).height(height);
            let shape = shape.walls(args.walls).boxes(args.boxes).moves(args.moves);
            args.output.write(Puzzle::Warehouse, |seed| shape.generate(seed))
        }
        Args::MonkeyMap(args) => {
            let shape = MonkeyMapGenerator::default().side(args.side).walls(args.walls).moves(args.moves);
            let shape = args.max_count.map_or(shape, |max_count| shape.max_count(max_count));
            let shape = match args.net {
                NetChoice::Random => shape.random_net(),
                NetChoice::Fixed(net) => shape.net(net),
            };
            args.output.write(Puzzle::MonkeyMap, |seed| shape.generate(seed))
        }
    }
}

impl OutputFlags {
    fn write(
        &self,
        puzzle: Puzzle,
        generate: impl Fn(u64) -> Result<String, gridjump::Error>,
    ) -> Result<(), Failure> {
        let generate = |seed| {
            generate(seed).map_err(|error| match error.kind() {
                ErrorKind::OutOfMemory => Failure::Fatal(error.to_string()),
                _ => Failure::Usage(error.to_string()),
            })
        };
        let last = self.seed.checked_add(u64::from(self.count) - 1);
        let seeds =
            self.seed..=last.ok_or_else(|| Failure::Usage("the last seed would be above 2^64 - 1".into()))?;
        match &self.out {
            Some(directory) => self.write_files(directory, puzzle, seeds, generate),
            None if self.tar => self.write_archive(puzzle, seeds, generate),
            None => Ok(io::stdout().write_all(generate(self.seed)?.as_bytes())?),
        }
    }

    fn write_archive(
        &self,
        puzzle: Puzzle,
        seeds: RangeInclusive<u64>,
        generate: impl Fn(u64) -> Result<String, Failure>,
    ) -> Result<(), Failure> {
        if io::stdout().is_terminal() {
            return Err(Failure::Usage("--tar writes binary data; send it to a file or a pipe".into()));
        }
        // In a pipeline, the command that reads the archive shows the progress.
        let is_file = same_file::Handle::stdout()
            .and_then(|out| out.as_file().metadata())
            .is_ok_and(|out| out.is_file());
        let mut progress = is_file.then(|| Progress::new(self.count as usize, "inputs"));
        let mut archive = TarWriter::new(io::stdout().lock());
        for (done, seed) in seeds.enumerate() {
            archive.append(&generated_name(puzzle, seed), generate(seed)?.as_bytes())?;
            progress.iter_mut().for_each(|progress| progress.set(done + 1));
        }
        Ok(archive.finish()?)
    }

    fn write_files(
        &self,
        directory: &Path,
        puzzle: Puzzle,
        seeds: RangeInclusive<u64>,
        generate: impl Fn(u64) -> Result<String, Failure>,
    ) -> Result<(), Failure> {
        let count = self.count as usize;
        let path = |seed| directory.join(generated_name(puzzle, seed));
        if !self.force
            && let Some(taken) = seeds.clone().map(path).find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Failure::file(&taken, "it exists, so nothing was written; --force overwrites"));
        }

        let save = if self.force { save::whole } else { save::whole_new };
        // Ctrl-C takes effect between two files, so that no draft is left behind.
        let interrupt = Interrupt::watch()?;
        let mut progress = Progress::new(count, "inputs");
        for (done, seed) in seeds.enumerate() {
            let input = generate(seed)?;
            interrupt.check()?;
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
