//! Keep the shapes as data: a table of four offsets each.
//!
//! ```text
//! .##   (0,1) (0,2)
//! ##.   (1,0) (1,1)
//! ```
//!
//! One pass tries every entry at every cell, and drops it when an offset leaves the grid.

use tetrobench_locale::tr;

use super::work::placements;
use super::{BuiltIn, Work};
use crate::{GridView, SHAPES, Solver};

pub(super) struct Table;

impl Solver for Table {
    fn name(&self) -> &str {
        "table"
    }

    fn description(&self) -> &str {
        "One pass over a table of offsets"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        let mut best = 0;
        for top in 0..grid.rows() {
            for left in 0..grid.cols() {
                'shapes: for shape in &SHAPES {
                    let mut sum = 0;
                    for (down, right) in shape.cells() {
                        let (row, col) = (top + down, left + right);
                        if row >= grid.rows() || col >= grid.cols() {
                            continue 'shapes;
                        }
                        sum += grid.at(row, col);
                    }
                    best = best.max(sum);
                }
            }
        }
        best
    }
}

impl BuiltIn for Table {
    fn idea(&self) -> String {
        tr!("A table of offsets", "모양별 좌표 표")
    }

    fn reason(&self) -> String {
        tr!(
            "Each of a sum's four offsets is read from the table, checked against the edges and \
             turned into an address.",
            "합 하나를 구할 때마다 좌표 네 개를 표에서 읽고, 범위를 검사하고, 주소로 바꿉니다."
        )
    }

    fn is_classic(&self) -> bool {
        true
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        Some(Work::of(placements(grid.size(), |_| true), grid))
    }
}
