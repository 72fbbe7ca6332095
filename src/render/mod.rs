//! Draws a [`Replay`](crate::Replay): as text, and with the `pictures` feature as SVG and GIF.

#[cfg(feature = "pictures")]
mod gif;
pub(crate) mod labels;
#[cfg(feature = "pictures")]
mod sprite;
#[cfg(feature = "pictures")]
mod svg;
mod text;

#[cfg(feature = "pictures")]
pub use self::{gif::gif, svg::svg};
pub use text::{Text, describe_walk};
