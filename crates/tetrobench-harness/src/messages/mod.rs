//! Every sentence about what the harness finds, in English and in Korean.
//!
//! The rest of the crate returns data. A message is written once, with [`tr!`](crate::tr), which
//! does not compile unless it has both languages.

mod attempts;
mod catalogue;
mod clues;
mod conclusions;
mod findings;
mod functions;
mod input;
mod library;
mod locale;
mod suggestions;
mod toolchain;
mod units;
mod verdicts;

pub use attempts::*;
pub use catalogue::*;
pub use locale::Locale;
pub use units::*;

/// A value that can be put into words.
pub trait Describe {
    fn describe(&self, locale: Locale) -> String;
}

/// Formats the English or the Korean sentence. Each captures its variables as `format!` does.
#[doc(hidden)]
#[macro_export]
macro_rules! tr {
    ($locale:expr, $english:literal, $korean:literal $(,)?) => {
        match $locale {
            $crate::internal::Locale::English => format!($english),
            $crate::internal::Locale::Korean => format!($korean),
        }
    };
}
