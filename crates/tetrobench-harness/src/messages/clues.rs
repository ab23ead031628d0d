//! What was found in the user's source.
