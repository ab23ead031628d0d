//! Finds out which cells make up a sum that is too high.
//!
//! Raising a cell by one raises the answer by the number of times that the cell is counted.

use tetrobench_core::{Grid, Size, reference_answer};

use super::limits::{Scope, largest_value};
use super::prober::{Prober, Reply};
use super::{Evidence, Finding, Kind};
use crate::generate::{Canvas, Family, Recipe, illegal_sum_traps, size};

type Cell = (usize, usize);

/// Each cell costs a run.
const MOST_CELLS: usize = 150;

/// `too_high` is a shrunk grid within `scope` whose answer came out too high, if there is one.
pub(super) fn find(prober: &Prober<'_>, scope: &Scope, too_high: Option<&Grid>) -> Option<Finding> {
    let evidence = match too_high {
        Some(grid) => counted_cells(prober, scope, grid),
        None => counted_cells(prober, scope, &spring_a_trap(prober, scope)?),
    }?;
    let (what, hint) = fault_in(&evidence.cells, evidence.grid.size());
    let sum = sum_of(&evidence.cells, &evidence.grid);
    let message = format!("Its answer {sum} is too high: it adds up {what}.");
    Some(Finding {
        evidence: Some(evidence),
        ..Finding::new(Kind::IllegalCells, message).with_hint(hint)
    })
}

fn spring_a_trap(prober: &Prober<'_>, scope: &Scope) -> Option<Grid> {
    let decoys = (5..=20).map(|side| {
        Family::named("decoys").grid(Recipe {
            size: size(side, side),
            min: 1,
            max: 9,
            seed: side as u64,
        })
    });
    let traps = illegal_sum_traps().into_iter().map(|case| case.grid).chain(decoys);
    let traps = traps.filter(|grid| scope.holds(grid)).collect();
    let (grid, attempt) = prober.first_with(Reply::High, traps)?;
    Some(prober.shrink(grid, attempt, |grid| scope.holds(grid)).0)
}

/// Cells whose values add up to exactly the contestant's answer, on `grid` or on one like it.
fn counted_cells(prober: &Prober<'_>, scope: &Scope, grid: &Grid) -> Option<Evidence> {
    let size = grid.size();
    if size.area() > MOST_CELLS {
        return None;
    }
    // Spread the values out, so that a nudge breaks ties but overturns nothing else.
    let scale = (scope.largest_value.saturating_sub(2) / largest_value(grid).max(1)).clamp(1, 10);
    let mut nudged = Canvas::from_fn(size, |row, col| grid.view().row(row)[col] * scale);
    let mut answer = prober.answer(&nudged.clone().into_grid())?;
    // A second pass starts with no ties left, in case the first moved from one sum to another.
    for _ in 0..2 {
        let mut cells = Vec::new();
        for cell in (0..size.rows()).flat_map(|row| (0..size.cols()).map(move |col| (row, col))) {
            let mut next = nudged.clone();
            next[cell] = scope.largest_value.min(next[cell] + 1);
            let times = prober.answer(&next.clone().into_grid())?.saturating_sub(answer);
            if (1..=16).contains(&times) {
                cells.extend((0..times).map(|_| cell));
                (nudged, answer) = (next, answer + times);
            }
        }
        let is_explained = |grid: &Grid| {
            let sum = sum_of(&cells, grid);
            sum > reference_answer(grid.view()) && prober.answer(grid) == Some(sum.into())
        };
        if let Some(grid) =
            [grid.clone(), nudged.clone().into_grid()].into_iter().find(is_explained)
        {
            return Some(Evidence { grid, cells });
        }
    }
    None
}

fn sum_of(cells: &[Cell], grid: &Grid) -> u32 {
    cells.iter().map(|&(row, col)| grid.view().at(row, col)).sum()
}

/// What is wrong with these cells, which are in reading order, and the usual cause.
fn fault_in(cells: &[Cell], size: Size) -> (String, &'static str) {
    let apart = |a: Cell, b: Cell| (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    let round_edges = |a: Cell, b: Cell| {
        let (rows, cols) = apart(a, b);
        rows.min(size.rows() - rows) + cols.min(size.cols() - cols) == 1
    };
    let in_memory = |a: Cell, b: Cell| {
        [1, size.cols()].contains(&(a.0 * size.cols() + a.1).abs_diff(b.0 * size.cols() + b.1))
    };
    let offsets = "Look for a typo among the offsets, or cells taken out of a window that leave it in pieces.";
    let (what, hint) = if cells.windows(2).any(|pair| pair[0] == pair[1]) {
        (
            "the same cell more than once",
            "Mark the first cell as visited too, and look for an offset that is written twice.",
        )
    } else if cells.len() > 4 {
        return (
            format!("{} cells instead of four", cells.len()),
            "Check the depth at which the search stops, and that each sum starts from zero.",
        );
    } else if are_joined(cells, in_memory) {
        (
            "cells that touch only if a row wraps into the next",
            "Check the column as well as the index: a flat array has no right edge.",
        )
    } else if are_joined(cells, round_edges) {
        (
            "disconnected cells, which would touch if the grid wrapped round its edges",
            "A negative index or a modulo may be reaching the opposite edge; or an offset has a typo.",
        )
    } else if are_joined(cells, |a, b| matches!(apart(a, b), (0..=1, 0..=1))) {
        ("disconnected cells, some touching only at a corner", offsets)
    } else {
        ("disconnected cells", offsets)
    };
    (what.to_owned(), hint)
}

fn are_joined(cells: &[Cell], touch: impl Fn(Cell, Cell) -> bool) -> bool {
    let mut joined = cells[..1].to_vec();
    while let Some(&next) = cells
        .iter()
        .find(|&&cell| !joined.contains(&cell) && joined.iter().any(|&known| touch(known, cell)))
    {
        joined.push(next);
    }
    joined.len() == cells.len()
}
