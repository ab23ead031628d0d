//! Runs a command, holds it to its limits and clears up after it.
//!
//! ```text
//! Launcher  --requests-->  supervisor process  --spawns-->  the solution, in a group of its own
//! ```
//!
//! The supervisor is there for two reasons. On Linux a child's peak memory starts at its
//! parent's, so the parent must be small. And when the harness dies, however abruptly, the
//! supervisor sees its pipe close and kills whatever is running.

mod cleanup;
mod client;
mod launcher;
pub(crate) mod platform;
mod protocol;
mod supervisor;

pub use cleanup::{Scratch, stop_everything};
pub use client::{Pool, Supervisor};
pub use launcher::{Launch, Launcher, Runtime};
pub use protocol::{Ending, Invocation, Report};
pub use supervisor::serve_supervisor;
