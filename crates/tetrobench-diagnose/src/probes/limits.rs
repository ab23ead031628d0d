//! Finds the grids that a subject can take in at all: how high their values, and how oblong.

use rayon::prelude::*;
use tetrobench_cases::canvas::{Canvas, Corner, size};
use tetrobench_core::{Grid, SHAPES, Shape, Size};

use super::finding::{Cause, Finding};
use super::prober::{Prober, Reply, constant_grid};

/// The grids on which none of the limits found gets in the way.
pub(super) struct Scope {
    pub(super) largest_value: u16,
    pub(super) only_squares: bool,
    pub(super) most_rows: usize,
    pub(super) most_cols: usize,
    pub(super) most_cells: usize,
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

/// Probes stay within the problem's limits, or within those of the `failing` grid if it is larger.
pub(super) fn find(prober: &Prober<'_>, failing: &Grid) -> (Scope, Vec<Finding>) {
    let within = prober.subject.constraints();
    let highest = largest_value(failing).max(within.max_value);
    let value = value_limit(prober, highest);
    let oblong = non_square(prober, failing.size());
    let scope = Scope {
        largest_value: value
            .as_ref()
            .and_then(Finding::limit)
            .map_or(highest, |limit| limit as u16),
        only_squares: oblong.is_some(),
        most_rows: failing.size().rows().max(within.max_side),
        most_cols: failing.size().cols().max(within.max_side),
        most_cells: usize::MAX,
    };
    (scope, value.into_iter().chain(oblong).collect())
}

pub(super) fn largest_value(grid: &Grid) -> u16 {
    grid.cells().iter().copied().fold(0, u16::max)
}

/// A shape in a corner, with equal values so that counting a cell twice does no harm.
pub(super) fn cornered(shape: Shape, corner: Corner, size: Size) -> Grid {
    Canvas::filled(size, 1).plant(corner.place(shape, size), [5; 4]).into_grid()
}

/// The last `n` in `low..high` that is answered rightly, if `low` is right and `high` is wrong.
pub(super) fn bisect(
    prober: &Prober<'_>,
    mut low: usize,
    mut high: usize,
    grid: impl Fn(usize) -> Grid,
) -> Option<usize> {
    let (first, last) = (low, high);
    if low >= high || !prober.is_right(&grid(low)) || !prober.reply(&grid(high)).is_wrong() {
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
    (is_a_threshold && prober.confirms(&grid(high))).then_some(low)
}

/// On a constant grid any four cells are right, so only the values can be at fault.
fn value_limit(prober: &Prober<'_>, highest: u16) -> Option<Finding> {
    let grid = |value: u16| constant_grid(size(4, 4), value);
    // Below 7, a product or a stray constant can equal the sum by chance.
    let largest = bisect(prober, 7, highest.into(), |value| grid(value as u16))? as u16;
    // A best that starts from 0 hides a negative sum.
    let predicts = |model: fn(u16) -> i64| {
        [largest + 1, 300, 600, 777].into_iter().all(|value| {
            [model(value), model(value).max(0)].map(Some).contains(&prober.answer(&grid(value)))
        })
    };
    let cause = match largest {
        255 if predicts(|value| 4 * i64::from(value as u8)) => Some(Cause::CellInByte),
        127 if predicts(|value| 4 * i64::from(value as i8)) => Some(Cause::CellInByte),
        63 if predicts(|value| i64::from((4 * value) as u8)) => Some(Cause::SumInByte),
        31 if predicts(|value| i64::from((4 * value) as i8)) => Some(Cause::SumInByte),
        9 | 99 | 999 => Some(Cause::Digits),
        _ => None,
    };
    Some(Finding::ValueLimit { largest, cause })
}

/// Looks for a shape that is found in the corners of two squares, but not of the oblong between.
fn non_square(prober: &Prober<'_>, failing: Size) -> Option<Finding> {
    let is_square = failing.rows() == failing.cols();
    let corners = if is_square { &[Corner::FAR][..] } else { &Corner::ALL[..] };
    let fails_on = |shape: Shape, corner: Corner, oblong: Size| {
        let is_found_on = |side: usize| {
            let square = |&corner: &Corner| cornered(shape, corner, size(side, side));
            Corner::ALL.iter().map(square).all(|grid| prober.is_right(&grid))
        };
        prober.reply(&cornered(shape, corner, oblong)).is_wrong()
            && is_found_on(oblong.rows())
            && is_found_on(oblong.cols())
    };
    let probes: Vec<_> =
        corners.iter().flat_map(|&corner| SHAPES.map(|shape| (shape, corner))).collect();
    let (mut oblongs, mut repeats) = (Vec::new(), true);
    for (usual, second) in [(size(4, 7), size(6, 10)), (size(7, 4), size(10, 6))] {
        // The counterexample's own size comes first, since that is the grid which the reader has seen.
        let is_alike = failing.rows().cmp(&failing.cols()) == usual.rows().cmp(&usual.cols());
        let own =
            Some(failing).filter(|it| is_alike && it.area() <= second.area() && *it != second);
        let failure = own.into_iter().chain([usual]).find_map(|oblong| {
            let probes = probes.par_iter().by_exponential_blocks();
            Some((oblong, *probes.find_first(|&&(shape, corner)| fails_on(shape, corner, oblong))?))
        });
        if let Some((oblong, (shape, corner))) = failure {
            if !prober.confirms(&cornered(shape, corner, oblong)) {
                return None;
            }
            oblongs.insert(if is_alike { 0 } else { oblongs.len() }, oblong);
            repeats &= fails_on(shape, corner, second);
        }
    }
    let cause = repeats.then_some(Cause::SidesMixedUp);
    (!oblongs.is_empty()).then_some(Finding::NonSquare { oblongs, cause })
}
