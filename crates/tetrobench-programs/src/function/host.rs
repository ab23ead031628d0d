//! The driver for C, C++ and Rust: a child `tetrobench` that loads the function as a library.
//!
//! Contest code keeps its state in globals, so each thread gets a copy of the file, with globals of
//! its own. The function is then timed by the same team and stopwatch as a built-in solver.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tetrobench_core::{Grid, GridView};
use tetrobench_harness::measure::{Lap, Stopwatch, TimedTeam};
use tetrobench_runner::process::{CpuTimes, take_over_streams, with_large_stack};

use super::library::{Library, Slot, exit_at_once};
use super::protocol::{Request, Timed};

/// The first argument of a `tetrobench` that is to [`serve_function`].
pub const HOST_ARGUMENT: &str = "__call";

struct Host {
    team: TimedTeam,
    /// For each thread, the caller's first.
    copies: Vec<(Library, Mutex<Vec<Slot>>)>,
}

/// Answers requests until stdin closes. It takes the library, the grids' folder and a thread count.
pub fn serve_function(arguments: Vec<OsString>) -> io::Result<()> {
    let [library, grids, threads] =
        arguments.try_into().map_err(|_| io::ErrorKind::InvalidInput)?;
    let threads = threads.to_string_lossy().parse().map_err(io::Error::other)?;
    // Before the function's constructors, which may print or read too.
    let (requests, mut replies) = take_over_streams()?;
    with_large_stack(|| {
        let team = TimedTeam::new(threads)?;
        let copy = |thread| Ok((load_copy(library.as_ref(), thread)?, Mutex::default()));
        let host = Host { team, copies: (0..threads.get()).map(copy).collect::<io::Result<_>>()? };
        let (mut requests, mut line) = (BufReader::new(requests), String::new());
        replies.write_all(b"ready\n")?;
        while requests.read_line(&mut line)? > 0 {
            let request = Request::read(&std::mem::take(&mut line))?;
            let file = request.file_name().map(|name| File::open(Path::new(&grids).join(name)));
            let (mut file, before) = (file.transpose()?.map(BufReader::new), CpuTimes::now());
            let mut timed = Timed::default();
            while timed.right_calls < request.calls && timed.wrong_answer.is_none() {
                let chunk = request.read_chunk(timed.right_calls, file.as_mut(), &mut requests)?;
                host.time_chunk(&chunk, request.is_at_once, &mut timed);
            }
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

impl Host {
    /// Converts the grids, and then times a call on each.
    fn time_chunk(&self, chunk: &[(Grid, u32)], is_at_once: bool, timed: &mut Timed) {
        let (threads, wrong) = (self.copies.len(), Mutex::new(None));
        let is_split = threads > 1 && !is_at_once;
        let parts_of = |grid| if is_split { self.team.team.bands(grid, 1) } else { vec![grid] };
        let parts: Vec<_> = chunk.iter().flat_map(|(grid, _)| parts_of(grid.view())).collect();
        let dropping = self.time_to_drop(&parts) / threads as u32;
        let note =
            |found: Option<_>| found.map(|found| wrong.lock().map(|mut it| *it = Some(found)));
        let whole = |library: &Library, slots: &[Slot], watch: &mut Stopwatch| {
            note(watch.time(|| first_wrong(chunk, |at| library.call(&slots[at]))));
        };

        let Ok::<_, Infallible>(lap) = if is_at_once {
            self.team.at_once(|thread, watch| {
                self.with_loaded(thread, &parts, |library, slots| whole(library, slots, watch));
                Ok(())
            })
        } else if is_split {
            self.with_loaded(0, &parts, |_, slots| {
                let each = slots.len() / chunk.len();
                let in_bands = |at: usize| self.share(&slots[at * each..][..each]);
                self.team.together(|watch| {
                    note(watch.time(|| first_wrong(chunk, in_bands)));
                    Ok(())
                })
            })
        } else {
            self.with_loaded(0, &parts, |library, slots| {
                Stopwatch::serial(|watch| {
                    whole(library, slots, watch);
                    timed.on_wall += watch.wall.saturating_sub(dropping);
                    timed.running += watch.running.saturating_sub(dropping);
                    Ok(())
                })
            })
        };
        let wrong = wrong.into_inner().ok().flatten();
        timed.lap = timed.lap + Lap { elapsed: lap.elapsed.saturating_sub(dropping), ..lap };
        timed.right_calls += wrong.map_or(chunk.len(), |(at, _)| at);
        timed.wrong_answer = wrong.map(|(_, answer)| answer);
    }

    fn share(&self, bands: &[Slot]) -> i64 {
        let best = self.team.team.share(bands.len(), |band, _| {
            let thread = rayon::current_thread_index().map_or(0, |helper| helper + 1);
            self.copies[thread].0.call(&bands[band]).try_into().unwrap_or(u32::MAX)
        });
        best.into()
    }

    /// A grid that is taken by value is freed inside the call, but it is ours to pay for.
    fn time_to_drop(&self, grids: &[GridView<'_>]) -> Duration {
        let time = |library: &Library, slots: &[Slot]| {
            let start = Instant::now();
            slots.iter().for_each(|slot| library.drop_argument(slot));
            start.elapsed()
        };
        // The least of a few, since one that was interrupted would make the function look fast.
        let tries = if self.copies[0].0.takes_by_value { 3 } else { 0 };
        (0..tries).map(|_| self.with_loaded(0, grids, time)).min().unwrap_or_default()
    }

    fn with_loaded<T>(
        &self,
        thread: usize,
        grids: &[GridView<'_>],
        work: impl FnOnce(&Library, &[Slot]) -> T,
    ) -> T {
        let (library, slots) = &self.copies[thread];
        work(library, library.load(grids, &mut slots.lock().expect("a panic ends the process")))
    }
}

/// The place of the first grid that gets a wrong answer, and that answer.
fn first_wrong(chunk: &[(Grid, u32)], solve: impl Fn(usize) -> i64) -> Option<(usize, i64)> {
    (0..chunk.len())
        .map(|at| (at, solve(at)))
        .find(|&(at, answer)| answer != i64::from(chunk[at].1))
}
