//! Finds the tests in folders and zips, however a judge lays them out.

mod archive;
mod file;
mod naming;
mod pairing;
mod words;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::messages::{errors, notes};
use crate::paths::{is_stdin, listed, name_of};
use crate::{solutions, terminal};
pub use archive::{is_zip, zipped};
pub use file::{Test, TestFile};
pub use naming::{Naming, is_for_samples};
use words::Role;

/// The tests under all these paths, as one set. What is left over is named on stderr.
pub fn tests_in(paths: &[PathBuf]) -> Result<Vec<Test>> {
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for (path, given) in paths.iter().zip(0..) {
        let new = files_in(path)?.into_iter().filter(|(file, _)| seen.insert(file.identity()));
        files.extend(new.map(|(file, role)| (file, role, given)));
    }
    let roles: Vec<_> = files.iter().map(|(file, role, _)| (file.path.as_path(), *role)).collect();
    let pairs = pairing::pair(&roles)?;

    let used: HashSet<_> =
        pairs.iter().flat_map(|&(input, answer)| [Some(input), answer]).collect();
    let unused = || (0..files.len()).filter(|&at| !used.contains(&Some(at))).map(|at| roles[at]);
    let (answers, mut others): (Vec<_>, Vec<_>) = unused().partition(|it| it.1 > Role::Input);
    // Those that might be tests come first.
    others.sort_by_key(|&(_, role)| role == Role::Other);
    let names = |files: Vec<(&Path, Role)>| listed(files.into_iter().map(|it| it.0).collect());
    if !others.is_empty() {
        terminal::note(&notes::skipped_files(names(others)));
    }
    if !answers.is_empty() {
        // Such a set would otherwise pass with none of its answers read.
        let has_pair = pairs.is_empty() || pairs.iter().any(|(_, answer)| answer.is_some());
        ensure!(has_pair, errors::no_answer_pairs(names(answers)));
        terminal::warning(&notes::unused_answers(names(answers)));
    }
    let useful: HashSet<usize> = used.iter().flatten().map(|&at| files[at].2).collect();
    for (path, given) in paths.iter().zip(0..) {
        // A path that repeats an earlier one has no files of its own.
        let is_repeat = || !useful.is_empty() && files.iter().all(|file| file.2 != given);
        ensure!(useful.contains(&given) || is_repeat(), errors::no_inputs(path.display()));
    }
    let file = |at: usize| files[at].0.clone();
    let test =
        |(input, answer): (_, Option<_>)| Test { input: file(input), answer: answer.map(file) };
    Ok(pairs.into_iter().map(test).collect())
}

fn files_in(path: &Path) -> Result<Vec<(TestFile, Role)>> {
    let files: Vec<_> = if is_stdin(path) {
        return Ok(vec![(TestFile::on_disk(path), Role::Input)]);
    } else if path.metadata().with_context(|| name_of(path))?.is_dir() {
        let files = solutions::files_under(path)?;
        if files.iter().any(|it| it.strip_prefix(path).is_ok_and(|it| it.to_str().is_none())) {
            terminal::warning(&notes::names_not_utf8(name_of(path)));
        }
        files.into_iter().map(TestFile::on_disk).collect()
    } else if is_zip(path) {
        archive::files_in(path).with_context(|| name_of(path))?
    } else {
        // A file that is named is an input, whatever it is called.
        let mut beside =
            ["ans", "ANS", "a", "out", "OUT"].map(|it| path.with_extension(it)).into_iter();
        let answer =
            beside.find(|file| file != path && file.is_file()).map(|it| (it, Role::Answer));
        let both = [(path.to_owned(), Role::Input)].into_iter().chain(answer);
        return Ok(both.map(|(path, role)| (TestFile::on_disk(path), role)).collect());
    };
    ensure!(!files.is_empty(), errors::no_inputs(path.display()));
    let role = |file: &Path| pairing::role(file, file.strip_prefix(path).unwrap_or(file));
    Ok(files
        .into_iter()
        .map(|file| (role(&file.path), file))
        .map(|(role, file)| (file, role))
        .collect())
}
