//! Ends a program when its supervisor dies with no chance to kill it.
//!
//! The program inherits the reading end of a pipe that nobody writes to, and only the supervisor
//! has the writing end. When that closes, Linux sends a signal of our choice to the process group
//! that has asked for it. Other systems send only `SIGIO`, which does nothing there.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::Pid;

/// From Linux's `fcntl.h`.
#[cfg(target_os = "linux")]
const F_SETSIG: libc::c_int = 10;

pub(super) struct Lifeline {
    inherited: PipeReader,
    _held: PipeWriter,
}

impl Lifeline {
    /// The next process to be started inherits it.
    pub(super) fn new() -> io::Result<Self> {
        let (inherited, held) = io::pipe()?;
        fcntl_setfd(&inherited, FdFlags::empty())?;
        Ok(Self { inherited, _held: held })
    }

    /// This is a second line of defence, so a refusal is not an error.
    #[allow(unsafe_code, reason = "F_SETOWN has no safe wrapper")]
    pub(super) fn tie_to(&self, group: Pid) {
        let pipe = self.inherited.as_raw_fd();
        // SAFETY: the descriptor is open, and each command takes a plain number.
        unsafe {
            libc::fcntl(pipe, libc::F_SETOWN, -group.as_raw_nonzero().get());
            #[cfg(target_os = "linux")]
            libc::fcntl(pipe, F_SETSIG, libc::SIGKILL);
            libc::fcntl(pipe, libc::F_SETFL, libc::O_ASYNC);
        }
    }
}
