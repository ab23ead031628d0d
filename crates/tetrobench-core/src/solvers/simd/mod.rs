//! Build the shapes from partial sums that they share, for a vector of columns at a time.
//!
//! ```text
//! simd-plain: for each strip of the grid, one vector wide:                     wide.rs
//!     roll down the strip, 18 operations a row for all 19 shapes               kernel.rs
//!
//! simd: for each band of rows:                                                 skip.rs
//!     mark the cells that are high enough to be part of a new best             hot.rs
//!     look only where four of them make a tetromino; if often, search plainly
//! ```
//!
//! Four cells fit in 16 bits, so a vector holds 8 columns with SSE or NEON, 16 with AVX2 and 32
//! with AVX-512. The code is written once over that width, and the CPU picks at run time.
//! A grid narrower than one vector is walked by `narrow.rs`, with the same kernel.
//!
//! Cells beyond an edge count as zero. No value is negative, and what is left of a clipped
//! tetromino always lies inside a whole one, so clipped shapes never win.

mod hot;
mod kernel;
mod narrow;
mod prefetch;
mod skip;
#[cfg(test)]
mod tests;
mod wide;

use tetrobench_locale::tr;

use fearless_simd::{Level, SimdBase, dispatch};

use super::work::share_left;
use super::{BuiltIn, Skipped, Work};
use crate::{GridView, Solver};

/// The kernel completes a bar, a stack and a hook at each cell.
const SUMS_PER_LANE: u64 = 3;

pub(super) struct SimdPlain;

impl Solver for SimdPlain {
    fn name(&self) -> &str {
        "simd-plain"
    }

    fn description(&self) -> &str {
        "Shared partial sums in 16-bit lanes, chosen for the CPU at run time"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        search_plainly(Level::new(), grid).best.into()
    }
}

impl BuiltIn for SimdPlain {
    fn idea(&self) -> String {
        tr!("Vectors of partial sums", "벡터 명령으로 부분합 공유")
    }

    fn reason(&self) -> String {
        tr!(
            "The shapes share their partial sums, so 18 vector operations settle all 19 for a \
             whole vector of cells.",
            "모양끼리 부분합을 함께 쓰므로, 벡터 연산 18번으로 여러 칸의 19가지 모양을 한꺼번에 처리합니다."
        )
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        Some(Work::of(SUMS_PER_LANE * search_plainly(Level::new(), grid).cells as u64, grid))
    }
}

pub(super) struct Simd;

impl Solver for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn description(&self) -> &str {
        "simd-plain, skipping the places that cannot beat the best so far"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        search_skipping(Level::new(), grid).best.into()
    }

    /// A smaller band is searched in less time than a sleeping thread takes to start on it.
    fn least_band_cells(&self) -> usize {
        1_000_000
    }
}

impl BuiltIn for Simd {
    fn idea(&self) -> String {
        tr!("Vectors, skipping low cells", "벡터 명령과 건너뛰기")
    }

    fn reason(&self) -> String {
        tr!(
            "On a large grid it spends its time marking the high cells with vector \
             instructions, and adds up only where four of them touch.",
            "큰 격자에서는 벡터 명령으로 값이 큰 칸을 표시하는 데 시간을 쓰고, 그런 칸 네 개가 이어진 곳만 더합니다."
        )
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        let [done, all] =
            [search_skipping, search_plainly].map(|search| search(Level::new(), grid).cells as u64);
        let skipped = Some(Skipped::Cells(share_left(done, all)));
        Some(Work { skipped, ..Work::of(SUMS_PER_LANE * done, grid) })
    }
}

/// How far a search has come.
#[derive(Default)]
pub(super) struct Searched {
    pub(super) best: u16,
    /// How many cells have gone through the kernel, counting those in overlaps again.
    pub(super) cells: usize,
}

impl Searched {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.best = self.best.max(other.best);
        self.cells += other.cells;
    }
}

#[inline(never)]
pub(super) fn search_plainly(level: Level, grid: GridView<'_>) -> Searched {
    dispatch!(level, simd => search_every_cell(simd, grid))
}

pub(super) fn search_skipping(level: Level, grid: GridView<'_>) -> Searched {
    if !skip::may_pay(grid) {
        return search_plainly(level, grid);
    }
    dispatch!(level, simd => skip::search(simd, grid))
}

#[inline(always)]
fn search_every_cell<S: fearless_simd::Simd>(simd: S, grid: GridView<'_>) -> Searched {
    if grid.cols() < S::u16s::LEN { narrow::search(simd, grid) } else { wide::search(simd, grid) }
}

/// The vector instructions that `simd` and the reader use on this CPU, such as `avx2` or `neon`.
pub fn simd_level() -> &'static str {
    match Level::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "avx2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) => "sse4.2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => "sse2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        _ => "portable",
    }
}
