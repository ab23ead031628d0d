//! Supervisors for one scratch folder: one for each job, started when first needed.

use std::any::Any;
use std::fs;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::cleanup::lock;
use super::connection::{Connection, Supervisor};
use super::error::RunError;
use super::protocol::{Input, Invocation, Reply, Report, Request, Start};
use super::session::Session;

pub struct Pool {
    supervisor: Supervisor,
    folder: PathBuf,
    idle: Mutex<Vec<(Connection, InputFile)>>,
    /// Background work that ends with the pool.
    background: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl Pool {
    pub fn new(supervisor: Supervisor, folder: &Path) -> Self {
        Self {
            supervisor,
            folder: folder.to_owned(),
            idle: Mutex::default(),
            background: Mutex::default(),
        }
    }

    /// Runs a fresh process to its end. `time_limit` is CPU time.
    pub fn run(
        &self,
        invocation: &Invocation,
        input: Option<&[u8]>,
        time_limit: Duration,
        memory_limit: Option<u64>,
    ) -> io::Result<Report> {
        self.run_with(invocation, time_limit, memory_limit, |file| match input {
            Some(input) => Ok(Input::File(file.store(input)?.into())),
            None => Ok(Input::Nothing),
        })
    }

    /// Starts a child that lives until the session is dropped.
    pub fn session(
        &self,
        invocation: &Invocation,
        memory_limit: Option<u64>,
    ) -> io::Result<Session> {
        Session::open(self.supervisor.connect()?, self.start(invocation, memory_limit)?)
    }

    pub(super) fn run_with(
        &self,
        invocation: &Invocation,
        time_limit: Duration,
        memory_limit: Option<u64>,
        input: impl FnOnce(&mut InputFile) -> io::Result<Input>,
    ) -> io::Result<Report> {
        let reused = lock(&self.idle).pop();
        let (mut connection, mut file) = match reused {
            Some(reused) => reused,
            None => (self.supervisor.connect()?, self.input_file()?),
        };
        let start = self.start(invocation, memory_limit)?;
        connection.send(&Request::Run { start, input: input(&mut file)?, time_limit }, &[])?;
        let Reply::Ended(report) = connection.receive()? else {
            unreachable!("only an exchange is answered with a line")
        };
        lock(&self.idle).push((connection, file));
        Ok(report)
    }

    pub(super) fn keep(&self, work: impl Any + Send) {
        lock(&self.background).push(Box::new(work));
    }

    pub(super) fn supervisor(&self) -> &Supervisor {
        &self.supervisor
    }

    pub(super) fn input_file(&self) -> io::Result<InputFile> {
        let file = NamedTempFile::new_in(self.temporary_folder()?);
        file.map(InputFile).map_err(RunError::temporary_folder)
    }

    /// For our own files and those of compilers, apart from the source and what is built from it.
    pub(super) fn temporary_folder(&self) -> io::Result<PathBuf> {
        let folder = self.folder.join(".tmp");
        match fs::create_dir(&folder) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                Err(RunError::temporary_folder(error))
            }
            _ => Ok(folder),
        }
    }

    fn start(&self, invocation: &Invocation, memory_limit: Option<u64>) -> io::Result<Start> {
        let temporary_folder = self.temporary_folder()?.into();
        Ok(Start { invocation: invocation.clone(), memory_limit, temporary_folder })
    }
}

/// Holds one input after another.
pub(super) struct InputFile(NamedTempFile);

impl InputFile {
    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(super) fn store(&mut self, input: &[u8]) -> io::Result<&Path> {
        // Overwrite, then cut: emptying the file first makes some file systems flush it to disk.
        let mut file = self.0.as_file();
        file.rewind()
            .and_then(|()| file.write_all(input))
            .and_then(|()| file.set_len(input.len() as u64))
            .map_err(RunError::temporary_folder)?;
        Ok(self.path())
    }
}
