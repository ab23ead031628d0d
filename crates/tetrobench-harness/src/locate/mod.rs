//! Points at the line of the user's source, where that can be confirmed.
