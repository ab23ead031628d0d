//! The solver that all others are checked against.
//!
//! It shares no table with them: it finds the tetrominoes by growing connected cells, then tries
//! each one everywhere.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::{GridView, Placement, SHAPES};

type Cells = [(usize, usize); 4];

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
    let mut best: Option<Best> = None;
    for &cells in TETROMINOES.iter() {
        let (last_row, last_col) = cells.iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        if last_col >= grid.cols() {
            continue;
        }
        let positions = grid.cols() - last_col;
        for row in 0..grid.rows().saturating_sub(last_row) {
            let [a, b, c, d] =
                cells.map(|(down, right)| &grid.row(row + down)[right..][..positions]);
            let sum_at = |col: usize| a[col] + b[col] + c[col] + d[col];
            let sum = (0..positions).map(sum_at).fold(0, u16::max);
            if best.as_ref().is_none_or(|best| u32::from(sum) > best.sum) {
                let col = (0..positions).take_while(|&col| sum_at(col) != sum).count();
                best = Some(Best { sum: u32::from(sum), cells, row, col });
            }
        }
    }
    best.expect("every view has room for a tetromino")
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
