//! The small process that starts programs, holds them to their limits and clears up after them.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::platform::{self, Group};
use super::protocol::{Ending, Invocation, Report, Request, Response, receive, send};

/// How often a running program is checked against its limits.
const TICK: Duration = Duration::from_millis(10);
/// More than this on stdout is over the output limit.
const MOST_STDOUT: usize = 1 << 20;
/// Stderr has no limit. A compiler's cause is at its start, and a crash's at its end.
const KEPT_STDERR: usize = 1 << 14;

/// Runs requests from `input` until it closes. This changes the limits of the whole process.
pub fn serve_supervisor(
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    static IS_ABANDONED: AtomicBool = AtomicBool::new(false);
    platform::become_supervisor();
    let (sender, requests) = mpsc::channel::<Request>();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while receive(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        IS_ABANDONED.store(true, Ordering::Relaxed);
    });
    for request in requests {
        let program = request.invocation.command.first().cloned().unwrap_or_default();
        let response: Response = run(request, &IS_ABANDONED)
            .map_err(|error| format!("cannot run {}: {error}", program.display()));
        if IS_ABANDONED.load(Ordering::Relaxed) {
            break;
        }
        send(&mut output, &response)?;
    }
    Ok(())
}

fn run(request: Request, is_abandoned: &AtomicBool) -> io::Result<Report> {
    let mut command = command_for(&request.invocation)?;
    command.stdin(request.stdin.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
    let start = Instant::now();
    let (mut child, group) = Group::spawn(&mut command)?;
    let stdout = Capture::start(child.stdout.take().expect("stdout is piped"), keep_stdout);
    let stderr = Capture::start(child.stderr.take().expect("stderr is piped"), keep_stderr);
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send((child.wait4(), start.elapsed())));

    let mut limit_hit = None;
    let (usage, elapsed) = loop {
        if let Ok(exit) = exit.recv_timeout(TICK) {
            break exit;
        }
        limit_hit = limit_hit.or_else(|| {
            if stdout.length() > MOST_STDOUT {
                Some(Ending::OutputLimit)
            } else if request.memory_limit.is_some_and(|limit| group.peak_memory() > Some(limit)) {
                Some(Ending::MemoryLimit)
            } else {
                (start.elapsed() > request.time_limit).then_some(Ending::TimeLimit)
            }
        });
        if limit_hit.is_some() || is_abandoned.load(Ordering::Relaxed) {
            group.kill();
        }
    };
    group.clear_up();

    let (usage, stdout, stderr) = (usage?, stdout.finish(), stderr.finish());
    let ending = match limit_hit {
        Some(limit) => limit,
        None if stdout.len() > MOST_STDOUT => Ending::OutputLimit,
        None if elapsed > request.time_limit => Ending::TimeLimit,
        None if usage.status.success() => Ending::Success,
        None => Ending::Failure(usage.status.to_string()),
    };
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let shown =
        if ending == Ending::OutputLimit { stdout.len().min(KEPT_STDERR) } else { stdout.len() };
    let peak_memory = Some(usage.rusage.maxrss).filter(|&bytes| bytes > 0);
    Ok(Report {
        ending,
        elapsed,
        peak_memory,
        stdout: text(&stdout[..shown]),
        stderr: text(&stderr),
    })
}

fn command_for(invocation: &Invocation) -> io::Result<Command> {
    let (program, arguments) =
        invocation.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command
        .args(arguments)
        .envs(invocation.env.iter().cloned())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(folder) = &invocation.folder {
        command.current_dir(folder);
    }
    Ok(command)
}

fn keep_stdout(kept: &mut Vec<u8>) {
    kept.truncate(MOST_STDOUT + 1);
}

fn keep_stderr(kept: &mut Vec<u8>) {
    if kept.len() > KEPT_STDERR {
        kept.drain(KEPT_STDERR / 2..kept.len() - KEPT_STDERR / 2);
    }
}

/// Drains a pipe on a thread of its own, so that the program never blocks on it.
struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl Capture {
    fn start(mut pipe: impl Read + Send + 'static, trim: fn(&mut Vec<u8>)) -> Self {
        let kept = Arc::new(Mutex::new(Vec::new()));
        let (sender, closed) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 13];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(&buffer[..length]);
                trim(&mut kept);
            }
            sender.send(())
        });
        Self { kept, closed }
    }

    fn length(&self) -> usize {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn finish(self) -> Vec<u8> {
        // Where a process can slip out of its group unseen, it may hold the pipe open for ever.
        let _ = self.closed.recv_timeout(Duration::from_secs(2));
        std::mem::take(&mut self.kept.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
