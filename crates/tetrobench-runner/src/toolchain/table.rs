//! The languages, with the judge's options and allowances for each.

use std::path::Path;
use std::time::Duration;

use super::family::Family;
use super::language::Language;
use crate::process::platform;

pub(crate) const PROBLEM_TIME: Duration = Duration::from_secs(2);
pub(crate) const PROBLEM_MEMORY: u64 = 512 << 20;

impl Language {
    pub fn all() -> &'static [Self] {
        LANGUAGES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The default dialect for the file's extension, in any case.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        LANGUAGES.iter().find(|language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }
}

static LANGUAGES: &[Language] = &[
    C,
    Language { name: "cpp14", title: "C++14", build: &cpp_build("-std=gnu++14"), ..CPP_DIALECT },
    CPP17,
    Language { name: "cpp20", title: "C++20", build: &cpp_build("-std=gnu++20"), ..CPP_DIALECT },
    PYTHON,
    Language {
        name: "pypy",
        title: "PyPy 3",
        extensions: &[],
        memory_limit: memory(2, 128),
        has_jit: true,
        tools: &["pypy3", "pypy"],
        package: "PyPy 3",
        ..PYTHON
    },
    JAVA,
    Language {
        name: "kotlin",
        title: "Kotlin",
        family: Family::Kotlin,
        extensions: &["kt"],
        tools: &["kotlinc", "kotlinc-jvm"],
        oldest: &["Kotlin 1.4"],
        package: "Kotlin",
        file: "Main.kt",
        build: &["{source}", "-nowarn", "-include-runtime", "-d", "main.jar"],
        trivial_program: "fun main(arguments: Array<String>) {}",
        ..JAVA
    },
    Language {
        name: "node",
        title: "Node.js",
        family: Family::JavaScript,
        extensions: &["js", "cjs", "mjs"],
        fallbacks: &[],
        time_limit: time(3, 2),
        memory_limit: memory(2, 0),
        has_jit: true,
        tools: &["node", "nodejs"],
        version_flag: "--version",
        oldest: &["Node.js 16"],
        package: "Node.js",
        // This extension means CommonJS, whatever a package.json in a folder above may say.
        file: "main.cjs",
        build: &["--check", "{source}"],
        run: platform::NODE_OPTIONS,
        trivial_program: "",
    },
    Language {
        name: "ruby",
        title: "Ruby",
        family: Family::Ruby,
        extensions: &["rb"],
        fallbacks: &[],
        time_limit: time(2, 1),
        memory_limit: PROBLEM_MEMORY,
        has_jit: false,
        tools: &["ruby"],
        version_flag: "--version",
        oldest: &["Ruby 2.7"],
        package: "Ruby",
        file: "main.rb",
        build: &["--disable-gems", "-W0", "-c", "{source}"],
        run: &["-EUTF-8"],
        trivial_program: "",
    },
    RUST,
    Language {
        name: "rust2024",
        title: "Rust 2024",
        extensions: &[],
        fallbacks: &[],
        oldest: &["Rust 1.85"],
        build: &rust_build("--edition=2024"),
        ..RUST
    },
    Language {
        name: "go",
        title: "Go",
        family: Family::Go,
        extensions: &["go"],
        fallbacks: &[],
        time_limit: time(1, 2),
        memory_limit: PROBLEM_MEMORY,
        has_jit: false,
        tools: &["go"],
        version_flag: "version",
        oldest: &["Go 1.18"],
        package: "Go",
        file: "main.go",
        build: &["build", "-o", "{executable}", "{source}"],
        run: &[],
        trivial_program: "package main\nimport \"fmt\"\nfunc main() { fmt.Println() }",
    },
    Language {
        name: "csharp",
        title: "C#",
        family: Family::CSharp,
        extensions: &["cs"],
        fallbacks: &[],
        time_limit: PROBLEM_TIME,
        memory_limit: PROBLEM_MEMORY,
        has_jit: true,
        tools: &["mcs", "dotnet"],
        version_flag: "--version",
        // A .NET SDK before 6 is passed over for Mono.
        oldest: &["Mono 6"],
        package: ".NET SDK 6+ / Mono",
        file: "main.cs",
        // For Mono. The .NET SDK takes its options from a project file.
        build: &["{source}", "-optimize+", "-debug", "-unsafe", "-warn:0", "-d:ONLINE_JUDGE;BOJ"],
        run: &["--debug"],
        trivial_program: "class Program { static void Main() {} }",
    },
];

#[rustfmt::skip]
const C: Language = Language {
    name: "c",
    title: "C11",
    family: Family::C,
    extensions: &["c"],
    fallbacks: &["cpp17", "cpp20", "cpp14"],
    time_limit: PROBLEM_TIME,
    memory_limit: PROBLEM_MEMORY,
    has_jit: false,
    tools: &["gcc", "clang", "cc"],
    version_flag: "--version",
    oldest: &["GCC 5", "Clang 4"],
    package: "GCC / Clang",
    file: "main.c",
    build: &[
        "{source}", "-o", "{executable}", "-O2", "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ",
        // Old C, which is an error from GCC 14 and Clang 16 on.
        "-Wno-implicit-int", "-Wno-implicit-function-declaration", "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-error=return-type",
    ],
    run: &[],
    trivial_program: "#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }",
};

const CPP17: Language = Language {
    name: "cpp17",
    title: "C++17",
    family: Family::Cpp,
    extensions: &["cpp", "cc", "cxx", "c++"],
    fallbacks: &["cpp20", "cpp14"],
    tools: &["g++", "clang++", "c++"],
    // The first to know C++20, which is tried before a source is refused.
    oldest: &["GCC 10", "Clang 10"],
    file: "main.cpp",
    build: &cpp_build("-std=gnu++17"),
    trivial_program: "#include <cstdio>\nint main() { delete new int; }",
    ..C
};

const CPP_DIALECT: Language = Language { extensions: &[], fallbacks: &[], ..CPP17 };

const PYTHON: Language = Language {
    name: "python",
    title: "Python 3",
    family: Family::Python,
    extensions: &["py"],
    fallbacks: &[],
    time_limit: time(3, 2),
    memory_limit: memory(2, 32),
    has_jit: false,
    tools: platform::PYTHON,
    version_flag: "--version",
    oldest: &["Python 3.8"],
    package: "Python 3",
    file: "main.py",
    // One start checks the syntax, says where the interpreter really is, and lists those of any
    // further arguments that name no standard module.
    build: &[
        "-I",
        "-S",
        "-Xutf8",
        "-Wignore",
        "-c",
        "import sys; sys.tracebacklimit = 0; \
         compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable); \
         print(*[name for name in sys.argv[2:] \
         if not any(finder.find_spec(name, None) for finder in sys.meta_path)])",
        "{source}",
    ],
    run: &[],
    trivial_program: "",
};

#[rustfmt::skip]
const JAVA: Language = Language {
    name: "java",
    title: "Java",
    family: Family::Java,
    extensions: &["java"],
    fallbacks: &[],
    time_limit: time(2, 1),
    memory_limit: memory(2, 16),
    has_jit: true,
    tools: &["javac"],
    version_flag: "-version",
    oldest: &["Java 15"],
    package: "JDK",
    file: "Main.java",
    build: &[
        // The compiler runs too briefly to repay an optimising JIT or a parallel collector.
        "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xmx1g",
        "-J-Duser.language=en", "-proc:none", "-encoding", "UTF-8", "-nowarn", "-d", ".", "{source}",
    ],
    run: &[
        "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en",
        "-DONLINE_JUDGE=1", "-DBOJ=1",
    ],
    trivial_program: "class Main { public static void main(String[] arguments) {} }",
};

const RUST: Language = Language {
    name: "rust",
    title: "Rust 2021",
    family: Family::Rust,
    extensions: &["rs"],
    fallbacks: &["rust2024"],
    time_limit: PROBLEM_TIME,
    memory_limit: PROBLEM_MEMORY,
    has_jit: false,
    tools: &["rustc"],
    version_flag: "--version",
    oldest: &["Rust 1.56"],
    package: "Rust",
    file: "main.rs",
    build: &rust_build("--edition=2021"),
    run: &[],
    trivial_program: "fn main() {}",
};

const fn cpp_build(standard: &'static str) -> [&'static str; 7] {
    ["{source}", "-o", "{executable}", "-O2", standard, "-DONLINE_JUDGE", "-DBOJ"]
}

const fn rust_build(edition: &'static str) -> [&'static str; 6] {
    ["{source}", "-o", "{executable}", "-Copt-level=3", edition, "--cap-lints=allow"]
}

/// The problem's time, multiplied and then added to.
const fn time(factor: u64, extra_seconds: u64) -> Duration {
    Duration::from_secs(PROBLEM_TIME.as_secs() * factor + extra_seconds)
}

const fn memory(factor: u64, extra_megabytes: u64) -> u64 {
    PROBLEM_MEMORY * factor + (extra_megabytes << 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_extensions_lead_to_their_own_row() {
        for language in Language::all() {
            assert!(std::ptr::eq(Language::named(language.name).unwrap(), language));
            for extension in language.extensions {
                let file = format!("a.{}", extension.to_uppercase());
                assert_eq!(Language::of(file.as_ref()), Some(language));
            }
            assert!(language.fallbacks.iter().all(|name| Language::named(name).is_some()));
        }
    }
}
