//! Seeded monkey map inputs.

use std::iter;

use super::Net;
use crate::generate::{Chance, Random, check_size, empty_text, into_string};
use crate::model::Error;

/// Makes monkey map inputs. By default they have the size, net and statistics of real ones.
///
/// The same settings and seed give the same bytes, on every platform and in every release.
///
/// ```
/// let input = gridjump::MonkeyMapGenerator::default().side(4).random_net().moves(9).generate(7)?;
/// assert!(gridjump::solve(&input)?.part2.is_some());
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct MonkeyMapGenerator {
    side: usize,
    /// `None` lets the seed choose the net.
    net: Option<Net>,
    walls: f64,
    moves: usize,
    /// `None` stands for the length of a side.
    max_count: Option<u64>,
}

impl Default for MonkeyMapGenerator {
    fn default() -> Self {
        Self {
            side: Self::DEFAULT_SIDE,
            net: Some(Net::default()),
            walls: Self::DEFAULT_WALLS,
            moves: Self::DEFAULT_MOVES,
            max_count: None,
        }
    }
}

impl MonkeyMapGenerator {
    /// Tiles along a face, by default.
    pub const DEFAULT_SIDE: usize = 50;
    /// The chance that a tile is a wall, by default.
    pub const DEFAULT_WALLS: f64 = 0.1;
    /// Step counts in the path, by default.
    pub const DEFAULT_MOVES: usize = 2001;

    /// Tiles along a face of the cube: 1 or more. Default 50.
    pub fn side(self, side: usize) -> Self {
        Self { side, ..self }
    }

    /// How the faces are laid out.
    pub fn net(self, net: Net) -> Self {
        Self { net: Some(net), ..self }
    }

    /// Lets each seed choose among all 64 nets.
    pub fn random_net(self) -> Self {
        Self { net: None, ..self }
    }

    /// The chance that a tile is a wall. Default 0.1.
    pub fn walls(self, walls: f64) -> Self {
        Self { walls, ..self }
    }

    /// How many step counts, with a turn between each two: 1 or more. Default 2,001.
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Counts are drawn evenly from 1 to this. Default: the side.
    pub fn max_count(self, max_count: u64) -> Self {
        Self { max_count: Some(max_count), ..self }
    }

    /// Makes the input for `seed`. Its first tile is always open.
    ///
    /// # Errors
    /// If a setting is out of range, the input could exceed a limit, or there is not enough memory for it.
    pub fn generate(&self, seed: u64) -> Result<String, Error> {
        let Self { side, net, walls, moves, max_count } = *self;
        let max_count = max_count.unwrap_or(side as u64);
        if side == 0 || max_count == 0 {
            return Err(Error::setting("the side and the largest count must be at least 1"));
        }
        let wall = Chance::new("walls", walls)?;
        let mut random = Random::new(seed);
        // A net is drawn even if one was given, so that the rest of the input depends on the seed alone.
        let drawn = random.up_to(63) as usize;
        let net = net.or_else(|| Net::all().nth(drawn)).unwrap_or_default();
        let faces_across = net.rows().map(str::len).max().unwrap_or(0);
        let (width, height) = (side.saturating_mul(faces_across), side.saturating_mul(net.rows().count()));
        let bytes = check_size(width, height, moves, moves.saturating_mul(max_count.ilog10() as usize + 2))?;

        let mut text = empty_text(bytes)?;
        // Looking the tile up saves a branch that no predictor could learn.
        let tile = |roll| b".#"[usize::from(wall.happens(roll))];
        let mut is_start = true;
        for faces in net.rows().flat_map(|faces| iter::repeat_n(faces.trim_end_matches('.'), side)) {
            for face in faces.bytes() {
                if face == b'.' {
                    text.extend(iter::repeat_n(b' ', side));
                } else if std::mem::take(&mut is_start) {
                    text.push(b'.');
                    random.append(&mut text, side - 1, tile);
                } else {
                    random.append(&mut text, side, tile);
                }
            }
            text.push(b'\n');
        }
        text.push(b'\n');
        for index in 0..moves {
            if index > 0 {
                text.push(b"LR"[random.up_to(1) as usize]);
            }
            push_decimal(&mut text, 1 + random.up_to(max_count - 1));
        }
        text.push(b'\n');
        Ok(into_string(text))
    }
}

/// With `write!`, the counts would take longer than the whole map.
fn push_decimal(text: &mut Vec<u8>, mut number: u64) {
    let start = text.len();
    while number > 0 {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
    }
    text[start..].reverse();
}
