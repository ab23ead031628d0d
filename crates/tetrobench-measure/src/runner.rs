//! Something to time, and how it takes a turn.

use std::io;
use std::time::Duration;

use crate::lap::Lap;
use crate::lots::{Calls, Lots};
use crate::machine::{Machine, THREADS_SETTLING};
use crate::plan::Plan;
use crate::samples::{Samples, State, Turn, Turns};

/// Short calls are batched into turns of about this length, by how much time there is.
const TURN_SECONDS: (f64, f64) = (0.000_02, 0.002);
const MOST_CALLS: usize = 1 << 20;
/// What only explains the other times needs no interval, but a middle value.
const RUNS_ASIDE: usize = 3;
/// In one round, for a runner whose turns are disturbed.
const MOST_TRIES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It runs on the round's one core.
    Serial,
    /// One thread works at a time, but it may start others, and so keeps every core.
    Unconfined,
    /// Its threads are left to fall asleep before the next turn.
    Threaded,
    /// The same, but its threads have no work. So its time says nothing of how fast they are.
    Handover,
    /// Each call is a process, and a turn by itself. Processes are rivals only of each other.
    Process,
}

pub struct Runner<'a> {
    turn: Box<dyn FnMut(Calls) -> io::Result<Option<Lap>> + 'a>,
    pub(crate) kind: Kind,
    is_aside: bool,
    pub(crate) meets_all_inputs: bool,
    is_batched: bool,
    max_runs: usize,
    pub(crate) weight: f64,
    pub(crate) lots: Lots,
    /// The least seen so far, in seconds: of a timed call, and of a turn's whole time for each call.
    call: f64,
    pub(crate) cost_per_call: f64,
    /// How many of the scheduled rounds it is in.
    pub(crate) runs: usize,
    turns: Turns,
}

/// The least that a turn takes, however short a call and however small the budget.
pub fn shortest_turn(uses_threads: bool) -> Duration {
    Duration::from_secs_f64(TURN_SECONDS.0) + THREADS_SETTLING * u32::from(uses_threads)
}

impl Kind {
    pub(crate) fn uses_threads(self) -> bool {
        matches!(self, Self::Threaded | Self::Handover)
    }
}

impl<'a> Runner<'a> {
    /// `turn` makes the calls and says how long they took, or drops out with `None`.
    pub fn new(kind: Kind, turn: impl FnMut(Calls) -> io::Result<Option<Lap>> + 'a) -> Self {
        Self {
            turn: Box::new(turn),
            kind,
            is_aside: false,
            meets_all_inputs: true,
            is_batched: kind != Kind::Process,
            max_runs: usize::MAX,
            weight: 1.0,
            lots: Lots { inputs: 1, batch: 1 },
            call: f64::INFINITY,
            cost_per_call: f64::INFINITY,
            runs: 0,
            turns: Turns::default(),
        }
    }

    /// For one that only explains the other times, and so must not move them. It need not meet
    /// all their inputs unless its time `depends_on_input`.
    pub fn aside(self, depends_on_input: bool) -> Self {
        Self { is_aside: true, meets_all_inputs: depends_on_input, ..self }
    }

    /// For one whose time can show nothing, however often it is taken.
    pub fn once(self) -> Self {
        Self { max_runs: 1, meets_all_inputs: false, ..self.unbatched() }
    }

    /// Gives it `weight` times the usual share of the budget.
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    pub fn unbatched(self) -> Self {
        Self { is_batched: false, ..self }
    }

    /// Seconds for a turn, with all that is not timed.
    pub(crate) fn cost(&self) -> f64 {
        self.cost_per_call * self.lots.calls(0).count as f64
    }

    /// Whatever the budget, if it is to meet so many inputs.
    pub(crate) fn least_runs_for(&self, inputs: usize, plan: &Plan) -> usize {
        let lots = if self.meets_all_inputs { Lots { inputs, ..self.lots }.count() } else { 1 };
        let runs = if self.is_aside { plan.min_runs.min(RUNS_ASIDE) } else { plan.min_runs };
        runs.max(lots).min(self.max_runs)
    }

    pub(crate) fn least_runs(&self, plan: &Plan) -> usize {
        self.least_runs_for(self.lots.inputs, plan)
    }

    pub(crate) fn runs_left(&self, plan: &Plan) -> usize {
        plan.max_runs.min(self.max_runs).saturating_sub(self.turns.rounds())
    }

    /// Of the first so many rounds.
    pub(crate) fn samples(&self, rounds: usize, plan: &Plan) -> Option<Samples> {
        let shows = match self.kind {
            Kind::Threaded => Some(State::OtherCores),
            Kind::Handover => None,
            _ => (!self.is_aside).then_some(State::Core),
        };
        let lots = if self.meets_all_inputs { self.lots.count() } else { 1 };
        self.turns.samples(rounds, self.least_runs_for(1, plan), lots, shows)
    }

    /// Takes turns until the batch stops growing, for a runner with so many seconds of the budget.
    /// Any one turn may be interrupted, so the quickest counts. Returns whether it is still in.
    pub(crate) fn calibrate(
        &mut self,
        first: usize,
        seconds: f64,
        (machine, core): (&dyn Machine, Option<usize>),
    ) -> io::Result<bool> {
        let turn_seconds = (seconds / 50.0).clamp(TURN_SECONDS.0, TURN_SECONDS.1);
        loop {
            let (start, Lots { inputs, batch }) = (machine.now(), self.lots);
            let calls = Calls { first: first % inputs, count: batch, inputs };
            let Some(lap) = self.take_turn(calls, (machine, core))? else { return Ok(false) };
            let per_call = |time: Duration| time.as_secs_f64().max(1e-9) / batch as f64;
            self.call = self.call.min(per_call(lap.elapsed));
            self.cost_per_call = self.cost_per_call.min(per_call(machine.now() - start));
            // One call may be too short for the clock, so a batch grows in steps.
            let most = if self.is_batched { MOST_CALLS.min(32 * batch) } else { 1 };
            self.lots.batch = ((turn_seconds / self.call) as usize).clamp(1, most);
            if self.lots.batch < 2 * batch {
                return Ok(true);
            }
        }
    }

    /// Takes a turn that counts. A lot whose turn was disturbed is taken again, at once if it could
    /// otherwise end with too few. Returns whether it is still in the race.
    pub(crate) fn play(
        &mut self,
        round: usize,
        plan: &Plan,
        place: (&dyn Machine, Option<usize>),
    ) -> io::Result<bool> {
        let due = self.least_runs(plan).min(self.turns.rounds() + 1);
        for _ in 0..MOST_TRIES.min(self.max_runs) {
            let next = self.turns.undisturbed();
            let (lot, calls) = (self.lots.of_turn(next), self.lots.calls(next));
            let Some(lap) = self.take_turn(calls, place)? else { return Ok(false) };
            self.turns.push(Turn { round, lot, calls: calls.count, lap });
            if !self.turns.can_catch_up(due) {
                break;
            }
        }
        Ok(true)
    }

    pub(crate) fn take_turn(
        &mut self,
        calls: Calls,
        (machine, core): (&dyn Machine, Option<usize>),
    ) -> io::Result<Option<Lap>> {
        let mut lap = Ok(None);
        machine.on_core(core.filter(|_| self.kind == Kind::Serial), &mut || {
            // A short call would otherwise be charged for the code that the last runner left cold.
            lap = match self.lots.batch {
                1 => Ok(Some(Lap::default())),
                _ => (self.turn)(calls.preceding(calls.count.div_ceil(8))),
            };
            if let Ok(Some(_)) = lap {
                lap = (self.turn)(calls);
            }
        });
        if self.kind.uses_threads() {
            machine.wait(THREADS_SETTLING);
        }
        lap
    }
}
