//! One suite for every right solver: serial, on several threads, and with every instruction set.

use std::sync::LazyLock;

use proptest::prelude::*;
use tetrobench_locale::Locale;

use super::*;
use crate::testing::{any_grid, grid_of, seeded, simd_levels};
use crate::{
    Grid, MAX_VALUE, Placement, SHAPES, Size, Team, best_placement, read_grid, reference_answer,
};

static TEAMS: LazyLock<[Team; 3]> =
    LazyLock::new(|| [2, 3, 5].map(|threads| Team::new(threads.try_into().unwrap()).unwrap()));

#[track_caller]
fn check_simd(grid: &Grid, expected: u32) {
    for level in simd_levels() {
        let answers = [simd::search_plainly, simd::search_skipping]
            .map(|search| u32::from(search(level, grid.view()).best));
        assert_eq!(answers, [expected; 2], "simd-plain and simd at {level:?} on {grid:?}");
    }
}

#[track_caller]
fn check_serial(grid: &Grid, expected: u32) {
    assert_eq!(reference_answer(grid.view()), expected, "the reference on {grid:?}");
    for solver in right_solvers() {
        assert_eq!(solver.solve(grid.view()), expected, "{} on {grid:?}", solver.name());
    }
    check_simd(grid, expected);
    for level in simd_levels() {
        let answers = [
            per_shape::search(level, grid.view()),
            prefix::search(level, grid.view()),
            dfs_pruned::search(level, grid.view(), 0),
        ];
        assert_eq!(
            answers, [expected; 3],
            "per-shape, prefix, dfs-pruned at {level:?} on {grid:?}"
        );
    }
}

fn check_all(cases: impl IntoIterator<Item = (Grid, u32)>) {
    let mut cases = cases.into_iter().peekable();
    assert!(cases.peek().is_some());
    for (grid, expected) in cases {
        check_serial(&grid, expected);
        for team in TEAMS.iter() {
            for solver in right_solvers() {
                let (name, threads) = (solver.name(), team.threads());
                let answer = team.solve(solver, grid.view());
                assert_eq!(answer, expected, "{name} on {threads} threads, {grid:?}");
            }
        }
    }
}

fn with_answer(grid: Grid) -> (Grid, u32) {
    let answer = reference_answer(grid.view());
    (grid, answer)
}

fn every_placement(rows: usize, cols: usize) -> impl Iterator<Item = Placement> {
    SHAPES.into_iter().flat_map(move |shape| shape.placements(Size::new(rows, cols).unwrap()))
}

fn every_planting(rows: usize, cols: usize) -> impl Iterator<Item = (Grid, u32)> {
    every_placement(rows, cols).map(move |placement| {
        (
            grid_of(
                rows,
                cols,
                |row, col| if placement.cells().contains(&(row, col)) { 9 } else { 1 },
            ),
            36,
        )
    })
}

fn noise(rows: usize, cols: usize) -> Grid {
    let mut state = (rows * 1009 + cols) as u64;
    grid_of(rows, cols, |_, _| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u16 % 1000 + 1
    })
}

#[test]
fn names_are_unique_and_described() {
    for solver in built_ins() {
        let is_hangul = |letter: char| ('가'..='힣').contains(&letter);
        let [idea, reason] = Locale::Korean.scope(|| [solver.idea(), solver.reason()]);
        assert!(idea.contains(is_hangul) && reason.contains(is_hangul), "{}", solver.name());
        for idea in [idea, Locale::English.scope(|| solver.idea())] {
            let columns = idea.chars().count() + idea.matches(is_hangul).count();
            assert!(columns <= 30, "{idea}");
        }
        assert_eq!(all_solvers().filter(|other| other.name() == solver.name()).count(), 1);
        assert!(!solver.description().is_empty(), "{}", solver.name());
    }
}

#[test]
fn four_solvers_are_classic() {
    let classic: Vec<_> = built_ins().filter(|it| it.is_classic()).map(|it| it.name()).collect();
    assert_eq!(classic, ["unrolled", "table", "dfs", "prefix"]);
}

#[test]
fn a_best_so_far_is_kept_unless_it_is_beaten() {
    for (grid, answer) in [noise(9, 9), noise(300, 300)].map(with_answer) {
        for best_so_far in [0, answer - 1, answer, answer + 1, 1 << 16, u32::MAX] {
            for solver in right_solvers() {
                let found = solver.solve_from(grid.view(), best_so_far);
                assert_eq!(found, answer.max(best_so_far), "{} from {best_so_far}", solver.name());
            }
        }
    }
}

#[test]
fn official_samples() {
    let first =
        read_grid("5 5 1 2 3 4 5 5 4 3 2 1 2 3 4 5 6 6 5 4 3 2 1 2 1 2 1".as_bytes()).unwrap().grid;
    let second = grid_of(4, 5, |_, col| col as u16 + 1);
    let third = grid_of(4, 10, |row, col| (row + col) as u16 % 2 + 1);
    assert_eq!(find_solver("dfs-no-t").unwrap().solve(third.view()), 6);
    check_all([(first, 19), (second, 20), (third, 7)]);
}

#[test]
fn every_placement_on_small_grids() {
    let sizes = (1..=7).flat_map(|rows| (1..=7).map(move |cols| (rows, cols)));
    check_all(
        sizes
            .filter(|(rows, cols)| rows * cols >= 4)
            .flat_map(|(rows, cols)| every_planting(rows, cols)),
    );
}

#[test]
fn every_placement_across_the_seams_of_the_rayon_driver() {
    check_all(every_planting(23, 4).chain(every_planting(4, 23)));
}

#[test]
fn every_placement_on_rows_just_longer_than_the_widest_vector() {
    every_planting(4, 36).for_each(|(grid, expected)| check_serial(&grid, expected));
}

#[test]
fn every_thread_count_up_to_64() {
    for threads in 1..=64 {
        let team = Team::new(threads.try_into().unwrap()).unwrap();
        let length = 400 + threads;
        for (grid, expected) in [noise(length, 4), noise(4, length)].map(with_answer) {
            for solver in right_solvers() {
                let answer = team.solve(solver, grid.view());
                assert_eq!(answer, expected, "{} on {threads} threads", solver.name());
            }
        }
    }
}

#[test]
#[ignore = "it takes many seconds"]
fn every_4x4_grid_of_zeros_and_ones() {
    check_all(
        (0..=u16::MAX)
            .map(|bits| with_answer(grid_of(4, 4, |row, col| bits >> (row * 4 + col) & 1))),
    );
}

#[test]
fn sizes_around_vector_lengths_and_bands() {
    let sides = [
        1, 2, 3, 4, 7, 8, 9, 13, 14, 15, 16, 17, 29, 30, 31, 32, 33, 34, 35, 61, 62, 63, 64, 65, 66,
    ];
    let sizes = sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols)));
    check_all(
        sizes
            .filter(|(rows, cols)| rows * cols >= 4)
            .map(|(rows, cols)| with_answer(noise(rows, cols))),
    );
}

#[test]
fn smallest_and_thinnest_grids() {
    let sizes = [(1, 4), (4, 1), (2, 2), (3, 5000), (5000, 3), (1, 20_000), (20_000, 1)];
    check_all(sizes.map(|(rows, cols)| with_answer(noise(rows, cols))));
}

#[test]
fn largest_and_smallest_values() {
    for (rows, cols) in [(2, 2), (5, 5), (70, 70)] {
        check_all([
            (grid_of(rows, cols, |_, _| MAX_VALUE), 65_532),
            (grid_of(rows, cols, |_, _| 0), 0),
        ]);
    }
}

#[test]
#[ignore = "it takes many seconds"]
fn simd_sees_every_placement_at_every_width() {
    for cols in 4..=100 {
        every_planting(4, cols).for_each(|(grid, expected)| check_simd(&grid, expected));
    }
}

#[test]
fn simd_sees_every_placement_across_its_own_seams() {
    let near = |at: usize, seam: usize| at.abs_diff(seam) <= 4;
    let plant = |rows, cols, placement: Placement| {
        check_simd(
            &grid_of(rows, cols, |row, col| u16::from(placement.cells().contains(&(row, col)))),
            4,
        );
    };
    every_placement(100, 40).filter(|at| near(at.row, 45)).for_each(|at| plant(100, 40, at));
    every_placement(2060, 4).filter(|at| near(at.row, 2048)).for_each(|at| plant(2060, 4, at));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn solvers_agree_with_the_reference(grid in any_grid(70)) {
        let answer = best_placement(grid.view()).sum(grid.view());
        check_all([(grid, answer)]);
    }

    #[test]
    fn turning_or_mirroring_changes_nothing(grid in any_grid(40)) {
        let view = grid.view();
        let (rows, cols) = (view.rows(), view.cols());
        let turned = grid_of(cols, rows, |row, col| view.row(rows - 1 - col)[row]);
        let mirrored = grid_of(rows, cols, |row, col| view.row(row)[cols - 1 - col]);
        check_all([turned, mirrored].map(|changed| (changed, reference_answer(view))));
    }
}
