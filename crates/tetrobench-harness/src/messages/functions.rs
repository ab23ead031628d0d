//! Why a function cannot be raced.
