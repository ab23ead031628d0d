//! Loosens each bounds guard of a search in turn, over arrays of 500 a side and more.
//!
//! What lies past an edge is then the array's padding, which is harmless, or the next row. The
//! arrays are modelled here, so that nothing rests on what a compiler makes of a stray read.

use tetrobench_core::{GridView, SHAPES, Shape, reference_answer};
use tetrobench_diagnose::check::{Trial, search};
use tetrobench_harness::contestant::InProcess;
use tetrobench_harness::{Grid, Size, solver_fn};

type Offsets = [(isize, isize); 4];

/// A search over `int a[..][width]`, whose guard for `loose` lets columns pass the edge by `slack`.
struct Search {
    width: usize,
    loose: Vec<Offsets>,
    /// Negative for the left edge.
    slack: isize,
}

impl Search {
    fn solve(&self, grid: GridView<'_>) -> u32 {
        let (rows, cols) = (grid.rows() as isize, grid.cols() as isize);
        let read = |row: isize, col: isize| {
            let at = usize::try_from(row * self.width as isize + col).unwrap_or(usize::MAX);
            let (row, col) = (at / self.width, at % self.width);
            if row < grid.rows() && col < grid.cols() { grid.at(row, col) } else { 0 }
        };
        let allowed = self.slack.min(0)..cols + self.slack.max(0);
        // Further from the edges the loose guard changes nothing.
        let near_edges = (-3..3).chain(cols - 4..cols + 3);
        let anchors = near_edges.flat_map(|col| (0..rows).map(move |row| (row, col)));
        let sums = anchors.flat_map(|(row, col)| {
            let cells = self.loose.iter().map(move |shape| shape.map(|(y, x)| (row + y, col + x)));
            cells.filter(|cells| cells.iter().all(|&(y, x)| y < rows && allowed.contains(&x)))
        });
        let sums = sums.map(|cells| cells.iter().map(|&(row, col)| read(row, col)).sum());
        sums.fold(tetrobench_core::find_solver("simd").unwrap().solve(grid), u32::max)
    }

    /// Whether any two high cells at the two edges of a full-width grid make it wrong.
    fn can_be_wrong(&self) -> bool {
        let ends = (0..6).flat_map(|row| (496..500).map(move |col| (row, col)));
        ends.flat_map(|end| (0..6).map(move |row| [end, (row, 0)])).any(|high| {
            let cell = |row, col| if high.contains(&(row, col)) { 1000 } else { 1 };
            let grid = Grid::from_fn(Size::new(6, 500).unwrap(), cell).unwrap();
            self.solve(grid.view()) != reference_answer(grid.view())
        })
    }
}

#[test]
#[ignore = "it takes many seconds"]
fn every_loosened_guard_that_can_change_an_answer_is_caught() {
    let those = |keep: &dyn Fn(&Shape) -> bool| -> Vec<Offsets> {
        let signed = |shape: Shape| shape.cells().map(|(row, col)| (row as isize, col as isize));
        SHAPES.into_iter().filter(keep).map(signed).collect()
    };
    // A table has one guard for all shapes, a DFS one for its walks and one for the T, and unrolled
    // code one for each shape.
    let is_t = |shape: &Shape| shape.name().starts_with('T');
    let mut guards = vec![those(&|_| true), those(&|shape| !is_t(shape)), those(&is_t)];
    guards.extend(SHAPES.map(|one| those(&|shape| *shape == one)));

    let mut harmful = 0;
    for loose in guards {
        for (width, slack) in [500, 501, 502].into_iter().flat_map(|w| [-1, 1, 3].map(|s| (w, s))) {
            let faulty = Search { width, loose: loose.clone(), slack };
            if faulty.can_be_wrong() {
                harmful += 1;
                let solver = solver_fn("loose", |grid| faulty.solve(grid));
                let tally =
                    search(&InProcess::serial(&solver), &Trial::default(), &|_| ()).unwrap();
                assert!(tally.failure.is_some(), "{loose:?} by {slack} in rows of {width}");
            }
        }
    }
    assert!(harmful > 60, "only {harmful} were harmful");
}
