//! Cases that cost next to nothing to run: placements, random grids, and the judge's first stage.

use std::collections::HashSet;

use tetrobench_core::{JUDGE_SIDES, Placement, SHAPES, Size};

use super::families::spread;
use super::pictures::samples;
use super::plants::shape;
use super::suite::suite_up_to;
use super::{
    Canvas, Corner, Family, Recipe, baits, check_cases, rivals, size, sized_case,
    small_compact_cases,
};
use crate::case::Case;
use crate::seeded_rng::SeededRng;

/// All 1,044 placements, and about as many random grids.
const GENERATED_COUNT: usize = 2000;
/// Lets in the suite's cases up to 101×101.
const MOST_CELLS: usize = 101 * 101;

/// The judge's first stage. The samples and the compact suite's cases come first, as the strongest,
/// and then the rest, smallest first. It holds the whole check, and every small case of the stress
/// suite.
pub fn small_cases_for(seed: u64) -> Vec<Case> {
    let strongest = [samples(), small_compact_cases()].concat();
    let baits = [5, 500].into_iter().flat_map(baits::every_pair);
    let mut seen: HashSet<_> = strongest.iter().map(contents).collect();
    let designed = suite_up_to(MOST_CELLS)
        .into_iter()
        .chain(check_cases().iter().cloned())
        .chain(baits)
        .chain(rivals::all());
    let mut cases: Vec<_> = designed.filter(|case| seen.insert(contents(case))).collect();
    cases.extend(small_cases(seed).take(GENERATED_COUNT));
    // The sort is stable, so within a size the designed cases stay ahead of the random ones.
    cases.sort_by_key(|case| case.grid.size().area());
    [strongest, cases].concat()
}

/// Grids in which `number` is a side, a cell, or the best so far, each time with the answer still to
/// come. They expose code that treats that one number specially.
pub fn cases_around(number: usize) -> Vec<Case> {
    let ending_in_best = |name: &str, canvas: Canvas, size: Size| {
        let best = Corner::FAR.place(shape("O"), size);
        sized_case(&format!("{name}-of-{number}"), canvas.plant(best, [1000; 4]).into_grid())
    };
    let mut cases = Vec::new();
    if JUDGE_SIDES.contains(&number) {
        let sizes = [size(number, 5), size(5, number)];
        cases.extend(sizes.map(|size| ending_in_best("side", Canvas::filled(size, 1), size)));
    }
    let (size, first) = (size(8, 5), Placement { shape: shape("I0"), row: 0, col: 0 });
    if (4..4000).contains(&number) {
        let canvas = Canvas::filled(size, 1).plant(first, spread(number as u16));
        cases.push(ending_in_best("early-sum", canvas, size));
    }
    if (1..=1000).contains(&number) {
        cases.push(ending_in_best("cells", Canvas::filled(size, number as u16), size));
    }
    cases
}

fn contents(case: &Case) -> (usize, Vec<u16>) {
    (case.grid.size().rows(), case.grid.cells().to_vec())
}

/// An endless supply, likeliest to fail first: every 4×4 placement, then random grids in turn with
/// the placements on slightly larger ones.
pub fn small_cases(seed: u64) -> impl Iterator<Item = Case> {
    let mut placements = [(4, 5), (5, 4), (5, 5), (6, 6)].into_iter().flat_map(every_placement);
    let mixed = random_cases(seed)
        .flat_map(move |case| [Some(case), placements.next()].into_iter().flatten());
    every_placement((4, 4)).chain(mixed)
}

/// An endless supply of small grids from several families.
pub fn random_cases(seed: u64) -> impl Iterator<Item = Case> {
    let mut rng = SeededRng::new(seed);
    (0_u64..).map(move |number| random_case(seed.wrapping_add(number), &mut rng))
}

/// The shapes take turns, so that any short stretch of cases tries them all.
fn every_placement((rows, cols): (usize, usize)) -> impl Iterator<Item = Case> {
    let size = size(rows, cols);
    let mut placements: Vec<_> =
        SHAPES.into_iter().flat_map(|shape| shape.placements(size)).collect();
    placements.sort_by_key(|placement| (placement.row, placement.col));
    placements.into_iter().map(move |placement| {
        let Placement { shape, row, col } = placement;
        let name = format!("{}-at-row{}-column{}-{size}", shape.name(), row + 1, col + 1);
        Case::new(name, Canvas::filled(size, 1).plant(placement, [9; 4]).into_grid())
    })
}

fn random_case(seed: u64, rng: &mut SeededRng) -> Case {
    let family = rng.pick(&[
        "uniform",
        "uniform",
        "sparse",
        "sparse",
        "decoys",
        "bridge",
        "island",
        "near-ties",
    ]);
    let size: Size = match rng.below(4) {
        0 | 1 => size(4, 4),
        2 => size(4, 5),
        _ => size(4 + rng.below(9), 4 + rng.below(9)),
    };
    Family::named(family).case(Recipe {
        size,
        min: 1,
        max: rng.pick(&[3, 9, 30, 1000, 1000]),
        seed,
    })
}
