//! Calls a function before the race: to warm its JIT up and to see whether it uses threads.

use std::io;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tetrobench_cases::check_cases;
use tetrobench_harness::contestant::{FailedCase, Mode};
use tetrobench_harness::measure::{Calls, Helpers, Usage};
use tetrobench_harness::run::WarmUp;
use tetrobench_harness::workload::Workload;
use tetrobench_runner::source::{Code, pattern};
use tetrobench_runner::toolchain::Family;

use super::child::Driver;
use super::{Function, KeptState, asks_for_openmp};

/// Long enough for a CPU clock that ticks every 10 ms.
const WINDOW: Duration = Duration::from_millis(100);
/// From one batch of calls to the next.
const MOST_GROWTH: u32 = 32;
/// Times have settled when so many windows in a row are not this much faster than the best before.
const STEADY_WINDOWS: usize = 6;
const LEAST_GAIN: f64 = 1.05;
const LONGEST_WARM_UP: Duration = Duration::from_secs(5);
/// For the threads that a function asks for to show themselves.
const LONGEST_WATCH: Duration = Duration::from_secs(2);
/// Each JVM compiles the same code a little differently, so several take the turns.
const JVMS: usize = 3;
/// Each size that it fails may cost a whole time limit.
const MOST_SIZES: usize = 8;

#[derive(Debug, Default)]
pub struct Rehearsal {
    /// For Java and PyPy.
    pub warm_up: Option<WarmUp>,
    /// Each with the place of its workload.
    pub failures: Vec<(usize, FailedCase)>,
    pub(super) helpers: Option<Helpers>,
}

/// Why a function is not raced in bands under rayon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unsplit {
    Language(&'static str),
    OwnThreads,
    FailsInBands,
}

impl Function {
    /// Returns what it keeps from one call to the next, if that makes it wrong. A failure in the
    /// fixed check is left to the comparison to find.
    pub fn rehearse(&mut self, workloads: &[Workload]) -> io::Result<Option<KeptState>> {
        if !self.passes_in_one_process(check_cases())? {
            return self.kept_state(check_cases());
        }
        self.may_check_warm.store(true, Ordering::Relaxed);
        for place in Workload::largest_first(workloads).take(MOST_SIZES) {
            let Some(failed) = self.rehearse_on(&workloads[place])? else { break };
            self.rehearsal.failures.push((place, failed));
        }
        Ok(None)
    }

    fn rehearse_on(&mut self, workload: &Workload) -> io::Result<Option<FailedCase>> {
        let (start, is_java) = (Instant::now(), self.language().family == Family::Java);
        let (mut warm_up, helpers) = match self.warm_up(workload)? {
            Ok(seen) => seen,
            Err(failed) => return Ok(Some(failed)),
        };
        let has_time = start.elapsed() < LONGEST_WARM_UP;
        for _ in (1..JVMS).filter(|_| is_java && has_time) {
            self.reused().children.push_front(None);
            match self.warm_up(workload)? {
                Ok((other, _)) => warm_up.has_settled &= other.has_settled,
                Err(failed) => return Ok(Some(failed)),
            }
        }
        self.rehearsal.warm_up = self.language().has_jit.then_some(warm_up);
        self.rehearsal.helpers = helpers;
        Ok(None)
    }

    /// The same function in bands on so many threads, with a copy of its globals for each.
    pub fn under_rayon(&self, threads: usize) -> Result<Self, Unsplit> {
        if !super::build::is_native(self.language().family) {
            return Err(Unsplit::Language(self.language().title));
        } else if self.rehearsal.helpers.is_some() {
            return Err(Unsplit::OwnThreads);
        }
        let driver = Driver { threads, ..self.driver.clone() };
        let may_check_warm = self.may_check_warm.load(Ordering::Relaxed).into();
        Ok(Self { may_check_warm, ..Self::new(driver, self.name.clone(), self.flags.clone()) })
    }

    /// Whether it asks the C++ library for threads, and gets none.
    pub fn has_idle_parallel_policy(&self) -> bool {
        let asks = |code: String| pattern(r"\bexecution::par(_unseq)?\b").is_match(&code);
        let family = self.language().family;
        let code = self.driver.program.source().map(|source| Code::new(&source.text, family));
        self.rehearsal.helpers.is_none() && code.is_some_and(|code| asks(code.blanked))
    }

    /// Calls it until its times settle. Also returns who else did some of the work.
    fn warm_up(
        &self,
        workload: &Workload,
    ) -> io::Result<Result<(WarmUp, Option<Helpers>), FailedCase>> {
        let (mut calls, mut batch, start) = (0, 1, Instant::now());
        let (mut best, mut steady, mut largest_batch) = (f64::INFINITY, Vec::new(), usize::MAX);
        let is_warming = |windows: usize| {
            self.language().has_jit
                && windows <= STEADY_WINDOWS
                && start.elapsed() < LONGEST_WARM_UP
        };
        // An OpenMP thread that shares the caller's core does next to nothing while the caller spins.
        let code =
            self.driver.program.source().map(|it| Code::new(&it.text, self.language().family));
        let expects_partners = code.is_some_and(|code| asks_for_openmp(&code));
        let lacks_partners = |windows: &[Usage]| {
            expects_partners
                && Helpers::seen_in(windows).is_none_or(|it| it.cores_busy.is_none())
                && start.elapsed() < LONGEST_WATCH
        };
        while steady.is_empty() || is_warming(steady.len()) || lacks_partners(&steady) {
            let next = Calls { first: calls, count: batch, inputs: workload.cases().len() };
            let request = self.driver.grids.request(workload, next, Mode::Usual)?;
            let turn = self.in_child(workload.size(), |it| it.take_turn(&request, true));
            let reply = match turn? {
                Ok(reply) if reply.timed.right_calls == batch => reply,
                ending => {
                    if let Some(failed) = self.failure_in(workload, next, ending)? {
                        return Ok(Err(failed));
                    }
                    largest_batch = batch.div_ceil(MOST_GROWTH as usize);
                    batch = largest_batch;
                    continue;
                }
            };
            let took = reply.timed.lap.elapsed.max(reply.cpu.thread);
            let is_window = took >= WINDOW / 2 || batch == largest_batch;
            let call = reply.timed.lap.elapsed.as_secs_f64() / batch as f64;
            let growth = WINDOW.div_duration_f64(took.max(WINDOW / MOST_GROWTH));
            calls += batch;
            batch = largest_batch.min((batch as f64 * growth).ceil() as usize);
            if is_window {
                if call * LEAST_GAIN < best || expects_partners {
                    steady.clear();
                }
                best = best.min(call);
                steady.push(reply.timed.lap.usage);
            }
        }
        let warm_up = WarmUp { calls, has_settled: steady.len() > STEADY_WINDOWS };
        Ok(Ok((warm_up, Helpers::seen_in(&steady))))
    }
}
