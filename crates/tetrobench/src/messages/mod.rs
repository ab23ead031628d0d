//! The command's own words, in English and in Korean: help, headings, notes and errors.
//!
//! What the harness finds is put into words by the harness's `messages`.

/// Makes a function of each message. One that lacks a language does not compile.
macro_rules! messages {
    ($($name:ident($($argument:ident),*) $english:literal $korean:literal;)*) => {$(
        pub fn $name($($argument: impl std::fmt::Display),*) -> String {
            tetrobench_harness::tr!($crate::locale(), $english, $korean)
        }
    )*};
}

pub mod errors;
pub mod help;
pub mod notes;
pub mod report;
pub mod system;
pub mod usage;

use tetrobench_harness::internal::Describe;

/// In the user's language.
pub fn say(value: &impl Describe) -> String {
    value.describe(crate::locale())
}

/// A count with its noun, such as `2 cases`.
pub fn counted(count: usize, noun: Noun) -> String {
    let (english, korean) = match noun {
        Noun::Case => ("case", "케이스"),
        Noun::Core => ("core", "코어"),
        Noun::File => ("other file", "다른 파일"),
        Noun::Function => ("function", "함수"),
        Noun::Grid => ("grid", "격자"),
        Noun::Line => ("line", "줄"),
        Noun::Program => ("program", "프로그램"),
        Noun::Solver => ("solver", "내장 풀이"),
    };
    let english = tetrobench_harness::internal::counted(count, english);
    tetrobench_harness::tr!(crate::locale(), "{english}", "{korean} {count}개")
}

#[derive(Clone, Copy)]
pub enum Noun {
    Case,
    Core,
    File,
    Function,
    Grid,
    Line,
    Program,
    Solver,
}
