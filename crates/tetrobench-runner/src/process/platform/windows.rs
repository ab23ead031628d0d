//! Job objects. Closing one kills every process in it.

use std::cell::Cell;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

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

/// Windows has no limits for a child to inherit.
pub(crate) fn become_supervisor() {}

/// A program and all that it starts.
pub(crate) struct Group(Cell<Option<Job>>);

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
        Ok((child, Self(Cell::new(Some(job)))))
    }

    /// Not measured while it runs. The peak is read once it has ended.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        None
    }

    pub(crate) fn kill(&self) {
        self.0.take();
    }

    pub(crate) fn clear_up(self) {
        self.kill();
    }
}
