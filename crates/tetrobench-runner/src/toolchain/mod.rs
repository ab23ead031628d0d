//! Which language a file is in, and how to build it.
//!
//! A language is a row in `table`. `build` tries a file's dialects in turn, and tells a fault of
//! the source from one of the machine. What a row cannot say is code, in `recipes`.

mod build;
mod build_dir;
mod clang;
mod compiler;
mod dialects;
mod environment;
mod error;
mod family;
mod language;
mod note;
mod recipes;
mod siblings;
mod table;
mod too_old;

pub(crate) use build::{build, version};
pub use build_dir::Extras;
pub(crate) use build_dir::{Built, Site, replace_file_name};
pub use compiler::Compiler;
pub(crate) use environment::COLOUR_VARIABLES;
pub use error::BuildError;
pub use family::Family;
pub use language::{Language, find_tool};
pub use note::Note;
pub(crate) use table::{PROBLEM_MEMORY, PROBLEM_TIME};
