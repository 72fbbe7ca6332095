//! Reads an input of either puzzle, and starts that puzzle's stepper on one part.

use crate::input::{InputFault, Reader};
use crate::model::{Error, Options, OutOfMemory, Part, Position, Puzzle};
use crate::monkey_map;
use crate::warehouse::{self, Warehouse};

/// A valid input of either puzzle.
pub enum Parsed {
    Warehouse(Warehouse),
    MonkeyMap(Box<monkey_map::Stepper>),
}

impl Parsed {
    pub fn read(text: &[u8], options: Options) -> Result<Self, Error> {
        let mut parsed = None;
        Reader::default().read(text, options.forced_puzzle(), |puzzle, layout| {
            // The reader may call this a second time. Free the first result, so that both are never held.
            parsed = None;
            parsed = Some(match puzzle {
                Puzzle::Warehouse => {
                    let mut warehouse = Warehouse::empty();
                    warehouse.load(layout)?;
                    Self::Warehouse(warehouse)
                }
                Puzzle::MonkeyMap => {
                    Self::MonkeyMap(Box::new(monkey_map::Stepper::parse(layout, options.is_flat())?))
                }
            });
            Ok(())
        })?;
        Ok(parsed.expect("the reader accepted the input"))
    }

    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Warehouse(_) => Puzzle::Warehouse,
            Self::MonkeyMap(_) => Puzzle::MonkeyMap,
        }
    }

    /// Starts the first part that `options` ask for and the input has.
    pub fn start(self, options: Options) -> Result<(Engine, Part), InputFault> {
        let parts = match &self {
            Self::Warehouse(warehouse) => warehouse.parts(options.wanted())?,
            Self::MonkeyMap(_) => options.wanted(),
        };
        let part = if parts.part1 { Part::One } else { Part::Two };
        let engine = match self {
            Self::Warehouse(warehouse) => {
                Engine::Warehouse(Box::new(warehouse::Stepper::new(warehouse.into(), part)?))
            }
            Self::MonkeyMap(mut stepper) => {
                stepper.choose_part(part)?;
                Engine::MonkeyMap(stepper)
            }
        };
        Ok((engine, part))
    }
}

/// The stepper of either puzzle.
#[derive(Clone)]
pub enum Engine {
    Warehouse(Box<warehouse::Stepper>),
    MonkeyMap(Box<monkey_map::Stepper>),
}

impl Engine {
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Warehouse(stepper) => Self::Warehouse(Box::new(stepper.try_clone()?)),
            Self::MonkeyMap(stepper) => Self::MonkeyMap(Box::new(stepper.try_clone()?)),
        })
    }

    /// Goes back to before the first step.
    pub fn rewind(&mut self) {
        match self {
            Self::Warehouse(stepper) => stepper.rewind(),
            Self::MonkeyMap(stepper) => stepper.rewind(),
        }
    }

    /// The width and height of the board.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Warehouse(stepper) => stepper.size(),
            Self::MonkeyMap(stepper) => stepper.size(),
        }
    }

    pub fn step_count(&self) -> usize {
        match self {
            Self::Warehouse(stepper) => stepper.step_count(),
            Self::MonkeyMap(stepper) => stepper.step_count(),
        }
    }

    pub fn position(&self) -> Position {
        match self {
            Self::Warehouse(stepper) => stepper.position(),
            Self::MonkeyMap(stepper) => stepper.position(),
        }
    }
}
