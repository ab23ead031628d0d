//! What the harness and a supervisor say to each other: one JSON line a message.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Invocation {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub env: Vec<(String, String)>,
    pub folder: Option<OsString>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub invocation: Invocation,
    /// A file, as on the judge: a program may map it, or never read it.
    pub stdin: Option<OsString>,
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
}

/// An error is why the program could not be started.
pub type Response = Result<Report, String>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    pub ending: Ending,
    pub elapsed: Duration,
    pub peak_memory: Option<u64>,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// The exit code or the signal, in words.
    Failure(String),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

pub fn send(output: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut output = io::BufWriter::new(output);
    serde_json::to_writer(&mut output, message)?;
    output.write_all(b"\n")?;
    output.flush()
}

pub fn receive<T: DeserializeOwned>(input: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    input.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
