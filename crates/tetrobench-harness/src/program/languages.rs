//! How each language is built and run, after the judge's own habits.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use regex_lite::Regex;

use super::protocol::Invocation;
use super::workshop::{Workshop, find_tool};
use super::{BuildError, USUAL_TIME_LIMIT, csharp, java, platform};

pub(super) type Built = Result<Invocation, BuildError>;

pub(super) struct Language {
    extensions: &'static [&'static str],
    pub(super) time_limit: Duration,
    /// Builds the source, and says how to run the result.
    pub(super) build: fn(&Workshop<'_>) -> Built,
}

static LANGUAGES: &[Language] = &[
    Language { extensions: &["c"], time_limit: USUAL_TIME_LIMIT, build: c },
    Language { extensions: &["cpp", "cc", "cxx"], time_limit: USUAL_TIME_LIMIT, build: cpp },
    Language { extensions: &["rs"], time_limit: USUAL_TIME_LIMIT, build: rust },
    Language { extensions: &["go"], time_limit: USUAL_TIME_LIMIT, build: go },
    Language { extensions: &["java"], time_limit: Duration::from_secs(5), build: java::build },
    Language { extensions: &["cs"], time_limit: USUAL_TIME_LIMIT, build: csharp::build },
    Language { extensions: &["py"], time_limit: Duration::from_secs(8), build: python },
    Language {
        extensions: &["js", "cjs", "mjs"],
        time_limit: Duration::from_secs(8),
        build: javascript,
    },
];

impl Language {
    pub(super) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        LANGUAGES.iter().find(|language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    pub(super) fn extensions() -> String {
        let all: Vec<_> = LANGUAGES
            .iter()
            .flat_map(|language| language.extensions)
            .map(|known| format!(".{known}"))
            .collect();
        all.join(" ")
    }
}

fn c(workshop: &Workshop<'_>) -> Built {
    gcc_like(workshop, &find_tool(&["gcc", "clang", "cc"], "GCC or Clang")?, "main.c", "-std=gnu11")
}

fn cpp(workshop: &Workshop<'_>) -> Built {
    gcc_like(
        workshop,
        &find_tool(&["g++", "clang++", "c++"], "GCC or Clang")?,
        "main.cpp",
        "-std=gnu++17",
    )
}

fn gcc_like(workshop: &Workshop<'_>, compiler: &Path, file: &str, standard: &str) -> Built {
    let mut step = workshop.invoke(
        compiler,
        &[file, "-O2", standard, "-DONLINE_JUDGE", "-DBOJ", "-w", "-lm", "-iquote"],
    );
    step.command.push(workshop.original.parent().unwrap_or(workshop.folder).into());
    native(workshop, file, step)
}

fn rust(workshop: &Workshop<'_>) -> Built {
    let rustc = find_tool(&["rustc"], "Rust")?;
    native(
        workshop,
        "main.rs",
        workshop.invoke(rustc, &["main.rs", "-O", "--edition=2021", "--cap-lints=allow"]),
    )
}

fn go(workshop: &Workshop<'_>) -> Built {
    let executable = format!("main{EXE_SUFFIX}");
    workshop.write("main.go", &workshop.source)?;
    workshop.run(
        &workshop.invoke(find_tool(&["go"], "Go")?, &["build", "-o", &executable, "main.go"]),
    )?;
    Ok(workshop.invoke(workshop.folder.join(executable), &[] as &[&OsStr]))
}

/// Finishes a compiler's command with `-o`, and runs it on the source saved as `file`.
fn native(workshop: &Workshop<'_>, file: &str, mut step: Invocation) -> Built {
    let executable = workshop.folder.join(format!("main{EXE_SUFFIX}"));
    step.command.extend(["-o".into(), executable.clone().into()]);
    workshop.write(file, &workshop.source)?;
    workshop.run(&step)?;
    Ok(workshop.invoke(executable, &[] as &[&OsStr]))
}

fn python(workshop: &Workshop<'_>) -> Built {
    const UTF8: &[(&str, &str)] = &[("PYTHONUTF8", "1")];
    // What is on the PATH may be a version manager's script, slower to start than Python itself.
    let launcher = find_tool(platform::PYTHON, "Python 3")?;
    let ask =
        workshop.invoke(launcher, &["-c", "import sys; print(sys.executable)"]).with_env(UTF8);
    let python = workshop.run(&Invocation { folder: None, ..ask });
    let python = python
        .map_err(|_| BuildError::MissingTool { tool: platform::PYTHON[0], package: "Python 3" })?;

    // The copy is UTF-8, whatever the original declared.
    let declaration = Regex::new(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
        .expect("the pattern is valid");
    workshop.write("main.py", &declaration.replace(&workshop.source, "${1}utf-8"))?;
    workshop
        .run(&workshop.invoke(python.trim(), &["-m", "py_compile", "main.py"]).with_env(UTF8))?;
    Ok(workshop.invoke(python.trim(), &["main.py"]).with_env(UTF8))
}

fn javascript(workshop: &Workshop<'_>) -> Built {
    let node = find_tool(&["node", "nodejs"], "Node.js")?;
    let has_imports = Regex::new(r#"(?m)^import\s*[\w{*"']"#)
        .expect("the pattern is valid")
        .is_match(&workshop.source);
    let is_module =
        has_imports || workshop.original.extension().is_some_and(|extension| extension == "mjs");
    let file = if is_module { "main.mjs" } else { "main.cjs" };
    workshop.write(file, &workshop.source)?;
    workshop.run(&workshop.invoke(&node, &["--check", file]))?;
    Ok(workshop.invoke(node, &[platform::NODE_OPTIONS, &[file]].concat()))
}
