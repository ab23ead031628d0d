//! The process in which a driver calls the function.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tetrobench_core::{Grid, JUDGE_SIDES, Size};
use tetrobench_harness::contestant::{Attempt, Mode, Outcome};
use tetrobench_harness::measure::{ThreadId, on_any_core};
use tetrobench_runner::Program;
use tetrobench_runner::process::{self, Ending, Exit, Launch, Report, Session, stack_bytes};

use super::protocol::{self, GridFiles, Reply, Request};
use super::thread_locals;
use crate::solution::attempt_of;

/// Room for a huge grid as nested lists, and a few tables of the function's own.
const BYTES_PER_CELL: u64 = 64;

/// How to start the function's driver on so many threads.
#[derive(Clone)]
pub(super) struct Driver {
    pub program: Arc<Program>,
    pub grids: Arc<GridFiles>,
    pub threads: usize,
    /// For one copy of a library, if it has thread-local variables.
    pub thread_local_bytes: Option<u64>,
}

/// A process that lives from call to call, and is stopped between them. After an `Err` it is gone.
pub(super) struct Child {
    session: Session,
    launch: Launch,
    /// The largest grid that its limits allow for.
    pub(super) largest: Size,
    /// The thread that makes the calls.
    pub(super) caller: ThreadId,
}

impl Driver {
    /// Runs a process of its own on these requests.
    pub(super) fn run(&self, requests: &[u8], size: Size) -> io::Result<Report> {
        self.run_as(self.launch_for(size, self.threads), requests)
    }

    /// The bytes that one call holds, in a process of its own.
    pub(super) fn memory_for(&self, grid: &Grid) -> io::Result<Option<u64>> {
        let report =
            self.run_as(self.launch_for(grid.size(), 2), &protocol::one_call(grid, None))?;
        Ok(report.stdout.lines().nth(1).and_then(|bytes| bytes.parse().ok()))
    }

    fn run_as(&self, launch: Launch, requests: &[u8]) -> io::Result<Report> {
        let Launch { invocation, time_limit, memory_limit, .. } = launch;
        let pool = self.program.launcher().pool();
        pool.run(&invocation, Some(requests), time_limit, Some(memory_limit))
    }

    /// One call, in a process of its own.
    pub(super) fn call_once(&self, grid: &Grid) -> io::Result<Attempt> {
        let report = self.run(&protocol::one_call(grid, Some(Mode::Usual)), grid.size())?;
        let reply = report.stdout.lines().nth(1).and_then(Reply::read);
        let reply = reply.filter(|_| report.ending == Ending::Success);
        let attempt = ended(report, &self.launch_for(grid.size(), self.threads));
        Ok(match reply.map(|reply| reply.attempt) {
            Some(Attempt { outcome, elapsed, stdout, .. })
                if attempt.outcome != Outcome::OutOfMemory =>
            {
                Attempt { outcome, elapsed, stdout, ..attempt }
            }
            _ => attempt,
        })
    }

    pub(super) fn start(&self, largest: Size) -> io::Result<Result<Child, Attempt>> {
        let launch = self.launch_for(largest, self.threads);
        let pool = self.program.launcher().pool();
        let open = || pool.session(&launch.invocation, Some(launch.memory_limit), true);
        let mut session = on_any_core(open)?;
        let greeting = |line: &str| line.trim().strip_prefix("ready ")?.parse().ok().map(ThreadId);
        let caller = exchange(&mut session, &launch, &[], greeting)?;
        Ok(caller.map(|caller| Child { session, launch, largest, caller }))
    }

    /// The judge's limits are meant for its largest grid on one thread, so they grow with either.
    /// For a larger grid, a limit that the user gave stays as it is.
    fn launch_for(&self, size: Size, copies: usize) -> Launch {
        let mut launch = self.program.launcher().launch().clone();
        let given = self.program.options().limits;
        if given.time.is_none() {
            launch.time_limit *= size.area().div_ceil(JUDGE_SIDES.end().pow(2)) as u32;
        }
        if given.memory_bytes.is_none() {
            launch.memory_limit = launch.memory_limit.max(BYTES_PER_CELL * size.area() as u64);
        }
        if self.threads > 1 {
            // Threads that share a core each take longer, so twice their number.
            launch.time_limit *= 2 * self.threads as u32;
            launch.memory_limit = launch.memory_limit.saturating_mul(2 * self.threads as u64);
            // Contest code keeps whole grids on the stack, so rayon's threads get as much as the first.
            launch.invocation.env.push(("RUST_MIN_STACK".into(), stack_bytes().to_string()));
        }
        let room = self.thread_local_bytes.map(|bytes| bytes * copies as u64);
        launch.invocation.env.extend(room.map(thread_locals::room_for));
        let arguments = [self.grids.folder().into(), self.threads.to_string().into()];
        launch.invocation.command.extend(arguments);
        launch
    }
}

impl Child {
    pub(super) fn call(&mut self, grid: &Grid) -> io::Result<Result<Attempt, Attempt>> {
        let read = |line: &str| Some(Reply::read(line)?.attempt);
        exchange(
            &mut self.session,
            &self.launch,
            &protocol::one_call(grid, Some(Mode::Usual)),
            read,
        )
    }

    /// One time limit serves for all the calls. If it `may_have_helpers`, their CPU time is read
    /// from outside, since a driver sees neither the children that live on, nor which threads are
    /// its runtime's.
    pub(super) fn take_turn(
        &mut self,
        request: &Request,
        may_have_helpers: bool,
    ) -> io::Result<Result<Reply, Attempt>> {
        let before = may_have_helpers.then(|| self.session.cpu_time()).flatten();
        let reply = exchange(&mut self.session, &self.launch, &request.line(), Reply::read)?;
        Ok(reply.map(|mut reply| {
            if let Some((before, after)) =
                before.and_then(|it| Some((it, self.session.cpu_time()?)))
            {
                let all = (after + reply.cpu.children).saturating_sub(before);
                reply.timed.lap.usage.helpers = all.saturating_sub(reply.cpu.thread);
            }
            reply
        }))
    }
}

/// The next line, as `read` takes it.
fn exchange<T>(
    session: &mut Session,
    launch: &Launch,
    request: &[u8],
    read: fn(&str) -> Option<T>,
) -> io::Result<Result<T, Attempt>> {
    Ok(match session.exchange(request, launch.time_limit)? {
        process::Reply::Line(line) => {
            read(&line).ok_or(Attempt::new(Outcome::NotANumber, Duration::ZERO))
        }
        process::Reply::Ended(report) => Err(ended(report, launch)),
    })
}

/// A function that ends the process has not returned, even if the exit code is 0.
fn ended(mut report: Report, launch: &Launch) -> Attempt {
    if report.ending == Ending::Success {
        report.ending = Ending::Failure(Exit::Code(0));
    }
    report.stdout.clear();
    attempt_of(report, launch)
}
