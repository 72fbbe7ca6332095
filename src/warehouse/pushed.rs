//! What a move did.

#[derive(Clone, Copy)]
pub struct Pushed {
    pub moved: bool,
    /// The boxes that moved or, if the move was blocked, those that were looked at.
    pub boxes: usize,
}

impl Pushed {
    /// This is more than a row of a real input holds, so real inputs seldom need the history.
    const FEWEST_IN_A_JAM: usize = 64;

    /// Whether the push was blocked after a search so long that it is worth remembering.
    #[inline]
    pub fn is_jam(self) -> bool {
        !self.moved && self.boxes >= Self::FEWEST_IN_A_JAM
    }
}
