//! The sizes above which an input is refused, and which the generators stay within.

/// The largest input, in bytes: 256 MiB.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// The most cells in a map's bounding rectangle: 2^26.
pub const MAX_MAP_CELLS: usize = 1 << 26;
