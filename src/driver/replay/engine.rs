//! Starts either puzzle's stepper on one part of an input.

use crate::driver::parsed::Parsed;
use crate::model::{Error, Options, OutOfMemory, Part, Puzzle};
use crate::monkey_map::{self, Script};
use crate::warehouse;

/// The stepper of either puzzle.
#[derive(Clone)]
pub enum Engine {
    Warehouse(Box<warehouse::Stepper>),
    MonkeyMap(Box<monkey_map::Stepper>),
}

/// Evaluates `with_stepper!(engine, stepper => ...)` for whichever stepper the engine holds. The two steppers
/// have methods of the same names.
macro_rules! with_stepper {
    ($engine:expr, $stepper:ident => $work:expr) => {
        match $engine {
            Engine::Warehouse($stepper) => $work,
            Engine::MonkeyMap($stepper) => $work,
        }
    };
}
pub(super) use with_stepper;

impl Engine {
    /// Starts the first part that `options` ask for and the input has.
    pub fn start(mut parsed: Parsed, input: &[u8], options: Options) -> Result<(Self, Puzzle, Part), Error> {
        let mut script = Script::default();
        let task = parsed.read_and(input, options, |puzzle, layout| {
            if puzzle == Puzzle::MonkeyMap {
                script = Script::copy(layout)?;
            }
            Ok(())
        })?;
        let part = if task.parts.part1 { Part::One } else { Part::Two };
        let (warehouse, map) = parsed.into_inputs();
        let engine = match task.puzzle {
            Puzzle::Warehouse => {
                warehouse::Stepper::new(warehouse.into(), part).map(Box::new).map(Self::Warehouse)
            }
            Puzzle::MonkeyMap => {
                monkey_map::Stepper::new(map, script, part).map(Box::new).map(Self::MonkeyMap)
            }
        };
        Ok((engine.map_err(|no_memory| task.refuse(no_memory))?, task.puzzle, part))
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Warehouse(stepper) => Self::Warehouse(Box::new(stepper.try_clone()?)),
            Self::MonkeyMap(stepper) => Self::MonkeyMap(Box::new(stepper.try_clone()?)),
        })
    }
}
