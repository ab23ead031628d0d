//! Finds the files beside a source that it relies on. The judge takes one file.

use std::path::Path;

use super::build_dir::BuildDir;
use super::family::Family;
use super::note::Note;
use crate::source::pattern;

/// `name` with the first of `endings` that makes it another file or folder beside the source.
pub(super) fn beside(dir: &BuildDir<'_>, name: &str, endings: &[&str]) -> Option<String> {
    let source = &dir.source.path;
    let is_there = |file: &String| {
        source.file_name() != Some(file.as_ref()) && source.with_file_name(file).exists()
    };
    endings.iter().map(|ending| format!("{name}{ending}")).find(is_there)
}

/// The file that is named after something which the compiler's errors say is missing.
pub(super) fn missed_by_compiler(dir: &BuildDir<'_>, errors: &str) -> Option<String> {
    let (missing, ending) = match dir.language.family {
        Family::Java => (r"(?:symbol: +(?:class|variable)|error: package) ([^\s.]+)", ".java"),
        Family::Kotlin => (r"(?i)unresolved reference:? '?([^\s'.]+)", ".kt"),
        Family::CSharp => (r"error CS0(?:103|246): [^`']*[`']([^']+)'", ".cs"),
        Family::Rust => (r"file not found for module `(\w+)`", ".rs"),
        Family::C
        | Family::Cpp
        | Family::Python
        | Family::JavaScript
        | Family::Ruby
        | Family::Go => return None,
    };
    pattern(missing).captures_iter(errors).find_map(|found| beside(dir, &found[1], &[ending]))
}

/// The files that the source names in quotes after `introduction`, which is a pattern.
pub(super) fn quoted_after(
    dir: &BuildDir<'_>,
    introduction: &str,
    endings: &[&str],
) -> Vec<String> {
    let code = dir.code().blanked;
    let quoted = pattern(&format!(r#"{introduction}\s*["'`]( +)["'`]"#));
    let names = quoted.captures_iter(&code).filter_map(|found| found.get(1));
    let names = names.map(|name| &dir.source.text[name.range()]);
    let mut files: Vec<_> = names
        .filter(|name| Path::new(name).is_relative())
        // A bare name is that of a package.
        .filter(|name| dir.language.family != Family::JavaScript || name.starts_with('.'))
        .filter_map(|name| beside(dir, name.trim_start_matches("./"), endings))
        .collect();
    files.sort();
    files.dedup();
    files
}

pub(super) fn notes(files: Vec<String>) -> impl Iterator<Item = Note> {
    files.into_iter().map(|file| Note::OtherFile { file })
}
