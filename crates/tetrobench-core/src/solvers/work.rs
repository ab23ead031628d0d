//! Counts how much a strategy does on a grid, which is most of why their times differ.
//!
//! Where the work depends on the values, the solver's own code runs with a counter. Elsewhere it
//! follows from the size.

use serde::{Deserialize, Serialize};

use crate::{GridView, SHAPES, Shape, Size};

/// The work of one serial search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The four-cell totals that were formed and compared with the best, for each cell of the grid.
    pub sums_per_cell: f64,
    /// `None` for a strategy that never skips.
    pub skipped: Option<Skipped>,
}

/// What a strategy ruled out without adding it up, as a share from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Skipped {
    /// Of the walks that `dfs` finishes, with each T as one.
    Walks(f64),
    /// Of the cells that `simd-plain` searches.
    Cells(f64),
}

impl Work {
    /// The work of forming so many sums on `grid`, with nothing skipped.
    pub(super) fn of(sums: u64, grid: GridView<'_>) -> Self {
        Self { sums_per_cell: sums as f64 / grid.size().area() as f64, skipped: None }
    }
}

pub(super) fn share_left(done: u64, all: u64) -> f64 {
    1.0 - done.min(all) as f64 / all as f64
}

/// In how many places a `height`×`width` box lies on the grid.
pub(super) fn places_for(size: Size, height: usize, width: usize) -> u64 {
    ((size.rows() + 1).saturating_sub(height) * (size.cols() + 1).saturating_sub(width)) as u64
}

pub(super) fn placements(size: Size, is_counted: impl Fn(Shape) -> bool) -> u64 {
    let shapes = SHAPES.iter().filter(|&&shape| is_counted(shape));
    shapes.map(|shape| places_for(size, shape.height(), shape.width())).sum()
}

/// A path is walked from both ends, and the square from each corner in both directions.
pub(super) fn walks(size: Size) -> u64 {
    2 * placements(size, |shape| shape.name() != "O" && !shape.is_t()) + 8 * places_for(size, 2, 2)
}

/// The cells with three neighbours or four. Each gives one sum, for its best T.
pub(super) fn t_centres(size: Size) -> u64 {
    let inside = |length: usize| length.saturating_sub(2) as u64;
    let edges = |along: usize, across: usize| if across > 1 { 2 * inside(along) } else { 0 };
    let (rows, cols) = (size.rows(), size.cols());
    inside(rows) * inside(cols) + edges(rows, cols) + edges(cols, rows)
}

#[cfg(test)]
mod tests {
    use crate::solvers::{Skipped, built_in};
    use crate::testing::grid_of;

    #[test]
    fn sums_on_a_4x4_grid() {
        let grid = grid_of(4, 4, |_, _| 1);
        let sums = |name| built_in(name)?.work(grid.view()).map(|work| work.sums_per_cell * 16.0);
        assert_eq!(sums("table"), Some(113.0));
        assert_eq!(sums("prefix"), Some(4.0 + 4.0 + 9.0 + 6.0 + 6.0));
        assert_eq!(sums("dfs"), Some(232.0 + 12.0));
        assert_eq!(sums("mine"), None);
    }

    #[test]
    fn a_spike_ruins_pruning() {
        let share = |spike: u16| {
            let grid = grid_of(30, 30, |row, col| if (row, col) == (29, 29) { spike } else { 1 });
            match built_in("dfs-pruned").unwrap().work(grid.view()).unwrap().skipped {
                Some(Skipped::Walks(share)) => share,
                other => panic!("{other:?}"),
            }
        };
        assert!(share(1) > 0.99 && share(1000) < 0.2);
    }
}
