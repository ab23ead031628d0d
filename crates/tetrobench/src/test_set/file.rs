//! A test's files, on disk or in a zip.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct Test {
    pub input: TestFile,
    pub answer: Option<TestFile>,
}

#[derive(Clone)]
pub struct TestFile {
    /// For one in a zip, the zip's path and then its own.
    pub path: PathBuf,
    pub(super) unzipped: Option<Rc<[u8]>>,
}

impl TestFile {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), unzipped: None }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match &self.unzipped {
            Some(bytes) => Box::new(io::Cursor::new(bytes.clone())),
            None => Box::new(File::open(&self.path)?),
        })
    }

    /// The same however the path is spelled. A link to an input is a test of its own, with its own
    /// answer, so only the folder is resolved.
    pub(super) fn identity(&self) -> PathBuf {
        let folder = self.path.parent().and_then(|it| Path::new(".").join(it).canonicalize().ok());
        let resolved = folder.zip(self.path.file_name()).map(|(folder, name)| folder.join(name));
        resolved.unwrap_or_else(|| self.path.clone())
    }
}
