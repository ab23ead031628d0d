//! Someone's own solution, built and ready to run.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::process::{Invocation, Launch, Launcher, Pool, Runtime, Scratch, Supervisor, platform};
use crate::toolchain::{BuildDir, BuildError, Language, USUAL_TIME_LIMIT};

/// `None` is what the judge allows the language.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

#[derive(Clone)]
pub struct BuildOptions {
    /// `None` goes by the file's extension.
    pub language: Option<&'static Language>,
    pub limits: Limits,
    pub supervisor: Supervisor,
}

pub struct Program {
    name: String,
    // Fields drop in order: processes end before their folder goes.
    launcher: Launcher,
    _scratch: Scratch,
}

impl Program {
    /// A command, run as it is in the current folder with no shell.
    pub fn command(
        name: String,
        command: Vec<OsString>,
        options: &BuildOptions,
    ) -> io::Result<Self> {
        let scratch = Scratch::new()?;
        let launch = Launch {
            invocation: Invocation { command, ..Invocation::default() },
            runtime: Runtime::Other,
            time_limit: options.limits.time.unwrap_or(USUAL_TIME_LIMIT),
            memory_limit: options.limits.memory_bytes.unwrap_or(512 << 20),
        };
        let pool = Pool::new(options.supervisor.clone(), scratch.path());
        Ok(Self { name, launcher: Launcher::new(launch, pool), _scratch: scratch })
    }

    /// An executable, or source that is built here, once, in a scratch folder.
    pub fn from_file(path: &Path, options: &BuildOptions) -> Result<Self, BuildError> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file").into());
        }
        let (name, absolute) = (path.display().to_string(), std::path::absolute(path)?);
        let Some(language) = options.language.or(Language::of(path)) else {
            return match platform::is_executable(path) {
                true => Ok(Self::command(name, vec![absolute.into()], options)?),
                false => Err(BuildError::UnknownKind),
            };
        };
        let scratch = Scratch::new()?;
        let pool = Pool::new(options.supervisor.clone(), scratch.path());
        let memory_limit = options.limits.memory_bytes.unwrap_or(512 << 20);
        let invocation =
            (language.build)(&BuildDir::open(&absolute, scratch.path(), &pool, memory_limit)?)?;
        let runtime = match language.extensions[0] {
            "py" => Runtime::Python,
            "java" => Runtime::Jvm { javac: which::which("javac").ok() },
            "js" => Runtime::Node,
            _ => Runtime::Other,
        };
        let time_limit = options.limits.time.unwrap_or(language.time_limit);
        let launch = Launch { invocation, runtime, time_limit, memory_limit };
        Ok(Self { name, launcher: Launcher::new(launch, pool), _scratch: scratch })
    }

    /// Whether the file's extension is that of a language that can be built.
    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn launcher(&self) -> &Launcher {
        &self.launcher
    }
}
