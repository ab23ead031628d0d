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
//! That loop takes a fixed number of positions at a time, so the compiler makes vector instructions
//! of it. `dispatch!` compiles it for each instruction set, and the CPU picks at run time.

use fearless_simd::{Level, dispatch};
use tetrobench_locale::tr;

use super::work::placements;
use super::{BuiltIn, Work};
use crate::{GridView, SHAPES, Shape, Solver};

pub(super) struct PerShape;

impl Solver for PerShape {
    fn name(&self) -> &str {
        "per-shape"
    }

    fn description(&self) -> &str {
        "19 passes, one per shape, with loop bounds that need no guard"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        search(Level::new(), grid)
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

pub(super) fn search(level: Level, grid: GridView<'_>) -> u32 {
    let mut best = 0;
    for shape in &SHAPES {
        let positions = (grid.cols() + 1).saturating_sub(shape.width());
        // Eight lanes fit the vectors that every CPU has, so only the widest step is dispatched.
        best = best.max(match positions {
            0 => 0,
            1..8 => slide::<1>(grid, shape),
            8..32 => slide::<8>(grid, shape),
            32.. => dispatch!(level, _ => slide::<32>(grid, shape)),
        });
    }
    u32::from(best)
}

/// The best sum under one shape, which must have at least `LANES` positions along a row.
#[inline(always)]
fn slide<const LANES: usize>(grid: GridView<'_>, shape: &Shape) -> u16 {
    let positions = grid.cols() + 1 - shape.width();
    let mut best = [0; LANES];
    for top in 0..(grid.rows() + 1).saturating_sub(shape.height()) {
        let slice = |cell: usize| {
            let (down, right) = shape.cells()[cell];
            &grid.row(top + down)[right..][..positions]
        };
        let (a, b, c, d) = (slice(0), slice(1), slice(2), slice(3));
        for step in 0..positions.div_ceil(LANES) {
            // The last step moves back to end with the row. `max` does not mind a sum seen twice.
            let left = (step * LANES).min(positions - LANES);
            let lanes =
                |cells: &[u16]| -> [u16; LANES] { cells[left..][..LANES].try_into().unwrap() };
            let (a, b, c, d) = (lanes(a), lanes(b), lanes(c), lanes(d));
            for lane in 0..LANES {
                best[lane] = best[lane].max(a[lane] + b[lane] + c[lane] + d[lane]);
            }
        }
    }
    best.into_iter().fold(0, u16::max)
}
