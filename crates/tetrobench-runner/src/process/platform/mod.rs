//! Everything about processes that differs between operating systems.
//!
//! | | Linux | Other Unix | Windows |
//! |---|---|---|---|
//! | Kills what a program leaves behind | all | its process group | its job |
//! | Memory limit | while it runs | once it ends | once it ends |
//! | Large stack | yes | up to the hard limit | no |

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;
