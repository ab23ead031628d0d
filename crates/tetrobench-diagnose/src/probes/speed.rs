//! Finds out where the time goes, without running into the limit again and again.
//!
//! It times ever larger parts of the failing grid, each in a fresh process, and stops at the first
//! that takes a third of the limit, or sooner if growth is steep. A quadratic term may hide under a linear one until the grid is
//! large, so only parts near the size that failed can show that growth is linear. The margins are
//! wide, since times on a busy machine are rough.

use std::time::Duration;

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_cases::{Family, Recipe};
use tetrobench_core::{Grid, JUDGE_SIDES, Size};

use super::finding::{Finding, RunResult, Slowness};
use super::limits::largest_value;
use super::prober::{Prober, constant_grid};
use crate::attempt::{Attempt, Outcome, Timeout};

/// No search of four cells, however clumsy, needs long for this many cells.
const SMALLEST_PART: usize = 100;
/// A part with fewer cells than one in so many cannot vouch for the whole.
const FURTHEST_PART: usize = 9;
/// A time may be out by this much even on an idle machine.
const NOISE: Duration = Duration::from_millis(5);
/// The least exponent that is called more than linear.
const SUPERLINEAR: f64 = 1.4;
/// An exponent that leaves no need for a larger part.
const STEEP: f64 = 1.5;

type Timing = (Size, Duration);

pub(super) fn find(prober: &Prober<'_>, grid: &Grid, timeout: Timeout) -> Finding {
    let slowness = if timeout.was_waiting || grid.size().area() <= SMALLEST_PART {
        let repeats = !(0..2).any(|_| finishes_within(prober, grid, timeout.limit / 8));
        repeats.then_some(if timeout.was_waiting { Slowness::Waiting } else { Slowness::Endless })
    } else {
        measure(prober, grid, timeout.limit)
    };
    let slowness = slowness.unwrap_or(Slowness::CannotTell);
    Finding::TooSlow { size: grid.size(), limit: timeout.limit, slowness }
}

/// Whether a grid that has timed out is now quick. If so, `prober` holds the two results.
fn finishes_within(prober: &Prober<'_>, grid: &Grid, limit: Duration) -> bool {
    let is_finished = |attempt: &Attempt| !matches!(attempt.outcome, Outcome::TimedOut(_));
    let warm = prober.run(|| prober.subject.attempt_warm_within(grid, limit));
    // A warm run may owe its speed to the worker.
    let fresh = warm.filter(is_finished).and_then(|warm| match warm.cpu_time {
        Some(_) => Some(warm),
        None => prober.run(|| prober.subject.attempt(grid)),
    });
    let quick = fresh.filter(|fresh| is_finished(fresh) && fresh.judged_time() <= 2 * limit);
    quick.is_some_and(|quick| !prober.agree(grid, RunResult::TimeOut, prober.result_of(&quick)))
}

fn measure(prober: &Prober<'_>, grid: &Grid, limit: Duration) -> Option<Slowness> {
    let mut clock = Clock { prober, limit, start_up: Duration::ZERO };
    clock.start_up = clock.least_time(&constant_grid(size(4, 4), 1))?;
    let ladder = Ladder::climb(clock, grid)?;
    let (clock, (part, time)) = (&ladder.clock, ladder.top);
    if ladder.scaled_up() < limit / 2 && finishes_within(prober, grid, limit / 4) {
        return None;
    }
    if time < limit / 8 {
        // No part is slow, so only the whole can be compared.
        let random = clock.time(&random_grid(prober, grid.size()))?;
        return (random < limit / 3).then_some(Slowness::DependsOnValues(
            grid.size(),
            random,
            None,
        ));
    }
    let random = clock.time(&random_grid(prober, part))?;
    if 3 * (random + NOISE) < time {
        return Some(Slowness::DependsOnValues(part, random, Some(time)));
    }

    let lower = ladder.timed_below(part)?;
    if let Some(timings) = ladder.superlinear_step(lower) {
        return Some(Slowness::Superlinear(timings));
    }
    if !ladder.is_linear(lower)? {
        return ladder.superlinear_when_tall(lower).map(Slowness::Superlinear);
    }
    let after_input = prober.run(|| prober.subject.time_after_input(&part_of(grid, part)));
    let after_input = after_input.flatten().filter(|attempt| attempt.answer().is_some());
    Some(match after_input.map(|attempt| attempt.elapsed) {
        Some(rest) if 3 * rest < time => Slowness::Reading(part, time - rest, time),
        _ => Slowness::Linear([lower, ladder.top]),
    })
}

/// The times of ever larger parts of one grid.
struct Ladder<'a> {
    clock: Clock<'a>,
    grid: &'a Grid,
    rungs: Vec<Timing>,
    /// The last of the rungs.
    top: Timing,
    /// The size after that, unless it would be the whole.
    next: Option<Size>,
}

impl<'a> Ladder<'a> {
    fn climb(clock: Clock<'a>, grid: &'a Grid) -> Option<Self> {
        let (sizes, limit) = (part_sizes(grid.size()), clock.limit);
        let mut rungs = Vec::new();
        for &size in &sizes {
            let part = part_of(grid, size);
            let Some(mut time) = clock.time(&part) else { break };
            // A sudden leap may be a hiccup of the machine.
            if time >= limit / 3 && time < limit / 2 {
                time = time.min(clock.time(&part)?);
            }
            rungs.push((size, time));
            let is_steep = |&lower: &Timing| exponent(clock.padded(lower), (size, time)) >= STEEP;
            if time >= limit / 3
                || time >= limit / 8 && rungs.iter().nth_back(2).is_some_and(is_steep)
            {
                break;
            }
        }
        let (top, next) = (*rungs.last()?, sizes.get(rungs.len()).copied());
        Some(Self { clock, grid, rungs, top, next })
    }

    /// What the whole would take if growth were linear from the top.
    fn scaled_up(&self) -> Duration {
        let (part, time) = self.top;
        time.mul_f64(self.grid.size().area() as f64 / part.area() as f64)
    }

    /// The highest rung with at most a third of these cells.
    fn below(&self, size: Size) -> Option<Timing> {
        self.rungs.iter().rev().find(|(part, _)| 3 * part.area() <= size.area()).copied()
    }

    /// The same, timed again with more care.
    fn timed_below(&self, size: Size) -> Option<Timing> {
        let (part, _) = self.below(size)?;
        Some((part, self.clock.least_time(&part_of(self.grid, part))?))
    }

    /// Two timings that show such growth even if the smaller was measured too short.
    fn superlinear_step(&self, lower: Timing) -> Option<[Timing; 2]> {
        let padded = |(size, time): Timing| (size, time + NOISE);
        if exponent(self.clock.padded(lower), self.top) >= SUPERLINEAR {
            return Some([lower, self.top]);
        }
        // The whole took at least the limit, which may show what the parts only suggest.
        let (below, whole) = (self.below(self.grid.size())?, (self.grid.size(), self.clock.limit));
        let is_suggested = exponent(padded(lower), self.top) > 1.1;
        (is_suggested && exponent(padded(below), whole) >= SUPERLINEAR).then_some([below, whole])
    }

    /// Work that goes through every row, as a copy of the grid does, grows slowly from one square to
    /// the next, and a compiler at run time can hide that. A part with all the rows shows it.
    fn superlinear_when_tall(&self, lower: Timing) -> Option<[Timing; 2]> {
        let (clock, whole) = (&self.clock, self.grid.size());
        let cols = (2 * lower.0.area() / whole.rows()).max(*JUDGE_SIDES.start());
        let tall = (2 * cols <= whole.cols()).then(|| size(whole.rows(), cols))?;
        let attempt =
            clock.prober.run(|| clock.prober.subject.attempt(&part_of(self.grid, tall)))?;
        let time = match attempt.outcome {
            Outcome::TimedOut(timeout) if !timeout.was_waiting => clock.limit,
            _ => attempt.answer().map(|_| attempt.judged_time().saturating_sub(clock.start_up))?,
        };
        let if_linear = clock.padded(lower).1.mul_f64(tall.area() as f64 / lower.0.area() as f64);
        (time > 2 * if_linear).then_some([lower, (tall, time)])
    }

    /// `None` if a part got no answer.
    fn is_linear(&self, lower: Timing) -> Option<bool> {
        let (clock, (part, time)) = (&self.clock, self.top);
        let is_near = part.area() * FURTHEST_PART >= self.grid.size().area();
        // A linear search runs past the limit only if its parts say that it will.
        let explains_time_out = self.scaled_up() >= clock.limit.mul_f64(0.8);
        // A quadratic term shows most in the largest part that a linear search would still finish.
        let next = self.next.filter(|_| 2 * time + clock.start_up < clock.limit);
        // Without that part, growth that is well short of linear may be a warm-up that hides such a term.
        let least = if next.is_some() { 0.7 } else { 0.85 };
        Some(
            is_near
                && explains_time_out
                && (least..=1.2).contains(&exponent(lower, self.top))
                // A compiler at run time makes small grids dear, which can cancel out a quadratic term.
                && (0.8..=1.2).contains(&exponent(self.timed_below(lower.0)?, lower))
                && match next {
                    Some(next) => clock.time(&part_of(self.grid, next))? <= time.mul_f64(2.3),
                    None => true,
                },
        )
    }
}

/// The power of the number of cells by which the time grows from one to the other.
fn exponent((small, short): Timing, (large, long): Timing) -> f64 {
    long.div_duration_f64(short).ln() / (large.area() as f64 / small.area() as f64).ln()
}

struct Clock<'a> {
    prober: &'a Prober<'a>,
    limit: Duration,
    start_up: Duration,
}

impl Clock<'_> {
    /// `None` unless it answers. A wrong answer has taken its time too.
    fn time(&self, grid: &Grid) -> Option<Duration> {
        let attempt = self.prober.run(|| self.prober.subject.attempt(grid))?;
        if matches!(attempt.outcome, Outcome::TimedOut(_)) {
            finishes_within(self.prober, grid, self.limit / 8);
        }
        attempt.answer().map(|_| attempt.judged_time().saturating_sub(self.start_up))
    }

    /// The longest that it may really have been, since the time of starting up varies too.
    fn padded(&self, (size, time): Timing) -> Timing {
        (size, time + NOISE + self.start_up / 4)
    }

    fn least_time(&self, grid: &Grid) -> Option<Duration> {
        Some(self.time(grid)?.min(self.time(grid)?))
    }
}

/// Sizes of the same proportions, smallest first, up to half the cells. Each has twice the cells
/// of the one before.
fn part_sizes(whole: Size) -> Vec<Size> {
    let shortest = *JUDGE_SIDES.start();
    let halved = |whole: &Size| {
        let shrink =
            |side: usize, factor: f64| ((side as f64 / factor) as usize).max(shortest.min(side));
        let is_thin = whole.rows().min(whole.cols()) <= shortest;
        let factor = if is_thin { 2.0 } else { std::f64::consts::SQRT_2 };
        (whole.area() > SMALLEST_PART)
            .then(|| size(shrink(whole.rows(), factor), shrink(whole.cols(), factor)))
    };
    let mut sizes: Vec<_> = std::iter::successors(Some(whole), halved).skip(1).collect();
    sizes.reverse();
    sizes
}

/// The window that holds the first of the largest cells at about the same place as the whole grid
/// does, since pruning depends on how soon that cell is reached.
fn part_of(grid: &Grid, part: Size) -> Grid {
    let (whole, largest) = (grid.size(), largest_value(grid));
    let peak = grid.cells().iter().position(|&value| value == largest).unwrap_or(0);
    let start = |at: usize, whole: usize, part: usize| (at - at * part / whole).min(whole - part);
    let top = start(peak / whole.cols(), whole.rows(), part.rows());
    let left = start(peak % whole.cols(), whole.cols(), part.cols());
    Canvas::from_fn(part, |row, col| grid.view().row(top + row)[left + col]).into_grid()
}

fn random_grid(prober: &Prober<'_>, size: Size) -> Grid {
    Family::named("uniform").grid(Recipe { size, ..prober.subject.constraints().recipe() })
}
