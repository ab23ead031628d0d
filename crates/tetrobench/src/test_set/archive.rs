//! Reads and writes zips, in memory.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::read::Config;
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::file::TestFile;
use crate::messages::{errors, notes};
use crate::paths::listed;
use crate::solutions::is_hidden;
use crate::store::Files;
use crate::terminal;

/// Of all the files together: about twenty times the stress suite.
const MOST_UNPACKED_MB: u64 = 256;

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// In order of name, without those that a folder's listing leaves out.
pub(super) fn files_in(path: &Path) -> Result<Vec<TestFile>> {
    let mut reader = BufReader::new(File::open(path)?);
    check_names(path, &mut reader)?;
    let mut zip = ZipArchive::new(reader).with_context(errors::bad_zip)?;
    let mut room = MOST_UNPACKED_MB << 20;
    let too_large = || errors::zip_too_large(MOST_UNPACKED_MB);
    ensure!(zip.decompressed_size().unwrap_or(0) <= room.into(), too_large());
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).with_context(errors::bad_zip)?;
        let Some(inside) = unpacked_path(&entry.name()?) else { continue };
        // The sizes that a zip states may be missing or false.
        let mut bytes = Vec::new();
        entry.take(room + 1).read_to_end(&mut bytes).with_context(errors::bad_zip)?;
        room = room.checked_sub(bytes.len() as u64).with_context(too_large)?;
        files.push(TestFile { path: path.join(inside), unzipped: Some(bytes.into()) });
    }
    files.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(files)
}

/// Of two files with one name, `ZipArchive` shows only the last, and a judge may take either.
fn check_names(path: &Path, reader: impl Read + Seek) -> Result<()> {
    let mut zip = ZipIterable::try_new(reader, Config::default()).with_context(errors::bad_zip)?;
    let (mut seen, mut is_utf8) = (HashSet::new(), true);
    for entry in zip.files().with_context(errors::bad_zip)? {
        let entry = entry.with_context(errors::bad_zip)?;
        let Some(inside) = unpacked_path(&entry.name()?) else { continue };
        ensure!(seen.insert(inside.clone()), errors::name_twice(inside.display()));
        is_utf8 &= str::from_utf8(entry.name_raw()).is_ok();
    }
    if !is_utf8 {
        terminal::warning(&notes::names_not_utf8(path.display()));
    }
    Ok(())
}

/// `None` for a folder or a hidden file.
fn unpacked_path(name: &str) -> Option<PathBuf> {
    // Some Windows tools write backslashes.
    let separators = ['/', '\\'];
    let parts = name.split(separators).filter(|part| !matches!(*part, "" | "." | ".."));
    let path: PathBuf = parts.collect();
    (!name.ends_with(separators) && !path.iter().any(is_hidden)).then_some(path)
}

/// Files whose paths start with `path`, as one zip of that name. The same files give the same bytes.
///
/// It is an error if a zip of that name holds any other file, which would be lost.
pub fn zipped(path: &Path, files: &Files) -> Result<Files> {
    if let Some(old) = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok()) {
        let mut lost = old.file_names().collect::<Result<Vec<_>, _>>()?;
        lost.retain(|it| !it.ends_with('/') && files.0.iter().all(|own| own.0 != path.join(&**it)));
        let names = listed(lost.iter().map(|it| Path::new(&**it)).collect());
        ensure!(lost.is_empty(), errors::would_drop(path.display(), names));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (file, bytes) in &files.0 {
        zip.start_file_from_path(file.strip_prefix(path)?, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(Files(vec![(path.to_owned(), zip.finish()?.into_inner())]))
}
