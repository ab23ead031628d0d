//! Recognises errors that may come from the age of the compiler, and not from the source.

use super::build_dir::BuildDir;
use super::error::BuildError;
use super::family::Family;
use crate::source::pattern;

/// The error to give in place of a refusal with these `words`, if the tool is too old to be believed.
pub(super) fn excuse(dir: &BuildDir<'_>, words: &str) -> Option<BuildError> {
    let banner = dir.version()?;
    let features = FEATURES.iter().filter(|(family, ..)| *family == dir.language.family);
    let lacking = features.filter(|(.., needs)| older_than(needs, &banner).is_some());
    for &(_, error, needs) in lacking {
        if let Some(found) = pattern(error).captures(words) {
            let (feature, words) = (found[1].to_owned(), words.to_owned());
            return Some(BuildError::CompilerTooOld { feature, needs, words });
        }
    }
    dir.language.oldest.iter().find_map(|&needs| {
        let installed = older_than(needs, &banner)?;
        Some(BuildError::BelowOldest { installed, needs, words: words.to_owned() })
    })
}

/// The error's pattern captures the feature.
#[rustfmt::skip]
const FEATURES: &[(Family, &str, &str)] = &[
    (Family::Kotlin, r"error: .*\n.*(\.\.<)", "Kotlin 1.9"),
    (Family::Kotlin, r"(?i)unresolved reference:? '?(readln|readlnOrNull)\b", "Kotlin 1.6"),
    (Family::Kotlin, r"(?i)unresolved reference:? '?(code|digitToInt|lowercase|uppercase)\b", "Kotlin 1.5"),
    (Family::Kotlin, r"(?i)unresolved reference:? '?((?:max|min)(?:Of|By)?OrNull|sumOf|maxOf|minOf|ArrayDeque|appendLine|removeLast|removeFirst)\b", "Kotlin 1.4"),
    (Family::Java, r"error: (unnamed classes|implicitly declared classes) are a preview feature", "Java 25"),
    (Family::Java, r"symbol: +method (getFirst|getLast|removeLast|reversed)\(\)\s+location: .*\b(?:Array)?List<", "Java 21"),
    (Family::Java, r"symbol: +method (toList)\(\)\s+location: interface Stream", "Java 16"),
    (Family::Java, r"symbol: +class (var)\b", "Java 10"),
    (Family::Go, r"(?m)undefined: (min|max|clear)$", "Go 1.21"),
    (Family::Go, r"package (slices|maps|cmp) is not in", "Go 1.21"),
    (Family::Go, r"cannot (range) over .*(?:type int|int constant)\)", "Go 1.22"),
    (Family::Python, r"(?m)^\s+(match) .*:\n.*\nSyntaxError", "Python 3.10"),
];

/// For each tool, what comes just before the number in what it says of its version.
const BANNERS: &[(&str, &str)] = &[
    ("GCC", r"^\S*(?:cc|\+\+)\S* \(.*?\) "),
    ("Clang", r"clang version "),
    ("Python", r"^Python "),
    ("Java", r"^javac (?:1\.)?"),
    ("Kotlin", r"kotlinc-jvm "),
    ("Node.js", r"^v"),
    ("Ruby", r"^ruby "),
    ("Rust", r"^rustc "),
    ("Go", r"^go version go"),
    ("Mono", r"^Mono C# compiler version "),
];

/// The release that `banner` names, such as `GCC 9.4`, if it is of the same tool as `needs` and older.
fn older_than(needs: &str, banner: &str) -> Option<String> {
    let (tool, needed) = needs.split_once(' ')?;
    let (_, before) = BANNERS.iter().find(|(name, _)| *name == tool)?;
    let installed = &pattern(&format!(r"{before}(\d+(?:\.\d+)?)")).captures(banner)?[1];
    let numbers = |version: &str| version.split('.').flat_map(str::parse).collect::<Vec<u32>>();
    (numbers(installed) < numbers(needed)).then(|| format!("{tool} {installed}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::Language;

    #[test]
    fn each_languages_tools_are_dated_by_their_banners() {
        let banners = [
            ("c", "gcc (GCC) 4.8.5 20150623 (Red Hat 4.8.5-44)", Some("GCC 4.8")),
            ("cpp17", "g++.exe (MinGW.org GCC-6.3.0-1) 6.3.0", Some("GCC 6.3")),
            ("cpp17", "c++ (Debian 12.2.0-14+deb12u1) 12.2.0", None),
            ("cpp20", "Ubuntu clang version 9.0.1-12", Some("Clang 9.0")),
            ("cpp17", "Apple clang version 17.0.0 (clang-1700.0.13.5)", None),
            ("python", "Python 2.7.18", Some("Python 2.7")),
            ("pypy", "Python 3.10.14 (39dc8d3c85a7, Aug 27 2024)", None),
            ("java", "javac 1.8.0_392", Some("Java 8.0")),
            ("java", "javac 15", None),
            ("kotlin", "info: kotlinc-jvm 1.3-SNAPSHOT (JRE 17.0.15+6)", Some("Kotlin 1.3")),
            ("node", "v12.22.9", Some("Node.js 12.22")),
            ("ruby", "ruby 2.6.10p210 (2022-04-12 revision 67958)", Some("Ruby 2.6")),
            ("rust", "rustc 1.63.0", None),
            ("rust2024", "rustc 1.63.0", Some("Rust 1.63")),
            ("go", "go version go1.9.7 linux/amd64", Some("Go 1.9")),
            ("csharp", "Mono C# compiler version 4.6.2.0", Some("Mono 4.6")),
            ("csharp", "10.0.401", None),
        ];
        for (language, banner, old) in banners {
            let mut oldest = Language::named(language).unwrap().oldest.iter();
            assert_eq!(oldest.find_map(|it| older_than(it, banner)).as_deref(), old, "{banner}");
        }
    }
}
