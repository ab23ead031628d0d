//! Brings a whole suite within a problem's own limits.

use std::collections::HashSet;

use crate::mistakes::Coverage;
use crate::plants::longest_text;
use crate::{
    Case, Constraints, DEFAULT_SEED, Family, Recipe, baits, rivals, sized_case, small_cases,
    text_of,
};

/// How many small cases are searched for the mistakes that a fitted suite lets through.
const SPARE_CASES: usize = 4000;
/// Further grids of decoys make up about so many cells, in at most so many grids.
const DECOY_CELLS: usize = 2000;
const MOST_DECOY_GRIDS: usize = 8;

impl Constraints {
    /// A suite within these limits, which exposes every known mistake that can show there. Cases
    /// keep their numbers, and one that has become a copy of another is left out.
    pub fn fit_suite(self, suite: Vec<Case>) -> Vec<Case> {
        if self == Self::JUDGE {
            return suite;
        }
        let (count, mut seen) = (suite.len(), HashSet::new());
        let fitted = suite.into_iter().map(|case| self.fit_case(case));
        let mut suite: Vec<_> = fitted.filter(|case| seen.insert(text_of(&case.grid))).collect();
        // An illegal sum shows only where four decoys lie just so, and a small grid has few such places.
        let seeds = 0..(DECOY_CELLS / self.max_side.pow(2)).min(MOST_DECOY_GRIDS) as u64;
        let decoys =
            seeds.map(|seed| Family::named("decoys").case(Recipe { seed, ..self.recipe() }));
        let (mut added, mut coverage) = (Vec::from_iter(decoys), Coverage::new(self));
        suite.iter().chain(&added).for_each(|case| _ = coverage.add(case));
        // Fitting blunts some cases, such as those that win by one.
        let spares = baits::every_pair(self.max_side).into_iter().chain(rivals::all());
        let spares = spares.chain(small_cases(DEFAULT_SEED).take(SPARE_CASES));
        let far_end = sized_case("far-end", longest_text(self.recipe().size));
        added.extend(coverage.add_useful(spares.chain([far_end]).map(|case| self.fit_case(case))));
        let numbered =
            |(case, number): (Case, _)| Case { name: format!("{number}-{}", case.name), ..case };
        suite.extend(added.into_iter().zip(count + 1..).map(numbered));
        suite
    }
}
