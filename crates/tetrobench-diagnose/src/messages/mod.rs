//! This crate's words, in English and in Korean.

mod attempts;
mod findings;
