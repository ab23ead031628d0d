//! Every tetromino is a rectangle, or a rectangle less two cells.
//!
//! A table of prefix sums gives any rectangle in four look-ups. That settles 1×4, 4×1 and 2×2.
//! The other 16 shapes are a 2×3 window, lying or standing, with two cells (`.`) taken out:
//!
//! ```text
//! a b c     ###  ###  ###  #..  .#.  ..#  .##  ##.
//! d e f     #..  .#.  ..#  ###  ###  ###  ##.  .##
//! ```
//!
//! The seven other ways to take out two cells leave a 2×2 square or fall apart.
//!
//! The compiler vectorises the loops over windows. `dispatch!` compiles them for each instruction
//! set, and the CPU picks at run time.

use fearless_simd::{Level, dispatch};
use tetrobench_locale::tr;

use super::work::places_for;
use super::{BuiltIn, Work};
use crate::{GridView, Solver};

pub(super) struct Prefix;

impl Solver for Prefix {
    fn name(&self) -> &str {
        "prefix"
    }

    fn description(&self) -> &str {
        "2D prefix sums: rectangles, and 2x3 windows less two cells"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        search(Level::new(), grid)
    }
}

impl BuiltIn for Prefix {
    fn idea(&self) -> String {
        tr!("2D prefix sums", "2차원 누적 합")
    }

    fn reason(&self) -> String {
        tr!(
            "Vector instructions work on many windows at once, but the table of prefix sums \
             must first be built cell by cell.",
            "벡터 명령으로 여러 직사각형을 한꺼번에 계산하지만, 그 전에 누적 합 표를 한 칸씩 채워야 합니다."
        )
    }

    fn is_classic(&self) -> bool {
        true
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        let windows = [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2)];
        let sums = windows.map(|(height, width)| places_for(grid.size(), height, width));
        Some(Work::of(sums.iter().sum(), grid))
    }
}

pub(super) fn search(level: Level, grid: GridView<'_>) -> u32 {
    dispatch!(level, _ => best_window(grid))
}

#[inline(always)]
fn best_window(grid: GridView<'_>) -> u32 {
    let sums = PrefixSums::new(grid);
    let mut best = 0;
    for top in 0..grid.rows() {
        let fits =
            |height: usize, width: usize| top + height <= grid.rows() && width <= grid.cols();
        for (height, width) in [(1, 4), (4, 1), (2, 2)] {
            if fits(height, width) {
                best = sums.windows(top, height, width).fold(best, u16::max);
            }
        }
        if fits(2, 3) {
            let cells = grid.row(top).windows(3).zip(grid.row(top + 1).windows(3));
            for (sum, (x, y)) in sums.windows(top, 2, 3).zip(cells) {
                best = best.max(best_without_two_cells(sum, [x[0], x[1], x[2], y[0], y[1], y[2]]));
            }
        }
        if fits(3, 2) {
            let [x, y, z] = [0, 1, 2].map(|down| grid.row(top + down).windows(2));
            for (sum, ((x, y), z)) in sums.windows(top, 3, 2).zip(x.zip(y).zip(z)) {
                best = best.max(best_without_two_cells(sum, [x[0], y[0], z[0], x[1], y[1], z[1]]));
            }
        }
    }
    u32::from(best)
}

/// The best tetromino in a 2×3 window: its sum less the cheapest pair that may go.
#[inline(always)]
fn best_without_two_cells(window: u16, [a, b, c, d, e, f]: [u16; 6]) -> u16 {
    let from_top = (a + b).min(a + c).min(b + c);
    let from_bottom = (d + e).min(d + f).min(e + f);
    let opposite_corners = (a + f).min(c + d);
    window.wrapping_sub(from_top.min(from_bottom).min(opposite_corners))
}

/// Entry `(row, col)` is the sum of all cells above and to the left of it, modulo 2¹⁶.
/// Wrapping does no harm: what is finally left is four cells, and those fit.
struct PrefixSums {
    table: Vec<u16>,
    width: usize,
}

impl PrefixSums {
    fn new(grid: GridView<'_>) -> Self {
        let width = grid.cols() + 1;
        let mut table = vec![0_u16; (grid.rows() + 1) * width];
        for row in 0..grid.rows() {
            let (above, here) = table[row * width..].split_at_mut(width);
            let mut along_row = 0_u16;
            for ((entry, above), &cell) in here[1..].iter_mut().zip(&above[1..]).zip(grid.row(row))
            {
                along_row = along_row.wrapping_add(cell);
                *entry = above.wrapping_add(along_row);
            }
        }
        Self { table, width }
    }

    /// The sum of each `height`×`width` window that starts in row `top`, from left to right.
    #[inline(always)]
    fn windows(&self, top: usize, height: usize, width: usize) -> impl Iterator<Item = u16> {
        let sides = |row: usize| {
            let entries = &self.table[row * self.width..][..self.width];
            entries.iter().zip(&entries[width..]).map(|(left, right)| right.wrapping_sub(*left))
        };
        sides(top).zip(sides(top + height)).map(|(upper, lower)| lower.wrapping_sub(upper))
    }
}
