//! Java as people write it in an IDE: in a package, in a class of any name.

use regex_lite::Regex;

use super::build_dir::{BuildDir, find_tool};
use super::languages::Built;

/// A class with a Korean name needs a file with one, which the JVM cannot open in the C locale.
const UTF8_FILE_NAMES: &[(&str, &str)] = &[("LC_ALL", "C.UTF-8")];

pub(super) fn build(dir: &BuildDir<'_>) -> Built {
    let (javac, java) = (find_tool(&["javac"], "a JDK")?, find_tool(&["java"], "a JDK")?);
    let Names { file, main_class } = names_in(&dir.source);
    dir.write(&file, &dir.source)?;
    dir.run(
        &dir.invoke(javac, &["-encoding", "UTF-8", "-nowarn", "-d", ".", &file])
            .with_env(UTF8_FILE_NAMES),
    )?;
    // Left alone, the JVM sizes its heap by the machine, and lets garbage pile up past the limit.
    let heap = format!("-Xmx{}m", (dir.memory_limit >> 20).max(16));
    let options = [
        &heap,
        "-Xss64m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-DONLINE_JUDGE=1",
        "-DBOJ=1",
        "-cp",
        ".",
        &main_class,
    ];
    Ok(dir.invoke(java, &options).with_env(UTF8_FILE_NAMES))
}

#[derive(Debug, PartialEq)]
struct Names {
    /// What `javac` insists that the file is called.
    file: String,
    /// The binary name of the class with `main`.
    main_class: String,
}

fn names_in(source: &str) -> Names {
    let comments_and_literals =
        r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#;
    let code =
        Regex::new(comments_and_literals).expect("the pattern is valid").replace_all(source, " ");
    let token = Regex::new(r"[\w$.\x{80}-\x{10FFFF}]+|[{};(]").expect("the pattern is valid");
    let tokens: Vec<&str> = token.find_iter(&code).map(|token| token.as_str()).collect();

    let (mut package, mut public_class, mut main_class) = (String::new(), None, None);
    // For each open brace, the class that it opens, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", name, ..] => package = format!("{name}."),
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
    let outer = public_class.unwrap_or("Main");
    Names {
        file: format!("{outer}.java"),
        main_class: package + main_class.as_deref().unwrap_or(outer),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_main_class_are_found() {
        let cases = [
            ("public class Main { public static void main(String[] a) {} }", "Main.java", "Main"),
            (
                "package boj.골드;\npublic final class 테트로미노 { static void main(String[] a) {} }",
                "테트로미노.java",
                "boj.골드.테트로미노",
            ),
            (
                "// public class Old {\nclass P { public class Q {} char c = '{'; } class Go { void main() {} }",
                "Main.java",
                "Go",
            ),
            (
                "/* package x; */ public class A { String s = \"class B {\"; static class C { void main() {} } }",
                "A.java",
                "A$C",
            ),
            ("class Test { void main() {} } public class B { void main() {} }", "B.java", "B"),
        ];
        for (source, file, main_class) in cases {
            assert_eq!(
                names_in(source),
                Names { file: file.to_owned(), main_class: main_class.to_owned() }
            );
        }
    }
}
