use tetrobench_core::{MAX_VALUE, SHAPES, best_placement, reference_answer};

use super::*;
use crate::case::text_of;

/// FNV-1a, which unlike the standard hasher will never change.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn grids(family: &str) -> impl Iterator<Item = Grid> {
    (0..40).map(move |seed| generate(family, size(18, 21), seed).unwrap())
}

fn winners(grid: &Grid) -> usize {
    let answer = reference_answer(grid.view());
    let placements = SHAPES.iter().flat_map(|shape| shape.placements(grid.size()));
    placements.filter(|placement| placement.sum(grid.view()) == answer).count()
}

/// Users keep seeds. A new family adds a line here; no line ever changes.
#[test]
fn a_seed_gives_the_same_bytes_for_ever() {
    let pinned: &[(&str, u64)] = &[
        ("uniform", 0xdf50ae0d1a7fed3c),
        ("constant", 0xbbdb047d778a80b1),
        ("spike", 0xb16827af6976fcbc),
        ("ramp-up", 0xcca17394c647a6b6),
        ("ramp-down", 0x0b4bce7a301bc6f7),
        ("checkerboard", 0x08238b5ecd2d902c),
        ("sparse", 0xf03040f9a40f16af),
        ("planted", 0x7b62640fab89a6e3),
        ("decoys", 0xf6c74ed8ed151c58),
        ("bridge", 0x77efd4839b862af7),
        ("island", 0xbac33edbb04a4662),
        ("near-ties", 0x8e77bb8cb92ddd64),
    ];
    let recipes = [
        Recipe { size: size(37, 41), ..Recipe::default() },
        Recipe { size: size(3, 50), min: 0, max: MAX_VALUE, seed: u64::MAX },
    ];
    let found = FAMILIES.iter().map(|family| {
        (family.name, fingerprint(&recipes.map(|recipe| text_of(&family.grid(recipe))).concat()))
    });
    assert_eq!(found.collect::<Vec<_>>(), pinned);
}

#[test]
fn the_suite_keeps_its_bytes_and_its_limits() {
    let suite = stress_suite();
    let text: String = suite
        .iter()
        .map(|case| format!("{}\n{}{}\n", case.name, text_of(&case.grid), case.answer))
        .collect();
    assert!(suite.len() <= 200 && text.len() <= 25_000_000);
    assert!(suite.iter().all(|case| case.grid.is_within_judge_limits()));
    assert!(suite.is_sorted_by_key(|case| case.grid.size().area()));
    assert_eq!(fingerprint(&text), 0x4f0739446976e74a);
}

#[test]
fn far_end_cases_hang_on_their_last_number() {
    let suite = stress_suite();
    for name in ["longest-input", "longest-lines", "largest-bottom-right"] {
        let case = suite.iter().find(|case| case.name.contains(name)).unwrap();
        let mut canvas = Canvas::from(&case.grid);
        canvas[(case.grid.size().rows() - 1, case.grid.size().cols() - 1)] -= 1;
        assert_eq!(reference_answer(canvas.into_grid().view()), case.answer - 1, "{name}");
    }
}

#[test]
fn every_family_takes_any_size_and_range() {
    for family in FAMILIES {
        for (rows, cols) in [(1, 4), (4, 1), (2, 2), (2, 3), (1, 30), (9, 7)] {
            for (min, max) in [
                (0, 0),
                (0, 1),
                (7, 7),
                (5, 8),
                (0, MAX_VALUE),
                (MAX_VALUE - 1, MAX_VALUE),
                (MAX_VALUE, MAX_VALUE),
            ] {
                let grid =
                    family.grid(Recipe { size: size(rows, cols), min, max, seed: u64::from(max) });
                assert!(
                    grid.cells().iter().all(|cell| (min..=max).contains(cell)),
                    "{} {grid:?}",
                    family.name
                );
            }
        }
    }
}

#[test]
fn families_do_what_they_say() {
    let best_values = |grid: &Grid| {
        best_placement(grid.view()).cells().map(|(row, col)| grid.view().at(row, col))
    };
    for (family, answer) in [("planted", 4000), ("island", 3002), ("near-ties", 3999)] {
        for grid in grids(family) {
            assert_eq!((reference_answer(grid.view()), winners(&grid)), (answer, 1), "{family}");
        }
    }
    assert!(
        grids("island")
            .all(|grid| grid.cells().contains(&1000) && !best_values(&grid).contains(&1000))
    );
    assert!(grids("bridge").all(|grid| best_values(&grid).contains(&1)));
    assert!(grids("decoys").all(|grid| (3001..=3100).contains(&reference_answer(grid.view()))));
}

#[test]
fn small_cases_are_legal_and_the_samples_are_the_official_ones() {
    assert!(small_cases(1).take(3000).all(|case| case.grid.is_within_judge_limits()));
    assert_eq!(samples().iter().map(|case| case.answer).collect::<Vec<_>>(), [19, 20, 7]);
}
