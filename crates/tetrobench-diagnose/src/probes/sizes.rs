//! Finds the size beyond which a subject fails.
//!
//! It grows a grid whose answer lies in its last corner, with short numbers and then with long ones.

use tetrobench_cases::canvas::{Canvas, Corner, size};
use tetrobench_cases::text_of;
use tetrobench_core::{Grid, JUDGE_VALUES, SHAPES, Shape, Size};

use super::finding::{Cause, Finding, SizeStep};
use super::limits::{Scope, bisect, cornered};
use super::prober::Prober;

/// The longest side that the other probes use. Long grids take long, so they are tried only for
/// a counterexample that needs more than this.
const SHORT_SIDE: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Growth {
    Rows,
    Cols,
    Both,
}

impl Growth {
    fn size(self, length: usize, breadth: usize) -> Size {
        match self {
            Self::Rows => size(length, breadth),
            Self::Cols => size(breadth, length),
            Self::Both => size(length, length),
        }
    }
}

/// Narrows `scope` to the limits that it finds.
pub(super) fn find(prober: &Prober<'_>, scope: &mut Scope, failing: Size) -> Option<Finding> {
    // A shape that it finds on a small grid, and whose last cell is the grid's.
    let reaches_corner = |shape: &Shape| shape.cells()[3].1 + 1 == shape.width();
    let mut shapes = SHAPES.into_iter().skip(2).filter(reaches_corner);
    let shape = shapes.find(|&shape| prober.is_right(&cornered(shape, Corner::FAR, size(4, 4))))?;
    let needs_length = failing.rows().max(failing.cols()) > SHORT_SIDE;

    let (mut steps, mut causes) = (Vec::new(), Vec::new());
    for growth in [Growth::Rows, Growth::Cols, Growth::Both] {
        let longest = match growth {
            Growth::Rows | Growth::Cols if scope.only_squares => continue,
            Growth::Both if !steps.is_empty() => continue,
            _ if !needs_length => SHORT_SIDE.min(prober.subject.constraints().max_side),
            Growth::Rows => scope.most_rows,
            Growth::Cols => scope.most_cols,
            Growth::Both if !scope.only_squares && failing.rows().min(failing.cols()) <= 6 => {
                continue;
            }
            Growth::Both => scope.most_rows.min(scope.most_cols),
        };
        let short = |length, breadth| cornered(shape, Corner::FAR, growth.size(length, breadth));

        let (limit, text_bytes) = match bisect(prober, 4, longest, |length| short(length, 4)) {
            Some(limit) => (limit, None),
            None => match text_limit(prober, scope, shape, growth, longest) {
                Some((limit, too_long)) => (limit, Some(text_bytes(&too_long))),
                None => continue,
            },
        };
        // Where shapes are missed by their place, a larger grid is wrong with no limit reached.
        let is_right_in = |corner| prober.is_right(&cornered(shape, corner, growth.size(limit, 4)));
        if limit < SHORT_SIDE && (limit < 8 || !Corner::ALL.into_iter().all(is_right_in)) {
            continue;
        }
        let is_fixed = || {
            growth != Growth::Both
                && prober.is_right(&short(limit, 6))
                && prober.reply(&short(limit + 1, 6)).is_wrong()
        };
        causes.push(match text_bytes {
            Some(_) => Some(Cause::TextLength),
            None => is_fixed().then_some(Cause::FixedSide),
        });
        match growth {
            Growth::Rows => scope.most_rows = limit,
            Growth::Cols => scope.most_cols = limit,
            Growth::Both => scope.most_cells = limit * limit,
        }
        let (right, wrong) = (growth.size(limit, 4), growth.size(limit + 1, 4));
        steps.push(SizeStep { right, wrong, text_bytes });
    }
    let cause = causes.first()?.filter(|&first| causes.iter().all(|&cause| cause == Some(first)));
    Some(Finding::SizeLimit { steps, cause })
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
        let (size, low) = (growth.size(length, 4), high - 1);
        let placement = Corner::FAR.place(shape, size);
        Canvas::checkered(size, high, low)
            .clear_around(placement, 1, low)
            .plant(placement, [high; 4])
            .into_grid()
    };
    let high = scope.largest_value.min(*JUDGE_VALUES.end());
    let limit = bisect(prober, SHORT_SIDE, longest, |length| checkered(high, length))?;
    // A search that is led astray by the pattern would fail with short numbers too.
    prober.is_right(&checkered(2, longest)).then(|| (limit, checkered(high, limit + 1)))
}

fn text_bytes(grid: &Grid) -> (usize, usize) {
    let text = text_of(grid);
    (text.split_inclusive('\n').map(str::len).max().unwrap_or(0), text.len())
}
