//! What the harness and a driver say to each other.
//!
//! A driver's last two arguments are a folder of grids and a thread count. It first prints `ready`
//! and Linux's number for the thread that makes the calls, or `unbound` and the candidates if it finds
//! no `solve`, or several. A request is then one line:
//!
//! ```text
//! FILE ROWS COLUMNS RECORDS FIRST CALLS CHUNK MODE
//! ```
//!
//! The file holds so many records, each an answer of 32 bits and then cells of 16, little-endian.
//! File 0 stands for one record that follows the line; any other is `FILE.grids`. The driver calls
//! the function on each record from the first on, round and round. It loads a chunk of grids into
//! new or reused memory, times the calls on them, and loads the next. So converting is never
//! timed, and a function may change its grid. Only the host reads `MODE`, which is a place in
//! [`MODES`]. The last asks for no time, but for the bytes that one call holds.
//!
//! It stops at a wrong answer, and replies with one line. The times are in nanoseconds:
//!
//! ```text
//! RIGHT_CALLS CLOCK TIMED SPAN ON_WALL RUNNING THREAD_CPU PROCESS_CPU CHILDREN_CPU LAST_ANSWER
//! ```
//!
//! `CLOCK` is `cpu` if `TIMED` leaves out the caller's wait for a core, and else `wall` or
//! `disturbed`. `ON_WALL` and `RUNNING` time the same calls on the wall clock and on the caller's CPU
//! clock. The three after them are for the whole request.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tetrobench_core::{Grid, Size};
use tetrobench_harness::contestant::{Attempt, Mode, Outcome};
use tetrobench_harness::measure::{Calls, Clock, Lap, Usage};
use tetrobench_harness::workload::Workload;
use tetrobench_runner::process::{CpuTimes, RunError, Scratch};

const MODES: [Option<Mode>; 6] = [
    Some(Mode::Usual),
    Some(Mode::FromSleep),
    Some(Mode::AtOnce),
    Some(Mode::BandByBand),
    Some(Mode::Alone),
    None,
];

/// A file for each workload, which all the functions of a race read.
pub struct GridFiles {
    folder: Scratch,
    stored: Mutex<HashSet<usize>>,
}

pub(super) struct Request {
    file: usize,
    size: Size,
    records: usize,
    first: usize,
    pub calls: usize,
    chunk: usize,
    /// `None` asks for its memory.
    pub mode: Option<Mode>,
}

#[derive(Default)]
pub(super) struct Timed {
    pub right_calls: usize,
    pub lap: Lap,
    pub wrong_answer: Option<i64>,
}

pub(super) struct Reply {
    pub timed: Timed,
    pub cpu: CpuTimes,
    /// How a wrong call ended, with the time of all calls.
    pub attempt: Attempt,
}

impl GridFiles {
    pub fn new() -> io::Result<Self> {
        Ok(Self { folder: Scratch::new()?, stored: Mutex::default() })
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Writes the workload's file if it is not there yet, and asks for these calls on it.
    pub(super) fn request(
        &self,
        workload: &Workload,
        calls: Calls,
        mode: Mode,
    ) -> io::Result<Request> {
        let chunk = workload.grids_per_chunk();
        // A lone small grid is stored many times over, so that a driver need not seek for each call.
        let is_lone = workload.cases().len() == 1;
        let [stored, records] =
            if is_lone { [chunk; 2] } else { [workload.cases().len(), calls.inputs] };
        let (file, size, first) = (workload.id() + 1, workload.size(), calls.first % records);
        let request =
            Request { file, size, records, first, calls: calls.count, chunk, mode: Some(mode) };
        let store = || {
            let path = self.folder().join(request.file_name().unwrap_or_default());
            let mut file = BufWriter::new(File::create(path)?);
            let mut cases = (0..stored).map(|at| workload.case(at));
            cases.try_for_each(|case| file.write_all(&record(&case.grid, case.answer)))?;
            file.flush()
        };
        if self.stored.lock().unwrap_or_else(PoisonError::into_inner).insert(file) {
            store().map_err(RunError::temporary_folder)?;
        }
        Ok(request)
    }
}

/// Hands over a grid, and asks for one call. Its answer is said to be 0, so any other comes back.
pub(super) fn one_call(grid: &Grid, mode: Option<Mode>) -> Vec<u8> {
    let size = grid.size();
    let request = Request { file: 0, size, records: 1, first: 0, calls: 1, chunk: 1, mode };
    [request.line(), record(grid, 0)].concat()
}

impl Request {
    pub(super) fn line(&self) -> Vec<u8> {
        let Self { file, size, records, first, calls, chunk, mode } = *self;
        let (rows, cols) = (size.rows(), size.cols());
        let mode = MODES.iter().position(|&it| it == mode).expect("every mode is listed");
        format!("{file} {rows} {cols} {records} {first} {calls} {chunk} {mode}\n").into_bytes()
    }

    pub(super) fn read(line: &str) -> io::Result<Self> {
        let numbers: Vec<usize> = line.split_whitespace().flat_map(str::parse).collect();
        let [file, rows, cols, records, first, calls, chunk, mode] =
            numbers.try_into().map_err(|_| io::ErrorKind::InvalidData)?;
        let size = Size::new(rows, cols).map_err(io::Error::other)?;
        Ok(Self { file, size, records, first, calls, chunk, mode: MODES[mode] })
    }

    pub(super) fn file_name(&self) -> Option<String> {
        (self.file > 0).then(|| format!("{}.grids", self.file))
    }

    /// The grids and answers of the chunk that follows so many calls.
    pub(super) fn read_chunk(
        &self,
        done: usize,
        mut file: Option<&mut BufReader<File>>,
        requests: &mut BufReader<File>,
    ) -> io::Result<(Vec<Grid>, Vec<u32>)> {
        let (mut answer, mut cells) = ([0; 4], vec![0; 2 * self.size.area()]);
        let read = |call| {
            let record = (self.first + call) % self.records;
            if let Some(file) = file.as_mut().filter(|_| call == 0 || record == 0) {
                file.seek(SeekFrom::Start((record * (answer.len() + cells.len())) as u64))?;
            }
            let records = file.as_deref_mut().unwrap_or(&mut *requests);
            records.read_exact(&mut answer).and_then(|()| records.read_exact(&mut cells))?;
            let cells = cells.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
            Ok((Grid::new(self.size, cells).map_err(io::Error::other)?, u32::from_le_bytes(answer)))
        };
        (done..self.calls.min(done + self.chunk)).map(read).collect()
    }
}

impl Timed {
    pub(super) fn reply(&self, cpu: CpuTimes) -> String {
        let clock = match self.lap.clock {
            _ if self.lap.is_disturbed => "disturbed",
            Clock::Cpu => "cpu",
            Clock::Wall => "wall",
        };
        let Lap { elapsed, span, usage, .. } = self.lap;
        let times =
            [elapsed, span, usage.wall, usage.caller, cpu.thread, cpu.process, cpu.children];
        let times = times.map(|time| time.as_nanos().to_string()).join(" ");
        format!("{} {clock} {times} {}\n", self.right_calls, self.wrong_answer.unwrap_or(0))
    }
}

impl Reply {
    pub(super) fn read(line: &str) -> Option<Self> {
        let mut words = line.trim().splitn(10, ' ');
        let (right_calls, clock) = (words.next()?.parse().ok()?, words.next()?);
        let mut time = || words.next()?.parse().ok().map(Duration::from_nanos);
        let (elapsed, span, wall, caller) = (time()?, time()?, time()?, time()?);
        let cpu = CpuTimes { thread: time()?, process: time()?, children: time()? };
        let helpers = (cpu.process + cpu.children).saturating_sub(cpu.thread);
        let lap = Lap {
            elapsed,
            clock: if clock == "cpu" { Clock::Cpu } else { Clock::Wall },
            is_disturbed: clock == "disturbed",
            usage: Usage { wall, caller, helpers },
            span,
            peak_memory: None,
        };
        let returned = words.next()?;
        let attempt = match returned.parse() {
            Ok(answer) => Attempt::new(Outcome::Answer(answer), elapsed),
            Err(_) => {
                Attempt { stdout: returned.into(), ..Attempt::new(Outcome::NotANumber, elapsed) }
            }
        };
        let timed = Timed { right_calls, lap, wrong_answer: attempt.answer() };
        Some(Self { timed, cpu, attempt })
    }
}

fn record(grid: &Grid, answer: u32) -> Vec<u8> {
    let cells = grid.cells().iter().flat_map(|cell| cell.to_le_bytes());
    answer.to_le_bytes().into_iter().chain(cells).collect()
}
