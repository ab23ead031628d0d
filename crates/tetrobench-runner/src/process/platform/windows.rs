//! Job objects. Closing one kills every process in it.

use std::fs::File;
use std::io::{self, PipeReader};
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessTimes, GetThreadTimes,
};

use super::{Activity, Remains, ThreadUsage, Usage};
use crate::process::CpuTimes;
use crate::process::protocol::Exit;

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Here `python3` is often a stub that opens the Microsoft Store.
pub(crate) const PYTHON: &[&str] = &["py", "python"];
/// The stack's size is fixed in `node.exe`.
pub(crate) const NODE_OPTIONS: &[&str] = &[];

/// For C and C++. Another program's `libstdc++-6.dll` may come first on the PATH, and there is no `m.lib`.
pub(crate) const LINK_FLAGS: &[&str] = &["-static"];

pub(crate) fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

pub(crate) fn is_on_noexec_mount(_: &Path) -> bool {
    false
}

/// Windows tells only when something is written.
pub(crate) fn has_no_reader(_: impl AsHandle) -> bool {
    false
}

pub(crate) fn use_own_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub(crate) fn exit_of(status: ExitStatus) -> Exit {
    Exit::Code(status.code().unwrap_or(1))
}

/// A crash is an exit code here.
pub(crate) fn name_of(exit: Exit) -> Option<&'static str> {
    let Exit::Code(code) = exit else { return None };
    Some(match code {
        status::STATUS_ACCESS_VIOLATION => "STATUS_ACCESS_VIOLATION",
        status::STATUS_DLL_NOT_FOUND => "STATUS_DLL_NOT_FOUND",
        status::STATUS_HEAP_CORRUPTION => "STATUS_HEAP_CORRUPTION",
        status::STATUS_ILLEGAL_INSTRUCTION => "STATUS_ILLEGAL_INSTRUCTION",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "STATUS_INTEGER_DIVIDE_BY_ZERO",
        status::STATUS_STACK_BUFFER_OVERRUN => "STATUS_STACK_BUFFER_OVERRUN",
        status::STATUS_STACK_OVERFLOW => "STATUS_STACK_OVERFLOW",
        _ => return None,
    })
}

/// Of no use while a program cannot be seen waiting.
pub(crate) fn unread_bytes(_: &PipeReader) -> Option<u64> {
    None
}

/// Windows shows no thread's wait for a core, so these three know nothing.
pub(crate) fn threads_under(_: u32) -> Vec<ThreadUsage> {
    Vec::new()
}

pub(crate) fn cpu_time_under(_: u32) -> Duration {
    Duration::ZERO
}

pub(crate) fn await_end(_: &Child) -> Option<(Remains, Instant)> {
    None
}

/// Returns the real stdin and stdout, and leaves the null device in their place.
#[allow(unsafe_code, reason = "the C library's descriptors have no safe wrapper")]
pub fn take_over_streams() -> io::Result<(File, File)> {
    let input = io::stdin().as_handle().try_clone_to_owned()?;
    let output = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: the name ends in a zero, and the descriptor stays open. This also sets the process's
    // standard handles.
    unsafe {
        let nowhere = libc::open(c"NUL".as_ptr(), libc::O_RDWR);
        libc::dup2(nowhere, 0);
        libc::dup2(nowhere, 1);
    }
    Ok((input.into(), output.into()))
}

/// As much as programs get.
pub fn with_large_stack(work: impl FnOnce() -> io::Result<()> + Send) -> io::Result<()> {
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().stack_size(stack_bytes() as usize).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn stack_bytes() -> u64 {
    256 << 20
}

#[allow(unsafe_code, reason = "the calls have no safe wrapper")]
pub(crate) fn cpu_times() -> Option<CpuTimes> {
    let [thread, process] = [true, false].map(|is_thread| {
        let mut times = [status::FILETIME::default(); 4];
        let [start, end, kernel, user] = &mut times;
        // SAFETY: the handles stand for the caller, and each pointer is to a `FILETIME`.
        unsafe {
            match is_thread {
                true => GetThreadTimes(GetCurrentThread(), start, end, kernel, user),
                false => GetProcessTimes(GetCurrentProcess(), start, end, kernel, user),
            }
        };
        let ticks = |it: &status::FILETIME| {
            u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime)
        };
        Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
    });
    Some(CpuTimes { thread, process, children: Duration::ZERO })
}

/// Windows has no hang-ups.
pub(crate) fn keeping_hangups_ignored(set_handlers: impl FnOnce()) {
    set_handlers();
}

/// Programs inherit this, so that a crash ends them instead of opening a dialog.
#[allow(unsafe_code, reason = "the call has no safe wrapper")]
pub(crate) fn become_supervisor() {
    // SAFETY: it takes plain flags, and changes only a setting of this process.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// An executable names its own.
pub(crate) fn set_stack_of_children(_: Option<u64>) {}

/// A program and all that it starts.
pub(crate) struct ProcessTree {
    job: Job,
    leader: OwnedHandle,
    started_at: Instant,
}

impl ProcessTree {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        use_own_group(command);
        let mut child = command.spawn()?;
        // A very quick program may have ended already, which is no fault.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(io::Error::other(error));
        }
        let leader = child.as_handle().try_clone_to_owned()?;
        Ok((child, Self { job, leader, started_at: Instant::now() }))
    }

    pub(crate) fn usage(&self) -> Usage {
        // The job counts committed memory, which an array that is never touched would inflate.
        let memory = get_process_memory_info(self.leader.as_raw_handle() as isize);
        Usage {
            cpu_time: self.cpu_time(),
            peak_memory: memory.ok().map(|memory| memory.peak_working_set_size as u64),
            activity: Activity::Unknown,
            threads: Vec::new(),
        }
    }

    /// Its CPU time once it has ended. What the system reports on its first process is only part.
    pub(crate) fn final_cpu_time(&self, _reported: Duration) -> Duration {
        self.cpu_time()
    }

    #[allow(unsafe_code, reason = "the call has no safe wrapper")]
    pub(crate) fn kill(&self) {
        // SAFETY: the job's handle is open for as long as `self` lives.
        unsafe { TerminateJobObject(self.job.handle() as _, 1) };
    }

    /// Windows has no documented way to stop a whole process.
    pub(crate) fn set_paused(&self, _: bool) {}

    pub(crate) fn clear_up(self) {
        self.kill();
    }

    fn cpu_time(&self) -> Duration {
        match self.job.query_basic_and_io_accounting_info() {
            Ok(account) if account.total_page_fault_count > 0 => {
                account.total_user_time + account.total_kernel_time
            }
            // No program runs without a page fault, so this job keeps no account, as under Wine.
            _ => self.started_at.elapsed(),
        }
    }
}
