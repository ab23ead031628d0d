//! Finds out which cells make up an answer.
//!
//! Lowering cells that are not counted leaves the answer as it is, so whole runs of cells are ruled
//! out at once, and a large grid takes dozens of runs instead of one for each cell. Raising one of
//! the rest by 1 then raises the answer by the number of times that it is counted.

use std::ops::Range;

use tetrobench_cases::canvas::Canvas;
use tetrobench_core::{Grid, Size};

use super::limits::largest_value;
use super::prober::Prober;

/// A row and a column, from 0.
pub(super) type Cell = (usize, usize);

/// Up to this many cells may each be tried alone.
const MOST_SINGLES: usize = 64;
/// Values are spread out by up to this factor, so that a nudge breaks ties and overturns nothing.
const WIDEST_SPREAD: u16 = 40;

/// An answer that is `constant` plus each cell's value times its weight.
pub(super) struct Sum {
    /// The grid that it was measured on.
    pub(super) grid: Grid,
    /// In reading order. None is 0.
    pub(super) weights: Vec<(Cell, i64)>,
    pub(super) constant: i64,
}

impl Sum {
    /// What it comes to on a grid of the same size.
    pub(super) fn on(&self, grid: &Grid) -> i64 {
        let terms = self
            .weights
            .iter()
            .map(|&((row, col), weight)| weight.saturating_mul(grid.view().at(row, col).into()));
        terms.fold(self.constant, i64::saturating_add)
    }

    /// Whether the subject still makes this sum when its cells are moved to a plain grid.
    pub(super) fn survives(
        &self,
        prober: &Prober<'_>,
        size: Size,
        moved: impl Fn(Cell) -> Cell,
    ) -> Option<bool> {
        let mut canvas = Canvas::filled(size, 1);
        for &(cell, _) in &self.weights {
            canvas[moved(cell)] = self.grid.view().row(cell.0)[cell.1];
        }
        Some(prober.answer(&canvas.into_grid())? == self.on(&self.grid))
    }
}

pub(super) enum Trace {
    Sum(Sum),
    /// A cell whose weight on `grid` grows when all cells double.
    Growing {
        grid: Grid,
        cell: Cell,
        rise: i64,
        doubled_rise: i64,
    },
}

/// What the answer near `grid` depends on. No probe holds a value above `highest`.
pub(super) fn trace(prober: &Prober<'_>, grid: &Grid, highest: u16) -> Option<Trace> {
    // Half the range is left free, to check the result on a doubled grid.
    let spread =
        ((highest / 2).saturating_sub(4) / largest_value(grid).max(1)).clamp(1, WIDEST_SPREAD);
    let grid = mapped(grid, |_, value| value * spread);
    let mut tracer = Tracer { prober, answer: prober.answer(&grid)?, grid, highest, spread };

    let area = tracer.grid.size().area();
    let mut suspects = Vec::new();
    tracer.rule_out(0..area, &mut suspects)?;
    // A later pass starts with fewer ties, in case the one before moved from one sum to another.
    let mut sum = tracer.weigh(&suspects)?;
    for _ in 0..2 {
        if tracer.holds(&sum) {
            return Some(Trace::Sum(sum));
        }
        if area <= MOST_SINGLES {
            suspects = (0..area).collect();
        }
        sum = tracer.weigh(&suspects)?;
    }
    if tracer.holds(&sum) { Some(Trace::Sum(sum)) } else { tracer.growing_weight(&sum) }
}

struct Tracer<'a> {
    prober: &'a Prober<'a>,
    grid: Grid,
    answer: i64,
    highest: u16,
    spread: u16,
}

impl Tracer<'_> {
    /// Lowers for good every cell in `cells` that the answer does without.
    fn rule_out(&mut self, cells: Range<usize>, suspects: &mut Vec<usize>) -> Option<()> {
        // Uneven amounts, so that a cell that is added and one that is subtracted do not cancel.
        let amount =
            |index: usize| (self.spread / 4).max(1) + (index % 7) as u16 * self.spread / 20;
        let lowered = mapped(&self.grid, |index, value| match cells.contains(&index) {
            true => value.saturating_sub(amount(index)).max(1),
            false => value,
        });
        if lowered == self.grid {
            return Some(());
        }
        if self.prober.answer(&lowered)? == self.answer {
            self.grid = lowered;
        } else if cells.len() == 1 {
            suspects.push(cells.start);
        } else {
            let middle = cells.start.midpoint(cells.end);
            self.rule_out(cells.start..middle, suspects)?;
            self.rule_out(middle..cells.end, suspects)?;
        }
        (suspects.len() <= MOST_SINGLES).then_some(())
    }

    /// Nudges each cell in the direction that raises the answer, and keeps it so.
    fn weigh(&mut self, suspects: &[usize]) -> Option<Sum> {
        let mut weights = Vec::new();
        for &index in suspects {
            for step in [1, -1] {
                let Some(next) = self.nudged(&self.grid, index, step) else { continue };
                let rise = self.prober.answer(&next)?.checked_sub(self.answer)?;
                if rise > 0 {
                    let cols = next.size().cols();
                    weights.push(((index / cols, index % cols), rise * i64::from(step)));
                    (self.grid, self.answer) = (next, self.answer + rise);
                    break;
                }
            }
        }
        let sum = Sum { grid: self.grid.clone(), weights, constant: 0 };
        Some(Sum { constant: self.answer.checked_sub(sum.on(&self.grid))?, ..sum })
    }

    /// Whether the sum predicts the answer to the doubled grid, and to that grid with the cells
    /// outside the sum lowered.
    fn holds(&self, sum: &Sum) -> bool {
        let Some(doubled) = self.doubled() else { return sum.constant == 0 };
        let cols = doubled.size().cols();
        let is_counted =
            |index| sum.weights.iter().any(|&((row, col), _)| row * cols + col == index);
        let lowered =
            mapped(&doubled, |index, value| value - u16::from(!is_counted(index) && value > 1));
        [doubled, lowered].iter().all(|grid| self.prober.answer(grid) == Some(sum.on(grid)))
    }

    fn growing_weight(&self, sum: &Sum) -> Option<Trace> {
        let &(cell, _) = sum.weights.iter().max_by_key(|&&(_, weight)| weight)?;
        let rise_on = |grid: &Grid| {
            let raised = self.nudged(grid, cell.0 * grid.size().cols() + cell.1, 1)?;
            self.prober.answer(&raised)?.checked_sub(self.prober.answer(grid)?)
        };
        let (rise, doubled_rise) = (rise_on(&self.grid)?, rise_on(&self.doubled()?)?);
        // A tie between two sums could make a small difference.
        (rise > 4 && doubled_rise - rise >= rise / 2).then(|| Trace::Growing {
            grid: self.grid.clone(),
            cell,
            rise,
            doubled_rise,
        })
    }

    fn doubled(&self) -> Option<Grid> {
        (largest_value(&self.grid) <= self.highest / 2)
            .then(|| mapped(&self.grid, |_, value| 2 * value))
    }

    fn nudged(&self, grid: &Grid, index: usize, step: i16) -> Option<Grid> {
        let next = grid.cells()[index].checked_add_signed(step)?;
        (1..=self.highest)
            .contains(&next)
            .then(|| mapped(grid, |other, value| if other == index { next } else { value }))
    }
}

fn mapped(grid: &Grid, change: impl Fn(usize, u16) -> u16) -> Grid {
    let cells = grid.cells().iter().enumerate().map(|(index, &value)| change(index, value));
    Grid::new(grid.size(), cells.collect()).expect("probes stay within the range of values")
}
