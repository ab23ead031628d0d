//! Anything that can be raced: a solver at some thread count, a function or a whole program.

mod in_process;

use std::io;
use std::ops::Range;

use tetrobench_cases::Case;
use tetrobench_core::Size;

use crate::measure::Lap;
use crate::workload::Workload;

pub use in_process::InProcess;
pub use tetrobench_diagnose::{Attempt, Crash, FailedCase, Outcome, Subject, Timeout, Verdict};

pub trait Contestant: Subject {
    fn name(&self) -> &str;

    /// 1 for a serial call or a program; more for rayon, or a function with threads of its own.
    fn threads(&self) -> usize {
        1
    }

    /// [`Subject::time_after_input`] as a turn of one call. `None` also if the answer is wrong.
    fn take_turn_after_input(&self, _case: &Case) -> io::Result<Option<Lap>> {
        Ok(None)
    }

    /// Answers these grids of the workload one after another, and checks each answer.
    fn take_turn(&self, workload: &Workload, calls: Range<usize>) -> io::Result<Turn> {
        let mut lap = Lap::default();
        for case in calls.map(|index| workload.case(index)) {
            let attempt = self.attempt(&case.grid)?;
            if !attempt.gives(case.answer) {
                return Ok(Err(FailedCase::boxed(case, attempt)));
            }
            let peak_memory = attempt.peak_memory;
            lap = lap + Lap { peak_memory, ..Lap::on_wall_clock(attempt.elapsed) };
        }
        Ok(Ok(lap))
    }

    /// For one that runs under rayon: a turn of whole searches on each of its threads at once. See
    /// [`TimedTeam::at_once`](crate::measure::TimedTeam::at_once).
    fn take_turn_at_once(
        &self,
        _workload: &Workload,
        _calls: Range<usize>,
    ) -> io::Result<Option<Turn>> {
        Ok(None)
    }

    /// False if it runs under rayon, but makes the serial call on a grid so small.
    fn splits(&self, _size: Size) -> bool {
        true
    }
}

/// The time of all the calls, if every answer was right.
pub type Turn = Result<Lap, Box<FailedCase>>;
