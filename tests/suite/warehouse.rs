//! The warehouse engine on its hardest shapes, against the reference.
