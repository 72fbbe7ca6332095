//! Drawing, through the library.
