//! The peculiarities of each language, which a row of the table cannot say.

mod csharp;
mod java_names;
mod jvm;
mod native;
mod node;
mod python;

use super::build_dir::{BuildDir, Built};
use super::error::BuildError;
use super::family::Family;
use super::siblings;
use crate::process::Runtime;

pub(super) fn build(dir: &BuildDir<'_>) -> Result<Built, BuildError> {
    let mut built = match dir.language.family {
        Family::C | Family::Cpp => native::c_or_cpp(dir),
        Family::Rust => native::rust(dir),
        Family::Go => native::go(dir),
        Family::Java => jvm::java(dir),
        Family::Kotlin => jvm::kotlin(dir),
        Family::CSharp => csharp::build(dir),
        Family::Python => python::build(dir),
        Family::JavaScript => node::build(dir),
        Family::Ruby => ruby(dir),
    }?;
    if let Some((entry, last)) = dir.extras.entry.zip(built.invocation.command.last_mut()) {
        (*last, built.runtime) = (entry.into(), Runtime::Other);
    }
    Ok(built)
}

/// Checks the syntax, and runs the file with the same tool.
fn ruby(dir: &BuildDir<'_>) -> Result<Built, BuildError> {
    let (file, options) = (dir.language.file, dir.language.run);
    let log = dir.compile(file, &dir.source.text, &[])?;
    let invocation = dir.invoke(dir.language.tool()?, [options, &[file]].concat());
    let files = siblings::quoted_after(dir, r"\brequire_relative\s*\(?", &[".rb", ""]);
    Ok(Built { notes: siblings::notes(files).collect(), ..Built::new(invocation, file, log) })
}
