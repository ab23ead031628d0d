//! Stand-ins for slow programs. They report a time that they do not take.

use std::io;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tetrobench_cases::Case;
use tetrobench_core::{Grid, reference_answer};
use tetrobench_diagnose::finding::Slowness;
use tetrobench_diagnose::{Attempt, Finding, Subject};

use crate::scripted::{LIMIT, answer, case, timed_out};
use crate::{BUDGET, findings_on};

const START_UP: f64 = 0.05;

struct Slow {
    /// Seconds spent on reading a grid, and on searching it.
    seconds: fn(&Grid) -> (f64, f64),
    time_outs: AtomicU32,
}

impl Slow {
    fn taking(&self, grid: &Grid, seconds: f64) -> Attempt {
        if seconds > LIMIT.as_secs_f64() {
            self.time_outs.fetch_add(1, Relaxed);
            return timed_out();
        }
        Attempt {
            elapsed: Duration::from_secs_f64(seconds),
            ..answer(reference_answer(grid.view()))
        }
    }
}

impl Subject for Slow {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        let (reading, searching) = (self.seconds)(grid);
        Ok(self.taking(grid, START_UP + reading + searching))
    }

    /// A run that is cut short costs little, so it is not counted.
    fn attempt_warm_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        let (reading, searching) = (self.seconds)(grid);
        if reading + searching > limit.as_secs_f64() { Ok(timed_out()) } else { self.attempt(grid) }
    }

    fn time_after_input(&self, grid: &Grid) -> io::Result<Option<Attempt>> {
        Ok(Some(self.taking(grid, (self.seconds)(grid).1)))
    }
}

/// Also checks that finding out costs at most two more time-outs.
fn slowness(case: &Case, seconds: fn(&Grid) -> (f64, f64)) -> Slowness {
    let slow = Slow { seconds, time_outs: AtomicU32::new(0) };
    let findings = findings_on(&slow, case, BUDGET);
    assert!(slow.time_outs.into_inner() <= 3);
    let [Finding::TooSlow { slowness, .. }] = findings[..] else { panic!("{findings:?}") };
    slowness
}

fn cells(grid: &Grid) -> f64 {
    grid.size().area() as f64
}

fn is_flat(grid: &Grid) -> bool {
    grid.cells().iter().filter(|&&value| value > 1).count() == 1
}

#[test]
fn a_copy_of_every_row_is_superlinear_though_warming_up_hides_it_on_squares() {
    let copying = |grid: &Grid| {
        (0.0, 6e-3 * cells(grid).sqrt() + 2e-6 * cells(grid) * grid.size().rows() as f64)
    };
    let told = slowness(&case("uniform", 500), copying);
    assert!(
        matches!(told, Slowness::Superlinear([_, (tall, _)]) if tall.rows() == 500),
        "{told:?}"
    );
}

#[test]
fn each_kind_of_slowness_is_told_from_the_others() {
    let (uniform, spike) = (case("uniform", 500), case("spike", 500));
    let told = [
        slowness(&uniform, |grid| (0.0, 2e-5 * cells(grid))),
        slowness(&uniform, |grid| (0.0, 1e-9 * cells(grid).powi(2))),
        slowness(&uniform, |grid| (0.0, 1e-8 * cells(grid).powf(1.7))),
        slowness(&uniform, |grid| (1e-5 * cells(grid), 1e-6 * cells(grid))),
        slowness(&spike, |grid| (0.0, if is_flat(grid) { 2e-5 } else { 1e-6 } * cells(grid))),
        slowness(&spike, |grid| (0.0, 2e-5 * cells(grid))),
        slowness(&case("uniform", 5), |_| (0.0, f64::INFINITY)),
        slowness(&uniform, |grid| (0.0, if cells(grid) > 2e5 { f64::INFINITY } else { 0.0 })),
        // Linear work hides the quadratic term on all but the largest grids.
        slowness(&uniform, |grid| (0.0, 4e-6 * cells(grid) + 3e-11 * cells(grid).powi(2))),
        // So does the time that warming up takes.
        slowness(&uniform, |grid| {
            (0.0, 1.4e-3 * cells(grid).sqrt() + 1.1e-10 * cells(grid).powi(2))
        }),
        // Noise makes the smaller parts look linear.
        slowness(&uniform, |grid| (0.0, (1.3e-5 * cells(grid)).max(2e-10 * cells(grid).powi(2)))),
    ];
    assert!(
        matches!(
            told,
            [
                Slowness::Linear(_),
                Slowness::Superlinear(_),
                Slowness::Superlinear(_),
                Slowness::Reading(..),
                Slowness::DependsOnValues(..),
                Slowness::Linear(_),
                Slowness::Endless,
                Slowness::CannotTell,
                Slowness::Superlinear(_) | Slowness::CannotTell,
                Slowness::Superlinear(_) | Slowness::CannotTell,
                Slowness::Superlinear(_) | Slowness::CannotTell,
            ]
        ),
        "{told:#?}"
    );
}
