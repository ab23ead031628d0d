//! Finds the names in Java as people write it in an IDE: in a package, in a class of any name.

use crate::toolchain::source::pattern;

#[derive(Debug, PartialEq)]
pub(super) struct Names {
    pub package: Option<String>,
    /// The public class, after which `javac` insists that the file is called.
    pub file_stem: String,
    /// The class with `main`, such as `Outer$Inner`.
    pub main_class: String,
}

/// `code` has no comments, and its literals are empty.
pub(super) fn names_in(code: &str) -> Names {
    let token = pattern(r"[\w$.\x{80}-\x{10FFFF}]+|[{};(]");
    let tokens: Vec<&str> = token.find_iter(code).map(|token| token.as_str()).collect();

    let (mut package, mut public_class, mut main_class) = (None, None, None);
    // For each open brace, the class that it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", name, ..] => package = Some(name.to_owned()),
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..] if !"{};(".contains(name) => {
                declared = Some(name);
                public_class = public_class.or(declared.filter(|_| is_public && scopes.is_empty()));
            }
            ["void", "main", "(", ..] => {
                let path: Vec<_> = scopes.iter().flatten().copied().collect();
                if main_class.is_none() || path == [public_class.unwrap_or("Main")] {
                    main_class = Some(path.join("$")).filter(|path| !path.is_empty());
                }
            }
            ["{", ..] => {
                scopes.push(declared.take());
                is_public = false;
            }
            ["}", ..] => {
                scopes.pop();
                is_public = false;
            }
            [";", ..] => (declared, is_public) = (None, false),
            _ => {}
        }
    }
    let file_stem = public_class.unwrap_or("Main").to_owned();
    Names { package, main_class: main_class.unwrap_or_else(|| file_stem.clone()), file_stem }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::{Family, Source};

    #[test]
    fn the_file_and_the_main_class_are_found() {
        let cases = [
            ("public class Main { public static void main(String[] a) {} }", "Main", "Main"),
            (
                "package boj.골드;\npublic final class 테트로미노 { static void main(String[] a) {} }",
                "테트로미노",
                "테트로미노",
            ),
            (
                "// public class Old {\nclass P { public class Q {} char c = '{'; } class Go { void main() {} }",
                "Main",
                "Go",
            ),
            (
                "/* package x; */ public class A { String s = \"class B {\"; static class C { void main() {} } }",
                "A",
                "A$C",
            ),
            ("class Test { void main() {} } public class B { void main() {} }", "B", "B"),
        ];
        for (text, file_stem, main_class) in cases {
            let source = Source { path: "A.java".into(), text: text.into() };
            let names = names_in(&source.code(Family::Java));
            assert_eq!((&*names.file_stem, &*names.main_class), (file_stem, main_class));
            assert_eq!(names.package.as_deref(), text.starts_with("package").then_some("boj.골드"));
        }
    }
}
