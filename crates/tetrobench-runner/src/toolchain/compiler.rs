//! A compiler and flags that the user has chosen in place of the judge's.

use std::path::{Path, PathBuf};

use super::error::BuildError;
use super::family::Family;

#[derive(Clone, Debug, PartialEq)]
pub struct Compiler {
    /// `None` keeps the language's own.
    pub command: Option<String>,
    /// They follow all others, and so override them.
    pub flags: Vec<String>,
}

impl Compiler {
    /// A command and its flags, or flags alone.
    pub fn from_words(mut words: Vec<String>) -> Option<Self> {
        let command = (!words.first()?.starts_with('-')).then(|| words.remove(0));
        Some(Self { command, flags: words })
    }

    /// The command without its folder.
    pub fn name(&self) -> Option<&str> {
        Path::new(self.command.as_ref()?).file_name()?.to_str()
    }

    /// What `-std` or `--edition` is set to.
    pub(super) fn standard(&self) -> Option<&str> {
        let value = |(at, flag): (usize, &String)| match flag.split_once('=') {
            Some(("-std" | "--std" | "--edition", _)) => self.flags[at].split('=').nth(1),
            _ => self.flags.get(at + 1).filter(|_| flag == "--edition").map(String::as_str),
        };
        self.flags.iter().enumerate().rev().find_map(value)
    }

    /// By its name, as in `rustc`, `clang++-18` and `gcc`. Flags alone go by how they start, and by
    /// any standard that they name.
    pub fn suits(&self, family: Family) -> bool {
        let is_rust = match self.name() {
            Some(name) => name.starts_with("rustc"),
            None => ["-C", "--edition", "--cfg"].iter().any(|it| self.flags[0].starts_with(it)),
        };
        match (family, self.name()) {
            (Family::Rust, _) => is_rust,
            (Family::C | Family::Cpp, None) => {
                let is_meant = |standard: &str| standard.contains("++") == (family == Family::Cpp);
                !is_rust && self.standard().is_none_or(is_meant)
            }
            (Family::C, Some(name)) => !is_rust && !name.contains("++"),
            (Family::Cpp, Some(name)) => name.contains("++"),
            _ => false,
        }
    }

    pub(super) fn tool(&self) -> Option<Result<PathBuf, BuildError>> {
        let command = self.command.as_ref()?;
        Some(which::which(command).map_err(|_| BuildError::MissingCompiler(command.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_suits_the_languages_of_its_compiler() {
        let suited = |line: &str| {
            let compiler =
                Compiler::from_words(line.split(' ').map(String::from).collect()).unwrap();
            [Family::C, Family::Cpp, Family::Rust, Family::Java]
                .map(|it| u8::from(compiler.suits(it)))
        };
        assert_eq!(suited("/opt/c++/bin/gcc-13 -O3"), [1, 0, 0, 0]);
        assert_eq!(suited("clang++"), [0, 1, 0, 0]);
        assert_eq!(suited("-O1 -g"), [1, 1, 0, 0]);
        assert_eq!([suited("-O1 -std=c11"), suited("-std=c++20")], [[1, 0, 0, 0], [0, 1, 0, 0]]);
        assert_eq!(suited("--edition 2024"), [0, 0, 1, 0]);
        assert_eq!([suited("rustc -O"), suited("-Copt-level=1")], [[0, 0, 1, 0]; 2]);
    }
}
