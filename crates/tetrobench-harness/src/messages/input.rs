//! Why text is not a grid.
