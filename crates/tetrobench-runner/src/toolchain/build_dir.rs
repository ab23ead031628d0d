//! A source file, a scratch folder, and the means to run a compiler there.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::{EUC_KR, Encoding};

use super::BuildError;
use crate::process::Pool;
use crate::process::{Ending, Invocation};

const BUILD_TIME_LIMIT: Duration = Duration::from_secs(180);
const MOST_SOURCE_BYTES: u64 = 16 << 20;

pub struct BuildDir<'a> {
    pub original: &'a Path,
    /// The source, decoded.
    pub source: String,
    pub folder: &'a Path,
    pub memory_limit: u64,
    pool: &'a Pool,
}

impl<'a> BuildDir<'a> {
    pub fn open(
        original: &'a Path,
        folder: &'a Path,
        pool: &'a Pool,
        memory_limit: u64,
    ) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(original)?.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes)? as u64
            > MOST_SOURCE_BYTES
        {
            return Err(io::Error::other("the source is over 16 MB"));
        }
        Ok(Self { original, source: decode(&bytes), folder, memory_limit, pool })
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        fs::write(self.folder.join(name), text)
    }

    /// A command to run in the scratch folder, where a stray `output.txt` does no harm.
    pub fn invoke(
        &self,
        program: impl Into<OsString>,
        arguments: &[impl AsRef<OsStr>],
    ) -> Invocation {
        let arguments = arguments.iter().map(|argument| argument.as_ref().to_owned());
        let command = [program.into()].into_iter().chain(arguments).collect();
        Invocation { command, env: Vec::new(), folder: Some(self.folder.into()) }
    }

    /// Runs a step of the build, and returns what it printed.
    pub fn run(&self, step: &Invocation) -> Result<String, BuildError> {
        let report = self.pool.run(step, None, BUILD_TIME_LIMIT, None)?;
        match report.ending {
            Ending::Success => Ok(report.stdout),
            Ending::TimeLimit => {
                Err(BuildError::Rejected(format!("the build took over {BUILD_TIME_LIMIT:?}")))
            }
            _ => Err(BuildError::Rejected(report.stdout + &report.stderr)),
        }
    }
}

impl Invocation {
    pub fn with_env(mut self, variables: &[(&str, &str)]) -> Self {
        self.env.extend(variables.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())));
        self
    }
}

/// The first of `names` that is on the PATH.
pub fn find_tool(names: &[&'static str], package: &'static str) -> Result<PathBuf, BuildError> {
    names
        .iter()
        .find_map(|name| which::which(name).ok())
        .ok_or(BuildError::MissingTool { tool: names[0], package })
}

/// By its byte-order mark; else UTF-8 if it is valid; else CP949, as Korean Windows saves it.
fn decode(bytes: &[u8]) -> String {
    match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (None, Ok(text)) => text.to_owned(),
        // A byte-order mark overrides the encoding named here.
        _ => EUC_KR.decode(bytes).0.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn sources_are_decoded_as_they_were_saved() {
        let saved: [&[u8]; 4] = [
            "//합".as_bytes(),
            "\u{feff}//합".as_bytes(),
            b"//\xc7\xd5",
            b"\xff\xfe/\0/\0\x69\xd5",
        ];
        assert_eq!(saved.map(decode), ["//합"; 4]);
    }
}
