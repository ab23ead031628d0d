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

use tetrobench_locale::tr;

use super::work::placements;
use super::{BuiltIn, Work};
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
        let mut offer = |sum: u16| {
            if sum > best {
                best = record(sum);
            }
        };
        let (rows, cols) = (grid.rows(), grid.cols());
        for i in 0..rows {
            // Past the bottom the last row stands in; the guards keep it from being read.
            let row = |down: usize| grid.row((i + down).min(rows - 1));
            let (a, b, c, d) = (row(0), row(1), row(2), row(3));
            for j in 0..cols {
                if j + 3 < cols {
                    offer(a[j] + a[j + 1] + a[j + 2] + a[j + 3]); // ####
                }
                if i + 3 < rows {
                    offer(a[j] + b[j] + c[j] + d[j]); // #/#/#/#
                }
                if i + 1 < rows && j + 1 < cols {
                    offer(a[j] + a[j + 1] + b[j] + b[j + 1]); // ##/##
                }
                if i + 1 < rows && j + 2 < cols {
                    let (a0, a1, a2) = (a[j], a[j + 1], a[j + 2]);
                    let (b0, b1, b2) = (b[j], b[j + 1], b[j + 2]);
                    offer(a0 + a1 + a2 + b0); // ###/#..
                    offer(a0 + a1 + a2 + b1); // ###/.#.
                    offer(a0 + a1 + a2 + b2); // ###/..#
                    offer(b0 + b1 + b2 + a0); // #../###
                    offer(b0 + b1 + b2 + a1); // .#./###
                    offer(b0 + b1 + b2 + a2); // ..#/###
                    offer(a1 + a2 + b0 + b1); // .##/##.
                    offer(a0 + a1 + b1 + b2); // ##./.##
                }
                if i + 2 < rows && j + 1 < cols {
                    let (a0, b0, c0) = (a[j], b[j], c[j]);
                    let (a1, b1, c1) = (a[j + 1], b[j + 1], c[j + 1]);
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
        u32::from(best)
    }
}

impl BuiltIn for Unrolled {
    fn idea(&self) -> String {
        tr!("19 sums written out", "19가지 합을 직접 나열")
    }

    fn reason(&self) -> String {
        tr!(
            "The 19 sums share the cells that they load, and each ends in a branch that the CPU \
             predicts well.",
            "19가지 합이 한 번 읽은 칸을 함께 쓰고, 합마다 거치는 분기도 CPU가 잘 예측합니다."
        )
    }

    fn is_classic(&self) -> bool {
        true
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        Some(Work::of(placements(grid.size(), |_| true), grid))
    }
}

/// Only returns its argument. `#[cold]` tells the compiler that a new best is rare, so it emits a
/// well-predicted branch for each sum instead of a chain of 19 maxima that wait for each other.
#[cold]
fn record(sum: u16) -> u16 {
    sum
}
