//! Makes a library's thread-local variables as quick as an executable's.
//!
//! A library finds each of them with a call, which makes a search that keeps its state there three
//! times as slow. In the initial-exec model it needs no call, but the loader must have set room aside
//! for every copy when the process began. glibc can be told to, from version 2.32.

use std::path::Path;
use std::{env, fs};

use elf::endian::AnyEndian;
use elf::{ElfBytes, abi};

use super::library::glibc_version;

const TUNABLES: &str = "GLIBC_TUNABLES";

pub(super) fn can_set_room_aside() -> bool {
    glibc_version().is_some_and(|version| version >= (2, 32))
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
    let room = format!("glibc.rtld.optional_static_tls={}", USUAL_ROOM + bytes);
    let all: Vec<_> = env::var(TUNABLES).into_iter().chain([room]).collect();
    (TUNABLES.to_owned(), all.join(":"))
}
