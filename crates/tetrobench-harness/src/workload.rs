//! The grids that one line of a comparison is timed on.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use tetrobench_cases::{Case, Family, Recipe};
use tetrobench_core::Size;

/// Far more cells than a branch predictor can learn: 32 of the judge's largest grids.
const CELLS_FOR_ONE: usize = 8_000_000;
const CELLS_FOR_ALL: usize = 3 * CELLS_FOR_ONE;
const MOST_GRIDS: usize = 2048;

/// A given grid, or many of one family and size. The first gives it its name.
pub struct Workload {
    id: usize,
    family: Option<&'static str>,
    cases: Vec<Case>,
    is_serial_only: bool,
}

impl Workload {
    pub fn given(case: Case) -> Self {
        Self::of(None, vec![case])
    }

    /// Up to `count` grids, from consecutive seeds.
    pub fn generated(family: &'static Family, recipe: Recipe, count: usize) -> Self {
        let seeds = 0..count.max(1) as u64;
        let reseeded =
            |step| family.case(Recipe { seed: recipe.seed.wrapping_add(step), ..recipe });
        let mut cases: Vec<_> = seeds.into_par_iter().map(reseeded).collect();
        // Some families are the same for every seed.
        cases.dedup_by(|a, b| a.grid == b.grid);
        Self::of(Some(family.name), cases)
    }

    /// As many as a workload gets that has the memory to itself.
    pub fn usual(family: &'static Family, recipe: Recipe) -> Self {
        Self::generated(family, recipe, Self::count_for(recipe.size, 1))
    }

    /// How many grids to time, when so many `workloads` share the memory.
    pub fn count_for(size: Size, workloads: usize) -> usize {
        (CELLS_FOR_ONE.min(CELLS_FOR_ALL / workloads.max(1)) / size.area()).clamp(1, MOST_GRIDS)
    }

    /// The place of one workload of each size, from the largest. Code is watched on the first of
    /// these that it can answer.
    pub fn largest_first(all: &[Self]) -> impl Iterator<Item = usize> {
        let places = (0..all.len()).unique_by(|&at| all[at].size());
        places.sorted_by_key(|&at| Reverse(all[at].size().area()))
    }

    /// Leaves rayon out on it, in a run that has rayon elsewhere.
    pub fn serial_only(self) -> Self {
        Self { is_serial_only: true, ..self }
    }

    pub fn is_serial_only(&self) -> bool {
        self.is_serial_only
    }

    /// No two workloads of a process have the same.
    pub fn id(&self) -> usize {
        self.id
    }

    pub fn family(&self) -> Option<&'static str> {
        self.family
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Counts from 0, and starts again after the last.
    pub fn case(&self, index: usize) -> &Case {
        &self.cases[index % self.cases.len()]
    }

    pub fn size(&self) -> Size {
        self.cases[0].grid.size()
    }

    /// How many grids to bring into the cache at once, before the calls on them are timed.
    pub fn grids_per_chunk(&self) -> usize {
        const CHUNK_CELLS: usize = 1 << 14;
        (CHUNK_CELLS / self.size().area()).max(1)
    }

    fn of(family: Option<&'static str>, cases: Vec<Case>) -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), family, cases, is_serial_only: false }
    }
}
