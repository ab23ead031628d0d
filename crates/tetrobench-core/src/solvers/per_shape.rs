//! Slide one shape at a time over the whole grid.
//!
//! The loops stop where the shape would stick out, so nothing inside them needs a guard. Along a
//! row, the shape's four cells are four slices that advance together:
//!
//! ```text
//! a b c . . .      . a b c . .      . . a b c .
//! . d . . . .  ->  . . d . . .  ->  . . . d . .
//! ```
//!
//! That loop is simple enough for the compiler to vectorise by itself.

use tetrobench_locale::tr;

use super::work::placements;
use super::{BuiltIn, Work};
use crate::{GridView, SHAPES, Solver};

pub(super) struct PerShape;

impl Solver for PerShape {
    fn name(&self) -> &str {
        "per-shape"
    }

    fn description(&self) -> &str {
        "19 passes, one per shape, with loop bounds that need no guard"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        let mut best = 0;
        for shape in SHAPES {
            if shape.height() > grid.rows() || shape.width() > grid.cols() {
                continue;
            }
            let positions = grid.cols() - shape.width() + 1;
            for top in 0..=grid.rows() - shape.height() {
                let [a, b, c, d] =
                    shape.cells().map(|(down, right)| &grid.row(top + down)[right..][..positions]);
                for left in 0..positions {
                    best = best.max(a[left] + b[left] + c[left] + d[left]);
                }
            }
        }
        u32::from(best)
    }
}

impl BuiltIn for PerShape {
    fn idea(&self) -> String {
        tr!("One pass for each shape", "모양마다 한 번씩 훑기")
    }

    fn reason(&self) -> String {
        tr!(
            "Its inner loop checks no edge, so one vector instruction works on many sums at \
             once.",
            "안쪽 반복문에 범위 검사가 없어서, 벡터 명령 하나로 여러 합을 한꺼번에 계산합니다."
        )
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        Some(Work::of(placements(grid.size(), |_| true), grid))
    }
}
