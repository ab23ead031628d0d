//! Every sentence about what the judge finds, in English and in Korean.

mod clues;
mod lines;
mod suggestions;
mod verdicts;

pub use lines::describe_lines;
pub use verdicts::rejection_headline;
