//! Runs a mutant on grids of the test's own making, with sizes and values that no probe uses.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tetrobench_core::{Grid, Placement, Shape, Size, reference_answer};
use tetrobench_diagnose::{Attempt, Subject};
use tetrobench_programs::solution::Solution;

pub type Cell = (usize, usize);
/// A placement on a grid of some size.
pub type Spot = (Size, Placement);

pub struct Witness<'a> {
    pub program: &'a Solution,
    /// For a mutant that is known to fail on oblongs.
    pub only_squares: bool,
    rng: RefCell<ChaCha8Rng>,
}

pub fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

pub fn right_answer(grid: &Grid) -> i64 {
    reference_answer(grid.view()).into()
}

pub fn sum_of(grid: &Grid, cells: &[Cell]) -> i64 {
    cells.iter().map(|&(row, col)| i64::from(grid.view().at(row, col))).sum()
}

pub fn changed(grid: &Grid, change: impl Fn(Cell, u16) -> u16) -> Grid {
    Grid::from_fn(grid.size(), |row, col| change((row, col), grid.view().row(row)[col])).unwrap()
}

impl<'a> Witness<'a> {
    pub fn new(program: &'a Solution, only_squares: bool) -> Self {
        Self { program, only_squares, rng: RefCell::new(ChaCha8Rng::seed_from_u64(14500)) }
    }

    pub fn number(&self, range: RangeInclusive<usize>) -> usize {
        self.rng.borrow_mut().random_range(range)
    }

    pub fn run(&self, grid: &Grid) -> Attempt {
        self.program.attempt_warm(grid).unwrap()
    }

    pub fn answer(&self, grid: &Grid) -> Option<i64> {
        self.run(grid).answer()
    }

    pub fn is_right(&self, grid: &Grid) -> bool {
        self.answer(grid) == Some(right_answer(grid))
    }

    pub fn any_size(&self) -> Size {
        let rows = self.number(4..=13);
        size(rows, if self.only_squares { rows } else { self.number(4..=13) })
    }

    pub fn noise(&self, size: Size, values: RangeInclusive<usize>) -> Grid {
        Grid::from_fn(size, |_, _| self.number(values.clone()) as u16).unwrap()
    }

    pub fn holds_on_random_grids(&self, holds: impl Fn(&Grid) -> bool) -> bool {
        (0..20).all(|round| holds(&self.noise(self.any_size(), 1..=[5, 1000][round % 2])))
    }

    /// So many spots that are `wanted`, each on a size of its own.
    pub fn spots(&self, shape: Shape, count: usize, wanted: impl Fn(Spot) -> bool) -> Vec<Spot> {
        let one = |_| {
            let size = self.any_size();
            let spots = shape.placements(size).map(|placement| (size, placement));
            let spots: Vec<_> = spots.filter(|&spot| wanted(spot)).collect();
            spots.get(self.number(0..=spots.len().max(1) - 1)).copied()
        };
        (0..count).filter_map(one).collect()
    }

    /// High random values in `cells`, on low ones.
    pub fn planted(&self, size: Size, cells: &[Cell]) -> Grid {
        let high =
            |cell, low| if cells.contains(&cell) { self.number(600..=990) as u16 } else { low };
        changed(&self.noise(size, 1..=9), high)
    }

    /// Whether the answer is the sum of these cells, for two sets of values: one could be chance.
    pub fn adds(&self, size: Size, cells: &[Cell]) -> bool {
        let is_sum = |grid: &Grid| self.answer(grid) == Some(sum_of(grid, cells));
        let grid = self.planted(size, cells);
        let shift = |(row, col): Cell, value: u16| match cells.contains(&(row, col)) {
            true => value - (value / 61 + (row * 3 + col) as u16 % 5),
            false => value,
        };
        is_sum(&grid) && is_sum(&changed(&grid, shift))
    }

    pub fn counts(&self, (size, placement): Spot) -> bool {
        self.adds(size, &placement.cells())
    }

    pub fn ever_counts(&self, shape: Shape) -> bool {
        (0..200).flat_map(|_| self.spots(shape, 1, |_| true)).any(|spot| self.counts(spot))
    }
}
