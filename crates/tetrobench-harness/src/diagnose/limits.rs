//! Finds the grids that a contestant can take in at all: how high, how large, how oblong.

use rayon::prelude::*;
use tetrobench_core::{Grid, JUDGE_SIDES, JUDGE_VALUES, SHAPES, Shape, Size};

use super::prober::{Prober, Reply, constant_grid};
use super::{Finding, Kind};
use crate::case::text_of;
use crate::generate::{Canvas, Corner, size};

/// The grids on which none of the limits found gets in the way.
pub(super) struct Scope {
    pub(super) largest_value: u16,
    only_squares: bool,
    most_rows: usize,
    most_cols: usize,
    most_cells: usize,
    /// The smallest probe that was too large.
    pub(super) first_too_large: Option<Grid>,
}

impl Scope {
    pub(super) fn fits(&self, size: Size) -> bool {
        (!self.only_squares || size.rows() == size.cols())
            && size.rows() <= self.most_rows
            && size.cols() <= self.most_cols
            && size.area() <= self.most_cells
    }

    pub(super) fn holds(&self, grid: &Grid) -> bool {
        self.fits(grid.size()) && largest_value(grid) <= self.largest_value
    }
}

/// Probes stay within the judge's limits, or within those of the `failing` grid if it is larger.
pub(super) fn find(prober: &Prober<'_>, failing: &Grid) -> (Scope, Vec<Finding>) {
    let mut scope = Scope {
        largest_value: largest_value(failing).max(*JUDGE_VALUES.end()),
        only_squares: false,
        most_rows: failing.size().rows().max(*JUDGE_SIDES.end()),
        most_cols: failing.size().cols().max(*JUDGE_SIDES.end()),
        most_cells: usize::MAX,
        first_too_large: None,
    };
    let value = value_limit(prober, &mut scope);
    let oblong = non_square(prober);
    scope.only_squares = oblong.is_some();
    let size = size_limit(prober, &mut scope, failing.size());
    (scope, [value, oblong, size].into_iter().flatten().collect())
}

pub(super) fn largest_value(grid: &Grid) -> u16 {
    grid.cells().iter().copied().fold(0, u16::max)
}

/// The last `n` in `low..high` that is answered rightly, if `low` is right and `high` is wrong.
fn bisect(
    prober: &Prober<'_>,
    mut low: usize,
    mut high: usize,
    grid: impl Fn(usize) -> Grid,
) -> Option<usize> {
    let (first, last) = (low, high);
    if !prober.is_right(&grid(low)) || !prober.reply(&grid(high)).is_wrong() {
        return None;
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        match prober.reply(&grid(middle)) {
            Reply::Right => low = middle,
            Reply::Unknown => return None,
            _ => high = middle,
        }
    }
    // Bisection finds a step even where right and wrong merely alternate.
    let is_a_threshold = prober.is_right(&grid(first.max(low - 1)))
        && (1..=3).any(|past| prober.reply(&grid(last.min(high + 2 * past - 1))).is_wrong());
    is_a_threshold.then_some(low)
}

/// On a constant grid any four cells are right, so only the values can be at fault.
fn value_limit(prober: &Prober<'_>, scope: &mut Scope) -> Option<Finding> {
    let limit = bisect(prober, 2, scope.largest_value.into(), |value| constant_grid(value as u16))?;
    scope.largest_value = limit as u16;
    let hint = match limit {
        9 | 99 | 999 => "It seems to read too few digits of a number.",
        127 | 255 => "A cell seems to be stored in one byte.",
        31 | 63 => "The sum seems to be stored in one byte.",
        _ => "Check the types and the constants: cells reach 1000, and sums 4000.",
    };
    let message =
        format!("It is right on a grid of {limit}s, and wrong on a grid of {}s.", limit + 1);
    Some(Finding { limit: Some(limit), ..Finding::new(Kind::ValueLimit, message).with_hint(hint) })
}

/// A shape in a corner, with equal values so that counting a cell twice does no harm.
fn cornered(shape: Shape, corner: Corner, size: Size) -> Grid {
    Canvas::filled(size, 1).plant(corner.place(shape, size), [5; 4]).into_grid()
}

/// Looks for a shape that is found in one corner of two squares, but not of the oblong between.
fn non_square(prober: &Prober<'_>) -> Option<Finding> {
    let corners = if prober.is_quick() { &Corner::ALL[..] } else { &[Corner::FAR] };
    let probes: Vec<_> =
        corners.iter().flat_map(|&corner| SHAPES.map(|shape| (shape, corner))).collect();
    let fails_on = |oblong: Size| {
        probes.par_iter().any(|&(shape, corner)| {
            prober.reply(&cornered(shape, corner, oblong)).is_wrong()
                && [6, 10]
                    .into_iter()
                    .all(|side| prober.is_right(&cornered(shape, corner, size(side, side))))
        })
    };
    let which = match (fails_on(size(6, 10)), fails_on(size(10, 6))) {
        (true, true) => "6x10 and 10x6 grids",
        (true, false) => "a 6x10 grid",
        (false, true) => "a 10x6 grid",
        (false, false) => return None,
    };
    let message =
        format!("It fails on {which} with a shape that it finds on the squares 6x6 and 10x10.");
    Some(
        Finding::new(Kind::NonSquare, message)
            .with_hint("N and M are probably mixed up. N, the number of rows, comes first."),
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Growth {
    Rows,
    Cols,
    Both,
}

impl Growth {
    fn size(self, length: usize) -> Size {
        match self {
            Self::Rows => size(length, 4),
            Self::Cols => size(4, length),
            Self::Both => size(length, length),
        }
    }
}

/// Grows a grid whose answer lies in its last corner, with short numbers and then with long ones.
fn size_limit(prober: &Prober<'_>, scope: &mut Scope, failing: Size) -> Option<Finding> {
    // A shape that it finds on a small grid, and whose last cell is the grid's.
    let reaches_corner = |shape: &Shape| shape.cells()[3].1 + 1 == shape.width();
    let mut shapes = SHAPES.into_iter().skip(2).filter(reaches_corner);
    let shape = shapes.find(|&shape| prober.is_right(&cornered(shape, Corner::FAR, size(4, 4))))?;

    let mut limits = Vec::new();
    for growth in [Growth::Rows, Growth::Cols, Growth::Both] {
        let longest = match growth {
            Growth::Rows | Growth::Cols if scope.only_squares => continue,
            Growth::Rows => scope.most_rows,
            Growth::Cols => scope.most_cols,
            // Large squares take long, and are worth it only for a failure that needs size.
            Growth::Both if !limits.is_empty() || failing.area() <= 36 => continue,
            Growth::Both => scope.most_rows.min(scope.most_cols),
        };
        let short = |length: usize| cornered(shape, Corner::FAR, growth.size(length));
        let (limit, too_large, detail) = match bisect(prober, 4, longest, short) {
            Some(limit) => (limit, short(limit + 1), String::new()),
            None => match text_limit(prober, scope, shape, growth, longest) {
                Some((limit, too_large)) => {
                    let detail = describe_text(&too_large);
                    (limit, too_large, detail)
                }
                None => continue,
            },
        };
        let candidates = scope.first_too_large.take().into_iter().chain([too_large]);
        scope.first_too_large = candidates.min_by_key(|grid| grid.size().area());
        match growth {
            Growth::Rows => scope.most_rows = limit,
            Growth::Cols => scope.most_cols = limit,
            Growth::Both => scope.most_cells = limit * limit,
        }
        limits.push((
            limit,
            format!(
                "right at {} and wrong at {}{detail}",
                growth.size(limit),
                growth.size(limit + 1)
            ),
        ));
    }
    let limit = limits.iter().map(|&(limit, _)| limit).min()?;
    let steps: Vec<_> = limits.into_iter().map(|(_, step)| step).collect();
    let finding = Finding::new(Kind::SizeLimit, format!("It is {}.", steps.join("; ")))
        .with_hint("An array or a buffer is too small. Grids reach 500x500, lines 2,500 bytes and the input 1.25 MB.");
    Some(Finding { limit: Some(limit), ..finding })
}

/// A limit that shows only when the numbers are long, as a full input buffer does.
fn text_limit(
    prober: &Prober<'_>,
    scope: &Scope,
    shape: Shape,
    growth: Growth,
    longest: usize,
) -> Option<(usize, Grid)> {
    let checkered = |high: u16, length: usize| {
        let (size, low) = (growth.size(length), high - 1);
        let placement = Corner::FAR.place(shape, size);
        Canvas::checkered(size, high, low)
            .clear_around(placement, 1, low)
            .plant(placement, [high; 4])
            .into_grid()
    };
    let high = scope.largest_value.min(*JUDGE_VALUES.end());
    let limit = bisect(prober, 12, longest, |length| checkered(high, length))?;
    // A search that is led astray by the pattern would fail with short numbers too.
    prober.is_right(&checkered(2, longest)).then(|| (limit, checkered(high, limit + 1)))
}

fn describe_text(grid: &Grid) -> String {
    let text = text_of(grid);
    let line = text.split_inclusive('\n').map(str::len).max().unwrap_or(0);
    format!(" when long numbers make a line {line} bytes and the input {}", text.len())
}
