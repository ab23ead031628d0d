//! The solver that all others are checked against.
//!
//! It shares neither their table nor their bounds. It finds the tetrominoes by growing connected
//! cells, and lays every one at every cell, whether it fits or not. A copy of the grid has a fence
//! (`x`) of hugely negative cells, so a shape that sticks out has a negative sum.
//!
//! ```text
//! 1 2 3 x x x
//! 4 5 6 x x x
//! x x x x x x
//! ```

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::{GridView, MAX_VALUE, Placement, SHAPES};

type Cells = [(usize, usize); 4];

/// Outweighs any three cells.
const FENCE: i32 = -4 * MAX_VALUE as i32;

/// The right answer for a grid.
pub fn reference_answer(grid: GridView<'_>) -> u32 {
    search(grid).sum
}

/// A placement whose sum is the right answer.
pub fn best_placement(grid: GridView<'_>) -> Placement {
    let Best { cells, row, col, .. } = search(grid);
    // The table only lends the winner its name.
    let shape = SHAPES.into_iter().find(|shape| shape.cells() == cells);
    Placement { shape: shape.expect("every tetromino has a name"), row, col }
}

struct Best {
    sum: u32,
    cells: Cells,
    row: usize,
    col: usize,
}

fn search(grid: GridView<'_>) -> Best {
    // Four rows from `row` down, end to end, each with three fence cells after it.
    let width = grid.cols() + 3;
    let mut window = vec![FENCE; 4 * width];
    let mut best = Best { sum: 0, cells: [(usize::MAX, 0); 4], row: 0, col: 0 };
    for row in 0..grid.rows() {
        window.fill(FENCE);
        for (copy, source) in window.chunks_mut(width).zip(row..grid.rows()) {
            copy.iter_mut().zip(grid.row(source)).for_each(|(copy, &cell)| *copy = cell.into());
        }
        for &cells in TETROMINOES.iter() {
            let [a, b, c, d] = cells.map(|(down, right)| &window[down * width + right..]);
            let fours = a[..grid.cols()].iter().zip(b).zip(c).zip(d);
            let mut sums = fours.map(|(((a, b), c), d)| a + b + c + d);
            let largest = sums.clone().fold(FENCE, i32::max);
            // Among equal sums the first shape wins, and then the first place.
            if let Ok(sum) = u32::try_from(largest)
                && (sum > best.sum || sum == best.sum && cells < best.cells)
                && let Some(col) = sums.position(|sum| sum == largest)
            {
                best = Best { sum, cells, row, col };
            }
        }
    }
    best
}

static TETROMINOES: LazyLock<Vec<Cells>> = LazyLock::new(|| {
    let mut pieces = BTreeSet::from([vec![(0, 0)]]);
    for _ in 1..4 {
        pieces = pieces.iter().flat_map(|piece| grown_by_one(piece)).collect();
    }
    pieces.iter().map(|piece| [piece[0], piece[1], piece[2], piece[3]]).collect()
});

/// Every piece made by adding a neighbour, moved into the top left corner and sorted.
fn grown_by_one(piece: &[(usize, usize)]) -> Vec<Vec<(usize, usize)>> {
    // Step away from the corner first, to leave room above and to the left.
    let piece: Vec<_> = piece.iter().map(|&(row, col)| (row + 1, col + 1)).collect();
    let neighbours =
        piece.iter().flat_map(|&(r, c)| [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]);
    let grow = |added: (usize, usize)| {
        let (top, left) = (added.0.min(1), added.1.min(1));
        let mut grown: Vec<_> =
            piece.iter().chain([&added]).map(|&(r, c)| (r - top, c - left)).collect();
        grown.sort_unstable();
        grown
    };
    neighbours.filter(|cell| !piece.contains(cell)).map(grow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_cells_finds_exactly_the_table_of_shapes() {
        let mut table = SHAPES.map(|shape| shape.cells());
        table.sort();
        assert_eq!(*TETROMINOES, table);
    }
}
