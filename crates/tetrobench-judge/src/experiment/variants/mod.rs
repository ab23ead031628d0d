//! Makes many edited copies of a program ready to run, for far less than a build each.

mod bundle;
mod cpp;
mod jvm;
mod pieces;
mod variant;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use tetrobench_runner::Program;
use tetrobench_runner::process::Scratch;
use tetrobench_runner::toolchain::{Extras, Family};

use crate::edits::{Draft, Patch};
use variant::{last_word, replace_last};

pub use variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Each copy is a file, which the program's own warm workers run.
    Scripts,
    /// Many copies are compiled as one file. See [`bundle`].
    Bundle(bundle::Format),
    /// The usual build for each.
    OneByOne,
}

impl Method {
    /// Quickest first. Unoptimised code is too slow for large grids.
    pub fn shortcuts_for(program: &Program, runs_large_grids: bool) -> Vec<Self> {
        use bundle::Format::{Cpp, Java, Kotlin, OptimisedCpp};
        match program.language().map(|language| language.family) {
            Some(Family::Python | Family::JavaScript | Family::Ruby) => vec![Self::Scripts],
            Some(Family::Cpp) if runs_large_grids => vec![Self::Bundle(OptimisedCpp)],
            Some(Family::Cpp) => vec![Self::Bundle(Cpp), Self::Bundle(OptimisedCpp)],
            Some(Family::Java) => vec![Self::Bundle(Java)],
            Some(Family::Kotlin) => vec![Self::Bundle(Kotlin)],
            Some(Family::C | Family::Rust | Family::Go | Family::CSharp) | None => Vec::new(),
        }
    }

    /// From the size of the first batch to that of the largest.
    pub fn batch_sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Scripts => 4..=16,
            Self::Bundle(_) => 12..=128,
            Self::OneByOne => 1..=1,
        }
    }

    pub fn is_native(self) -> bool {
        matches!(self, Self::Bundle(bundle::Format::Cpp | bundle::Format::OptimisedCpp))
    }

    /// A variant for each text, or `None` where it does not compile.
    pub fn build(self, program: &Program, texts: &[String]) -> io::Result<Vec<Option<Variant>>> {
        match self {
            Self::Scripts => scripts(program, texts),
            Self::Bundle(format) => bundle::build(format, program, texts),
            Self::OneByOne => Ok(texts.iter().map(|text| built_alone(program, text)).collect()),
        }
    }
}

fn scripts(program: &Program, texts: &[String]) -> io::Result<Vec<Option<Variant>>> {
    let scratch = Arc::new(Scratch::new()?);
    let variant = |(number, text): (usize, &String)| {
        let folder = scratch.path().join(number.to_string());
        let script = folder.join(Path::new(&last_word(program)).file_name().unwrap_or_default());
        fs::create_dir(folder)?;
        fs::write(&script, text)?;
        let mut invocation = program.launcher().launch().invocation.clone();
        replace_last(&mut invocation.command, script);
        let launcher = program.launcher().variant(invocation);
        Ok(Some(Variant { launcher, _files: scratch.clone(), overhead: Duration::ZERO }))
    };
    texts.iter().enumerate().map(variant).collect()
}

/// The usual build of a changed copy, or `None` if it does not compile.
pub fn build_patched(program: &Program, patches: &[Patch], extras: &Extras<'_>) -> Option<Program> {
    program.rebuild(Draft::of(&program.source()?.text).patched(patches).text, extras).ok()
}

fn built_alone(program: &Program, text: &str) -> Option<Variant> {
    let built = program.rebuild(text.to_owned(), &Extras::default()).ok()?;
    let launcher = built.launcher().variant(built.launcher().launch().invocation.clone());
    Some(Variant { launcher, _files: Arc::new(built), overhead: Duration::ZERO })
}
