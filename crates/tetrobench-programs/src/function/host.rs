//! The driver for C, C++ and Rust: a child `tetrobench` that loads the function as a library.
//!
//! Contest code keeps its state in globals, so each thread gets a copy of the file, with globals of
//! its own. The function is then timed in the same turn as a built-in solver.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tetrobench_core::{GridView, Team};
use tetrobench_harness::contestant::turn::{Search, Timing};
use tetrobench_harness::measure::{cores, keep_freed_memory};
use tetrobench_runner::process::{CpuTimes, take_over_streams, with_large_stack};

use super::library::{Library, Slot, exit_at_once};
use super::memory::held_by;
use super::protocol::{Request, Timed};

/// The first argument of a `tetrobench` that is to [`serve_function`].
pub const HOST_ARGUMENT: &str = "__call";

/// For each thread, the caller's first.
struct Copies(Vec<(Library, Mutex<Vec<Slot>>)>);

/// Answers requests until stdin closes. It takes the library, the grids' folder and a thread count.
pub fn serve_function(arguments: Vec<OsString>) -> io::Result<()> {
    let [library, grids, threads] =
        arguments.try_into().map_err(|_| io::ErrorKind::InvalidInput)?;
    let threads = threads.to_string_lossy().parse().map_err(io::Error::other)?;
    // Before the function's constructors, which may print or read too.
    let (requests, mut replies) = take_over_streams()?;
    with_large_stack(|| {
        let (team, library) = (Team::new(threads)?, Path::new(&library));
        let copy = |thread| Ok((load_copy(library, thread)?, Mutex::default()));
        let copies = Copies((0..threads.get()).map(copy).collect::<io::Result<_>>()?);
        let (mut requests, mut line) = (BufReader::new(requests), String::new());
        keep_freed_memory();
        // They are counted once, which must be before a turn confines this thread to one.
        cores();
        // The first thread has the number of its process.
        replies.write_all(format!("ready {}\n", std::process::id()).as_bytes())?;
        while requests.read_line(&mut line)? > 0 {
            let request = Request::read(&std::mem::take(&mut line))?;
            let file = request.file_name().map(|name| File::open(Path::new(&grids).join(name)));
            let (mut file, before) = (file.transpose()?.map(BufReader::new), CpuTimes::now());
            let mut read_chunk = |done| request.read_chunk(done, file.as_mut(), &mut requests);
            let Some(mode) = request.mode else {
                let bytes = copies.memory_for(library, read_chunk(0)?.0[0].view());
                writeln!(replies, "{}", bytes.map(|it| it.to_string()).unwrap_or_default())?;
                continue;
            };
            let (mut timing, mut timed) = (Timing::start(&copies, &team, mode), Timed::default());
            while timed.right_calls < request.calls && timed.wrong_answer.is_none() {
                let (grids, answers) = read_chunk(timed.right_calls)?;
                let grids: Vec<_> = grids.iter().map(|grid| grid.view()).collect();
                let wrong = timing.time(&grids, &answers).err();
                timed.right_calls += wrong.map_or(grids.len(), |wrong| wrong.at);
                timed.wrong_answer = wrong.map(|wrong| wrong.answer);
            }
            timed.lap = timing.lap();
            replies.write_all(timed.reply(CpuTimes::now().since(before)).as_bytes())?;
        }
        Ok(())
    })?;
    // The function's destructors are no part of any call, and its threads may still be running.
    exit_at_once()
}

/// The system loads one file only once, however often it is asked.
fn load_copy(library: &Path, thread: usize) -> io::Result<Library> {
    if thread == 0 {
        return Library::open(library);
    }
    let copy: PathBuf = library.with_extension(format!("{}-{thread}", std::process::id()));
    fs::copy(library, &copy)?;
    let loaded = Library::open(&copy);
    // Windows refuses, and then it goes with the scratch folder.
    let _ = fs::remove_file(&copy);
    loaded
}

impl Copies {
    /// A new copy is loaded for it, so that what its globals hold from the start counts too.
    fn memory_for(&self, library: &Path, grid: GridView<'_>) -> Option<u64> {
        self.with_inputs(0, &[grid], |slots| {
            let mut answer = None;
            held_by(|| answer = load_copy(library, self.0.len()).ok().map(|it| it.call(&slots[0])))
                .filter(|_| answer.is_some())
        })
    }
}

impl Search for Copies {
    type Input<'g> = Slot;

    fn with_inputs<'g, T>(
        &self,
        thread: usize,
        grids: &[GridView<'g>],
        work: impl FnOnce(&[Self::Input<'g>]) -> T,
    ) -> T {
        let (library, slots) = &self.0[thread];
        work(library.load(grids, &mut slots.lock().expect("a panic ends the process")))
    }

    fn call(&self, thread: usize, grid: &Slot) -> i64 {
        self.0[thread].0.call(grid)
    }

    fn call_on_band(&self, thread: usize, band: &Slot, _: u32) -> u32 {
        self.call(thread, band).try_into().unwrap_or(u32::MAX)
    }

    /// A grid that is taken by value is freed inside the call.
    fn overhead(&self, grids: &[GridView<'_>]) -> Duration {
        let library = &self.0[0].0;
        let time = |slots: &[Slot]| {
            let start = Instant::now();
            slots.iter().for_each(|slot| library.drop_argument(slot));
            start.elapsed()
        };
        // The least of a few, since one that was interrupted would make the function look fast.
        let tries = if library.takes_by_value { 3 } else { 0 };
        (0..tries).map(|_| self.with_inputs(0, grids, time)).min().unwrap_or_default()
    }
}
