//! The 64 ways to lay the net of a cube on a grid.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::model::Error;

const NETS: [&str; 11] = [
    "#.../####/#...",
    "#.../####/.#..",
    "#.../####/..#.",
    "#.../####/...#",
    ".#../####/.#..",
    ".#../####/..#.",
    "##../.###/.#..",
    "##../.###/..#.",
    "##../.###/...#",
    "##../.##./..##",
    "###../..###",
];

/// Every rotation and reflection, sorted. A seed or a net's number is an index into this list, so the
/// order must never change.
static PLACEMENTS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut placements = Vec::new();
    for net in NETS {
        let mut rows: Vec<String> = net.split('/').map(str::to_owned).collect();
        // Four rounds of transposing and flipping pass through all eight symmetries of a square.
        for _ in 0..4 {
            rows = (0..rows[0].len())
                .map(|column| rows.iter().map(|row| &row[column..=column]).collect())
                .collect();
            placements.push(rows.join("/"));
            rows.reverse();
            placements.push(rows.join("/"));
        }
    }
    placements.sort();
    placements.dedup();
    placements
});

/// A placement of six faces that folds into a cube: one of the 11 nets, rotated or reflected.
///
/// It is written as rows of faces. The default is the one that real inputs have.
///
/// ```
/// use gridjump::Net;
///
/// assert_eq!(Net::all().count(), 64);
/// assert_eq!(Net::default().to_string(), ".##/.#./##./#..");
/// assert_eq!("###../..###".parse::<Net>()?.to_string(), "###../..###");
/// assert!("######".parse::<Net>().is_err());
/// # Ok::<(), gridjump::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Net(&'static str);

impl Net {
    /// All 64, in an order that never changes.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        PLACEMENTS.iter().map(|pattern| Self(pattern))
    }

    /// Rows of `#` for a face and `.` for none.
    pub(super) fn rows(self) -> impl Iterator<Item = &'static str> {
        self.0.split('/')
    }
}

impl Default for Net {
    fn default() -> Self {
        Self(".##/.#./##./#..")
    }
}

impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl FromStr for Net {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Self, Error> {
        Self::all().find(|net| net.0 == pattern).ok_or_else(|| {
            Error::setting(format!(
                "not the net of a cube; write rows of equal length, such as {}",
                Self::default()
            ))
        })
    }
}
