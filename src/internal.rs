pub use crate::render::labels::coordinates;
