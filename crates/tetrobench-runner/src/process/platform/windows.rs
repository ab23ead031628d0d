//! Job objects. Closing one kills every process in it.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{self as jobs, JOBOBJECTINFOCLASS};

use super::{Activity, Usage};
use crate::process::protocol::Exit;

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Here `python3` is often a stub that opens the Microsoft Store.
pub(crate) const PYTHON: &[&str] = &["py", "python"];
/// The stack's size is fixed in `node.exe`.
pub(crate) const NODE_OPTIONS: &[&str] = &[];

pub(crate) fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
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

/// The writing end of a pipe cannot tell.
pub(crate) fn is_drained(_: &ChildStdin) -> bool {
    false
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

/// A program and all that it starts.
pub(crate) struct Group(Job);

impl Group {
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
        Ok((child, Self(job)))
    }

    pub(crate) fn usage(&self) -> Usage {
        let times: jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(jobs::JobObjectBasicAccountingInformation);
        let memory: jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(jobs::JobObjectExtendedLimitInformation);
        let hundreds_of_nanoseconds = (times.TotalUserTime + times.TotalKernelTime) as u64;
        Usage {
            cpu_time: Duration::from_nanos(100 * hundreds_of_nanoseconds),
            peak_memory: Some(memory.PeakProcessMemoryUsed as u64),
            activity: Activity::Unknown,
        }
    }

    #[allow(unsafe_code, reason = "the call has no safe wrapper")]
    pub(crate) fn kill(&self) {
        // SAFETY: the job's handle is open for as long as `self` lives.
        unsafe { jobs::TerminateJobObject(self.0.handle() as _, 1) };
    }

    pub(crate) fn clear_up(self) {
        self.kill();
    }

    /// `T` is the plain structure of numbers that goes with `class`. A refusal leaves it zeroed.
    #[allow(unsafe_code, reason = "the call has no safe wrapper")]
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut value = T::default();
        let (job, into) = (self.0.handle() as _, (&raw mut value).cast());
        // SAFETY: the handle is open, and at most the size of `value` is written to it.
        unsafe {
            jobs::QueryInformationJobObject(
                job,
                class,
                into,
                size_of::<T>() as u32,
                std::ptr::null_mut(),
            )
        };
        value
    }
}
