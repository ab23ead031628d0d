//! What the system tells of a thread's time on and off a core. Only Linux tells enough.

use std::ffi::c_long;
use std::fs::File;
use std::io::{Read, Seek};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// A thread that has slept may wait so long to start again, even on an idle core.
const WAKING: Duration = Duration::from_micros(100);

/// The scheduler's account of one thread. It holds a file open, and only that thread may read it.
pub struct Account(Option<File>);

#[derive(Clone, Copy)]
pub struct Reading {
    at: Instant,
    pub(crate) ran: Duration,
    /// Ready to run, and not running.
    pub(crate) waited: Duration,
    /// How often it has left its core to sleep or to wait.
    pub(crate) blocked: c_long,
    pub(crate) preempted: c_long,
}

pub fn can_see_waits() -> bool {
    Account::open().read().is_some()
}

impl Account {
    /// Of the calling thread.
    pub fn open() -> Self {
        Self(File::open("/proc/thread-self/schedstat").ok())
    }

    pub fn read(&self) -> Option<Reading> {
        let (mut file, mut bytes) = (self.0.as_ref()?, [0; 64]);
        let (at, ran) = (Instant::now(), ThreadTime::try_now().ok()?.as_duration());
        let length = file.rewind().and_then(|()| file.read(&mut bytes)).ok()?;
        // A kernel that keeps no such account writes zeros.
        let line = str::from_utf8(&bytes[..length]).ok().filter(|line| line.trim() != "0 0 0")?;
        let waited = Duration::from_nanos(line.split(' ').nth(1)?.parse().ok()?);
        let (blocked, preempted) = switches()?;
        Some(Reading { at, ran, waited, blocked, preempted })
    }

    /// For how long the thread has been kept from running, by other threads or by the host of a
    /// virtual machine. The host's share can be seen only in a thread that has not slept.
    pub fn lost_since(&self, before: Option<Reading>) -> Duration {
        let Some((before, now)) = before.zip(self.read()) else { return Duration::ZERO };
        let lost = match now.blocked == before.blocked {
            true => (now.at - before.at).saturating_sub(now.ran - before.ran),
            false => now.waited - before.waited,
        };
        if now.preempted == before.preempted { lost.saturating_sub(WAKING) } else { lost }
    }
}

fn switches() -> Option<(c_long, c_long)> {
    cfg_select! {
        target_os = "linux" => {
            use nix::sys::resource::{UsageWho, getrusage};
            let usage = getrusage(UsageWho::RUSAGE_THREAD).ok();
            usage.map(|it| (it.voluntary_context_switches(), it.involuntary_context_switches()))
        }
        _ => None,
    }
}
