//! Someone's own search, called by a driver that times it, as a contestant.
//!
//! Every attempt is the first call in a fresh process, so a counterexample fails by itself. Timing
//! reuses one process. [`Function::kept_state`] covers the difference.

mod build;
mod child;
mod hidden_name;
mod host;
mod kept_state;
mod library;
mod memory;
mod protocol;
mod rehearsal;
mod signature;
mod thread_locals;

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tetrobench_cases::Recipe;
use tetrobench_core::internal::has_bands;
use tetrobench_core::{Grid, Size};
use tetrobench_harness::contestant::{
    Attempt, Contestant, FailedCase, Mode, Outcome, Subject, Turn,
};
use tetrobench_harness::measure::{Calls, Helpers, Lap};
use tetrobench_harness::workload::Workload;
use tetrobench_runner::BuildOptions;
use tetrobench_runner::toolchain::Language;

use child::{Child, Driver};
use protocol::Reply;

pub use build::{FunctionError, asks_for_openmp};
pub use hidden_name::HiddenName;
pub use host::{HOST_ARGUMENT, serve_function};
pub use kept_state::{Earlier, KeptState, Leak};
pub use protocol::GridFiles;
pub use rehearsal::{Rehearsal, Unsplit};

/// Each of several JVMs serves for so long at a time, so that the stretches of a run, from which
/// its intervals come, differ as the JVMs do.
const SHIFT: Duration = Duration::from_millis(500);

pub struct Function {
    // Fields drop in order: the processes end before their files go.
    reused: Mutex<Reused>,
    driver: Driver,
    name: String,
    flags: String,
    may_check_warm: AtomicBool,
    rehearsal: Rehearsal,
}

struct Reused {
    /// The first serves call after call. Only Java has more.
    children: VecDeque<Option<Child>>,
    shift_began: Instant,
    latest_call: Option<usize>,
}

impl Function {
    /// Builds a file that defines `solve`.
    pub fn build(
        path: &Path,
        options: &BuildOptions,
        grids: Arc<GridFiles>,
    ) -> Result<Self, FunctionError> {
        let (driver, flags) = build::with_driver(path, options, grids)?;
        Ok(Self::new(driver, path.display().to_string(), flags))
    }

    pub fn rename(&mut self, name: String) {
        self.name = name;
    }

    /// The compiler and its options, on one line.
    pub fn flags(&self) -> &str {
        &self.flags
    }

    pub fn tool_version(&self) -> Option<String> {
        self.driver.program.tool_version()
    }

    pub fn rehearsal(&self) -> &Rehearsal {
        &self.rehearsal
    }

    /// The most bytes that a call on this grid holds beside it, for C, C++ and Rust.
    pub fn memory_for(&self, grid: &Grid) -> io::Result<Option<u64>> {
        if build::is_native(self.language().family) {
            self.driver.memory_for(grid)
        } else {
            Ok(None)
        }
    }

    fn new(driver: Driver, name: String, flags: String) -> Self {
        let (children, shift_began) = ([None].into(), Instant::now());
        let reused = Reused { children, shift_began, latest_call: None };
        let (may_check_warm, rehearsal) = Default::default();
        Self { reused: reused.into(), driver, name, flags, may_check_warm, rehearsal }
    }

    fn language(&self) -> &'static Language {
        self.driver.program.language().expect("a function is built from source")
    }

    /// After a failure the next request starts a new child.
    fn in_child<T>(
        &self,
        size: Size,
        request: impl FnOnce(&mut Child) -> io::Result<Result<T, Attempt>>,
    ) -> io::Result<Result<T, Attempt>> {
        let kept = &mut self.reused().children[0];
        let usual = Recipe::default().size;
        let child = match kept.take().filter(|it| it.largest.area() >= size.area()) {
            Some(child) => Ok(child),
            None => self.driver.start(if size.area() > usual.area() { size } else { usual })?,
        };
        let reply = match child {
            Ok(mut child) => request(&mut child)?.inspect(|_| *kept = Some(child)),
            Err(attempt) => Err(attempt),
        };
        Ok(reply.map_err(|attempt| self.naming_source(attempt)))
    }

    fn time(&self, workload: &Workload, calls: Calls, mode: Mode) -> io::Result<Turn> {
        self.reused().change_shift(Some(calls.first).filter(|_| workload.cases().len() > 1));
        let request = self.driver.grids.request(workload, calls, mode)?;
        let has_helpers = self.rehearsal.helpers.is_some();
        let turn = self.in_child(workload.size(), |child| {
            if !has_helpers {
                child.caller.follow_caller();
            }
            child.take_turn(&request, has_helpers)
        });
        match turn? {
            Ok(reply) if reply.timed.right_calls == calls.count => return Ok(Ok(reply.timed.lap)),
            ending => {
                if let Some(failed) = self.failure_in(workload, calls, ending)? {
                    return Ok(Err(failed.into()));
                }
            }
        }
        let mut total = Lap::default();
        for half in [0..calls.count / 2, calls.count / 2..calls.count] {
            match self.time(workload, calls.part(half), mode)? {
                Ok(lap) => total = total + lap,
                failed => return Ok(failed),
            }
        }
        Ok(Ok(total))
    }

    /// For calls that did not all return rightly. `None` if they only took too long together.
    fn failure_in(
        &self,
        workload: &Workload,
        calls: Calls,
        ending: Result<Reply, Attempt>,
    ) -> io::Result<Option<FailedCase>> {
        let failed =
            |call, attempt| FailedCase { case: workload.case(calls.input(call)).clone(), attempt };
        let attempt = match ending {
            Ok(reply) => return Ok(Some(failed(reply.timed.right_calls, reply.attempt))),
            Err(attempt) => attempt,
        };
        // A child that has died cannot say at which call, so each is tried by itself.
        for call in (0..calls.count.min(calls.inputs)).filter(|_| calls.count > 1) {
            let case = workload.case(calls.input(call));
            let (Ok(alone) | Err(alone)) =
                self.in_child(workload.size(), |child| child.call(&case.grid))?;
            if !alone.gives(case.answer) {
                return Ok(Some(failed(call, alone)));
            }
        }
        Ok((!is_overlong_batch(&attempt, calls.count)).then(|| failed(0, attempt)))
    }

    fn reused(&self) -> MutexGuard<'_, Reused> {
        self.reused.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn naming_source(&self, attempt: Attempt) -> Attempt {
        Attempt { stderr: self.driver.program.with_source_name(&attempt.stderr), ..attempt }
    }
}

impl Reused {
    /// A call that is repeated at once stays in its process, so that a cache there shows. On a lone
    /// grid every call is a repeat, and so has no number.
    fn change_shift(&mut self, call: Option<usize>) {
        let is_repeat = std::mem::replace(&mut self.latest_call, call) == call && call.is_some();
        if !is_repeat && self.shift_began.elapsed() > SHIFT {
            self.children.rotate_left(1);
            self.shift_began = Instant::now();
        }
    }
}

impl Subject for Function {
    /// The time is that of the call alone.
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(self.naming_source(self.driver.call_once(grid)?))
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        if !self.may_check_warm.load(Ordering::Relaxed) {
            return self.attempt(grid);
        }
        let (Ok(attempt) | Err(attempt)) = self.in_child(grid.size(), |child| child.call(grid))?;
        Ok(attempt)
    }

    fn distrust_warm(&self) -> bool {
        self.may_check_warm.swap(false, Ordering::Relaxed)
    }
}

impl Contestant for Function {
    fn name(&self) -> &str {
        &self.name
    }

    fn threads(&self) -> usize {
        self.driver.threads
    }

    fn helpers(&self) -> Option<Helpers> {
        self.rehearsal.helpers
    }

    /// The time is the child's own total.
    fn take_turn(&self, workload: &Workload, calls: Calls, mode: Mode) -> io::Result<Turn> {
        let turn = || self.time(workload, calls, mode);
        self.rehearsal.helpers.map_or_else(turn, |helpers| helpers.time(turn))
    }

    fn splits(&self, size: Size) -> bool {
        self.driver.threads == 1 || has_bands(size)
    }
}

/// The time limit is meant for one call, so many together may exceed it with no fault: on a
/// busy machine, threads that spin for each other make a call a thousand times as long. A deadlock
/// is no such case.
fn is_overlong_batch(attempt: &Attempt, calls: usize) -> bool {
    calls > 1 && matches!(attempt.outcome, Outcome::TimedOut(ref timeout) if !timeout.was_waiting)
}
