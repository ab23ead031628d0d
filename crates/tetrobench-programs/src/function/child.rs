//! The process in which a driver calls the function.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tetrobench_core::{Grid, JUDGE_SIDES, Size};
use tetrobench_harness::contestant::{Attempt, Outcome};
use tetrobench_runner::Program;
use tetrobench_runner::process::{self, Census, Ending, Exit, Launch, Report, Session};

use super::protocol::{self, GridFiles, Reply, Request};
use crate::solution::attempt_of;

/// Room for a huge grid as nested lists, and a few tables of the function's own.
const BYTES_PER_CELL: u64 = 64;
/// For rayon's threads, since contest code keeps whole grids on the stack.
const HELPER_STACK_BYTES: usize = 32 << 20;

/// How to start the function's driver on so many threads.
#[derive(Clone)]
pub(super) struct Driver {
    pub program: Arc<Program>,
    pub grids: Arc<GridFiles>,
    pub threads: usize,
}

/// A process that lives from call to call, and is stopped between them. After an `Err` it is gone.
pub(super) struct Child {
    session: Session,
    launch: Launch,
    /// The largest grid that its limits allow for.
    pub(super) largest: Size,
}

/// How closely a turn is watched from outside.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Watch {
    Not,
    /// The CPU time of the whole process tree is read before and after.
    CpuTime,
    /// Its threads are also counted while it runs, which disturbs its time.
    Threads,
}

impl Driver {
    /// Runs a process of its own on these requests.
    pub(super) fn run(&self, requests: &[u8], size: Size) -> io::Result<Report> {
        let Launch { invocation, time_limit, memory_limit, .. } = self.launch_for(size);
        let pool = self.program.launcher().pool();
        pool.run(&invocation, Some(requests), time_limit, Some(memory_limit))
    }

    /// One call, in a process of its own.
    pub(super) fn call_once(&self, grid: &Grid) -> io::Result<Attempt> {
        let report = self.run(&protocol::one_call(grid), grid.size())?;
        let reply = report.stdout.lines().nth(1).and_then(Reply::read);
        let reply = reply.filter(|_| report.ending == Ending::Success);
        let attempt = ended(report, &self.launch_for(grid.size()));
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
        let launch = self.launch_for(largest);
        let pool = self.program.launcher().pool();
        let session = pool.session(&launch.invocation, Some(launch.memory_limit), true)?;
        let mut child = Child { session, launch, largest };
        // It says first that it is ready.
        Ok(exchange(&mut child.session, &child.launch, &[], |_| Some(()))?.map(|()| child))
    }

    /// The judge's limits are meant for its largest grid on one thread, so they grow with either.
    /// For a larger grid, a limit that the user gave stays as it is.
    fn launch_for(&self, size: Size) -> Launch {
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
            launch.invocation.env.push(("RUST_MIN_STACK".into(), HELPER_STACK_BYTES.to_string()));
        }
        let arguments = [self.grids.folder().into(), self.threads.to_string().into()];
        launch.invocation.command.extend(arguments);
        launch
    }
}

impl Child {
    pub(super) fn call(&mut self, grid: &Grid) -> io::Result<Result<Attempt, Attempt>> {
        let read = |line: &str| Some(Reply::read(line)?.attempt);
        exchange(&mut self.session, &self.launch, &protocol::one_call(grid), read)
    }

    /// One time limit serves for all the calls.
    pub(super) fn take_turn(
        &mut self,
        request: &Request,
        watch: Watch,
    ) -> io::Result<Result<(Reply, Option<Census>), Attempt>> {
        let tree = (watch != Watch::Not).then(|| self.session.tree()).flatten();
        let before = tree.map(|tree| tree.cpu_time());
        let mut ask = || exchange(&mut self.session, &self.launch, &request.line(), Reply::read);
        let (reply, census) = match tree.filter(|_| watch == Watch::Threads) {
            Some(tree) => tree.census_during(ask),
            None => (ask(), None),
        };
        Ok(reply?.map(|mut reply| {
            // A driver sees neither the children that live on, nor which threads are its runtime's.
            if let Some((tree, before)) = tree.zip(before) {
                let children = reply.cpu.children;
                let all = (tree.cpu_time() + children).saturating_sub(before);
                (reply.cpu.process, reply.cpu.children) = (all, Duration::ZERO);
            }
            (reply, census)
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
