//! Times several things fairly: in rounds, each taking a turn in a fresh random order.
//!
//! ```text
//!           group 1         group 2
//! round 1   B  A  slow      A  slow  B
//! round 2   A  B            B  A
//! round 3   slow  B  A      B  A  slow
//! ```
//!
//! A round covers every group, in a random order too. So whatever the machine does during the run,
//! it does to all runners and all groups alike. A round's serial turns are all on one core: the
//! one that the system has chosen at its start, as it would for any program.

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::machine::{HostWatch, Machine};
use crate::plan::Plan;
use crate::runner::Runner;
use crate::samples::Samples;
use crate::schedule::{Schedule, choose_inputs};

/// Rivals, and how many inputs there are for them.
pub struct Group<'a> {
    pub inputs: usize,
    pub runners: Vec<Runner<'a>>,
}

/// A measurement that is under way.
pub struct Rounds<'a> {
    /// `None` for a runner that has dropped out.
    groups: Vec<Vec<Option<Runner<'a>>>>,
    plan: &'a Plan,
    machine: &'a dyn Machine,
    host: HostWatch<'a>,
    rng: ChaCha8Rng,
    /// How many rounds have been played.
    played: usize,
    /// What calibration has taken from the budget of each group.
    owed: Duration,
}

/// Is told the fraction that is done, and may end the measurement.
pub type OnProgress<'a> = &'a dyn Fn(f64) -> ControlFlow<()>;

impl<'a> Rounds<'a> {
    /// Finds how many calls make each runner's turn, and how many inputs there is time for.
    pub fn calibrate(
        groups: Vec<Group<'a>>,
        plan: &'a Plan,
        machine: &'a dyn Machine,
    ) -> io::Result<Self> {
        let (start, host) = (machine.now(), HostWatch::start(machine));
        let enter = |Group { inputs, mut runners }: Group<'a>| {
            runners.iter_mut().for_each(|runner| runner.lots.inputs = inputs);
            runners.into_iter().map(Some).collect::<Vec<_>>()
        };
        let mut groups: Vec<_> = groups.into_iter().map(enter).collect();
        // Each runner takes at least two turns, with the others' between them.
        for pass in 0..=plan.warmup.max(1) {
            let place = (machine, machine.current_core());
            for group in &mut groups {
                let weights: f64 = group.iter().flatten().map(|runner| runner.weight).sum();
                let share = plan.budget.as_secs_f64() / weights;
                for slot in group {
                    if let Some(runner) = slot
                        && !runner.calibrate(pass, share * runner.weight, place)?
                    {
                        *slot = None;
                    }
                }
            }
        }
        let owed = (machine.now() - start) / groups.len().max(1) as u32;
        groups.iter_mut().for_each(|group| choose_inputs(group, plan, owed));
        let rng = ChaCha8Rng::seed_from_u64(plan.seed);
        Ok(Self { groups, plan, machine, host, rng, played: 0, owed })
    }

    /// Adds rounds for about so long for each group. It may be called again, to learn more.
    pub fn run(
        &mut self,
        budget: Duration,
        progress: OnProgress<'_>,
    ) -> io::Result<ControlFlow<()>> {
        let owed = std::mem::take(&mut self.owed);
        let mut schedule = Schedule::new(&mut self.groups, self.plan, budget, owed);
        let start = self.machine.now();
        while let Some(ticket) = schedule.next_round(self.machine.now() - start) {
            if self.play(ticket, &|| progress(schedule.fraction_done()))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Of the rounds that were finished. `None` for a runner that dropped out, or has had no turn.
    pub fn samples(&self) -> Vec<Vec<Option<Samples>>> {
        let was_host_busy = self.host.was_busy();
        let of = |runner: &Option<Runner<'_>>| {
            let runner = runner.as_ref()?;
            let mut samples = runner.samples(self.played, self.plan)?;
            samples.is_disturbed |= was_host_busy && runner.kind.uses_threads();
            Some(samples)
        };
        self.groups.iter().map(|group| group.iter().map(of).collect()).collect()
    }

    fn play(
        &mut self,
        ticket: usize,
        go_on: &dyn Fn() -> ControlFlow<()>,
    ) -> io::Result<ControlFlow<()>> {
        let place = (self.machine, self.machine.current_core());
        let mut shuffled = |length: usize| {
            let mut order: Vec<usize> = (0..length).collect();
            order.shuffle(&mut self.rng);
            order
        };
        for group in shuffled(self.groups.len()) {
            if go_on().is_break() {
                return Ok(ControlFlow::Break(()));
            }
            for index in shuffled(self.groups[group].len()) {
                let slot = &mut self.groups[group][index];
                if let Some(runner) = slot.as_mut().filter(|runner| ticket < runner.runs)
                    && !runner.play(self.played, self.plan, place)?
                {
                    *slot = None;
                }
            }
        }
        self.played += 1;
        Ok(ControlFlow::Continue(()))
    }
}
