//! Searches for a small edit with which a wrong program passes.
