//! What each built-in solver and family is for.
