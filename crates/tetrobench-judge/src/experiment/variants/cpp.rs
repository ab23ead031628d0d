//! A bundle in C++. Its argument says which copy to run; with none it does nothing.

use tetrobench_runner::source::{Code, Kind};
use tetrobench_runner::toolchain::Family;

use super::pieces::Pieces;
use crate::edits::Outline;

/// It comes before the copies, whose macros (`#define int long long`) could change its meaning.
const CALL_MAIN: &str = "#include <stdlib.h>
template <class Result, class... Arguments>
int call_main(Result (*entry)(Arguments...)) { return entry(Arguments()...); }
";

pub fn pieces(texts: &[&str]) -> Pieces {
    let first = Code::new(texts.first().unwrap_or(&""), Family::Cpp);
    let includes = first.tokens.iter().filter_map(|token| included_file(token.text));
    // One may be under `#ifdef LOCAL`, and missing.
    let include = |file| format!("#if __has_include({file})\n#include {file}\n#endif\n");
    let head = includes.map(include).collect::<String>() + CALL_MAIN;

    let copies = texts.iter().zip(0..).map(|(text, number)| copy(text, number)).collect();
    let case = |number| format!("case {number}: return call_main(variant{number}::main);\n");
    let cases: String = (0..texts.len()).map(case).collect();
    let tail = format!(
        "int main(int count, char** words) {{ if (count > 1) switch (atoi(words[1])) {{\n{cases}}} }}\n"
    );
    Pieces { head, copies, tail }
}

fn copy(text: &str, number: usize) -> String {
    let code = Code::new(text, Family::Cpp);
    let (mut body, mut undefine) = (text.to_owned(), String::new());
    // From the end, so that each change leaves the places of the others as they were.
    let end_of_main = end_of_main(&code);
    for (at, token) in code.tokens.iter().enumerate().rev() {
        if Some(at) == end_of_main {
            // Only the real `main` may leave this out.
            body.insert_str(token.start, "return 0;");
        } else if token.text == "define" && code.word_before(at) == "#" {
            undefine += &format!("#undef {}\n", code.word(at + 1));
        } else if token.kind == Kind::Opaque
            && (included_file(token.text).is_some() || token.text.starts_with("#pragma GCC"))
        {
            body.replace_range(token.start..token.end(), "");
        }
    }
    format!("namespace variant{number} {{\n{body}\n}}\n{undefine}")
}

/// The `<vector>` of `#include <vector> // why`.
fn included_file(directive: &str) -> Option<&str> {
    let file = directive.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let length = file.get(1..)?.find(['>', '"'])? + 2;
    Some(&file[..length])
}

fn end_of_main(code: &Code<'_>) -> Option<usize> {
    let outline = Outline::of(code);
    let (main, _) = outline.functions().find(|&(_, name)| code.word(name) == "main")?;
    Some(outline[main].tokens.end - 1)
}
