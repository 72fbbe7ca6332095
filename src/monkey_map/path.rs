//! Validates the path and packs it into legs: a count, then a turn.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::input::{Cause, Expected, Fault, Layout, is_blank};
use crate::model::Action;
use crate::simd::{self, CHUNK, low_bits};

/// In a leg, this count stands for itself and all larger ones.
const LONG: u16 = u16::MAX >> 2;
const RIGHT: u8 = 1;
const LEFT: u8 = RIGHT | 1 << 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// A count in the high 14 bits, and clockwise quarter turns in the low two.
    legs: Vec<u16>,
    /// The true count of each [`LONG`] leg, in order.
    long_counts: Vec<u64>,
    /// Legs do not tell `R` from `0R`, and a replay must.
    pub text: Vec<u8>,
}

impl Path {
    pub fn parse(&mut self, layout: &Layout) -> Result<(), Fault> {
        let text = layout.moves()?;
        self.legs.clear();
        self.long_counts.clear();
        self.text.clear();
        self.text.extend_from_slice(text);
        simd::dispatch!(simd => pack_legs(simd, self, text))
            .map_err(|(cause, at)| cause.at(layout.moves_at + at))
    }

    /// Each count, and the clockwise quarter turns after it.
    #[inline(always)]
    pub fn legs(&self) -> impl Iterator<Item = (u64, usize)> {
        let mut long_counts = self.long_counts.iter();
        self.legs.iter().map(move |&leg| {
            let mut count = u64::from(leg >> 2);
            if leg >> 2 == LONG {
                std::hint::cold_path();
                count = *long_counts.next().unwrap_or(&count);
            }
            (count, usize::from(leg & 3))
        })
    }

    /// The general path: one leg, with a count of any length and blanks anywhere allowed.
    fn push_leg(&mut self, text: &[u8], at: &mut usize) -> Result<(), (Cause, usize)> {
        let (count, turn) = match next_action(text, at)? {
            Some(Action::Forward(count)) => (count, next_action(text, at)?),
            turn => (0, turn),
        };
        let turn = match turn {
            Some(Action::TurnLeft) => LEFT,
            Some(Action::TurnRight) => RIGHT,
            _ => 0,
        };
        if count >= u64::from(LONG) {
            self.long_counts.push(count);
        }
        self.legs.push((count.min(u64::from(LONG)) as u16) << 2 | u16::from(turn));
        Ok(())
    }
}

/// Reads the count or turn at `at`, and moves `at` to the next one. A count never follows a count.
pub fn next_action(text: &[u8], at: &mut usize) -> Result<Option<Action>, (Cause, usize)> {
    let start = *at;
    let digits = text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let action = match text.get(start) {
        None => return Ok(None),
        Some(b'L' | b'l') => Action::TurnLeft,
        Some(b'R' | b'r') => Action::TurnRight,
        Some(_) if digits == 0 => return Err((Cause::Stray(Expected::PathStep), start)),
        Some(_) => text[start..start + digits]
            .iter()
            .try_fold(0u64, |count, digit| count.checked_mul(10)?.checked_add(u64::from(digit - b'0')))
            .map(Action::Forward)
            .ok_or((Cause::CountTooLarge, start))?,
    };
    let end = start + digits.max(1);
    *at = end + text[end..].iter().take_while(|&&byte| is_blank(byte)).count();
    if digits > 0 && text.get(*at).is_some_and(u8::is_ascii_digit) {
        let on_one_line = text[end..*at].iter().all(|byte| b" \t".contains(byte));
        return Err((if on_one_line { Cause::SpaceInCount } else { Cause::BreakInCount }, *at));
    }
    Ok(Some(action))
}

/// Takes a chunk of legs at a time while counts have at most four digits. Every byte works out the
/// count that would end before it, and the results at the turns are kept.
#[inline(always)]
fn pack_legs<S: Simd>(simd: S, path: &mut Path, text: &[u8]) -> Result<(), (Cause, usize)> {
    let all = |byte: u8| u8x64::splat(simd, byte);
    let mut at = 0;
    while at < text.len() {
        let chunk = simd::load(simd, text, at, b'\n');
        let values = chunk - b'0';
        let (left, right) = ((chunk | 0x20).simd_eq(b'l'), (chunk | 0x20).simd_eq(b'r'));
        let (digits, turns) = (values.simd_le(9).to_bitmask(), (left | right).to_bitmask());

        // Bit `i` of `ending[k]`: the `k + 1` bytes before byte `i` are all digits.
        let mut ending = [digits << 1; 5];
        for k in 1..ending.len() {
            ending[k] = ending[k - 1] & digits << (k + 1);
        }
        let turns = turns & low_bits((!(digits | turns) | ending[4]).trailing_zeros() as usize);
        if turns == 0 {
            at += text[at..].iter().take_while(|&&byte| is_blank(byte)).count();
            path.push_leg(text, &mut at)?;
            continue;
        }

        let place =
            |k: usize, shifted: u8x64<S>| mask8x64::from_bitmask(simd, ending[k]).select(shifted, all(0));
        let at_turns = mask8x64::from_bitmask(simd, turns);
        // Two digits leave a byte's top bit for the turn, so short counts take one compression.
        let units = place(0, values.shift_elements_right::<1>(0))
            + place(1, values.shift_elements_right::<2>(0)) * 10;
        let (low, high) = left.select(units | 0x80, units).compress(at_turns).widen();
        let mut legs = [low, high].map(|packed| (packed & 0x7f) << 2 | packed >> 7 << 1 | u16::from(RIGHT));
        if ending[2] & turns != 0 {
            let hundreds = place(2, values.shift_elements_right::<3>(0))
                + place(3, values.shift_elements_right::<4>(0)) * 10;
            let (low, high) = hundreds.compress(at_turns).widen();
            legs = [legs[0] + low * 400, legs[1] + high * 400];
        }

        let len = path.legs.len() + turns.count_ones() as usize;
        path.legs.extend_from_slice(legs[0].as_slice());
        if len > path.legs.len() {
            path.legs.extend_from_slice(legs[1].as_slice());
        }
        path.legs.truncate(len);
        at += CHUNK - turns.leading_zeros() as usize;
    }
    Ok(())
}
