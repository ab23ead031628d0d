//! Makes a failing grid as small and as plain as it can be while it still fails.
//!
//! It crops, then flattens values, and repeats until nothing helps. A grid within the judge's
//! limits stays within them: no side goes below 4 and no value below 1.

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_core::{Grid, JUDGE_SIDES, best_placement};

const SHORTEST_SIDE: usize = *JUDGE_SIDES.start();
/// Ends the search even when the subject is so quick that its budget would not.
const MOST_TRIES: usize = 1500;
/// Nobody reads a large grid cell by cell, so it is flattened only in this many parts.
const FINEST_PARTS: usize = 256;

/// `still_fails` returns `None` once the budget is spent.
pub(crate) fn shrink(grid: Grid, still_fails: impl FnMut(&Grid) -> Option<bool>) -> Grid {
    let mut shrinker = Shrinker { grid, still_fails, tries: 0 };
    shrinker.run();
    shrinker.grid
}

struct Shrinker<F> {
    grid: Grid,
    still_fails: F,
    tries: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Rows,
    Cols,
}

// Each step returns `None` when the budget runs out, so that `?` ends the search.
impl<F: FnMut(&Grid) -> Option<bool>> Shrinker<F> {
    fn run(&mut self) -> Option<()> {
        loop {
            let before = self.grid.clone();
            self.crop_to_best_placement()?;
            self.remove_lines(Axis::Rows)?;
            self.remove_lines(Axis::Cols)?;
            self.lay_flat()?;
            self.flatten_cells()?;
            self.lower_values()?;
            if self.grid == before {
                return Some(());
            }
        }
    }

    /// Keeps a candidate if it differs and still fails.
    fn offer(&mut self, candidate: Canvas) -> Option<bool> {
        let candidate = candidate.into_grid();
        if candidate == self.grid {
            return Some(false);
        }
        self.tries += 1;
        let fails = self.tries <= MOST_TRIES && (self.still_fails)(&candidate)?;
        if fails {
            self.grid = candidate;
        }
        (self.tries <= MOST_TRIES).then_some(fails)
    }

    /// Most answers are wrong because they miss the best placement, so try that alone first.
    fn crop_to_best_placement(&mut self) -> Option<()> {
        let (view, best) = (self.grid.view(), best_placement(self.grid.view()));
        let (height, width) = (view.rows().min(SHORTEST_SIDE), view.cols().min(SHORTEST_SIDE));
        let tops = (best.row + best.shape.height()).saturating_sub(height)
            ..=best.row.min(view.rows() - height);
        let lefts = (best.col + best.shape.width()).saturating_sub(width)
            ..=best.col.min(view.cols() - width);
        let corners = tops.flat_map(|top| lefts.clone().map(move |left| (top, left)));
        let crop = |(top, left): (usize, usize)| {
            Canvas::from_fn(size(height, width), |row, col| view.row(top + row)[left + col])
        };
        for window in corners.map(crop).collect::<Vec<_>>() {
            if self.offer(window)? {
                break;
            }
        }
        Some(())
    }

    /// Cuts ever thinner slices off either end, and single lines out of a short grid's middle.
    fn remove_lines(&mut self, axis: Axis) -> Option<()> {
        let mut count = self.length(axis).next_power_of_two() / 2;
        while count > 0 {
            let length = self.length(axis);
            let starts = match length.checked_sub(count) {
                // A fault at the judge's longest side is plainest there: `M = 500`, not `M = 498`.
                _ if length == *JUDGE_SIDES.end() && count < SHORTEST_SIDE => Vec::new(),
                Some(rest @ SHORTEST_SIDE..12) if count == 1 => (0..=rest).rev().collect(),
                Some(rest @ SHORTEST_SIDE..) => vec![rest, 0],
                _ => Vec::new(),
            };
            let mut was_cut = false;
            for start in starts {
                was_cut = was_cut || self.offer(self.without(axis, start, count))?;
            }
            count /= if was_cut { 1 } else { 2 };
        }
        Some(())
    }

    fn length(&self, axis: Axis) -> usize {
        if axis == Axis::Rows { self.grid.size().rows() } else { self.grid.size().cols() }
    }

    fn without(&self, axis: Axis, start: usize, count: usize) -> Canvas {
        let view = self.grid.view();
        let skip = |index: usize| if index < start { index } else { index + count };
        match axis {
            Axis::Rows => Canvas::from_fn(size(view.rows() - count, view.cols()), |row, col| {
                view.row(skip(row))[col]
            }),
            Axis::Cols => Canvas::from_fn(size(view.rows(), view.cols() - count), |row, col| {
                view.row(row)[skip(col)]
            }),
        }
    }

    /// A wide grid takes fewer lines to show than a tall one.
    fn lay_flat(&mut self) -> Option<()> {
        let view = self.grid.view();
        if view.rows() > view.cols() {
            self.offer(Canvas::from_fn(size(view.cols(), view.rows()), |row, col| {
                view.row(col)[row]
            }))?;
        }
        Some(())
    }

    /// Sets ever shorter runs of cells to 1.
    fn flatten_cells(&mut self) -> Option<()> {
        let area = self.grid.size().area();
        let mut run = area.next_power_of_two();
        while run > area / FINEST_PARTS {
            for start in (0..area).step_by(run) {
                let cells = start..area.min(start + run);
                if self.grid.cells()[cells.clone()].iter().any(|&value| value > 1) {
                    self.offer(self.mapped(|index, value| {
                        if cells.contains(&index) { value.min(1) } else { value }
                    }))?;
                }
            }
            run /= 2;
        }
        Some(())
    }

    /// Lowers all values together, then each value in turn wherever it stands.
    fn lower_values(&mut self) -> Option<()> {
        let values = self.values_above_one();
        self.offer(self.mapped(|_, value| {
            values.binary_search(&value).map_or(value, |place| place as u16 + 2)
        }))?;
        while self.offer(self.mapped(|_, value| value.div_ceil(2)))? {}
        for mut current in self.values_above_one().into_iter().take(FINEST_PARTS / 8) {
            let mut step = current.next_power_of_two() / 2;
            while step > 0 {
                let lower = current.saturating_sub(step).max(1);
                if self
                    .offer(self.mapped(|_, value| if value == current { lower } else { value }))?
                {
                    current = lower;
                }
                step /= 2;
            }
        }
        Some(())
    }

    fn values_above_one(&self) -> Vec<u16> {
        let mut values: Vec<_> =
            self.grid.cells().iter().copied().filter(|&value| value > 1).collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    fn mapped(&self, change: impl Fn(usize, u16) -> u16) -> Canvas {
        let cols = self.grid.size().cols();
        Canvas::from_fn(self.grid.size(), |row, col| {
            change(row * cols + col, self.grid.cells()[row * cols + col])
        })
    }
}

#[cfg(test)]
mod tests {
    use tetrobench_cases::generate;

    use super::*;

    #[test]
    fn it_keeps_only_what_the_failure_needs() {
        let grid = generate("uniform", size(90, 70), 1).unwrap();
        let shrunk = shrink(grid, |grid| {
            assert!(grid.is_within_judge_limits());
            Some(grid.size().rows() >= 37 && grid.cells().iter().any(|&value| value > 255))
        });
        assert_eq!(shrunk.size(), size(37, 4));
        assert_eq!(shrunk.cells().iter().filter(|&&value| value != 1).collect::<Vec<_>>(), [&256]);
    }

    #[test]
    fn a_spent_budget_leaves_the_last_failing_grid() {
        let grid = generate("uniform", size(9, 9), 1).unwrap();
        assert_eq!(shrink(grid.clone(), |_| None), grid);
    }
}
