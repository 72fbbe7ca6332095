//! Solves a monkey map one jump at a time, through the public jump table.
//!
//! ```text
//! cargo run --example jump_table -- inputs/examples/monkey-map.txt
//! ```

use std::error::Error;
use std::process::ExitCode;

use gridjump::{Action, MonkeyMap, Part};

fn solve() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: jump_table FILE")?;
    let map = MonkeyMap::parse(std::fs::read(file)?)?;
    for part in Part::BOTH {
        let table = map.table(part)?;
        let mut walker = map.start();
        for action in map.path() {
            match action {
                Action::Forward(count) => walker = table.jump(walker, count).expect("it is on an open tile"),
                Action::TurnLeft => walker.facing = walker.facing.counterclockwise(),
                Action::TurnRight => walker.facing = walker.facing.clockwise(),
                Action::Move(_) => unreachable!("only a warehouse has moves"),
            }
        }
        println!("part {part}: {}", walker.password());
    }
    Ok(())
}

fn main() -> ExitCode {
    solve().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
