//! What Linux's `/proc` shows of our descendants. Elsewhere its files are missing, and read as empty.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{self, Pid};

use super::{Activity, Usage};

/// In `stat`, counted from the state: user and system time, then those of waited-for children.
const CPU_TIME_FIELDS: std::ops::Range<usize> = 11..15;

pub(super) fn usage_of_descendants(program: Pid) -> Usage {
    let mut usage = Usage::default();
    let mut pending = children_of(process::getpid());
    // Not every kernel lists children.
    if pending.is_empty() {
        pending.push(program);
    }
    // A parent is read before its children, so one that it reaps meanwhile is not counted twice.
    while let Some(pid) = pending.pop() {
        let folder = folder_of(pid);
        usage.cpu_time += cpu_time_in(&folder);
        usage.peak_memory = usage.peak_memory.max(peak_memory_in(&folder));
        for thread in threads_of(pid) {
            usage.activity = usage.activity.max(activity_in(&thread));
            pending.extend(children_in(&thread));
        }
    }
    usage
}

pub(super) fn children_of(parent: Pid) -> Vec<Pid> {
    threads_of(parent).flat_map(|thread| children_in(&thread)).collect()
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn threads_of(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder_of(pid).join("task")).into_iter().flatten().flatten().map(|it| it.path())
}

fn read(folder: &Path, name: &str) -> String {
    // A program's name is in some of these files, and may be cut in the middle of a character.
    String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap_or_default()).into_owned()
}

fn children_in(thread: &Path) -> Vec<Pid> {
    let list = read(thread, "children");
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// The fields of `stat` from the state on. The name before them may hold any character.
fn stat_in(folder: &Path) -> String {
    read(folder, "stat").rsplit_once(") ").unwrap_or_default().1.to_owned()
}

fn cpu_time_in(folder: &Path) -> Duration {
    let stat = stat_in(folder);
    let fields = stat.split(' ').take(CPU_TIME_FIELDS.end).skip(CPU_TIME_FIELDS.start);
    let ticks: u64 = fields.filter_map(|field| field.parse::<u64>().ok()).sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
}

fn peak_memory_in(folder: &Path) -> Option<u64> {
    let status = read(folder, "status");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

fn activity_in(thread: &Path) -> Activity {
    let is_harness_stopped =
        || process::getppid().is_some_and(|pid| stat_in(&folder_of(pid)).starts_with(['T', 't']));
    match stat_in(thread).chars().next() {
        Some('R' | 'D') => Activity::Ready,
        Some('T' | 't') if is_harness_stopped() => Activity::Suspended,
        // One that is stopped alone has most likely stopped itself, or read the terminal.
        Some('S' | 'T' | 't') => Activity::Waiting,
        _ => Activity::Unknown,
    }
}
