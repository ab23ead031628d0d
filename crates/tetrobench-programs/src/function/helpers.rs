//! Times a function that hands work to threads or processes of its own: its helpers.
//!
//! A helper that has ended takes its wait for a core with it. So some calls are watched first, to
//! see how the work is shared.
//!
//! | The caller and its helpers | The time of a turn |
//! |---|---|
//! | work side by side | the wall clock; disturbed if they got less CPU time than they ask for |
//! | take turns, and never all sleep | the CPU time of all of them |
//! | take turns, and also sleep | the wall clock less the caller's wait; disturbed as above |

use std::io;
use std::time::Duration;

use tetrobench_harness::measure::{Clock, Lap};
use tetrobench_harness::workload::Workload;
use tetrobench_runner::process::Census;

use super::Function;
use super::child::Watch;
use super::protocol::Reply;

/// Calls are watched for at least so long.
const SURVEY_TIME: Duration = Duration::from_millis(50);
/// A caller and helpers that each take this share of the CPU time are taken to work side by side.
const SHARE_OF_A_PARTNER: f64 = 0.25;
/// Work that changes hands is seen as a little sleep, up to this share of its CPU time.
const SHARE_OF_HANDOVERS: f64 = 0.05;
/// Of a survey's time. A census misses a little at each end, and any more is taken for sleep.
const LEAST_WATCHED_SHARE: f64 = 0.9;
/// For each call, to start or wake a helper on an idle core.
const WAKING: Duration = Duration::from_micros(100);

/// What some calls on one workload have shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    /// `None` where the system does not show threads.
    census: Option<Census>,
    caller: Duration,
    helpers: Duration,
    on_wall: Duration,
}

impl Reply {
    pub(super) fn helpers_cpu(&self) -> Duration {
        (self.cpu.process + self.cpu.children).saturating_sub(self.cpu.thread)
    }
}

impl Survey {
    /// If they work side by side: how many cores they keep busy. Which threads take the CPU time,
    /// and which are ready to, depends little on the machine's load.
    pub(super) fn cores_busy(&self) -> Option<f64> {
        let cpu = self.caller + self.helpers;
        let is_partner = |time: Duration| time > cpu.mul_f64(SHARE_OF_A_PARTNER);
        let cores = match self.census {
            Some(census) if census.is_parallel() || is_partner(self.caller.min(self.helpers)) => {
                census.cores_wanted()
            }
            None if is_partner(self.helpers) => cpu.div_duration_f64(self.on_wall),
            _ => return None,
        };
        Some((cores * 100.0).round() / 100.0)
    }

    pub(super) fn lap(&self, reply: &Reply, is_parallel: bool) -> Lap {
        let (timed, cpu) = (&reply.timed, reply.timed.running + reply.helpers_cpu());
        let elapsed = if is_parallel { timed.on_wall } else { timed.lap.elapsed.max(cpu) };
        let Some(census) = self.census else { return Lap::on_wall_clock(timed.on_wall) };
        // One that is seldom awake is watched for only part of its time.
        let unwatched = self.on_wall.mul_f64(LEAST_WATCHED_SHARE).saturating_sub(census.watched());
        let asleep = (census.asleep() + unwatched).div_duration_f64(self.caller + self.helpers);
        if !is_parallel && asleep < SHARE_OF_HANDOVERS {
            return Lap { elapsed: cpu.mul_f64(1.0 + asleep), ..Lap::default() };
        }
        let had_cores = census.had_its_cores(elapsed, cpu + WAKING * timed.right_calls as u32);
        let clock = if is_parallel { Clock::Wall } else { timed.lap.clock };
        Lap { elapsed, clock, is_disturbed: !had_cores, peak_memory: None }
    }
}

impl Function {
    /// Watches calls on a workload, the first time that it is asked. A failure is left to the race.
    pub(super) fn survey(&self, workload: &Workload) -> io::Result<Survey> {
        if let Some(&known) = self.reused().surveys.get(&workload.id()) {
            return Ok(known);
        }
        // A sleep at the very start or end cannot be told from the wait for a request.
        let (mut calls, mut survey) = (2, Survey::default());
        while survey.on_wall < SURVEY_TIME && calls < 1 << 20 {
            let request = self.driver.grids.request(workload, &(0..calls))?;
            let turn =
                self.in_child(workload.size(), |it| it.take_turn(&request, Watch::Threads))?;
            let Some((reply, census)) = turn.ok().filter(|it| it.0.timed.right_calls == calls)
            else {
                break;
            };
            let (caller, on_wall) = (reply.timed.running, reply.timed.on_wall);
            survey = Survey { census, caller, helpers: reply.helpers_cpu(), on_wall };
            calls *= 4;
        }
        self.reused().surveys.insert(workload.id(), survey);
        Ok(survey)
    }
}
