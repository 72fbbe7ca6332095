//! What a move did.

/// Drivers that only solve ignore `boxes`, and the compiler drops it.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub moved: bool,
    /// Boxes in the way, which moved if the robot did.
    pub boxes: usize,
}
