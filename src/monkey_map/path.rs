//! Validates the path and packs it into legs: a count, then a turn.
//!
//! For every byte of a vector, the digits before it give the count of a leg that would end there. Only the
//! results at the turns are kept:
//!
//! ```text
//!   text           1   0   R   5   L   R
//!   units          0   1   0   0   5   0      the byte before, if it is a digit
//!   tens           0   0   1   0   0   0      the byte before that, if both are
//!   kept                  10R      5L  0R
//! ```
//!
//! If the path ends in a count, a right turn is added to complete the leg, and is undone after the walk.

use std::hint::cold_path;

use fearless_simd::Bytes as _;
use fearless_simd::prelude::*;

use crate::grid::Bytes;
use crate::input::{Expected, InputFault, InputFlaw, Layout, is_blank};
use crate::model::Action;
use crate::simd::{self, CHUNK, low_bits};

/// The vector code reads counts of up to this many digits.
const DIGITS: usize = 4;
const LEAST_LONG_COUNT: u64 = 10u64.pow(DIGITS as u32);
/// This is stored in place of the hundreds of a count that has more than [`DIGITS`] digits.
const LONG: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Leg {
    pub count: u64,
    pub turns_left: bool,
}

impl Leg {
    /// A count below 100 and its turn make one byte: twice the count, plus 1 for left.
    #[inline(always)]
    pub fn unpack(byte: u8) -> Self {
        Self { count: u64::from(byte >> 1), turns_left: byte & 1 != 0 }
    }

    #[inline(always)]
    pub fn unpack_all(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.iter().copied().map(Self::unpack)
    }

    /// Like [`unpack_all`](Self::unpack_all), with a second byte for each leg that holds its count's
    /// hundreds.
    #[inline(always)]
    pub fn unpack_with_hundreds([bytes, hundreds]: [&[u8]; 2]) -> impl Iterator<Item = Self> {
        let legs = Self::unpack_all(bytes).zip(hundreds);
        legs.map(|(leg, &hundreds)| Self { count: leg.count + 100 * u64::from(hundreds), ..leg })
    }
}

#[derive(Clone, Default)]
pub struct Path {
    len: usize,
    /// Each leg without its hundreds, as [`Leg::unpack`] reads it.
    short_legs: Bytes,
    /// Each count divided by 100, or [`LONG`]. Most paths have only small counts and leave this all zeros, so
    /// it is cleared only after a path that set `has_hundreds`.
    hundreds: Bytes,
    has_hundreds: bool,
    /// The true count of each [`LONG`] leg, in order.
    long_counts: Vec<u64>,
    ends_in_count: bool,
}

impl Path {
    pub fn parse(&mut self, layout: &Layout) -> Result<(), InputFault> {
        let text = layout.moves()?;
        if self.has_hundreds {
            self.hundreds.fill(0);
        }
        (self.len, self.has_hundreds) = (0, false);
        self.ends_in_count = text.last().is_some_and(u8::is_ascii_digit);
        self.long_counts.clear();
        self.short_legs.try_reuse(text.len() + CHUNK)?;
        self.hundreds.try_reuse(text.len() + CHUNK)?;
        let mut at = 0;
        while at < text.len() {
            at = simd::dispatch!(simd => self.pack_legs(simd, text, at));
            at += text[at..].iter().take_while(|&&byte| is_blank(byte)).count();
            while at < text.len() {
                let leg = next_leg(text, &mut at).map_err(|(cause, at)| cause.at(layout.moves_at + at))?;
                self.push(leg)?;
                // A long count is usually followed by another, on which the vectors would give up at once.
                if leg.count < LEAST_LONG_COUNT {
                    break;
                }
            }
        }
        Ok(())
    }

    /// How many right turns were added after the end of the path.
    pub fn extra_turns(&self) -> usize {
        usize::from(self.ends_in_count)
    }

    /// The legs as [`Leg::unpack`] reads them, if every count is below 100 and at most `longest`.
    pub fn short_legs(&self, longest: usize) -> Option<&[u8]> {
        let legs = (!self.has_hundreds).then(|| &self.short_legs[..self.len])?;
        let greatest = legs.iter().fold(0, |greatest, &leg| greatest.max(leg));
        (Leg::unpack(greatest).count <= longest as u64).then_some(legs)
    }

    /// The legs as [`Leg::unpack_with_hundreds`] reads them, if no count has more than four digits.
    pub fn packed_legs(&self) -> Option<[&[u8]; 2]> {
        self.long_counts.is_empty().then(|| [&self.short_legs[..self.len], &self.hundreds[..self.len]])
    }

    #[inline(always)]
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        let mut long_counts = self.long_counts.iter();
        Leg::unpack_with_hundreds([&self.short_legs[..self.len], &self.hundreds[..self.len]]).map(
            move |leg| {
                if leg.count < 100 * u64::from(LONG) {
                    return leg;
                }
                cold_path();
                Leg { count: *long_counts.next().expect("each long leg has its count"), ..leg }
            },
        )
    }

    /// The counts and turns, without counts of 0 and without the turn that completes the last leg.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let turn = |leg: Leg| if leg.turns_left { Action::TurnLeft } else { Action::TurnRight };
        let actions = self.legs().flat_map(move |leg| [Action::Forward(leg.count), turn(leg)]);
        actions.take(2 * self.len - self.extra_turns()).filter(|&action| action != Action::Forward(0))
    }

    fn push(&mut self, Leg { count, turns_left }: Leg) -> Result<(), InputFault> {
        self.has_hundreds |= count >= 100;
        self.short_legs[self.len] = (count % 100) as u8 * 2 + u8::from(turns_left);
        self.hundreds[self.len] = if count < LEAST_LONG_COUNT {
            (count / 100) as u8
        } else {
            self.long_counts.try_reserve(1)?;
            self.long_counts.push(count);
            LONG
        };
        self.len += 1;
        Ok(())
    }

    /// Packs legs from `at`, and returns the offset of the first that needs [`next_leg`]: one with a
    /// blank, a long count, a fault or no turn.
    #[inline(always)]
    fn pack_legs<S: Simd>(&mut self, simd: S, text: &[u8], mut at: usize) -> usize {
        let (width, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
        let (mut len, mut keeps_hundreds) = (self.len, self.has_hundreds);
        let (short_legs, all_hundreds) = (&mut *self.short_legs, &mut *self.hundreds);
        loop {
            let padded;
            let window = match text.get(at.wrapping_sub(DIGITS)..at + width) {
                Some(window) => window,
                None => {
                    padded = pad_window(text, at);
                    &padded[..DIGITS + width]
                }
            };
            let Scan { legs, turns, digits, third_digits } = Scan::new(simd, window);
            legs.compress(turns).store_slice(&mut short_legs[len..][..width]);

            let mut accepted = (turns | digits).to_bitmask();
            if keeps_hundreds || third_digits.any_true() {
                keeps_hundreds = true;
                let (hundreds, has_hundreds) = digits_before(simd, window, 3);
                let has_hundreds =
                    has_hundreds & digits_before(simd, window, 2).1 & digits_before(simd, window, 1).1;
                let (thousands, has_thousands) = digits_before(simd, window, 4);
                let has_thousands = has_thousands & has_hundreds;
                let high = two_digits::<S>(
                    has_thousands.select(thousands, zero),
                    has_hundreds.select(hundreds, zero),
                );
                high.compress(turns).store_slice(&mut all_hundreds[len..][..width]);
                // A fifth digit is left to `next_leg`.
                accepted &= !(has_thousands & digits).to_bitmask();
            }

            if accepted != low_bits(width) {
                // Keep the legs before the first byte that was not accepted, and go back to the start of its
                // count.
                let taken = accepted.trailing_ones() as usize;
                self.len = len + (turns.to_bitmask() & low_bits(taken)).count_ones() as usize;
                self.has_hundreds = keeps_hundreds;
                let digits = text[..at + taken].iter().rev().take_while(|byte| byte.is_ascii_digit());
                return at + taken - digits.count();
            }
            len += turns.to_bitmask().count_ones() as usize;
            at += width;

            if !keeps_hundreds {
                let (read, packed) = pack_usual_legs(simd, &text[at - DIGITS..], &mut short_legs[len..]);
                (at, len) = (at + read, len + packed);
            }
        }
    }
}

/// What each byte of a vector of text is, and the leg that would end there.
struct Scan<S: Simd> {
    /// Without their hundreds, as [`Leg::unpack`] reads them.
    legs: S::u8s,
    turns: S::mask8s,
    digits: S::mask8s,
    /// The digits that follow two others, and so belong to a count that may have hundreds.
    third_digits: S::mask8s,
}

impl<S: Simd> Scan<S> {
    /// Scans the vector that follows the first [`DIGITS`] bytes of `window`.
    #[inline(always)]
    fn new(simd: S, window: &[u8]) -> Self {
        let zero = S::u8s::splat(simd, 0);
        let lowercase = S::u8s::from_slice(simd, &window[DIGITS..][..S::u8s::LEN]) | 0x20;
        let (left, right) = (lowercase.simd_eq(b'l'), lowercase.simd_eq(b'r'));
        let (_, digits) = digits_before(simd, window, 0);
        let (units, has_units) = digits_before(simd, window, 1);
        let (tens, has_tens) = digits_before(simd, window, 2);
        let has_tens = has_tens & has_units;
        let counts = two_digits::<S>(has_tens.select(tens, zero), has_units.select(units, zero));
        Self {
            legs: counts + counts + left.select(zero + 1, zero),
            turns: left | right,
            digits,
            third_digits: digits & has_tens,
        }
    }
}

/// Packs the legs that follow the first [`DIGITS`] bytes of `text`, while counts below 100 alternate with
/// turns. Returns how many bytes it read, and how many legs it packed.
///
/// Gathering the legs is the slowest step. Here two neighbouring bytes end one leg at most, so they are
/// merged first, which leaves half as many bytes to gather from.
#[inline(always)]
fn pack_usual_legs<S: Simd>(simd: S, text: &[u8], packed: &mut [u8]) -> (usize, usize) {
    let (width, zero) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    let mut merged = 0;
    while let Some(window) = text.get(2 * merged..2 * (merged + width) + DIGITS) {
        let (first, second) = (Scan::new(simd, window), Scan::new(simd, &window[width..]));
        // One is added to each leg, so that zero can stand for none.
        let (even, odd) =
            first.turns.select(first.legs + 1, zero).deinterleave(second.turns.select(second.legs + 1, zero));
        let is_usual = (first.turns | first.digits)
            & (second.turns | second.digits)
            & !(first.third_digits | second.third_digits)
            & even.min(odd).simd_eq(0);
        if !is_usual.all_true() {
            break;
        }
        (even | odd).store_slice(&mut packed[merged..][..width]);
        merged += width;
    }
    // Gathering is a long chain of instructions that each wait for the one before. In a short loop of its
    // own, the processor can work on several vectors at once.
    let mut len = 0;
    for at in (0..merged).step_by(width) {
        let legs = S::u8s::from_slice(simd, &packed[at..][..width]);
        let is_leg = legs.simd_ne(0);
        (legs - 1).compress(is_leg).store_slice(&mut packed[len..][..width]);
        len += is_leg.to_bitmask().count_ones() as usize;
    }
    (2 * merged, len)
}

#[inline(always)]
fn two_digits<S: Simd>(tens: S::u8s, units: S::u8s) -> S::u8s {
    // x86 cannot multiply bytes. A 16-bit multiplication works, because no product overflows its byte.
    (tens.bitcast::<S::u16s>() * 10).bitcast::<S::u8s>() + units
}

/// For each byte of a vector, the value of the byte `back` places before it, and whether that is a digit.
#[inline(always)]
fn digits_before<S: Simd>(simd: S, window: &[u8], back: usize) -> (S::u8s, S::mask8s) {
    let values = S::u8s::from_slice(simd, &window[DIGITS - back..][..S::u8s::LEN]) - b'0';
    (values, values.simd_le(9))
}

/// The [`DIGITS`] bytes before `at` and the chunk from it, with spaces beyond either end of `text`.
#[cold]
fn pad_window(text: &[u8], at: usize) -> [u8; DIGITS + CHUNK] {
    let present = &text[at.saturating_sub(DIGITS)..text.len().min(at + CHUNK)];
    let mut window = [b' '; DIGITS + CHUNK];
    window[DIGITS.saturating_sub(at)..][..present.len()].copy_from_slice(present);
    window
}

/// Reads one leg without vectors. It accepts a count of any length, and blanks between counts and turns.
fn next_leg(text: &[u8], at: &mut usize) -> Result<Leg, (InputFlaw, usize)> {
    let (count, turn) = match next_action(text, at)? {
        Some(Action::Forward(count)) => (count, next_action(text, at)?),
        turn => (0, turn),
    };
    Ok(Leg { count, turns_left: turn == Some(Action::TurnLeft) })
}

/// Reads the count or turn at `at`, and moves `at` to the next one. A count never follows a count.
pub fn next_action(text: &[u8], at: &mut usize) -> Result<Option<Action>, (InputFlaw, usize)> {
    let start = *at;
    let digits = text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let action = match text.get(start) {
        None => return Ok(None),
        Some(b'L' | b'l') => Action::TurnLeft,
        Some(b'R' | b'r') => Action::TurnRight,
        Some(_) if digits == 0 => return Err((InputFlaw::Stray(Expected::PathStep), start)),
        Some(_) => text[start..start + digits]
            .iter()
            .try_fold(0u64, |count, digit| count.checked_mul(10)?.checked_add(u64::from(digit - b'0')))
            .map(Action::Forward)
            .ok_or((InputFlaw::CountTooLarge, start))?,
    };
    let end = start + digits.max(1);
    *at = end + text[end..].iter().take_while(|&&byte| is_blank(byte)).count();
    if digits > 0 && text.get(*at).is_some_and(u8::is_ascii_digit) {
        let on_one_line = text[end..*at].iter().all(|byte| b" \t".contains(byte));
        return Err((if on_one_line { InputFlaw::SpaceInCount } else { InputFlaw::BreakInCount }, *at));
    }
    Ok(Some(action))
}
