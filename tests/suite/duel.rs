//! Duels against functions with planted bugs.
