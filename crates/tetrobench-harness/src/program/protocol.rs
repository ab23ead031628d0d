//! What the harness and a supervisor say to each other: one JSON line a message.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Invocation {
    /// The program and its arguments.
    pub(super) command: Vec<OsString>,
    pub(super) env: Vec<(String, String)>,
    pub(super) folder: Option<OsString>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) invocation: Invocation,
    /// A file, as on the judge: a program may map it, or never read it.
    pub(super) stdin: Option<OsString>,
    pub(super) time_limit: Duration,
    pub(super) memory_limit: Option<u64>,
}

/// An error is why the program could not be started.
pub(super) type Response = Result<Report, String>;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) ending: Ending,
    pub(super) elapsed: Duration,
    pub(super) peak_memory: Option<u64>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Ending {
    Success,
    /// The exit code or the signal, in words.
    Failure(String),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

pub(super) fn send(output: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut output = io::BufWriter::new(output);
    serde_json::to_writer(&mut output, message)?;
    output.write_all(b"\n")?;
    output.flush()
}

pub(super) fn receive<T: DeserializeOwned>(input: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    input.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
