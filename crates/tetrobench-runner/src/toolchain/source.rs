//! A source file's text, however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{EUC_KR, Encoding};
use regex_lite::Regex;

use super::error::BuildError;
use super::language::Family;

const MOST_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub struct Source {
    /// As the user gave it.
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, BuildError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(BuildError::Unreadable)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(BuildError::SourceTooLarge { limit: MOST_BYTES });
        }
        Ok(Self { path: path.to_owned(), text: decode(&bytes) })
    }

    /// Other text under the same file name.
    pub fn with_text(&self, text: String) -> Self {
        Self { path: self.path.clone(), text }
    }

    /// The text with spaces in place of its comments and of what stands between quotes, so that a
    /// search finds only code. Byte offsets and line numbers stay as they are.
    pub fn code(&self, family: Family) -> String {
        let mut code = self.text.clone();
        for found in pattern(&comment_or_literal(family)).find_iter(&self.text) {
            let is_literal = found.as_str().starts_with(['"', '\'', '`']);
            let quote = usize::from(is_literal);
            let inside = found.start() + quote..found.end() - quote;
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = self.text[inside.clone()].bytes().map(blank).collect();
            code.replace_range(inside, &blanks);
        }
        code
    }
}

/// Compiles a regular expression that is written in this crate.
pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

fn comment_or_literal(family: Family) -> String {
    const SLASHES: &str = r"//[^\n]*|/\*(?s:.*?)\*/";
    const HASH: &str = r"#[^\n]*";
    const DOUBLE: &str = r#""(?:\\\r?(?s:.)|[^"\\\n])*""#;
    const SINGLE: &str = r"'(?:\\.|[^'\\\n])*'";
    // One character only, since a quote may also start a lifetime or separate digits.
    const CHARACTER: &str = r"'(?:\\.[^'\n]{0,8}|[^'\\\n])'";
    const TRIPLE: &str = r#""""(?s:.*?)""""#;
    const BACKTICK: &str = "`[^`]*`";
    let parts: &[&str] = match family {
        Family::C | Family::Cpp => &[SLASHES, DOUBLE, CHARACTER],
        Family::Rust => &[SLASHES, r#""(?s:\\.|[^"\\])*""#, CHARACTER],
        Family::Go => &[SLASHES, DOUBLE, CHARACTER, BACKTICK],
        Family::Java | Family::Kotlin | Family::CSharp => &[SLASHES, TRIPLE, DOUBLE, CHARACTER],
        Family::Python => &[HASH, TRIPLE, "'''(?s:.*?)'''", DOUBLE, SINGLE],
        Family::JavaScript => &[SLASHES, DOUBLE, SINGLE, BACKTICK],
        Family::Ruby => &["(?ms:^=begin.*?^=end)", HASH, DOUBLE, SINGLE],
    };
    parts.join("|")
}

/// By its byte-order mark; else UTF-8 if it is valid; else CP949, as Korean Windows saves it.
fn decode(bytes: &[u8]) -> String {
    match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (None, Ok(text)) => text.to_owned(),
        // A byte-order mark overrides the encoding named here.
        _ => EUC_KR.decode(bytes).0.into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_are_decoded_as_they_were_saved() {
        let saved: [&[u8]; 4] = [
            "//합".as_bytes(),
            "\u{feff}//합".as_bytes(),
            b"//\xc7\xd5",
            b"\xff\xfe/\0/\0\x69\xd5",
        ];
        assert_eq!(saved.map(decode), ["//합"; 4]);
    }

    #[test]
    fn only_code_is_left_and_stays_in_its_place() {
        let cases = [
            (Family::Cpp, "f(\"//\", '\"'); /*합\n*/ g", "f(\"  \", ' ');      \n   g"),
            (Family::Python, "a // 2 # it's\n'''x\n'''", "a // 2       \n'   \n  '"),
            (Family::Rust, "fn f<'a>(x: &'a u8)", "fn f<'a>(x: &'a u8)"),
        ];
        for (family, text, code) in cases {
            assert_eq!(Source { path: PathBuf::new(), text: text.into() }.code(family), code);
        }
    }
}
