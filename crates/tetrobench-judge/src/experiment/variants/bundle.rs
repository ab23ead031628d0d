//! Compiles many copies of a program as one file, each in a namespace of its own.
//!
//! Most of a build goes on starting the compiler and reading the library, and that is then done
//! once. A copy that does not compile is found by its line numbers, and left out of a second try.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_diagnose::{Outcome, Subject};
use tetrobench_programs::solution::Unnamed;
use tetrobench_runner::Program;
use tetrobench_runner::toolchain::{BuildError, Extras};

use super::pieces::Pieces;
use super::variant::{Variant, last_word, replace_last};
use super::{cpp, jvm};

/// Far more than a bundle needs to start and do nothing.
const START_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Cpp,
    OptimisedCpp,
    Java,
    Kotlin,
}

pub fn build(
    format: Format,
    program: &Program,
    texts: &[String],
) -> io::Result<Vec<Option<Variant>>> {
    let mut variants: Vec<_> = texts.iter().map(|_| None).collect();
    let mut groups = vec![Vec::from_iter(0..texts.len())];
    while let Some(mut group) = groups.pop() {
        let group_texts: Vec<_> = group.iter().map(|&index| texts[index].as_str()).collect();
        let pieces = format.pieces(&group_texts);
        let rejected = match program.rebuild(pieces.joined(), &format.extras()) {
            Ok(bundle) => match format.variants(program, bundle, group.len())? {
                Some(built) => {
                    group.iter().zip(built).for_each(|(&index, one)| variants[index] = Some(one));
                    continue;
                }
                None => Vec::new(),
            },
            Err(BuildError::Io(error)) => return Err(error),
            Err(error) => pieces.copies_blamed_in(error.compiler_output(), program.name()),
        };
        if rejected.is_empty() && group.len() > 1 {
            // Nothing says which copy is at fault, so halve the group until it is alone.
            groups.extend([group.split_off(group.len() / 2), group]);
        } else if (1..group.len()).contains(&rejected.len()) {
            rejected.into_iter().rev().for_each(|position| _ = group.remove(position));
            groups.push(group);
        }
    }
    Ok(variants)
}

impl Format {
    fn pieces(self, texts: &[&str]) -> Pieces {
        match self {
            Self::Cpp | Self::OptimisedCpp => cpp::pieces(texts),
            Self::Java => jvm::java_pieces(texts),
            Self::Kotlin => jvm::kotlin_pieces(texts),
        }
    }

    fn extras(self) -> Extras<'static> {
        let flags: &[&str] = match self {
            Self::Cpp => &["-O0"],
            Self::Java => &["-Xmaxerrs", "1000"],
            Self::OptimisedCpp | Self::Kotlin => &[],
        };
        Extras { flags, ..Extras::default() }
    }

    /// `None` if the bundle does not start, which one copy's global variables can cause.
    fn variants(
        self,
        original: &Program,
        bundle: Program,
        count: usize,
    ) -> io::Result<Option<Vec<Variant>>> {
        let bundle = Arc::new(bundle);
        let overhead = match self {
            Self::Java | Self::Kotlin => Duration::ZERO,
            Self::Cpp | Self::OptimisedCpp => {
                let idle = Unnamed(bundle.launcher())
                    .attempt_warm_within(&Canvas::filled(size(4, 4), 1).into_grid(), START_LIMIT)?;
                if idle.outcome != Outcome::NotANumber {
                    return Ok(None);
                }
                2 * idle.judged_time()
            }
        };
        let variant = |number: usize| {
            let mut invocation = bundle.launcher().launch().invocation.clone();
            let command = &mut invocation.command;
            match self {
                Self::Cpp | Self::OptimisedCpp => command.push(number.to_string().into()),
                Self::Java => {
                    replace_last(command, jvm::java_main_class(&last_word(original), number))
                }
                Self::Kotlin => replace_last(command, jvm::kotlin_main_class(number)),
            }
            // By way of the original, whose workers are already warm.
            let launcher = original.launcher().variant(invocation);
            Variant { launcher, _files: bundle.clone(), overhead }
        };
        Ok(Some((0..count).map(variant).collect()))
    }
}
