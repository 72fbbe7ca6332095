//! Finds a small input on which another solver goes wrong.
