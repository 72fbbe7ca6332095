//! Draws a [`Replay`](crate::Replay): as text, and with the `pictures` feature as SVG, GIF and HTML.
//!
//! | to get | use |
//! | --- | --- |
//! | the board as text | `replay.to_string()`, or [`Text`] for colour or a rectangle of it |
//! | a monkey map's step in words | [`describe_walk`] |
//! | the board and the trail as a picture | `svg` |
//! | the run as an animation | `gif` |
//! | a page that steps through the run | `html` |

#[cfg(any(feature = "duel", feature = "pictures"))]
pub(crate) mod contacts;
#[cfg(feature = "pictures")]
mod escape;
#[cfg(feature = "pictures")]
mod gif;
#[cfg(feature = "pictures")]
mod html;
pub(crate) mod labels;
#[cfg(feature = "pictures")]
mod sprite;
#[cfg(feature = "pictures")]
mod svg;
mod text;

#[cfg(feature = "pictures")]
pub use self::{gif::gif, html::html, svg::svg};
pub use labels::describe_walk;
pub use text::Text;
