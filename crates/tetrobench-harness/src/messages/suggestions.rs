//! A suggested edit, or why there is none.
