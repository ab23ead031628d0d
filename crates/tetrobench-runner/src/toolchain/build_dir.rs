//! A source file, a scratch folder, and the means to run a compiler there.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::compiler::Compiler;
use super::environment;
use super::error::BuildError;
use super::family::Family;
use super::language::Language;
use super::note::Note;
use crate::process::{Ending, Exit, Invocation, Pool, RunError, Runtime};
use crate::source::{Code, Source, pattern};

const BUILD_TIME_LIMIT: Duration = Duration::from_secs(90);
const BUILD_MEMORY_LIMIT: u64 = 2 << 30;

/// What a build has beyond the judge's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras<'a> {
    /// For the compiler. They follow the usual ones, and so override them.
    pub flags: &'a [&'a str],
    /// Names and texts of files to put beside the source.
    pub files: &'a [(&'a str, &'a str)],
    /// Text to compile in place of the source, with `{source}` for the name of the source's copy.
    /// In Rust it follows the source instead, which stays the root of its crate.
    pub driver: Option<&'a str>,
    /// A script or a main class, among `files`, to run in place of the source's own.
    pub entry: Option<&'a str>,
    /// Lets a C or C++ compiler warn.
    pub keeps_warnings: bool,
    /// Variables for the program.
    pub env: &'a [(&'a str, &'a str)],
}

/// Where a program is built and run.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub folder: &'a Path,
    pub pool: &'a Pool,
    /// The user's own, which overrides the language's.
    pub memory_limit: Option<u64>,
    pub compiler: Option<&'a Compiler>,
    /// The tool has built the user's own text, so a refusal needs no costly second look.
    pub is_rebuild: bool,
}

pub(crate) struct Built {
    pub invocation: Invocation,
    pub runtime: Runtime,
    /// The name of the source's copy.
    pub file: String,
    /// What the compiler printed.
    pub log: String,
    pub notes: Vec<Note>,
}

pub(super) struct BuildDir<'a> {
    pub source: &'a Source,
    pub language: &'static Language,
    pub extras: &'a Extras<'a>,
    pub site: Site<'a>,
}

impl Extras<'_> {
    /// Whether the build is the judge's own, and so the one that notes are for.
    pub(super) fn is_plain(&self) -> bool {
        self.flags.is_empty() && self.driver.is_none() && self.entry.is_none()
    }
}

impl BuildDir<'_> {
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.site.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.site.folder))?;
        fs::write(path, text.replace("\r\n", "\n"))
    }

    pub fn code(&self) -> Code<'_> {
        Code::new(&self.source.text, self.language.family)
    }

    pub fn memory_limit(&self) -> u64 {
        self.site.memory_limit.unwrap_or(self.language.memory_limit)
    }

    pub fn executable(&self) -> PathBuf {
        self.site.folder.join(executable_name())
    }

    /// Saves `text` as `file` and gives it to the language's tool. Returns what that printed.
    pub fn compile(&self, file: &str, text: &str, flags: &[&OsStr]) -> Result<String, BuildError> {
        let tool = self.tool()?;
        self.write(file, text)?;
        let root = self.write_driver(file)?;
        let root = self.path_of(root.as_deref().unwrap_or(file));
        let mut step = self.where_user_stands(self.build_step(tool, &root));
        step.command.extend(flags.iter().map(OsString::from));
        step.command.extend(self.extras.flags.iter().map(|&flag| {
            let is_file = self.extras.files.iter().any(|(name, _)| *name == flag);
            if is_file { self.path_of(flag) } else { flag.into() }
        }));
        if let Some(compiler) = self.compiler() {
            // `rustc` refuses a second one.
            let is_ours = |word: &OsString| word.to_string_lossy().starts_with("--edition=");
            step.command.retain(|word| compiler.standard().is_none() || !is_ours(word));
            step.command.extend(compiler.flags.iter().map(OsString::from));
        }
        self.run(&step, file)
    }

    /// How the tool is to name a file in the scratch folder.
    pub fn path_of(&self, name: &str) -> OsString {
        match self.compiler() {
            Some(_) => self.site.folder.join(name).into(),
            None => name.into(),
        }
    }

    /// A build that the user has named runs in their folder, so that its paths mean what they say.
    fn where_user_stands(&self, step: Invocation) -> Invocation {
        Invocation { folder: step.folder.filter(|_| self.compiler().is_none()), ..step }
    }

    pub fn tool(&self) -> Result<PathBuf, BuildError> {
        self.compiler().and_then(Compiler::tool).unwrap_or_else(|| self.language.tool())
    }

    /// The line in which the tool gives its version. A JVM may put warnings before it.
    pub fn version(&self) -> Option<String> {
        let ask = self.invoke(self.tool().ok()?, [self.language.version_flag]);
        let mut ask = self.where_user_stands(ask);
        // Python is chosen in the current folder, as its recipe tells.
        ask.folder.take_if(|_| self.language.family == Family::Python);
        let said = self.run(&ask, self.language.file).ok()?;
        Some(said.lines().find(|line| !line.contains("warning:"))?.trim().to_owned())
    }

    pub fn compiler(&self) -> Option<&Compiler> {
        self.site.compiler.filter(|compiler| compiler.suits(self.language.family))
    }

    /// The language's build command.
    pub fn build_step(&self, tool: PathBuf, source: &OsStr) -> Invocation {
        let arguments = self.language.build.iter().map(|&argument| match argument {
            "{source}" => source.to_owned(),
            "{executable}" => self.path_of(&executable_name()),
            _ => argument.into(),
        });
        self.invoke(tool, arguments)
    }

    /// A command to run in the scratch folder, where a stray `output.txt` does no harm.
    pub fn invoke(
        &self,
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) -> Invocation {
        let family = self.language.family;
        let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        Invocation {
            command: [program.into()]
                .into_iter()
                .chain(arguments.into_iter().map(Into::into))
                .collect(),
            env: environment::set_for(family)
                .map(owned)
                .chain(self.extras.env.iter().copied().map(owned))
                .collect(),
            folder: Some(self.site.folder.into()),
            env_remove: environment::removed_for(family),
            stack_bytes: None,
        }
    }

    /// Runs a step of the build. Returns what it printed, with the source's name for `file`.
    pub fn run(&self, step: &Invocation, file: &str) -> Result<String, BuildError> {
        let tool = Path::new(&step.command[0]).display().to_string();
        let report =
            match self.site.pool.run(step, None, BUILD_TIME_LIMIT, Some(BUILD_MEMORY_LIMIT)) {
                Ok(report) => report,
                Err(error)
                    if matches!(RunError::of(&error), Some(RunError::CannotStart { .. })) =>
                {
                    return Err(BuildError::BrokenTool { tool, words: error.to_string() });
                }
                Err(error) => return Err(BuildError::Io(error)),
            };
        let words = report.stdout + &report.stderr;
        let words = replace_file_name(&words, self.site.folder, file, &self.source.path);
        match report.ending {
            Ending::Success => Ok(words),
            Ending::TimeLimit => Err(BuildError::BuildTooSlow { limit: BUILD_TIME_LIMIT }),
            Ending::MemoryLimit => Err(BuildError::BuildTooLarge { limit: BUILD_MEMORY_LIMIT }),
            Ending::Failure(exit) if was_killed(exit, &words) => {
                Err(BuildError::KilledTool { tool, words })
            }
            _ if says_disk_is_full(&words) => Err(BuildError::DiskFull),
            _ => Err(BuildError::Rejected(words)),
        }
    }

    /// A stub in place of a compiler may end well, and yet make nothing.
    pub fn expect(&self, product: &Path, log: &str) -> Result<(), BuildError> {
        match self.site.folder.join(product).is_file() {
            true => Ok(()),
            false => Err(BuildError::Rejected(log.to_owned())),
        }
    }

    fn write_driver(&self, file: &str) -> io::Result<Option<String>> {
        let driver = self.extras.driver.filter(|_| self.language.family != Family::Rust);
        let Some(driver) = driver else { return Ok(None) };
        let name = file.replacen("main", "driver", 1);
        self.write(&name, &driver.replace("{source}", file))?;
        Ok(Some(name))
    }
}

impl Language {
    /// For C and C++, a command that prints the files which a build of `source` reads, as make's rules.
    pub fn header_listing(&self, source: &Path, chosen: Option<&Compiler>) -> Option<Invocation> {
        let family = Some(self.family).filter(|it| matches!(it, Family::C | Family::Cpp))?;
        let tool = chosen.and_then(Compiler::tool).unwrap_or_else(|| self.tool()).ok()?;
        let usual = self.build.iter().copied().filter(|it| it.starts_with('-') && *it != "-o");
        let own = chosen.iter().flat_map(|it| &it.flags).map(String::as_str);
        let flags = usual.chain(own).chain(["-M", "-MG"]).map(OsString::from);
        let command = [tool.into(), source.into()].into_iter().chain(flags).collect();
        Some(Invocation {
            command,
            env_remove: environment::removed_for(family),
            ..Invocation::default()
        })
    }
}

impl Built {
    pub(super) fn new(invocation: Invocation, file: &str, log: String) -> Self {
        Self { invocation, runtime: Runtime::Other, file: file.to_owned(), log, notes: Vec::new() }
    }
}

/// Puts the user's path wherever `text` names the copy, which is `file` in `folder`.
pub(crate) fn replace_file_name(text: &str, folder: &Path, file: &str, path: &Path) -> String {
    // By the folder's last part, since a tool may have resolved links in the rest.
    let last_part = regex_lite::escape(&folder.file_name().unwrap_or_default().to_string_lossy());
    let whole = regex_lite::escape(&folder.to_string_lossy());
    let file = regex_lite::escape(file);
    let copy = pattern(&format!(
        r#"(^|[\s"'(\[<])(?:(?:{whole}|[^\s"'(\[<]*{last_part})[/\\]|\.[/\\])?{file}\b"#
    ));
    let path = path.display();
    copy.replace_all(text, |found: &regex_lite::Captures<'_>| format!("{}{path}", &found[1])).into()
}

fn executable_name() -> String {
    format!("main{EXE_SUFFIX}")
}

/// The tool itself, or a pass that it started. A shell script reports a signal as 128 and more.
fn was_killed(exit: Exit, words: &str) -> bool {
    let killed_pass = concat!(
        r"(?m)^\S+: .*(signal terminated|terminated with signal|command failed due to signal)",
        r"|^cc1\w*: out of memory|^virtual memory exhausted|^\S.*: signal: (killed|\d+)",
    );
    matches!(exit, Exit::Signal(_) | Exit::Code(137 | 143)) || pattern(killed_pass).is_match(words)
}

fn says_disk_is_full(words: &str) -> bool {
    // A compiler indents the lines that it quotes from the source.
    let full =
        r"(?im)^\S.*(no space left on device|disk quota exceeded|not enough space on the disk)";
    pattern(full).is_match(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_copy_is_renamed() {
        let text = "main.py:1 \"/private/tmp/t-1/main.py\" (./main.py) /lib/main.py domain.py";
        assert_eq!(
            replace_file_name(text, "/tmp/t-1".as_ref(), "main.py", "$1.py".as_ref()),
            "$1.py:1 \"$1.py\" ($1.py) /lib/main.py domain.py"
        );
    }
}
