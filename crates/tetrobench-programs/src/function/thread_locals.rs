//! Makes a library's thread-local variables as quick as an executable's.
//!
//! A library finds each of them with a call, which makes a search that keeps its state there three
//! times as slow. In the initial-exec model it needs no call, but the loader must have set room aside
//! for every copy when the process began. glibc can be told to, from version 2.32.

use std::fs;
use std::path::Path;

use elf::endian::AnyEndian;
use elf::{ElfBytes, abi};
use tetrobench_runner::source::Code;
use tetrobench_runner::toolchain::Family;

use super::library::glibc_version;

/// What a compiler needs for that model: its flags, and its variables.
type Options = (&'static [&'static str], &'static [(&'static str, &'static str)]);

pub(super) fn options_for(code: &Code<'_>) -> Options {
    match code.family {
        _ if glibc_version().is_none_or(|version| version < (2, 32)) => (&[], &[]),
        Family::C | Family::Cpp => (&["-ftls-model=initial-exec"], &[]),
        // The flag is unstable, so only a file that needs it is made to depend on it.
        Family::Rust if code.blanked.contains("thread_local") => {
            (&["-Ztls-model=initial-exec"], &[("RUSTC_BOOTSTRAP", "1")])
        }
        _ => (&[], &[]),
    }
}

/// The bytes that one copy needs.
pub(super) fn size_in(library: &Path) -> Option<u64> {
    let bytes = fs::read(library).ok()?;
    let segments = ElfBytes::<AnyEndian>::minimal_parse(&bytes).ok()?.segments()?;
    segments.iter().find(|it| it.p_type == abi::PT_TLS).map(|it| it.p_memsz + it.p_align)
}

/// The variable that sets so many bytes aside, on top of what other libraries may take.
pub(super) fn room_for(bytes: u64) -> (String, String) {
    const USUAL_ROOM: u64 = 512;
    ("GLIBC_TUNABLES".into(), format!("glibc.rtld.optional_static_tls={}", USUAL_ROOM + bytes))
}
