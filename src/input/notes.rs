//! Notes and answers that someone wrote below the moves.

use super::detect::{looks_like_moves, looks_like_row};
use super::{Cause, Expected, Fault, Layout, is_blank, lines};

/// A monkey map's answer is at least 1004, so a shorter number can only be a count.
const ANSWER_DIGITS: usize = 4;

/// Refuses a lone number that parses as a count but could be an answer: on the path's last line, or
/// directly below a picture, as other puzzles print theirs.
pub(super) fn refuse_answer(layout: &Layout) -> Result<(), Fault> {
    let moves = layout.moves()?;
    let digits = moves.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == moves.len() {
        let gap = &layout.text[layout.rows[layout.rows.len() - 1].end()..=layout.moves_at];
        let has_blank_line = lines::of(gap).count() > 2;
        return if has_blank_line { Ok(()) } else { Err(Cause::NumberBelowMap.at(layout.moves_at)) };
    }
    if digits < ANSWER_DIGITS {
        return Ok(());
    }
    let before = &moves[..moves.len() - digits];
    match lines::of(&moves[before.trim_ascii_end().len()..]).count() {
        1 => Ok(()),
        2 => Err(Cause::NumberOnLastLine.at(layout.moves_at + before.len())),
        _ => Err(Cause::NumberAfterBlankLine.at(layout.moves_at + before.len())),
    }
}

/// The fault that a note deserves, if `fault` is a stray character in one. Otherwise `fault`.
pub(super) fn explain(fault: Fault, layout: &Layout) -> Fault {
    let Some(stray) = fault.stray(Expected::Move).or(fault.stray(Expected::PathStep)) else {
        return fault;
    };
    let word = layout.text[..stray].iter().rposition(|&byte| is_blank(byte)).map_or(0, |blank| blank + 1);
    let mut rest = lines::of(&layout.text[word..]);
    let is_note =
        word > layout.moves_at && !rest.clone().take(1).any(looks_like_row) && !rest.any(looks_like_moves);
    if is_note { Cause::TextAfterMoves.at(word) } else { fault }
}
