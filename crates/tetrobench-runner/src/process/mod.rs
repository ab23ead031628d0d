//! Runs a command, holds it to its limits and clears up after it.
//!
//! ```text
//! Launcher --> Pool     --requests-->  supervisor process  --spawns-->  the solution, once
//!          \-> Session  --requests-->  supervisor process  --spawns-->  a warm worker, for many cases
//! ```
//!
//! The supervisor is there for two reasons. On Linux a child's peak memory starts at its
//! parent's, so the parent must be small. And when the harness dies, however abruptly, the
//! supervisor sees its pipe close and kills whatever is running.

mod census;
mod cleanup;
mod connection;
mod error;
mod host;
mod input_file;
mod launcher;
pub(crate) mod platform;
mod pool;
mod protocol;
mod session;
mod supervisor;
mod warm;

pub use cleanup::{Scratch, defer_interrupt, stop_everything, stop_on_interrupt, was_interrupted};
pub use connection::Supervisor;
pub use error::{RunError, SystemError};
pub use host::{CpuTimes, stack_bytes, take_over_streams, with_large_stack};
pub use launcher::{Launch, Launcher, Runtime};
pub use platform::stdout_has_no_reader;
pub use pool::Pool;
pub use protocol::{Ending, Exit, Invocation, Reply, Report, Span, Wait};
pub use session::Session;
pub use supervisor::{NEAR_THE_LIMIT, serve_supervisor};
