//! A bundle in Java or Kotlin. The main class that is asked for says which copy to run.

use tetrobench_runner::source::{Code, Kind};
use tetrobench_runner::toolchain::Family;

use super::pieces::Pieces;

/// Classes nested in an interface are static, so they behave as they did at the top of the file.
pub fn java_pieces(texts: &[&str]) -> Pieces {
    let copy = |(text, number): (&&str, usize)| {
        format!("interface Variant{number} {{\n{}\n}}\n", without_header(text))
    };
    let copies = texts.iter().zip(0..).map(copy).collect();
    Pieces { head: imports(texts), copies, tail: String::new() }
}

/// `original` is the program's own main class.
pub fn java_main_class(original: &str, number: usize) -> String {
    format!("Variant{number}${}", original.rsplit('.').next().unwrap_or(original))
}

pub fn kotlin_pieces(texts: &[&str]) -> Pieces {
    let copy = |(text, number): (&&str, usize)| {
        let code = Code::new(text, Family::Java);
        let has_no_arguments =
            (0..code.tokens.len()).any(|at| code.word(at) == "main" && code.word(at + 2) == ")");
        let arguments = if has_no_arguments { "" } else { "arguments" };
        format!(
            "object Variant{number} {{\n{}\nobject Start {{ @JvmStatic \
             fun main(arguments: Array<String>) {{ Variant{number}.main({arguments}) }} }} }}\n",
            without_header(text)
        )
    };
    let copies = texts.iter().zip(0..).map(copy).collect();
    Pieces { head: imports(texts), copies, tail: String::new() }
}

pub fn kotlin_main_class(number: usize) -> String {
    format!("Variant{number}$Start")
}

/// No edit touches an import, so the first text speaks for all.
fn imports(texts: &[&str]) -> String {
    let code = Code::new(texts.first().unwrap_or(&""), Family::Java);
    let imports = code.tokens.iter().filter(|token| token.text.starts_with("import "));
    imports.map(|import| format!("{};\n", import.text)).collect()
}

fn without_header(text: &str) -> String {
    let mut body = text.to_owned();
    for token in Code::new(text, Family::Java).tokens.iter().rev() {
        if token.kind == Kind::Opaque
            && (token.text.starts_with("import ") || token.text.starts_with("package "))
        {
            body.replace_range(token.start..token.end(), "");
        }
    }
    body
}
