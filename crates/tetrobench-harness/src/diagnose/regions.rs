//! Puts into words where a shape is missed.

use tetrobench_core::{Placement, Size};

/// A placement on a grid of some size.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub(super) size: Size,
    pub(super) placement: Placement,
}

/// The free rows or columns between a placement and each edge.
#[derive(Clone, Copy)]
struct Gaps {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

type Region = (&'static str, fn(Gaps) -> bool);

/// A longer list of regions is no longer a pattern that helps.
const MOST_REGIONS: usize = 2;

/// Wider regions come before those they contain.
const REGIONS: &[Region] = &[
    ("at any edge", |g| g.top.min(g.bottom).min(g.left).min(g.right) == 0),
    ("away from the edges", |g| g.top.min(g.bottom).min(g.left).min(g.right) > 0),
    ("within two rows of the bottom edge", |g| g.bottom <= 2),
    ("within one row of the bottom edge", |g| g.bottom <= 1),
    ("within two columns of the right edge", |g| g.right <= 2),
    ("within one column of the right edge", |g| g.right <= 1),
    ("at the top edge", |g| g.top == 0),
    ("at the bottom edge", |g| g.bottom == 0),
    ("at the left edge", |g| g.left == 0),
    ("at the right edge", |g| g.right == 0),
    ("in any corner", |g| g.top.min(g.bottom) + g.left.min(g.right) == 0),
    ("in the top left corner", |g| g.top + g.left == 0),
    ("in the top right corner", |g| g.top + g.right == 0),
    ("in the bottom left corner", |g| g.bottom + g.left == 0),
    ("in the bottom right corner", |g| g.bottom + g.right == 0),
];

/// Names regions in which nothing was `found` and that hold every miss, or else gives an example.
pub(super) fn describe_misses(missed: &[Spot], found: &[Spot]) -> String {
    let mut unnamed = missed.to_vec();
    let mut phrases = Vec::new();
    for &(phrase, contains) in REGIONS {
        let is_inside = |spot: &Spot| contains(gaps(*spot));
        if unnamed.iter().any(is_inside) && !found.iter().any(is_inside) {
            phrases.push(phrase);
            unnamed.retain(|spot| !is_inside(spot));
        }
    }
    if unnamed.is_empty() && phrases.len() <= MOST_REGIONS {
        return phrases.join(" or ");
    }
    let Spot { size, placement } = missed[0];
    let (row, col) = (placement.row + 1, placement.col + 1);
    format!("in some places, such as row {row}, column {col} of a {size} grid")
}

fn gaps(Spot { size, placement: Placement { shape, row, col } }: Spot) -> Gaps {
    Gaps {
        top: row,
        bottom: size.rows() - shape.height() - row,
        left: col,
        right: size.cols() - shape.width() - col,
    }
}
