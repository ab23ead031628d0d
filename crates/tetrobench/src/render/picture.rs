//! Draws grids and shapes, with marks that need no colour.

use std::ops::Range;

use tetrobench_core::{Grid, Placement, Shape};

use crate::messages::report;

/// A grid up to this size is drawn whole. Ten columns of five digits fit the line.
const LONGEST_SIDE: usize = 10;
/// Of a larger grid, this much is drawn around the marked cells.
const SURROUNDINGS: usize = 2;
const SHAPES_PER_LINE: usize = 10;

/// The shape, its position counted from 1, and its four values.
pub fn caption(grid: &Grid, placement: Placement) -> String {
    let values = placement.cells().map(|(row, col)| grid.view().at(row, col).to_string());
    let Placement { shape, row, col } = placement;
    let sum = placement.sum(grid.view());
    report::placement(shape.name(), row + 1, col + 1, values.join(" + "), sum)
}

/// The grid with `marked` cells in brackets, or in braces if listed more than once. A small grid
/// is shown as the input that it is; of a large one a part is shown, with numbered rows and columns.
pub fn of_grid(grid: &Grid, marked: &[(usize, usize)]) -> Vec<String> {
    let view = grid.view();
    let rows = visible(view.rows(), marked.iter().map(|cell| cell.0));
    let cols = visible(view.cols(), marked.iter().map(|cell| cell.1));
    let is_whole = rows.len() == view.rows() && cols.len() == view.cols();

    let largest = rows
        .clone()
        .flat_map(|row| &view.row(row)[cols.clone()])
        .map(|&value| usize::from(value))
        .max();
    let width = largest.max((!is_whole).then_some(cols.end)).unwrap_or(0).to_string().len();
    let cell = |row: usize, col: usize| {
        let value = view.at(row, col);
        match marked.iter().filter(|&&cell| cell == (row, col)).count() {
            0 => format!(" {value:>width$} "),
            1 => format!("[{value:>width$}]"),
            _ => format!("{{{value:>width$}}}"),
        }
    };
    let cells = |row: usize| cols.clone().map(|col| cell(row, col)).collect::<String>();
    if is_whole {
        return [format!("{} {}", view.rows(), view.cols())]
            .into_iter()
            .chain(rows.map(cells))
            .collect();
    }
    let margin = rows.end.to_string().len();
    let numbers: String = cols.clone().map(|col| format!(" {:>width$} ", col + 1)).collect();
    let top = [
        format!("{:margin$}  {numbers}", ""),
        format!("{:margin$} +{}", "", "-".repeat(numbers.len())),
    ];
    top.into_iter().chain(rows.map(|row| format!("{:>margin$} |{}", row + 1, cells(row)))).collect()
}

fn visible(length: usize, marked: impl Iterator<Item = usize> + Clone) -> Range<usize> {
    match (marked.clone().min(), marked.max()) {
        (Some(first), Some(last)) if length > LONGEST_SIDE => {
            first.saturating_sub(SURROUNDINGS)..length.min(last + 1 + SURROUNDINGS)
        }
        _ => 0..length.min(LONGEST_SIDE),
    }
}

/// The shapes side by side, under their names.
pub fn of_shapes(shapes: &[Shape]) -> Vec<String> {
    let mut lines = Vec::new();
    for shapes in shapes.chunks(SHAPES_PER_LINE) {
        lines.push(shapes.iter().map(|shape| format!("{:<7}", shape.name())).collect());
        for row in 0..shapes.iter().map(|shape| shape.height()).max().unwrap_or(0) {
            let mark = |shape: Shape, col: usize| {
                if shape.cells().contains(&(row, col)) { '#' } else { ' ' }
            };
            lines.push(
                shapes.iter().flat_map(|&shape| (0..7).map(move |col| mark(shape, col))).collect(),
            );
        }
    }
    lines
}
