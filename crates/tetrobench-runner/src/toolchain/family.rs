//! Languages by their syntax.

/// The dialects that share a syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    C,
    Cpp,
    Rust,
    Go,
    Java,
    Kotlin,
    CSharp,
    Python,
    JavaScript,
    Ruby,
}
