//! Compiles the JVM's worker, once for each JDK while this process lives.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use crate::process::cleanup::{Scratch, lock};
use crate::process::connection::Supervisor;
use crate::process::error::RunError;
use crate::process::pool::Pool;
use crate::process::protocol::{Ending, Invocation};

pub(super) const MAIN_CLASS: &str = "TetrobenchWorker";

const SOURCES: [(&str, &str); 2] = [
    ("TetrobenchWorker.java", include_str!("TetrobenchWorker.java")),
    ("TetrobenchLoader.java", include_str!("TetrobenchLoader.java")),
];
const BUILD_TIME_LIMIT: Duration = Duration::from_secs(60);
/// These make a short run of `javac` take less CPU time.
const QUICK_START: [&str; 4] =
    ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-proc:none"];

/// Each file's name and contents.
type Files = Vec<(OsString, Vec<u8>)>;

impl Pool {
    /// Returns at once, and compiles the worker beside the program instead of after it.
    pub fn prepare_jvm_worker(&self, javac: &Path) {
        let supervisor = self.supervisor().subordinate();
        let (shared, javac) = (supervisor.clone(), javac.to_owned());
        // An error is met again, and reported, by the first run that needs the worker.
        let thread = thread::spawn(move || drop(worker_classes(&shared, &javac)));
        self.keep(BackgroundBuild { supervisor, thread: Some(thread) });
    }
}

/// Dropping it stops the build.
struct BackgroundBuild {
    supervisor: Supervisor,
    thread: Option<JoinHandle<()>>,
}

impl Drop for BackgroundBuild {
    fn drop(&mut self) {
        self.supervisor.cancel();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Waits for a build that is under way. There are no classes if `javac` refuses the source.
pub(super) fn worker_classes(supervisor: &Supervisor, javac: &Path) -> io::Result<Files> {
    static COMPILED: Mutex<BTreeMap<PathBuf, Files>> = Mutex::new(BTreeMap::new());
    let mut compiled = lock(&COMPILED);
    if !compiled.contains_key(javac) {
        compiled.insert(javac.to_owned(), compile(supervisor, javac)?);
    }
    Ok(compiled[javac].clone())
}

fn compile(supervisor: &Supervisor, javac: &Path) -> io::Result<Files> {
    let scratch = Scratch::new()?;
    let mut command = vec![javac.into()];
    command.extend(QUICK_START.map(OsString::from));
    for (name, source) in SOURCES {
        fs::write(scratch.path().join(name), source).map_err(RunError::temporary_folder)?;
        command.push(name.into());
    }
    let invocation = Invocation {
        command,
        env_remove: ["CLASSPATH", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"]
            .map(String::from)
            .into(),
        folder: Some(scratch.path().into()),
        ..Invocation::default()
    };
    let pool = Pool::new(supervisor.clone(), scratch.path());
    let mut classes = Files::new();
    if pool.run(&invocation, None, BUILD_TIME_LIMIT, None)?.ending == Ending::Success {
        for entry in fs::read_dir(scratch.path())? {
            let entry = entry?;
            if entry.path().extension().is_some_and(|extension| extension == "class") {
                classes.push((entry.file_name(), fs::read(entry.path())?));
            }
        }
    }
    Ok(classes)
}
