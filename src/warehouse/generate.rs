//! Seeded warehouse inputs.

use crate::generate::{Chance, Random, check_size, empty_text, into_string};
use crate::model::{Direction, Error};

/// Makes warehouse inputs. By default they have the size and statistics of real ones.
///
/// The same settings and seed give the same bytes, on every platform and in every release.
///
/// ```
/// let input = gridjump::WarehouseGenerator::default().width(8).height(6).moves(40).generate(7)?;
/// assert!(input.starts_with("########\n"));
/// assert!(gridjump::solve(&input).is_ok());
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct WarehouseGenerator {
    width: usize,
    height: usize,
    walls: f64,
    boxes: f64,
    moves: usize,
}

impl Default for WarehouseGenerator {
    fn default() -> Self {
        Self {
            width: Self::DEFAULT_SIZE,
            height: Self::DEFAULT_SIZE,
            walls: Self::DEFAULT_WALLS,
            boxes: Self::DEFAULT_BOXES,
            moves: Self::DEFAULT_MOVES,
        }
    }
}

const MOVES_PER_LINE: usize = 1000;

impl WarehouseGenerator {
    /// Columns, and rows, by default.
    pub const DEFAULT_SIZE: usize = 50;
    /// The chance that an inner cell is a wall, by default.
    pub const DEFAULT_WALLS: f64 = 0.08;
    /// The chance that an inner cell is a box, by default.
    pub const DEFAULT_BOXES: f64 = 0.26;
    /// How many moves, by default.
    pub const DEFAULT_MOVES: usize = 20_000;

    /// Columns, the outer wall included: 3 or more. Default 50.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Rows, the outer wall included: 3 or more. Default 50.
    pub fn height(self, height: usize) -> Self {
        Self { height, ..self }
    }

    /// The chance that an inner cell is a wall. Default 0.08.
    pub fn walls(self, walls: f64) -> Self {
        Self { walls, ..self }
    }

    /// The chance that an inner cell is a box. Default 0.26.
    pub fn boxes(self, boxes: f64) -> Self {
        Self { boxes, ..self }
    }

    /// How many moves: 1 or more. Default 20,000.
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Makes the input for `seed`. The robot starts in the middle.
    ///
    /// # Errors
    /// If a setting is out of range, the input would exceed a limit, or there is not enough memory for it.
    pub fn generate(&self, seed: u64) -> Result<String, Error> {
        let Self { width, height, walls, boxes, moves } = *self;
        if width < 3 || height < 3 {
            return Err(Error::setting("a warehouse is at least 3 wide and 3 high"));
        }
        let wall = Chance::new("walls", walls)?;
        Chance::new("boxes", boxes)?;
        if walls + boxes > 1.0 + f64::EPSILON {
            return Err(Error::setting(format!("walls ({walls}) and boxes ({boxes}) add up to more than 1")));
        }
        let wall_or_box = Chance::new("boxes", (walls + boxes).min(1.0))?;
        let bytes = check_size(width, height, moves, moves.saturating_add(moves / MOVES_PER_LINE))?;

        let mut random = Random::new(seed);
        let mut text = empty_text(bytes)?;
        // Looking the cell up saves branches that no predictor could learn.
        let cell = |roll| b".O#"[usize::from(wall_or_box.happens(roll)) + usize::from(wall.happens(roll))];
        for row in 0..height {
            // Every cell takes a roll, also where the outer wall or the robot then replaces it.
            let start = text.len();
            random.append(&mut text, width, cell);
            let cells = &mut text[start..];
            (cells[0], cells[width - 1]) = (b'#', b'#');
            if row == 0 || row == height - 1 {
                cells.fill(b'#');
            } else if row == (height - 1) / 2 {
                cells[(width - 1) / 2] = b'@';
            }
            text.push(b'\n');
        }
        let arrows = Direction::ALL.map(|direction| direction.arrow() as u8);
        for done in (0..moves).step_by(MOVES_PER_LINE) {
            text.push(b'\n');
            random.append(&mut text, MOVES_PER_LINE.min(moves - done), |roll| arrows[(roll >> 62) as usize]);
        }
        text.push(b'\n');
        Ok(into_string(text))
    }
}
