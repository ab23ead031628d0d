//! Builds a source in the first dialect that takes it, and blames the machine where that is due.

use super::build_dir::{BuildDir, Built, Extras, Site};
use super::compiler::Compiler;
use super::error::BuildError;
use super::family::Family;
use super::language::Language;
use super::{clang, dialects, recipes, siblings, too_old};
use crate::source::Source;

/// Tries `default`, and then the dialects named in `fallbacks`.
pub(crate) fn build(
    source: &Source,
    default: &'static Language,
    fallbacks: &[&str],
    extras: &Extras<'_>,
    site: Site<'_>,
) -> Result<(&'static Language, Built), BuildError> {
    let mut dir = BuildDir { source, language: default, extras, site };
    for (name, text) in extras.files {
        dir.write(name, text)?;
    }
    let mut words = match recipes::build(&dir) {
        Ok(built) => return Ok((default, built)),
        Err(BuildError::Rejected(words)) => words,
        Err(error @ BuildError::BuildTooSlow { .. }) => return check_tool(&dir).and(Err(error)),
        Err(error) => return Err(error),
    };

    // The dialect that `words` came from.
    let mut blamed = default;
    let fallbacks =
        if dir.compiler().and_then(Compiler::standard).is_some() { &[] } else { fallbacks };
    for language in fallbacks.iter().filter_map(|name| Language::named(name)) {
        let is_other_language = language.family != blamed.family;
        // Neither a build that the user has named nor a function is handed to another compiler.
        if is_other_language && (dir.compiler().is_some() || extras.driver.is_some()) {
            break;
        }
        let is_meant = is_other_language && dialects::looks_like_cpp(&dir.code().blanked);
        if !is_other_language && !dialects::may_help(language, &dir.code().blanked, &words) {
            continue;
        }
        dir.language = language;
        match recipes::build(&dir) {
            Ok(mut built) => {
                built.notes.extend(dialects::notes(default, language, &words));
                return Ok((language, built));
            }
            // A C compiler's complaints about C++ would help nobody.
            Err(BuildError::Rejected(own_words)) if is_meant => {
                (blamed, words) = (language, own_words);
            }
            Err(BuildError::Rejected(_)) => {}
            Err(BuildError::MissingTool { .. }) if !is_meant => {}
            Err(error) => return Err(error),
        }
    }

    dir.language = blamed;
    Err(if site.is_rebuild { BuildError::Rejected(words) } else { blame(&dir, words) })
}

/// Whose fault it is that the tool refused the source with these `words`.
fn blame(dir: &BuildDir<'_>, words: String) -> BuildError {
    let family = dir.language.family;
    if let Some(file) = siblings::missed_by_compiler(dir, &words) {
        return BuildError::NeedsOtherFile { file, words };
    }
    if let Some(error) = too_old::excuse(dir, &words) {
        return error;
    }
    // These compilers are slow to start, and one that points at a line evidently works.
    let points_at_line = words.contains(&format!("{}:", dir.source.path.display()));
    if !(matches!(family, Family::Java | Family::Kotlin) && points_at_line)
        && let Err(error) = check_tool(dir)
    {
        return error;
    }
    match family == Family::Cpp && clang::only_differs(&words) {
        true => BuildError::CompilerDiffers { words },
        false => BuildError::Rejected(words),
    }
}

/// What the language's tool says of its version.
pub(crate) fn version(
    source: &Source,
    language: &'static Language,
    site: Site<'_>,
) -> Option<String> {
    BuildDir { source, language, extras: &Extras::default(), site }.version()
}

/// A tool that cannot build a trivial program says nothing about the user's.
fn check_tool(dir: &BuildDir<'_>) -> Result<(), BuildError> {
    let language = dir.language;
    let source = Source { path: language.file.into(), text: language.trivial_program.into() };
    // A flag that the tool refuses is no fault of the tool's.
    let plain = dir
        .site
        .compiler
        .filter(|it| it.command.is_some())
        .map(|it| Compiler { flags: Vec::new(), ..it.clone() });
    let site = Site { compiler: plain.as_ref(), ..dir.site };
    match recipes::build(&BuildDir { source: &source, extras: &Extras::default(), site, language })
    {
        Err(error) if error.is_compile_error() => Err(BuildError::BrokenTool {
            tool: dir.tool()?.display().to_string(),
            words: error.compiler_output().to_owned(),
        }),
        result => result.map(drop),
    }
}
