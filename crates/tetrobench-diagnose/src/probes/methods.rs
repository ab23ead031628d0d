//! Recognises a wrong method by its answers.
//!
//! No two cells of a probe are equal, so it does not matter how a program breaks ties.

use std::sync::LazyLock;

use rayon::prelude::*;
use tetrobench_cases::canvas::size;
use tetrobench_cases::mistakes::{Method, Search, find_variant};
use tetrobench_cases::{Family, Recipe, SeededRng};
use tetrobench_core::{Grid, reference_answer};

use super::Counterexample;
use super::finding::{Cause, Evidence, Finding};
use super::prober::Prober;

const PROBES: u64 = 60;
/// The method must be wrong on so many, and not for want of the T. Otherwise a program that merely
/// lacks a shape could match it.
const FEWEST_WRONG: usize = 6;

pub(super) fn find(prober: &Prober<'_>, found: &Counterexample) -> Option<Finding> {
    let answers_alike = |search: &Search, grid: &Grid| {
        prober.answer(grid) == Some(search.best(grid.view()).sum.into())
    };
    let mut searches = Search::all();
    for grids in probes().chunks(4) {
        grids.par_iter().for_each(|grid| _ = prober.answer(grid));
        searches.retain(|search| grids.iter().all(|grid| answers_alike(search, grid)));
        searches.first()?;
    }
    let is_wrong_on = |search: &Search, grid: &Grid| {
        search.best(grid.view()).sum != reference_answer(grid.view())
    };
    let wrong: Vec<_> = probes().iter().filter(|grid| is_wrong_on(&searches[0], grid)).collect();
    let no_t = find_variant("no-t")?;
    let own = wrong
        .iter()
        .filter(|grid| no_t.answer(grid.view()) != Some(searches[0].best(grid.view()).sum));
    if own.count() < FEWEST_WRONG || searches.iter().any(|it| it.method != searches[0].method) {
        return None;
    }
    // The counterexample has ties, which the program may break in another way.
    let mut examples = [&found.grid, wrong[0]]
        .into_iter()
        .flat_map(|grid| searches.iter().map(move |it| (it, grid)));
    let (search, grid) =
        examples.find(|&(it, grid)| is_wrong_on(it, grid) && answers_alike(it, grid))?;
    let cells =
        search.best(grid.view()).cells.into_iter().map(|(row, col)| (row as usize, col as usize));
    let evidence = Evidence { grid: grid.clone(), cells: cells.collect() };
    let (cause, grids) = (cause_of(search.method), probes().len());
    prober.confirms(grid).then_some(Finding::WrongMethod {
        evidence,
        cause,
        grids,
        wrong: wrong.len(),
    })
}

fn cause_of(method: Method) -> Cause {
    match method {
        Method::GreedyWalk => Cause::GreedyWalk,
        Method::BestNeighbour => Cause::BestNeighbour,
        Method::WindowTop => Cause::WindowTop,
        Method::BreadthFirst => Cause::BreadthFirst,
        Method::FirstFour => Cause::FirstFour,
        Method::FloodFill => Cause::FloodFill,
        Method::FromLargest => Cause::FromLargest,
    }
}

fn probes() -> &'static [Grid] {
    static PROBE_GRIDS: LazyLock<Vec<Grid>> = LazyLock::new(|| (0..PROBES).map(probe).collect());
    &PROBE_GRIDS
}

fn probe(seed: u64) -> Grid {
    let (at, mut rng) = (seed as usize, SeededRng::new(seed));
    let family = Family::named(["bridge", "uniform", "decoys", "island"][at % 4]);
    let grid =
        family.grid(Recipe { size: size(4 + at / 4 % 3, 4 + at / 12 % 3), min: 1, max: 900, seed });
    // Each cell gains its rank, which keeps the order and parts equal values.
    let (mut cells, mut order) = (grid.cells().to_vec(), Vec::from_iter(0..grid.size().area()));
    rng.shuffle(&mut order);
    order.sort_by_key(|&index| cells[index]);
    order.into_iter().zip(0..).for_each(|(index, rank)| cells[index] += rank);
    Grid::new(grid.size(), cells).expect("the values stay under 1000")
}
