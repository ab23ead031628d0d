//! Process groups, and on Linux `/proc`. Elsewhere its files are missing, and read as empty.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::{fs, io};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

/// Half the judge's memory, so that endless recursion is a crash and not a memory verdict.
const STACK_BYTES: u64 = 256 << 20;

pub(crate) const PYTHON: &[&str] = &["python3", "python"];
/// Node does not look at the stack it really has. This fits under macOS's hard limit of 64 MB.
pub(crate) const NODE_OPTIONS: &[&str] = &["--stack-size=50000"];

pub(crate) fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

pub(crate) fn use_own_group(command: &mut Command) {
    command.process_group(0);
}

/// Sets up what programs inherit. Each step is a courtesy, so a refusal is not an error.
pub(crate) fn become_supervisor() {
    for (resource, wanted) in [(Resource::Stack, STACK_BYTES), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        let _ = process::setrlimit(resource, Rlimit { current, maximum });
    }
    // Orphans then become our children, even those that have left their group.
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// A program and all that it starts.
pub(crate) struct Group(Pid);

impl Group {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use_own_group(command);
        let child = command.spawn()?;
        let leader = Pid::from_child(&child);
        Ok((child, Self(leader)))
    }

    /// The highest resident peak among its processes so far, where that can be seen.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        let mut pending = children_of(process::getpid());
        let mut peak = None;
        while let Some(pid) = pending.pop() {
            pending.extend(children_of(pid));
            let status = fs::read_to_string(format!("/proc/{}/status", pid.as_raw_nonzero()))
                .unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            let kilobytes =
                line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
            peak = peak.max(kilobytes.map(|kilobytes| kilobytes << 10));
        }
        peak
    }

    /// For a program that is still running. It may have moved to another group.
    pub(crate) fn kill(&self) {
        let _ = process::kill_process_group(self.0, Signal::KILL);
        let _ = process::kill_process(self.0, Signal::KILL);
    }

    /// Kills whatever is left, once the program itself has been waited for.
    pub(crate) fn clear_up(self) {
        let _ = process::kill_process_group(self.0, Signal::KILL);
        // This fails as soon as we have no children left, which is usually at once.
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
            if reaped.is_some() {
                continue;
            }
            let orphans = children_of(process::getpid());
            if orphans
                .iter()
                .filter(|&&pid| process::kill_process(pid, Signal::KILL).is_ok())
                .count()
                == 0
            {
                break;
            }
            let _ = process::wait(WaitOptions::empty());
        }
    }
}

fn children_of(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
        .into_iter()
        .flatten()
        .flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
