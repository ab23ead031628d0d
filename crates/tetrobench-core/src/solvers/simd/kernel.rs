//! All 19 shapes in 18 operations a row.
//!
//! Every tetromino is one of three partial shapes (`#`) plus the best cell that may complete it
//! (`+`). Where a picture has `a`, the partial shape holds the best of those cells.
//!
//! ```text
//!    bar          stack         hook
//!
//!                 . a .
//!    + + +        a # a         a a
//!    # # # +      + # +         # #
//!    + + +        . + .         + +
//!
//!    I, L, J, T   I, L, J, O,   upright S and Z,
//!                 flat S and Z  sideways T
//! ```
//!
//! Each of them can be finished in the row below, so the search goes down the rows and carries
//! them along. Each lane of a vector does this for a column of its own.

use fearless_simd::prelude::*;

/// A vector of cells, and the same row shifted so that each lane sees its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd> {
    pub(super) left: S::u16s,
    pub(super) centre: S::u16s,
    pub(super) right: S::u16s,
    pub(super) far_right: S::u16s,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub(super) fn outside(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self { left: zero, centre: zero, right: zero, far_right: zero }
    }

    /// Loads from `cells`, which start one to the left of the first lane.
    #[inline(always)]
    pub(super) fn load(simd: S, cells: &[u16]) -> Self {
        let lanes = S::u16s::LEN;
        let cells = &cells[..lanes + 3];
        Self {
            left: S::u16s::from_slice(simd, &cells[..lanes]),
            centre: S::u16s::from_slice(simd, &cells[1..][..lanes]),
            right: S::u16s::from_slice(simd, &cells[2..][..lanes]),
            far_right: S::u16s::from_slice(simd, &cells[3..][..lanes]),
        }
    }

    /// Loads exactly one vector of `cells`, as if there were nothing to either side.
    #[inline(always)]
    pub(super) fn load_alone(simd: S, cells: &[u16]) -> Self {
        let centre = S::u16s::from_slice(simd, &cells[..S::u16s::LEN]);
        Self {
            left: centre.shift_elements_right::<1>(0),
            centre,
            right: centre.shift_elements_left::<1>(0),
            far_right: centre.shift_elements_left::<2>(0),
        }
    }
}

/// What the rows so far leave for the next to complete.
pub(super) struct Tetrominoes<S: Simd> {
    bar: S::u16s,
    /// The best `+` for the bar that is not in the row below it.
    beside_bar: S::u16s,
    stack: S::u16s,
    /// The upper two cells of the next stack.
    stack_top: S::u16s,
    hook: S::u16s,
    // The latest row's centre, and its best cell among left and right, centre and right, all three.
    centre: S::u16s,
    sides: S::u16s,
    pair: S::u16s,
    across: S::u16s,
}

impl<S: Simd> Tetrominoes<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = S::u16s::splat(simd, 0);
        Self {
            bar: zero,
            beside_bar: zero,
            stack: zero,
            stack_top: zero,
            hook: zero,
            centre: zero,
            sides: zero,
            pair: zero,
            across: zero,
        }
    }

    /// Takes the next row, and returns the best sums that it completes.
    #[inline(always)]
    pub(super) fn push(&mut self, Row { left, centre, right, far_right }: Row<S>) -> S::u16s {
        let sides = left.max(right);
        let pair = centre.max(right);
        let across = sides.max(centre);
        let domino = centre + right;

        let from_bar = self.bar + self.beside_bar.max(across);
        let from_stack = self.stack + self.sides.max(centre);
        let from_hook = self.hook + pair;

        *self = Self {
            bar: domino + left,
            beside_bar: self.across.max(far_right),
            stack: self.stack_top + centre,
            stack_top: self.centre.max(sides) + centre,
            hook: self.pair + domino,
            centre,
            sides,
            pair,
            across,
        };
        from_bar.max(from_stack).max(from_hook)
    }
}

/// The same bar, stack and hook, all at once for the cell in the middle of the pictures.
///
/// `cell(down, right)` gives a neighbour. With `+` for `both` and `max` for `either` the result
/// is the best sum there. With `&` and `|` it is whether four marked cells make a tetromino.
#[inline(always)]
pub(super) fn at_one_cell<T: Copy>(
    cell: impl Fn(isize, isize) -> T,
    both: impl Fn(T, T) -> T,
    either: impl Fn(T, T) -> T,
) -> T {
    let (left, right, above, below) = (cell(0, -1), cell(0, 1), cell(-1, 0), cell(1, 0));
    let (above_left, above_right) = (cell(-1, -1), cell(-1, 1));
    let (pair_above, pair_below) = (either(above, above_right), either(below, cell(1, 1)));

    let corners = either(either(above_left, cell(1, -1)), cell(0, 2));
    let bar = both(left, either(either(pair_above, pair_below), corners));
    let hook = both(pair_above, pair_below);
    let stack_top = both(above, either(either(above_left, above_right), cell(-2, 0)));
    let stack = both(stack_top, either(either(left, right), below));
    both(cell(0, 0), either(both(right, either(bar, hook)), stack))
}
