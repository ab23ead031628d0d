//! Grids that bait a search into leaving early.
//!
//! A walk can be found from either end, so a search that leaves a branch once it has set a record
//! is wrong on only one random grid in thousands. Here each way to the best passes a sum that is a
//! record, and a little short:
//!
//! ```text
//! 1 1 2 7      The 8 and the three 7s win. From the upper 7, the T with the 4 below
//! 1 8 7 7      sets a record first; from the 8, the T with the 5 does.
//! 1 4 5 4
//! ```

use super::pictures::draw;
use super::{Canvas, size};
use crate::case::Case;

/// Found by trying tens of thousands of grids on searches that return after a record: at the T, at the
/// walk, at either, or part of the way, in each order of steps. These expose every such search that
/// any of those grids did.
const PICTURES: [&str; 10] = [
    "1127 1877 1454 1111",
    "1161 9391 1111 1111",
    "1121 8791 1111 1111",
    "1741 1888 1531 1111",
    "1471 8971 3161 1111",
    "8411 7891 7111 1111",
    "7998 2433 1111 1111",
    "1119 3977 1136 1111",
    "1111 1911 1841 8961",
    "1111 1821 3921 8941",
];

/// The one that exposes most of those that return at a fourth cell.
pub(super) fn at_last_cell() -> Case {
    Case::new("close-rivals-4x4", draw(PICTURES[0]))
}

/// The one that exposes most of those that return part of the way.
pub(super) fn part_way() -> Case {
    Case::new("early-records-4x4", draw(PICTURES[1]))
}

/// Each grid turned and flipped, for searches that go over the cells in another order.
pub(super) fn all() -> impl Iterator<Item = Case> {
    (0..8 * PICTURES.len()).map(|number| {
        let (grid, way) = (draw(PICTURES[number / 8]), number % 8);
        let cell = |row: usize, col: usize| {
            let (row, col) = if way & 4 == 0 { (row, col) } else { (col, row) };
            grid.view().row(if way & 1 == 0 { row } else { 3 - row })
                [if way & 2 == 0 { col } else { 3 - col }]
        };
        Case::new(
            format!("close-rivals-{}", number + 1),
            Canvas::from_fn(size(4, 4), cell).into_grid(),
        )
    })
}
