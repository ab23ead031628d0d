//! The harness's side of the supervisors: one for each job, started when first needed.

use std::ffi::OsString;
use std::io::{self, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::cleanup::Tracked;
use super::platform;
use super::protocol::{Invocation, Report, Request, Response, receive, send};

/// A command that calls [`serve_supervisor`](super::serve_supervisor) on its stdin and stdout.
#[derive(Clone, Debug)]
pub struct Supervisor {
    executable: PathBuf,
    arguments: Vec<OsString>,
}

impl Supervisor {
    pub fn new(executable: PathBuf, arguments: Vec<OsString>) -> Self {
        Self { executable, arguments }
    }
}

pub struct Pool {
    supervisor: Supervisor,
    folder: PathBuf,
    idle: Mutex<Vec<Connection>>,
}

struct Connection {
    process: Tracked,
    responses: BufReader<ChildStdout>,
    input: NamedTempFile,
}

impl Pool {
    pub fn new(supervisor: Supervisor, folder: &Path) -> Self {
        Self { supervisor, folder: folder.to_owned(), idle: Mutex::default() }
    }

    pub fn run(
        &self,
        invocation: &Invocation,
        input: Option<&[u8]>,
        time_limit: Duration,
        memory_limit: Option<u64>,
    ) -> io::Result<Report> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop();
        let mut connection = reused.map_or_else(|| self.connect(), Ok)?;
        let stdin = input.map(|input| connection.store(input)).transpose()?;
        let request = Request { invocation: invocation.clone(), stdin, time_limit, memory_limit };
        let response = connection.process.with_stdin(|stdin| send(stdin, &request));
        let response = response.and_then(|()| receive::<Response>(&mut connection.responses));
        let response = response
            .map_err(|_| io::Error::other("the process that supervises the program was killed"))?;
        idle().push(connection);
        response.map_err(io::Error::other)
    }

    fn connect(&self) -> io::Result<Connection> {
        let mut command = Command::new(&self.supervisor.executable);
        command.args(&self.supervisor.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C must not reach it, as it has the cleaning up to do.
        platform::use_own_group(&mut command);
        let mut child = command.spawn()?;
        let responses = BufReader::new(child.stdout.take().expect("stdout is piped"));
        Ok(Connection {
            process: Tracked::new(child),
            responses,
            input: NamedTempFile::new_in(&self.folder)?,
        })
    }
}

impl Connection {
    fn store(&mut self, input: &[u8]) -> io::Result<OsString> {
        // Overwrite, then cut: emptying the file first makes some file systems flush it to disk.
        let mut file = self.input.as_file();
        file.rewind()?;
        file.write_all(input)?;
        let length = file.stream_position()?;
        file.set_len(length)?;
        Ok(self.input.path().into())
    }
}
