//! Tells a sum that reaches round an edge from a wrong offset that only looks so on a small grid.
//!
//! The cells are pulled apart to the two ends of a longer grid. A sum that wraps survives that,
//! and is lost when either part moves in from its edge.

use tetrobench_cases::canvas::{Canvas, size};

use super::finding::Cause;
use super::limits::Scope;
use super::prober::Prober;
use super::trace::{Cell, Sum};

/// Further than any offset of a tetromino reaches, even with a typo.
const STRETCH: usize = 9;
/// A side this long needs no stretching, and may be as long as it can be.
const LONG_SIDE: usize = 24;
/// An array may be this much wider than the grid, and a row still run through it into the next.
const MOST_PADDING: usize = 2;

pub(super) fn wrap_of(prober: &Prober<'_>, scope: &Scope, sum: &Sum) -> Option<Cause> {
    let cells: Vec<_> = sum.weights.iter().map(|&(cell, _)| cell).collect();
    let (rows, cols) = (sum.grid.size().rows(), sum.grid.size().cols());
    if cells.len() > 4 {
        return None;
    }
    let joins = |moved: &dyn Fn(Cell) -> Cell| {
        are_joined(&cells.iter().copied().map(moved).collect::<Vec<_>>())
    };
    for cut in cuts(cells.iter().map(|cell| cell.1)) {
        if !is_tied_to_edges(prober, scope, sum, Axis::Cols, cut) {
            continue;
        }
        let is_round = joins(&|(row, col)| (row, beyond(col, cut, cols)));
        let runs_on =
            joins(&|(row, col)| if col < cut { (row, col + cols) } else { (row + 1, col) });
        // Only an array's own width can make a wrap that a narrow grid lacks.
        if cols > LONG_SIDE && !survives_narrowing(prober, sum, cut)? {
            let reach = |cell: &Cell| if cell.1 < cut { cell.1 + 1 } else { cols - cell.1 };
            let is_near = cells.iter().all(|cell| reach(cell) <= 1 + MOST_PADDING);
            return is_near.then_some(Cause::RowRunsOn);
        }
        return match (is_round, runs_on) {
            (true, false) => Some(Cause::WrapsRound),
            // Where the cells join up either way, an index comes back in on the other side in both.
            (_, true) => by_straight_lines(prober).or(is_round.then_some(Cause::WrapsRound)),
            // In a corner it may reach round two edges at once.
            (false, false) => (1..rows)
                .any(|top| joins(&|(row, col)| (beyond(row, top, rows), beyond(col, cut, cols))))
                .then_some(Cause::WrapsRound),
        };
    }
    let wraps_at = |cut: usize| {
        joins(&|(row, col)| (beyond(row, cut, rows), col))
            && is_tied_to_edges(prober, scope, sum, Axis::Rows, cut)
    };
    cuts(cells.iter().map(|cell| cell.0)).into_iter().any(wraps_at).then_some(Cause::WrapsRound)
}

/// A line before the cut, put back where it would lie beyond the far edge.
fn beyond(line: usize, cut: usize, length: usize) -> usize {
    if line < cut { line + length } else { line }
}

fn side_by_side(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

/// `cells` must differ from each other.
pub(super) fn are_joined(cells: &[Cell]) -> bool {
    let mut joined = cells[..1].to_vec();
    while let Some(&next) = cells.iter().find(|&&cell| {
        !joined.contains(&cell) && joined.iter().any(|&known| side_by_side(known, cell))
    }) {
        joined.push(next);
    }
    joined.len() == cells.len()
}

#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Cols,
}

/// Each line that has cells both before it and in it.
fn cuts(lines: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut lines: Vec<_> = lines.collect();
    lines.sort_unstable();
    lines.dedup();
    lines.split_off(1)
}

fn is_tied_to_edges(prober: &Prober<'_>, scope: &Scope, sum: &Sum, axis: Axis, cut: usize) -> bool {
    let (rows, cols) = (sum.grid.size().rows(), sum.grid.size().cols());
    let length = match axis {
        Axis::Rows => rows,
        Axis::Cols => cols,
    };
    let stretch = if length > LONG_SIDE { 0 } else { STRETCH };
    let stretched = match axis {
        Axis::Rows => size(rows + stretch, cols),
        Axis::Cols => size(rows, cols + stretch),
    };
    let survives = |first_in: usize, last_in: usize| {
        let shift = |line: usize| match line < cut {
            true => (line + first_in).min(length + stretch - 1),
            false => (line + stretch).saturating_sub(last_in),
        };
        sum.survives(prober, stretched, |(row, col)| match axis {
            Axis::Rows => (shift(row), col),
            Axis::Cols => (row, shift(col)),
        })
    };
    scope.fits(stretched)
        && survives(0, 0) == Some(true)
        && survives(3, 0) == Some(false)
        && survives(0, 3) == Some(false)
}

fn survives_narrowing(prober: &Prober<'_>, sum: &Sum, cut: usize) -> Option<bool> {
    let whole = sum.grid.size();
    let narrowed = |col: usize| match col < cut {
        true => col.min(LONG_SIDE - 1),
        false => (col + LONG_SIDE).saturating_sub(whole.cols()),
    };
    sum.survives(prober, size(whole.rows(), LONG_SIDE), |(row, col)| (row, narrowed(col)))
}

/// Some cells join up either way. A straight line across the edge does so in one way only.
fn by_straight_lines(prober: &Prober<'_>) -> Option<Cause> {
    let is_counted = |rows_down: usize| {
        let mut canvas = Canvas::filled(size(7, 11), 1);
        for cell in [(3, 9), (3, 10), (3 + rows_down, 0), (3 + rows_down, 1)] {
            canvas[cell] = 9;
        }
        prober.answer(&canvas.into_grid()).map(|answer| answer == 4 * 9)
    };
    match (is_counted(0)?, is_counted(1)?) {
        (true, false) => Some(Cause::WrapsRound),
        (false, true) => Some(Cause::RowRunsOn),
        _ => None,
    }
}
