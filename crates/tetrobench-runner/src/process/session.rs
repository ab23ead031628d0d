//! A child that lives on between messages, under a supervisor of its own.

use std::io;
use std::time::Duration;

use super::connection::Connection;
use super::platform;
use super::protocol::{Reply, Request, Start};

/// Dropping it kills the child. So does the death of this process.
pub struct Session(Connection);

impl Session {
    /// Writes `bytes` to the child's stdin, and waits for the next line of its stdout.
    ///
    /// `time_limit` is CPU time, for this exchange alone. A child that could not be started is
    /// an error of the first exchange. After [`Reply::Ended`] or an error the session is spent.
    pub fn exchange(&mut self, bytes: &[u8], time_limit: Duration) -> io::Result<Reply> {
        self.0.send(&Request::Exchange { length: bytes.len(), time_limit }, bytes)?;
        self.0.receive()
    }

    /// Of the child and its living descendants, without a JVM's own threads or the children that it
    /// has waited for. `None` where the system does not show a child's threads.
    pub fn cpu_time(&self) -> Option<Duration> {
        let threads = platform::threads_under(self.0.process_id());
        let runtimes = threads.iter().filter(|it| it.is_runtimes).map(|it| it.ran).sum();
        let all = platform::cpu_time_under(self.0.process_id());
        (!threads.is_empty()).then(|| all.saturating_sub(runtimes))
    }

    pub(super) fn open(connection: Connection, start: Start, pauses: bool) -> io::Result<Self> {
        connection.send(&Request::Open { start, pauses }, &[])?;
        Ok(Self(connection))
    }
}
