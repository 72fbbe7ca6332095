//! What a move did.

#[derive(Clone, Copy)]
pub struct Pushed {
    pub moved: bool,
    /// The boxes that moved or, if the move was blocked, those that were looked at.
    pub boxes: usize,
}

impl Pushed {
    /// More than a row of a full-size input holds.
    const FEWEST_IN_A_JAM: usize = 64;

    /// Whether the push was blocked, at a cost that is worth not paying again.
    #[inline]
    pub fn is_jam(self) -> bool {
        !self.moved && self.boxes >= Self::FEWEST_IN_A_JAM
    }
}
