//! Seeded grids: named families, the suites, the cases that check and judge a solution, and the known
//! mistakes that they expose.
//!
//! A seed gives the same grid for ever. Golden tests hold every family and the suite to that.
//!
//! This crate serves the other tetrobench crates, and may change in any release.

pub mod audit;
mod baits;
pub mod canvas;
mod case;
mod check;
mod compact;
mod constraints;
mod families;
mod fitted_suite;
mod large;
pub mod mistakes;
mod pictures;
mod plants;
mod released;
mod rivals;
mod seeded_rng;
mod small;
mod suite;
#[cfg(test)]
mod tests;

use tetrobench_core::{Grid, JUDGE_VALUES, Size};

use canvas::{Canvas, Corner, size};
pub use case::{Case, text_of};
pub use check::{check_cases, large_check_cases};
pub use compact::{compact_suite, small_compact_cases};
pub use constraints::Constraints;
pub use families::FAMILIES;
pub use large::large_cases;
pub use pictures::{illegal_sum_traps, samples};
pub use seeded_rng::SeededRng;
pub use small::{cases_around, random_cases, small_cases, small_cases_for};
pub use suite::stress_suite;

pub const DEFAULT_SEED: u64 = 14_500;

/// A kind of grid, at any size and range of values.
pub struct Family {
    pub name: &'static str,
    pub purpose: fn() -> String,
    paint: fn(Recipe, &mut SeededRng) -> Canvas,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub size: Size,
    /// At most `max`.
    pub min: u16,
    /// At most `MAX_VALUE`.
    pub max: u16,
    pub seed: u64,
}

impl Default for Recipe {
    /// The judge's largest grid, with its range of values.
    fn default() -> Self {
        Constraints::JUDGE.recipe()
    }
}

/// The grid that `tetrobench generate` makes for a family, size and seed, with values from 1 to
/// 1000. `None` if there is no such family; `tetrobench list` names them.
pub fn generate(family: &str, size: Size, seed: u64) -> Option<Grid> {
    Some(Family::find(family)?.grid(Recipe { size, seed, ..Recipe::default() }))
}

impl Family {
    pub fn find(name: &str) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| family.name == name)
    }

    /// For names written in the source.
    pub fn named(name: &str) -> &'static Self {
        Self::find(name).expect("the family is built in")
    }

    pub fn grid(&self, recipe: Recipe) -> Grid {
        (self.paint)(recipe, &mut SeededRng::new(recipe.seed)).into_grid()
    }

    /// A name for the grid that says how to make it again.
    pub fn case_name(&self, Recipe { size, min, max, seed }: Recipe) -> String {
        let range =
            if (min..=max) == JUDGE_VALUES { String::new() } else { format!("-{min}to{max}") };
        format!("{}-{size}{range}-seed{seed}", self.name)
    }

    pub fn case(&self, recipe: Recipe) -> Case {
        Case::new(self.case_name(recipe), self.grid(recipe))
    }
}

/// A case whose name ends in its size.
fn sized_case(name: &str, grid: Grid) -> Case {
    Case::new(format!("{name}-{}", grid.size()), grid)
}

/// A case whose random values depend on its name and size alone, not on the cases around it.
fn seeded_case(name: &str, size: Size, draw: impl FnOnce(&mut SeededRng) -> Grid) -> Case {
    sized_case(name, draw(&mut SeededRng::new(fingerprint(&format!("{name}-{size}")))))
}

/// A family's grid with the judge's values, seeded by its name and size.
fn family_case(name: &str, size: Size) -> Case {
    let recipe = Recipe { size, ..Recipe::default() };
    seeded_case(name, size, |rng| (Family::named(name).paint)(recipe, rng).into_grid())
}

/// FNV-1a, which unlike the standard hasher will never change.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
