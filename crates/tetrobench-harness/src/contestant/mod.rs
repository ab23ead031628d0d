//! Anything that can be raced: a solver at some thread count, a function or a whole program.

mod in_process;
pub mod turn;

use std::io;

use tetrobench_cases::Case;
use tetrobench_core::Size;

use crate::measure::{Calls, Helpers, Lap};
use crate::workload::Workload;

pub use in_process::InProcess;
pub use tetrobench_diagnose::{Attempt, Crash, FailedCase, Outcome, Subject, Timeout, Verdict};
pub use turn::Mode;

pub trait Contestant: Subject {
    fn name(&self) -> &str;

    /// The team that it is timed with: 1 for a serial call or a program, and more for rayon.
    fn threads(&self) -> usize {
        1
    }

    /// The threads or processes that a search starts for itself.
    fn helpers(&self) -> Option<Helpers> {
        None
    }

    /// Answers these grids of the workload one after another, and checks each answer.
    fn take_turn(&self, workload: &Workload, calls: Calls, mode: Mode) -> io::Result<Turn>;

    /// [`Subject::time_after_input`] as a turn of one call. `None` also if the answer is wrong.
    fn take_turn_after_input(&self, _case: &Case) -> io::Result<Option<Lap>> {
        Ok(None)
    }

    /// False if it runs under rayon, but makes the serial call on a grid so small.
    fn splits(&self, _size: Size) -> bool {
        true
    }
}

/// The time of all the calls, if every answer was right.
pub type Turn = Result<Lap, Box<FailedCase>>;
