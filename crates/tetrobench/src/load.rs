//! Reads grids from files, folders and stdin, and checks the answers stored beside them.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tetrobench_core::{Grid, ReadError, Reading, read_grid, read_grid_strict};
use tetrobench_harness::internal::Case;
use tetrobench_runner::Program;

use crate::terminal;

/// Enough for an answer, however it is padded or encoded.
const MOST_ANSWER_BYTES: u64 = 4096;

pub struct Loaded {
    pub case: Case,
    pub wrong_answers: Vec<StoredAnswer>,
}

/// What a `.out` or `.ans` file holds.
#[derive(Serialize)]
pub struct StoredAnswer {
    pub file: String,
    pub text: String,
}

/// `-` is stdin.
pub fn grid(path: &Path, is_strict: bool) -> Result<Grid> {
    grid_with(path, |input| if is_strict { read_grid_strict(input) } else { read_grid(input) })
}

/// Opens a path for `read`, and names it in any note or error.
pub fn grid_with(
    path: &Path,
    read: impl FnOnce(Box<dyn Read>) -> Result<Reading, ReadError>,
) -> Result<Grid> {
    let read = || {
        ensure!(
            !Program::is_source(path),
            "it is a program, not a grid; use `judge FILE` or `compare --program FILE`"
        );
        ensure!(is_stdin(path) || !path.is_dir(), "it is a folder; name one grid file");
        Ok(read(if is_stdin(path) { Box::new(stdin()) } else { Box::new(File::open(path)?) })?)
    };
    let reading = read().with_context(|| name_of(path))?;
    if !reading.had_header {
        terminal::note(&format!(
            "{}: no header `N M`; read as a {} grid",
            name_of(path),
            reading.grid.size()
        ));
    }
    Ok(reading.grid)
}

/// Every case under these paths. A folder stands for the `.in` files directly in it.
pub fn cases(paths: &[PathBuf], is_strict: bool) -> Result<Vec<Loaded>> {
    ensure!(
        paths.iter().filter(|path| is_stdin(path)).count() <= 1,
        "`-` is given twice, but stdin holds one grid"
    );
    let mut loaded = Vec::new();
    for path in paths {
        let files =
            if !is_stdin(path) && path.is_dir() { inputs_in(path)? } else { vec![path.clone()] };
        for file in files {
            let case = Case::new(name_of(&file), grid(&file, is_strict)?);
            let wrong_answers =
                if is_stdin(&file) { Vec::new() } else { wrong_answers(&file, case.answer)? };
            loaded.push(Loaded { case, wrong_answers });
        }
    }
    Ok(loaded)
}

impl StoredAnswer {
    pub fn complaint(&self, answer: u32) -> String {
        let start: String = self.text.chars().take(20).collect();
        format!("{} holds {start:?}, but the answer is {answer}", self.file)
    }
}

fn is_stdin(path: &Path) -> bool {
    path == "-"
}

fn name_of(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

fn stdin() -> io::StdinLock<'static> {
    if io::stdin().is_terminal() {
        terminal::note("type or paste a grid, then press Ctrl-D (Ctrl-Z and Enter on Windows)");
    }
    io::stdin().lock()
}

fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.with_context(|| name_of(folder))?;
    // macOS leaves a `._NAME.in` beside each file that it copies or zips.
    let is_hidden = |file: &Path| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            && !is_hidden(file)
    });
    ensure!(
        !files.is_empty(),
        "{}: the folder has no .in files; `tetrobench generate --out DIR` makes some",
        folder.display()
    );
    files.sort();
    Ok(files)
}

fn wrong_answers(input: &Path, answer: u32) -> Result<Vec<StoredAnswer>> {
    let mut wrong = Vec::new();
    for file in ["out", "ans"].map(|extension| input.with_extension(extension)) {
        if file == input || !file.is_file() {
            continue;
        }
        let mut bytes = Vec::new();
        File::open(&file)
            .and_then(|file| file.take(MOST_ANSWER_BYTES).read_to_end(&mut bytes))
            .with_context(|| name_of(&file))?;
        // For digits, this is all that a byte-order mark or UTF-16 adds.
        let text = String::from_utf8_lossy(&bytes).replace('\0', "");
        let text = text.trim_start_matches(['\u{feff}', '\u{fffd}']).trim();
        if text.parse() != Ok(answer) {
            wrong.push(StoredAnswer { file: name_of(&file), text: text.to_owned() });
        }
    }
    Ok(wrong)
}
