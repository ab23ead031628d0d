//! Write all 19 sums out by hand.
//!
//! One pass visits each cell as the top left corner of a bounding box. Shapes with the same box
//! share one guard. The rows from the corner down are `a`, `b`, `c` and `d`:
//!
//! ```text
//! a0 a1 a2 a3
//! b0 b1 b2
//! c0 c1
//! d0
//! ```

use crate::{GridView, Solver};

pub(super) struct Unrolled;

impl Solver for Unrolled {
    fn name(&self) -> &str {
        "unrolled"
    }

    fn description(&self) -> &str {
        "One pass; the 19 sums written out by hand behind bounds guards"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        let mut best = 0;
        let mut offer = |sum: u32| {
            if sum > best {
                best = record(sum);
            }
        };
        for i in 0..grid.rows() {
            let row = |down: usize| if i + down < grid.rows() { grid.row(i + down) } else { &[] };
            let (a, b, c, d) = (row(0), row(1), row(2), row(3));
            for j in 0..grid.cols() {
                if let Some([a0, a1, a2, a3]) = cells(a, j) {
                    offer(a0 + a1 + a2 + a3); // ####
                }
                if let (Some([a0]), Some([b0]), Some([c0]), Some([d0])) =
                    (cells(a, j), cells(b, j), cells(c, j), cells(d, j))
                {
                    offer(a0 + b0 + c0 + d0); // #/#/#/#
                }
                if let (Some([a0, a1]), Some([b0, b1])) = (cells(a, j), cells(b, j)) {
                    offer(a0 + a1 + b0 + b1); // ##/##
                }
                if let (Some([a0, a1, a2]), Some([b0, b1, b2])) = (cells(a, j), cells(b, j)) {
                    offer(a0 + a1 + a2 + b0); // ###/#..
                    offer(a0 + a1 + a2 + b1); // ###/.#.
                    offer(a0 + a1 + a2 + b2); // ###/..#
                    offer(b0 + b1 + b2 + a0); // #../###
                    offer(b0 + b1 + b2 + a1); // .#./###
                    offer(b0 + b1 + b2 + a2); // ..#/###
                    offer(a1 + a2 + b0 + b1); // .##/##.
                    offer(a0 + a1 + b1 + b2); // ##./.##
                }
                if let (Some([a0, a1]), Some([b0, b1]), Some([c0, c1])) =
                    (cells(a, j), cells(b, j), cells(c, j))
                {
                    offer(a0 + b0 + c0 + a1); // ##/#./#.
                    offer(a0 + b0 + c0 + b1); // #./##/#.
                    offer(a0 + b0 + c0 + c1); // #./#./##
                    offer(a1 + b1 + c1 + a0); // ##/.#/.#
                    offer(a1 + b1 + c1 + b0); // .#/##/.#
                    offer(a1 + b1 + c1 + c0); // .#/.#/##
                    offer(a0 + b0 + b1 + c1); // #./##/.#
                    offer(a1 + b1 + b0 + c0); // .#/##/#.
                }
            }
        }
        best
    }
}

/// The guard: `N` cells from column `j` on, if the row has that many. Below the grid it has none.
#[inline]
fn cells<const N: usize>(row: &[u16], j: usize) -> Option<[u32; N]> {
    let cells = row.get(j..j + N)?;
    Some(std::array::from_fn(|right| u32::from(cells[right])))
}

/// A new best is rare. Saying so gets a well-predicted branch instead of a chain of 19 maxima.
#[cold]
fn record(sum: u32) -> u32 {
    sum
}
