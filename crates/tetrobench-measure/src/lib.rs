//! Times rivals fairly on a noisy machine. It knows nothing of what they compute.
//!
//! A time is the mean time of one call, over a set of numbered inputs, in a warm process, on the
//! same core as its rivals.
//!
//! ```text
//! stopwatch, account, helpers   what one turn took: a lap
//! runner, lots                  which calls make a turn
//! schedule, rounds              who takes a turn when, and on which core
//! samples                       which turns count
//! fit, estimate, interval       one time for each runner, and how sure any ratio of them is
//! series                        the same turns for one runner alone, as criterion wants them
//! ```

mod account;
mod affinity;
mod estimate;
mod fit;
mod helpers;
mod interval;
mod lap;
mod lots;
mod machine;
mod plan;
mod rounds;
mod runner;
mod samples;
mod schedule;
mod series;
mod stopwatch;
#[cfg(test)]
mod tests;

pub use account::{Account, Reading, can_see_waits};
pub use affinity::{ThreadId, cores, on_any_core};
pub use estimate::{Estimate, estimates, exponent, ranks};
pub use fit::Spread;
pub use helpers::Helpers;
pub use interval::{FEWEST_FOR_INTERVAL, Interval, NOISE_BAND, median};
pub use lap::{Clock, Lap, Usage};
pub use lots::Calls;
pub use machine::{HostWatch, Machine, ThisMachine, keep_freed_memory, let_threads_sleep};
pub use plan::Plan;
pub use rounds::{Group, OnProgress, Rounds};
pub use runner::{Kind, Runner, shortest_turn};
pub use samples::{Samples, State};
pub use series::Series;
pub use stopwatch::Stopwatch;
