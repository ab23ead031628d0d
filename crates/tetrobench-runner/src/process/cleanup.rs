//! Keeps track of supervisors and scratch folders, so that an interrupt can end them all.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

struct Registry {
    supervisors: BTreeMap<u32, Child>,
    folders: BTreeMap<PathBuf, TempDir>,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { supervisors: BTreeMap::new(), folders: BTreeMap::new() });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every running program and removes every scratch folder. The caller must then exit:
/// other threads block for good at their next use of a program, instead of reporting its death.
pub fn stop_everything() {
    let mut registry = registry();
    std::mem::take(&mut registry.supervisors).into_values().for_each(dismiss);
    registry.folders.clear();
    std::mem::forget(registry);
}

/// Waiting closes its stdin, which tells it to kill what it runs and leave.
fn dismiss(mut supervisor: Child) {
    let _ = supervisor.wait();
}

/// A supervisor that is dismissed when this is dropped.
pub(super) struct Tracked(u32);

impl Tracked {
    pub(super) fn new(supervisor: Child) -> Self {
        let id = supervisor.id();
        registry().supervisors.insert(id, supervisor);
        Self(id)
    }

    pub(super) fn with_stdin(
        &self,
        write: impl FnOnce(&mut ChildStdin) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut registry = registry();
        let stdin = registry.supervisors.get_mut(&self.0).and_then(|child| child.stdin.as_mut());
        write(stdin.ok_or(io::ErrorKind::BrokenPipe)?)
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        registry().supervisors.remove(&self.0).into_iter().for_each(dismiss);
    }
}

/// A temporary folder that is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut registry = registry();
        let folder = TempDir::with_prefix("tetrobench-")?;
        let path = folder.path().to_owned();
        registry.folders.insert(path.clone(), folder);
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        registry().folders.remove(&self.0);
    }
}
