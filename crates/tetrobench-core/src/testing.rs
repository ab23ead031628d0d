//! What the tests of solvers and of text share.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Grid, MAX_VALUE, Size};

/// Every level that this CPU can run.
pub(crate) fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower: [Option<Level>; 0] = [];
    let mut levels: Vec<_> = lower.into_iter().flatten().chain([best]).collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

pub(crate) fn grid_of(rows: usize, cols: usize, cell: impl FnMut(usize, usize) -> u16) -> Grid {
    Grid::from_fn(Size::new(rows, cols).unwrap(), cell).unwrap()
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(14_500),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn any_grid(longest_side: usize) -> impl Strategy<Value = Grid> {
    let tops = prop::sample::select(vec![1, 9, 1000, MAX_VALUE]);
    (1..=longest_side, 1..=longest_side, tops)
        .prop_filter("needs room", |(rows, cols, _)| rows * cols >= 4)
        .prop_flat_map(|(rows, cols, top)| {
            prop::collection::vec(0..=top, rows * cols)
                .prop_map(move |cells| Grid::new(Size::new(rows, cols).unwrap(), cells).unwrap())
        })
}
