//! Tells inputs from answers by their paths, and pairs them.
//!
//! One rule serves every layout: an input and its answer have the same path, apart from the words
//! that say which is which, the extension, punctuation and case.
//!
//! ```text
//! 1.in    in/1.txt    input/input01.txt      01      TEST1.INP    task.in.1a
//! 1.out   out/1.txt   output/output01.txt    01.a    TEST1.OUT    task.out.1a
//! ```

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::words::{Role, folded, marker, words};
use crate::messages::errors;
use crate::paths::listed;

/// In lower case. The end of `task.in.1a` is none, but part of the name.
pub(super) fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_string_lossy().to_ascii_lowercase();
    (!extension.starts_with(|it: char| it.is_ascii_digit())).then_some(extension)
}

pub(super) fn without_extension(path: &Path) -> PathBuf {
    if extension(path).is_some() { path.with_extension("") } else { path.to_owned() }
}

/// The extension decides; else a folder such as `out`; else a word of the name or of its folder's.
/// `inside` is the part of `path` below the folder that was given.
pub(super) fn role(path: &Path, inside: &Path) -> Role {
    let folders = inside.parent().into_iter().flatten().rev().map(OsStr::as_encoded_bytes);
    // A Kattis or Polygon problem keeps inputs that are broken on purpose in these.
    let is_for_a_tool = |folder: &[u8]| {
        folder.starts_with(b"invalid_")
            || folder == b"checker-tests"
            || words(folder).any(|word| word.starts_with(b"validator"))
    };
    match extension(path).as_deref() {
        _ if folders.clone().any(is_for_a_tool) => return Role::Other,
        None | Some("txt" | "dat") => {}
        Some("a" | "ok" | "sol") => return Role::Answer,
        Some(extension) => return marker(extension.as_bytes()).unwrap_or(Role::Other),
    }
    let in_name =
        |path: &Path| words(path.file_name()?.as_encoded_bytes()).filter_map(marker).max();
    let marked =
        folders.clone().find_map(marker).or(in_name(path)).or(path.parent().and_then(in_name));
    let has_number = inside.as_os_str().as_encoded_bytes().iter().any(u8::is_ascii_digit);
    match marked {
        // Such as `notes-in-korean.txt`.
        None | Some(Role::Input) if !has_number => Role::Unmarked,
        _ => marked.unwrap_or(Role::Numbered),
    }
}

fn key(path: &Path) -> Vec<u8> {
    let path = without_extension(path).into_os_string();
    let plain = words(path.as_encoded_bytes()).filter(|word| marker(word).is_none());
    // As in `test_input` beside `expected_output`.
    let plain = plain.filter(|word| !word.eq_ignore_ascii_case(b"test"));
    folded(&plain.collect::<Vec<_>>().join(&b' '))
}

/// The index of each input, in order, with that of its answer.
pub(super) fn pair(files: &[(&Path, Role)]) -> Result<Vec<(usize, Option<usize>)>> {
    let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, (path, _)) in files.iter().enumerate().filter(|(_, it)| it.1 != Role::Other) {
        groups.entry(key(path)).or_default().push(index);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    let is_any_marked = files.iter().any(|&(_, role)| role == Role::Input);
    let ambiguous = |group: &[usize]| {
        errors::ambiguous_pairing(listed(group.iter().map(|&at| files[at].0).collect()))
    };

    let mut pairs = Vec::new();
    for group in groups {
        let (answers, mut inputs): (Vec<_>, Vec<_>) =
            group.iter().partition(|&&at| files[at].1 > Role::Input);
        let least = match inputs.iter().map(|&at: &usize| files[at].1).max() {
            Some(role) if !answers.is_empty() => role,
            _ if is_any_marked => Role::Input,
            _ => Role::Numbered,
        };
        inputs.retain(|&at| files[at].1 >= least);
        // Inputs that the rule cannot tell apart each take the answer beside them.
        let place = |at: usize| (inputs.len() > 1).then(|| without_extension(files[at].0));
        let mut offered: HashMap<_, Vec<usize>> = HashMap::new();
        answers.iter().for_each(|&at| offered.entry(place(at)).or_default().push(at));
        let taken: HashSet<_> = inputs.iter().map(|&at| place(at)).collect();
        let has_spare = offered.keys().any(|place| !taken.contains(place));
        for &input in &inputs {
            let mut found = offered.get(&place(input)).cloned().unwrap_or_default();
            let best = found.iter().map(|&at| files[at].1).max();
            found.retain(|&at| Some(files[at].1) == best);
            if found.len() > 1 || found.is_empty() && has_spare {
                bail!(ambiguous(&group));
            }
            pairs.push((input, found.pop()));
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}
