//! Process groups, signals and resource limits.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use nix::time::ClockId;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Access, access};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::Usage;
use super::lifeline::Lifeline;
use super::procfs::{children_of, usage_of_descendants};
use crate::process::CpuTimes;
use crate::process::protocol::Exit;

/// Half the judge's memory, so that endless recursion is a crash and not a memory verdict.
const STACK_BYTES: u64 = 256 << 20;
/// The system's usual size.
const LEAST_STACK_BYTES: u64 = 8 << 20;
/// Each thread reserves a whole stack, so under `ulimit -v` a runtime needs room for many.
const STACKS_IN_ADDRESS_SPACE: u64 = 64;
/// Linux ignores a limit of 0 if it pipes cores to a crash handler, but not one of 1.
const CORE_BYTES: u64 = cfg!(target_os = "linux") as u64;

pub(crate) const PYTHON: &[&str] = &["python3", "python"];
/// Node does not look at the stack it really has. This fits under macOS's hard limit of 64 MB.
pub(crate) const NODE_OPTIONS: &[&str] = &["--stack-size=50000"];

/// For C and C++.
pub(crate) const LINK_FLAGS: &[&str] = &["-lm"];

pub(crate) fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

/// Whether the system refuses to run a file whose own permissions allow it.
pub(crate) fn is_on_noexec_mount(path: &Path) -> bool {
    is_executable(path) && access(path, Access::EXEC_OK) == Err(rustix::io::Errno::ACCESS)
}

/// Linux reports a pipe with no reader as an error, and macOS as a hang-up.
pub(crate) fn has_no_reader(output: impl AsFd) -> bool {
    let mut polled = [PollFd::new(&output, PollFlags::OUT)];
    poll(&mut polled, Some(&Timespec::default())).is_ok()
        && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

pub(crate) fn use_own_group(command: &mut Command) {
    command.process_group(0);
}

pub(crate) fn exit_of(status: ExitStatus) -> Exit {
    status.signal().map_or(Exit::Code(status.code().unwrap_or(1)), Exit::Signal)
}

pub(crate) fn name_of(exit: Exit) -> Option<&'static str> {
    let Exit::Signal(signal) = exit else { return None };
    Some(match signal {
        libc::SIGABRT => "SIGABRT",
        libc::SIGALRM => "SIGALRM",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGHUP => "SIGHUP",
        libc::SIGILL => "SIGILL",
        libc::SIGINT => "SIGINT",
        libc::SIGKILL => "SIGKILL",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGSYS => "SIGSYS",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGXCPU => "SIGXCPU",
        libc::SIGXFSZ => "SIGXFSZ",
        _ => return None,
    })
}

pub(crate) fn unread_bytes(pipe: &PipeReader) -> Option<u64> {
    rustix::io::ioctl_fionread(pipe).ok()
}

/// Returns the real stdin and stdout, and leaves the null device in their place.
pub fn take_over_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    let nowhere = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nowhere).and_then(|()| rustix::stdio::dup2_stdout(&nowhere))?;
    Ok((input.into(), output.into()))
}

/// The supervisor has given the main thread one.
pub fn with_large_stack(work: impl FnOnce() -> io::Result<()> + Send) -> io::Result<()> {
    work()
}

pub(crate) fn cpu_times() -> Option<CpuTimes> {
    let children = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let micros = (children.user_time() + children.system_time()).num_microseconds();
    Some(CpuTimes {
        thread: ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok()?.into(),
        process: ClockId::CLOCK_PROCESS_CPUTIME_ID.now().ok()?.into(),
        children: Duration::from_micros(micros.try_into().ok()?),
    })
}

/// Calls `set_handlers`, and then ignores hang-ups again if `nohup` had asked for that.
#[allow(unsafe_code, reason = "no safe wrapper tells whether a signal is ignored")]
pub(crate) fn keeping_hangups_ignored(set_handlers: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code, and the old disposition is only compared.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let were_ignored = ignore_hangups() == libc::SIG_IGN;
    set_handlers();
    if were_ignored {
        ignore_hangups();
    }
}

/// Sets up what programs inherit. Each step is a courtesy, so a refusal is not an error.
pub(crate) fn become_supervisor() {
    set_soft_limit(Resource::Core, CORE_BYTES);
    // Orphans then become our children, even those that have left their group.
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// What a program's first thread gets, unless its language wants less.
pub fn stack_bytes() -> u64 {
    let address_space = process::getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    (address_space / STACKS_IN_ADDRESS_SPACE).clamp(LEAST_STACK_BYTES, STACK_BYTES)
}

pub(crate) fn set_stack_of_children(wanted: Option<u64>) {
    set_soft_limit(Resource::Stack, wanted.unwrap_or(STACK_BYTES).min(stack_bytes()));
}

fn set_soft_limit(resource: Resource, wanted: u64) {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
    let _ = process::setrlimit(resource, Rlimit { current, maximum });
}

/// A program and all that it starts.
pub(crate) struct ProcessTree {
    leader: Pid,
    _lifeline: Lifeline,
}

impl ProcessTree {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use_own_group(command);
        let lifeline = Lifeline::new()?;
        let child = command.spawn()?;
        let leader = Pid::from_child(&child);
        lifeline.tie_to(leader);
        Ok((child, Self { leader, _lifeline: lifeline }))
    }

    pub(crate) fn usage(&self) -> Usage {
        usage_of_descendants(self.leader)
    }

    /// Its CPU time once it has ended, given what the system `reported` on its first process.
    pub(crate) fn final_cpu_time(&self, reported: Duration) -> Duration {
        reported
    }

    pub(crate) fn set_paused(&self, is_paused: bool) {
        let signal = if is_paused { Signal::STOP } else { Signal::CONT };
        let _ = process::kill_process_group(self.leader, signal);
    }

    /// For a program that is still running. It may have moved to another group.
    pub(crate) fn kill(&self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let _ = process::kill_process(self.leader, Signal::KILL);
    }

    /// Kills whatever is left, once the program itself has been waited for.
    pub(crate) fn clear_up(self) {
        let _ = process::kill_process_group(self.leader, Signal::KILL);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pipe_has_a_reader_until_that_is_closed() {
        let (reader, writer) = io::pipe().unwrap();
        assert!(!has_no_reader(&writer));
        drop(reader);
        assert!(has_no_reader(&writer));
        assert!(!has_no_reader(tempfile::tempfile().unwrap()));
    }
}
