//! Asks a contestant about grids until a deadline, and sorts its replies.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use tetrobench_core::{Grid, reference_answer};

use crate::contestant::{Attempt, Contestant, Outcome};
use crate::generate::{Canvas, size};
use crate::shrink::shrink;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Right,
    Low,
    High,
    NotANumber,
    Crashed,
    /// It hit a limit, or the budget was spent.
    Unknown,
}

impl Reply {
    pub(super) fn is_wrong(self) -> bool {
        !matches!(self, Self::Right | Self::Unknown)
    }
}

pub(super) struct Prober<'a> {
    contestant: &'a dyn Contestant,
    deadline: Instant,
    /// Picks the answer out of output that has more in it, so other mistakes can be seen too.
    pub(super) extract: fn(&str) -> Option<i64>,
    is_quick: OnceLock<bool>,
}

pub(super) fn constant_grid(value: u16) -> Grid {
    Canvas::filled(size(4, 4), value).into_grid()
}

impl<'a> Prober<'a> {
    pub(super) fn new(contestant: &'a dyn Contestant, budget: Duration) -> Self {
        Self {
            contestant,
            deadline: Instant::now() + budget,
            extract: |_| None,
            is_quick: OnceLock::new(),
        }
    }

    pub(super) fn attempt(&self, grid: &Grid) -> Option<Attempt> {
        if Instant::now() > self.deadline { None } else { self.contestant.attempt(grid).ok() }
    }

    pub(super) fn answer(&self, grid: &Grid) -> Option<i64> {
        self.answer_in(&self.attempt(grid)?)
    }

    pub(super) fn reply(&self, grid: &Grid) -> Reply {
        let attempt = self.attempt(grid);
        attempt.map_or(Reply::Unknown, |attempt| {
            self.classify(&attempt, reference_answer(grid.view()))
        })
    }

    pub(super) fn is_right(&self, grid: &Grid) -> bool {
        self.reply(grid) == Reply::Right
    }

    /// The first of `grids` that draws the `wanted` reply.
    pub(super) fn first_with(&self, wanted: Reply, grids: Vec<Grid>) -> Option<(Grid, Attempt)> {
        grids.into_par_iter().find_map_first(|grid| {
            let attempt = self.attempt(&grid)?;
            let reply = self.classify(&attempt, reference_answer(grid.view()));
            (reply == wanted).then_some((grid, attempt))
        })
    }

    pub(super) fn classify(&self, attempt: &Attempt, expected: u32) -> Reply {
        match (self.answer_in(attempt), &attempt.outcome) {
            (Some(answer), _) if answer < i64::from(expected) => Reply::Low,
            (Some(answer), _) if answer > i64::from(expected) => Reply::High,
            (Some(_), _) => Reply::Right,
            (None, Outcome::NotANumber) => Reply::NotANumber,
            (None, Outcome::Crashed(_)) => Reply::Crashed,
            (None, _) => Reply::Unknown,
        }
    }

    fn answer_in(&self, attempt: &Attempt) -> Option<i64> {
        if attempt.outcome == Outcome::NotANumber {
            (self.extract)(&attempt.stdout)
        } else {
            attempt.answer()
        }
    }

    /// Whether it starts fast enough to be asked a thousand times.
    pub(super) fn is_quick(&self) -> bool {
        let is_quick = || {
            self.attempt(&constant_grid(1)).is_some_and(|attempt| attempt.elapsed.as_millis() < 20)
        };
        *self.is_quick.get_or_init(|| is_quick() || is_quick())
    }

    /// Whether there is any number to learn from.
    pub(super) fn answers_at_all(&self) -> bool {
        let grids = [4, 5, 8].map(|side| Canvas::filled(size(side, side), 2).into_grid());
        grids.par_iter().any(|grid| self.answer(grid).is_some())
    }

    /// Shrinks a grid through `allowed` ones that fail the way `attempt` did.
    pub(super) fn shrink(
        &self,
        grid: Grid,
        mut attempt: Attempt,
        allowed: impl Fn(&Grid) -> bool,
    ) -> (Grid, Attempt) {
        let failure = self.classify(&attempt, reference_answer(grid.view()));
        let grid = shrink(grid, |candidate| {
            if !allowed(candidate) {
                return Some(false);
            }
            let next = self.attempt(candidate)?;
            let fails_alike = self.classify(&next, reference_answer(candidate.view())) == failure;
            if fails_alike {
                attempt = next;
            }
            Some(fails_alike)
        });
        (grid, attempt)
    }
}
