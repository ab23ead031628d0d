//! Mistakes that spoil nearly every answer in one simple way.
//!
//! Each is a model that predicts the answer to any grid. It is reported only if it predicts the
//! counterexample and every one of a dozen assorted grids.

use std::sync::LazyLock;

use rayon::prelude::*;
use tetrobench_cases::canvas::{Canvas, Corner, size};
use tetrobench_cases::{Family, Recipe};
use tetrobench_core::{Grid, SHAPES, reference_answer};

use super::Counterexample;
use super::finding::{Finding, Layout, RunResult};
use super::prober::{Prober, constant_grid};

/// So few answers lie below a floor this low that another mistake could give it by chance.
const LOW_FLOOR: i64 = 16;

pub(super) fn find(prober: &Prober<'_>, found: &Counterexample) -> Option<Finding> {
    let RunResult::Answer(answer) = prober.result_of(&found.attempt) else { return None };
    let difference = answer.saturating_sub(found.expected.into());
    let right = |grid: &Grid| i64::from(reference_answer(grid.view()));
    let predicts = |grids: &[Grid], model: &(dyn Fn(&Grid) -> i64 + Sync)| {
        let grids = prober.fitted(grids);
        model(&found.grid) == answer
            && grids.par_iter().all(|grid| prober.answer(grid) == Some(model(grid)))
            && prober.confirms(&grids[grids.len() - 1])
    };
    if difference == 0 {
        return None;
    }
    if predicts(assorted_grids(), &|_| answer) {
        return Some(Finding::IgnoresInput(answer));
    }
    if predicts(assorted_grids(), &|grid| right(grid).saturating_add(difference))
        && predicts(&every_shape(), &|grid| right(grid).saturating_add(difference))
    {
        return Some(Finding::OffBy(difference));
    }
    let floored = |grid: &Grid| right(grid).max(answer);
    if difference > 0
        && predicts(&either_side_of(answer), &floored)
        && (answer > LOW_FLOOR || predicts(assorted_grids(), &floored))
    {
        return Some(Finding::Floor(answer));
    }
    let layouts = [Layout::SidesSwapped, Layout::ShortRows, Layout::LongRows];
    let fits =
        |&layout: &Layout| predicts(assorted_grids(), &|grid| right(&laid_out(grid, layout)));
    layouts.into_iter().find(fits).map(Finding::Misread)
}

/// Square, wide and tall; constant and random; low and high.
pub(super) fn assorted_grids() -> &'static [Grid] {
    static GRIDS: LazyLock<Vec<Grid>> = LazyLock::new(|| {
        let constant = [(4, 1), (5, 2), (6, 29), (4, 1000)];
        let constant = constant.map(|(side, value)| constant_grid(size(side, side), value));
        let sides = [(4, 4), (4, 7), (7, 4), (5, 6), (6, 5), (7, 7), (5, 9), (9, 6), (12, 11)];
        let random = sides.into_iter().zip(1..).map(|((rows, cols), seed)| {
            let max = if seed % 3 == 0 { 9 } else { 1000 };
            Family::named("uniform").grid(Recipe { size: size(rows, cols), min: 1, max, seed })
        });
        constant.into_iter().chain(random).collect()
    });
    &GRIDS
}

fn every_shape() -> Vec<Grid> {
    let plant = |(shape, corner): (_, &Corner)| {
        let size = size(5, 5);
        Canvas::filled(size, 1).plant(corner.place(shape, size), [20, 21, 23, 27]).into_grid()
    };
    SHAPES.into_iter().zip(Corner::ALL.iter().cycle()).map(plant).collect()
}

/// Grids whose answers are far below `floor`, just below it, just above it and far above it. Those
/// above are constant, so that no other mistake gets in the way.
fn either_side_of(floor: i64) -> Vec<Grid> {
    let quarter = (floor / 4).clamp(1, 999) as u16;
    let values = [1, quarter.div_ceil(2), quarter, quarter + 1, 1000];
    let constant = values.into_iter().flat_map(|value| {
        [size(4, 4), size(7, 5), size(6, 9)].map(|size| constant_grid(size, value))
    });
    let low = (1..=3).map(|seed| {
        Family::named("uniform").grid(Recipe { size: size(6, 6), min: 1, max: quarter, seed })
    });
    low.chain(constant).collect()
}

/// The grid that a program holds if it reads the numbers so. Those past the end are 0.
fn laid_out(grid: &Grid, layout: Layout) -> Grid {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let (held, read_per_row) = match layout {
        Layout::SidesSwapped => (size(cols, rows), rows),
        // Outside the judge's limits a grid may be too narrow to lose a column.
        Layout::ShortRows if rows * (cols - 1) < 4 => (grid.size(), cols),
        Layout::ShortRows => (size(rows, cols - 1), cols - 1),
        Layout::LongRows => (grid.size(), cols + 1),
    };
    let cell = |row, col| grid.cells().get(row * read_per_row + col).copied().unwrap_or(0);
    Canvas::from_fn(held, cell).into_grid()
}
