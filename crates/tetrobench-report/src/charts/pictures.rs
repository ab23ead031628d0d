//! Small grids, drawn for a page.

use maud::{Markup, html};
use tetrobench_cases::canvas::size;
use tetrobench_cases::{Family, Recipe};
use tetrobench_core::best_placement;

use crate::messages;

/// A grid of digits, with the best placement marked.
pub fn example_picture() -> Markup {
    let grid = Family::named("uniform").grid(Recipe { size: size(4, 5), min: 1, max: 9, seed: 3 });
    let best = best_placement(grid.view()).cells();
    html! { svg.example viewBox="0 0 100 80" role="img" aria-label=(messages::example()) {
        @for (row, col) in (0..4).flat_map(|row| (0..5).map(move |col| (row, col))) {
            rect.best[best.contains(&(row, col))] x=(20 * col) y=(20 * row) width="19" height="19" rx="2" {}
            text x=(20 * col + 10) y=(20 * row + 14) text-anchor="middle" { (grid.view().at(row, col)) }
        }
    } }
}

/// A higher value is darker. The shades span the grid's own values, so that small gaps show too.
pub fn family_picture(family: &Family) -> Markup {
    const SIDE: usize = 10;
    let grid = family.grid(Recipe { size: size(SIDE, SIDE), ..Recipe::default() });
    let (least, most) =
        grid.cells().iter().fold((u16::MAX, 0), |(least, most), &it| (least.min(it), most.max(it)));
    html! { svg viewBox={ "0 0 " (SIDE) " " (SIDE) } aria-hidden="true" shape-rendering="crispEdges" {
        @for (at, &value) in grid.cells().iter().enumerate() {
            @let darkness = 1.0 - f64::from(most - value) / f64::from(most - least).max(1.0);
            rect x=(at % SIDE) y=(at / SIDE) width="1" height="1" opacity=(format!("{darkness:.2}")) {}
        }
    } }
}
