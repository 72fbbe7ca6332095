//! Recognises what people leave below the moves: notes, answers, or a second input.

use super::detect::{looks_like_moves, looks_like_row};
use super::{Expected, InputFault, InputFlaw, Layout, is_blank, lines};

/// A monkey map's answer is at least 1004, so a shorter number can only be a count.
const ANSWER_DIGITS: usize = 4;

/// Refuses a lone number that parses as a count but could be an answer: on the path's last line, or
/// directly below a picture, as other puzzles print theirs.
pub(super) fn refuse_answer(layout: &Layout) -> Result<(), InputFault> {
    let moves = layout.moves()?;
    let digits = moves.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    if digits > 0 && digits == moves.len() {
        let gap = &layout.text[layout.rows[layout.rows.len() - 1].end()..=layout.moves_at];
        let has_blank_line = lines::of(gap).count() > 2;
        return if has_blank_line { Ok(()) } else { Err(InputFlaw::NumberBelowMap.at(layout.moves_at)) };
    }
    if digits < ANSWER_DIGITS {
        return Ok(());
    }
    let before = &moves[..moves.len() - digits];
    match lines::of(&moves[before.trim_ascii_end().len()..]).count() {
        1 => Ok(()),
        2 => Err(InputFlaw::NumberOnLastLine.at(layout.moves_at + before.len())),
        _ => Err(InputFlaw::NumberAfterBlankLine.at(layout.moves_at + before.len())),
    }
}

/// If `fault` is a stray character among the moves, names what that character begins: the rest of
/// the map, a second input, or a note. Any other fault is returned as it is.
pub(super) fn explain(fault: InputFault, layout: &Layout) -> InputFault {
    let Some(stray) = fault.stray(Expected::Move).or(fault.stray(Expected::PathStep)) else {
        return fault;
    };
    let text = layout.text;
    let word = text[..stray].iter().rposition(|&byte| is_blank(byte)).map_or(0, |blank| blank + 1);
    let begins_row = lines::of(&text[stray..]).take(1).any(looks_like_row);
    let moves_follow = |from: usize, skipped| lines::of(&text[from..]).skip(skipped).any(looks_like_moves);
    if begins_row && stray == layout.moves_at {
        InputFlaw::BlankLineInMap.at(stray)
    } else if begins_row && moves_follow(stray, 1) {
        InputFlaw::SecondInput.at(stray)
    } else if word > layout.moves_at && !moves_follow(word, 0) {
        InputFlaw::TextAfterMoves.at(word)
    } else {
        fault
    }
}
