//! What there is to know about a language.

use std::path::PathBuf;
use std::time::Duration;

use super::compiler::Compiler;
use super::error::BuildError;
use super::family::Family;

/// A language in one dialect, as a judge's menu offers it.
#[derive(Debug)]
pub struct Language {
    /// For `--lang` and JSON, such as `cpp17`.
    pub name: &'static str,
    /// For people, such as `C++17`.
    pub title: &'static str,
    pub family: Family,
    /// The files that are taken to be in it. A dialect that is no default has none.
    pub extensions: &'static [&'static str],
    /// The names of the dialects to try, in order, on a file that does not build as this one.
    pub fallbacks: &'static [&'static str],
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
    /// Whether its code gets faster as it runs.
    pub has_jit: bool,
    /// The compiler or interpreter: any one of these commands.
    pub(super) tools: &'static [&'static str],
    /// Makes the tool print its version.
    pub(super) version_flag: &'static str,
    /// The oldest release of each such tool whose refusal of a source counts as `CE`.
    pub(super) oldest: &'static [&'static str],
    /// What to install to get it.
    pub(super) package: &'static str,
    /// What the copy of the source is called.
    pub(super) file: &'static str,
    /// The tool's arguments, which build or check `{source}`.
    pub(super) build: &'static [&'static str],
    /// Options for the interpreter or virtual machine.
    pub(super) run: &'static [&'static str],
    /// A program that every working installation builds.
    pub(super) trivial_program: &'static str,
}

impl Language {
    /// Whether its compiler or interpreter is on the PATH.
    pub fn is_installed(&self) -> bool {
        self.tool().is_ok()
    }

    /// The tool and those of its options that shape the code, such as `g++ -std=gnu++17 -O3`.
    pub fn compiler_flags(&self, extra_flags: &[&str], chosen: Option<&Compiler>) -> String {
        let chosen = chosen.filter(|compiler| compiler.suits(self.family));
        let usual = self.tools.iter().copied().find(|tool| which::which(tool).is_ok());
        let tool = chosen.and_then(|compiler| compiler.command.as_deref()).or(usual);
        let shapes_code = |flag: &&str| {
            ["-O", "-C", "-f", "-m", "-std", "--edition"].iter().any(|it| flag.starts_with(it))
        };
        let ours = self.build.iter().chain(extra_flags).copied().filter(shapes_code);
        let flags: Vec<_> =
            ours.chain(chosen.iter().flat_map(|it| &it.flags).map(|it| &**it)).collect();
        // Of two flags that set one thing, the compiler takes the last.
        let setting = |flag: &str| {
            if flag.starts_with("-O") {
                "-O".to_owned()
            } else {
                flag.split('=').next().unwrap_or(flag).to_owned()
            }
        };
        let is_last = |&(at, flag): &(usize, &&str)| {
            // What `-C` alone sets is in the next word.
            !shapes_code(flag)
                || *flag == "-C"
                || flags[at + 1..].iter().all(|later| setting(later) != setting(flag))
        };
        let kept = flags.iter().enumerate().filter(is_last).map(|(_, flag)| *flag);
        tool.into_iter().chain(kept).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn tool(&self) -> Result<PathBuf, BuildError> {
        find_tool(self.tools, self.package)
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The first of `names` that is on the PATH.
pub fn find_tool(names: &[&'static str], package: &'static str) -> Result<PathBuf, BuildError> {
    names
        .iter()
        .find_map(|name| which::which(name).ok())
        .ok_or_else(|| BuildError::MissingTool { tools: names.to_vec(), package })
}
