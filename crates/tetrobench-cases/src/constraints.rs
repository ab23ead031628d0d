//! A problem's own limits, and how a case is brought within them.

use std::fmt;

use tetrobench_core::{Grid, JUDGE_SIDES, JUDGE_VALUES, best_placement};
use tetrobench_locale::tr;

use crate::canvas::{Canvas, size};
use crate::{Case, DEFAULT_SEED, Recipe};

/// Sides from 4 and values from 1, up to these. Neither is above the judge's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraints {
    pub max_side: usize,
    pub max_value: u16,
}

impl Constraints {
    pub const JUDGE: Self = Self { max_side: *JUDGE_SIDES.end(), max_value: *JUDGE_VALUES.end() };

    pub fn allow(self, grid: &Grid) -> bool {
        grid.is_within_judge_limits()
            && grid.size().rows().max(grid.size().cols()) <= self.max_side
            && largest(grid) <= self.max_value
    }

    /// The judge's own limits forbid nothing, since `compare` also takes grids beyond them.
    pub fn forbid(self, grid: &Grid) -> bool {
        self != Self::JUDGE && !self.allow(grid)
    }

    /// Uniform grids of the largest size.
    pub fn recipe(self) -> Recipe {
        let (size, min) = (size(self.max_side, self.max_side), *JUDGE_VALUES.start());
        Recipe { size, min, max: self.max_value, seed: DEFAULT_SEED }
    }

    /// A case that is allowed stays as it is. Another keeps its name, but for the size in it.
    pub fn fit_case(self, case: Case) -> Case {
        if !self.forbid(&case.grid) {
            return case;
        }
        let grid = self.fit(&case.grid);
        let name = case.name.replace(&case.grid.size().to_string(), &grid.size().to_string());
        let has_thousands = self.max_value == Self::JUDGE.max_value;
        Case::new(if has_thousands { name } else { name.replace("thousands", "largest") }, grid)
    }

    /// Keeps the lines nearest to the edges and to the best placement, and scales the values down.
    pub fn fit(self, grid: &Grid) -> Grid {
        let (view, best, top) = (grid.view(), best_placement(grid.view()), largest(grid));
        let rows = self.kept(view.rows(), best.cells().map(|(row, _)| row));
        let cols = self.kept(view.cols(), best.cells().map(|(_, col)| col));
        let scaled = |value: u16| match top - value {
            _ if top <= self.max_value => value,
            // Near-ties stay near, and do not become ties.
            gap @ 0..=2 if value > top / 2 => self.max_value.saturating_sub(gap).max(1),
            _ => (u32::from(value) * u32::from(self.max_value)).div_ceil(top.into()) as u16,
        };
        let cell = |row: usize, col: usize| scaled(view.row(rows[row])[cols[col]]);
        Canvas::from_fn(size(rows.len(), cols.len()), cell).into_grid()
    }

    fn kept(self, length: usize, best: [usize; 4]) -> Vec<usize> {
        let mut lines = Vec::from_iter(0..length);
        lines.sort_by_key(|&line| {
            let to_best = best.iter().map(|it| it.abs_diff(line)).min().unwrap_or(0);
            (to_best.min(line).min(length - 1 - line), to_best)
        });
        lines.truncate(self.max_side);
        lines.sort_unstable();
        lines
    }
}

impl fmt::Display for Constraints {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { max_side, max_value } = self;
        formatter.write_str(&tr!(
            "sides 4 to {max_side}, values 1 to {max_value}",
            "변의 길이 4~{max_side}, 값 1~{max_value}"
        ))
    }
}

fn largest(grid: &Grid) -> u16 {
    grid.cells().iter().copied().max().unwrap_or(0)
}
