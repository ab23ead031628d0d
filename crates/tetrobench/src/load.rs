//! Reads grids from files, sets of tests and stdin, and checks the answers stored with them.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tetrobench_cases::Case;
use tetrobench_core::{Grid, ReadError, Reading, read_grid, read_grid_strict};
use tetrobench_harness::run::StoredAnswer;
use tetrobench_report::messages::{Noun, counted};
use tetrobench_runner::Program;

use crate::messages::{errors, notes};
use crate::paths::{is_stdin, name_of};
use crate::terminal;
use crate::test_set::{self, Test, TestFile};

/// Enough for an answer, however it is padded or encoded.
const MOST_ANSWER_BYTES: u64 = 4096;
/// How a compiled `a.out` starts: ELF, Windows, and macOS thin and universal.
const EXECUTABLE_MAGIC: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

pub struct Loaded {
    pub case: Case,
    pub wrong_answer: Option<StoredAnswer>,
}

/// `-` is stdin.
pub fn grid(path: &Path, is_strict: bool) -> Result<Grid> {
    grid_with(&TestFile::on_disk(path), if is_strict { read_grid_strict } else { read_grid })
}

/// Opens a file for `read`, and names it in any note or error.
pub fn grid_with(
    file: &TestFile,
    read: impl FnOnce(Box<dyn Read>) -> Result<Reading, ReadError>,
) -> Result<Grid> {
    let path = &file.path;
    let read = || {
        ensure!(!Program::is_source(path), errors::program_for_grid());
        ensure!(is_stdin(path) || !path.is_dir(), errors::folder_for_grid());
        Ok(read(if is_stdin(path) { Box::new(stdin()) } else { file.open()? })?)
    };
    let reading = read().with_context(|| name_of(path))?;
    if !reading.had_header {
        terminal::note(&format!("{}: {reading}", name_of(path)));
    }
    Ok(reading.grid)
}

/// Every case under these paths. A note says how many had an answer to check.
pub fn cases(paths: &[PathBuf], is_strict: bool) -> Result<Vec<Loaded>> {
    ensure!(paths.iter().filter(|path| is_stdin(path)).count() <= 1, errors::stdin_twice());
    let (mut loaded, mut checked) = (Vec::new(), 0);
    for test in test_set::tests_in(paths)? {
        let grid = grid_with(&test.input, if is_strict { read_grid_strict } else { read_grid })?;
        let case = Case::new(name_of(&test.input.path), grid);
        let stored = stored_answer(&test)?.map(|(stored, _)| stored);
        checked += usize::from(stored.is_some());
        let wrong_answer = stored.filter(|stored| stored.text.parse() != Ok(case.answer));
        loaded.push(Loaded { case, wrong_answer });
    }
    if !paths.iter().all(|path| is_stdin(path)) {
        terminal::note(&notes::answers_checked(checked, counted(loaded.len(), Noun::Case)));
    }
    Ok(loaded)
}

fn stdin() -> io::StdinLock<'static> {
    if io::stdin().is_terminal() {
        terminal::note(&notes::type_a_grid());
    }
    io::stdin().lock()
}

/// The answer that a test has stored, and the bytes of its file.
pub fn stored_answer(test: &Test) -> Result<Option<(StoredAnswer, Vec<u8>)>> {
    let Some(file) = &test.answer else { return Ok(None) };
    let mut bytes = Vec::new();
    file.open()
        .and_then(|file| file.take(MOST_ANSWER_BYTES).read_to_end(&mut bytes))
        .with_context(|| name_of(&file.path))?;
    if EXECUTABLE_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        return Ok(None);
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned();
    Ok(Some((StoredAnswer { file: name_of(&file.path), text }, bytes)))
}
