//! How the search for a failing case treats warm workers and time-outs.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use tetrobench_core::{Grid, Size, reference_answer};
use tetrobench_diagnose::check::{Scope, Tally, Trial, search};
use tetrobench_diagnose::{Attempt, Outcome, Subject, Timeout};

const LIMIT: Duration = Duration::from_secs(2);

/// Stands in for a program. Each way of starting it is given the grid and the right answer.
struct Scripted<Fresh, Warm> {
    fresh: Fresh,
    warm: Warm,
}

impl<Fresh, Warm> Subject for Scripted<Fresh, Warm>
where
    Fresh: Fn(&Grid, u32) -> Attempt + Sync,
    Warm: Fn(&Grid, u32) -> Attempt + Sync,
{
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        let attempt = (self.fresh)(grid, reference_answer(grid.view()));
        Ok(Attempt { cpu_time: Some(attempt.elapsed), ..attempt })
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok((self.warm)(grid, reference_answer(grid.view())))
    }

    fn distrust_warm(&self) -> bool {
        true
    }
}

fn answer(answer: u32, millis: u64) -> Attempt {
    Attempt::new(Outcome::Answer(answer.into()), Duration::from_millis(millis))
}

fn tally(contestant: &dyn Subject, scope: Scope, seed: u64) -> Tally {
    let jobs = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    jobs.install(|| search(contestant, &Trial { scope, seed, ..Trial::default() }, &|_| ()))
        .unwrap()
}

#[test]
fn a_worker_that_disagrees_is_overruled_and_gives_no_time() {
    let fresh = |_: &Grid, right| answer(right, 5);
    let honest =
        tally(&Scripted { fresh, warm: |_: &Grid, right| answer(right, 900) }, Scope::Quick, 1);
    assert_eq!(honest.worst_time.unwrap().value, Duration::from_millis(5));

    let warm = |grid: &Grid, right| answer(right + u32::from(grid.size().cols() == 5), 1);
    let overruled = tally(&Scripted { fresh, warm }, Scope::Quick, 1);
    assert!(
        overruled.failure.is_none()
            && overruled.unrepeated.is_some()
            && honest.unrepeated.is_none()
    );
    assert_eq!(overruled.cases_run, honest.cases_run);
}

#[test]
fn a_time_out_is_forgiven_only_if_the_other_jobs_can_explain_it() {
    let fails = |millis_alone: u64| {
        let has_timed_out = AtomicBool::new(false);
        let fresh = |grid: &Grid, right| match grid.size().area() > 200_000
            && !has_timed_out.swap(true, Relaxed)
        {
            true => {
                Attempt::new(Outcome::TimedOut(Timeout { limit: LIMIT, was_waiting: false }), LIMIT)
            }
            false => answer(right, millis_alone),
        };
        tally(&Scripted { fresh, warm: |_: &Grid, right| answer(right, 1) }, Scope::Full, 1)
            .failure
            .is_some()
    };
    assert!(!fails(1500), "it was only slowed down");
    assert!(fails(10), "it hung");
}

#[test]
fn a_seed_gives_the_same_cases_to_a_slow_program_and_a_quick_one() {
    let grids = |millis: u64, seed: u64| {
        let seen = Mutex::new(Vec::new());
        let run = |grid: &Grid, right| {
            seen.lock().unwrap().push(grid.cells().to_vec());
            answer(right, millis)
        };
        tally(&Scripted { fresh: &run, warm: &run }, Scope::Quick, seed);
        let mut seen = seen.into_inner().unwrap();
        seen.sort();
        seen
    };
    assert!(grids(1, 7) == grids(900, 7) && grids(1, 7) != grids(1, 8));
}

#[test]
fn a_worker_that_hides_a_failure_is_caught_by_the_fresh_sample() {
    let fresh = |grid: &Grid, right| answer(right + u32::from(grid.size().rows() == 6), 1);
    let failure =
        tally(&Scripted { fresh, warm: |_: &Grid, right| answer(right, 1) }, Scope::Quick, 1)
            .failure;
    assert_eq!(failure.unwrap().case.grid.size().rows(), 6);
}

/// Takes this long for a grid, and is wrong where `is_wrong` says so. It counts its time-outs.
struct Slow {
    seconds: fn(Size) -> f64,
    is_wrong: fn(Size) -> bool,
    full_time_outs: AtomicUsize,
}

impl Subject for Slow {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        self.attempt_warm_within(grid, LIMIT)
    }

    fn attempt_warm_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        let time = Duration::from_secs_f64((self.seconds)(grid.size()));
        if time > limit {
            self.full_time_outs.fetch_add(usize::from(limit == LIMIT), Relaxed);
            return Ok(Attempt::new(
                Outcome::TimedOut(Timeout { limit, was_waiting: false }),
                limit,
            ));
        }
        let answer = reference_answer(grid.view()) + u32::from((self.is_wrong)(grid.size()));
        Ok(Attempt::new(Outcome::Answer(answer.into()), time))
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(LIMIT)
    }
}

/// The tally, and how many runs took the whole limit.
fn slow_tally(seconds: fn(Size) -> f64, is_wrong: fn(Size) -> bool) -> (Tally, usize) {
    let slow = Slow { seconds, is_wrong, full_time_outs: AtomicUsize::new(0) };
    (tally(&slow, Scope::Full, 1), slow.full_time_outs.into_inner())
}

fn linear(size: Size) -> f64 {
    1e-5 * size.area() as f64
}

fn quadratic(size: Size) -> f64 {
    1e-7 * (size.area() as f64).powi(2)
}

#[test]
fn a_program_that_is_plainly_slow_runs_into_the_limit_once() {
    for seconds in [linear, quadratic] {
        let (tally, time_outs) = slow_tally(seconds, |_| false);
        assert_eq!((tally.failure.unwrap().case.grid.size().area(), time_outs), (500 * 500, 1));
    }
}

#[test]
fn a_slow_programs_wrong_answer_comes_before_its_time_out() {
    let answer = |(tally, _): (Tally, usize)| tally.failure.unwrap().attempt.answer();
    assert!(answer(slow_tally(linear, |size| size.rows() == 500 && size.cols() == 6)).is_some());
    assert!(answer(slow_tally(quadratic, |size| size.rows() == 11)).is_some());
}

#[test]
fn cases_that_were_put_off_are_all_run_once_the_large_ones_pass() {
    let (quick, _) = slow_tally(|_| 0.0, |_| false);
    let (fixed_cost, _) = slow_tally(|_| 1.0, |_| false);
    assert!(fixed_cost.failure.is_none() && fixed_cost.small_passed < quick.small_passed);
    assert_eq!((fixed_cost.cases_run, fixed_cost.left_out), (quick.cases_run, 0));
    let (wrong, _) = slow_tally(|_| 1.0, |size| size.rows() == 101);
    assert_eq!(wrong.failure.unwrap().case.grid.size().rows(), 101);
}

#[test]
fn a_second_interpreter_runs_only_the_small_cases_that_are_left() {
    let (first, _) = slow_tally(quadratic, |_| false);
    let warm_runs = AtomicUsize::new(0);
    let warm = |_: &Grid, right| answer(right, warm_runs.fetch_add(1, Relaxed) as u64);
    let second = Scripted { fresh: |_: &Grid, right| answer(right, 1), warm };
    let trial = Trial { seed: 1, small_passed: first.small_passed, ..Trial::default() };
    let resumed = search(&second, &trial, &|_| ()).unwrap();
    assert_eq!(warm_runs.load(Relaxed), first.left_out);
    assert_eq!(resumed.cases_run, tally(&second, Scope::Full, 1).cases_run);
}
