//! How each language is built and run, after the judge's own habits.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use regex_lite::Regex;

use super::build_dir::{BuildDir, find_tool};
use super::{BuildError, USUAL_TIME_LIMIT, csharp, java};
use crate::process::Invocation;
use crate::process::platform;

pub type Built = Result<Invocation, BuildError>;

pub struct Language {
    pub extensions: &'static [&'static str],
    pub time_limit: Duration,
    /// Builds the source, and says how to run the result.
    pub build: fn(&BuildDir<'_>) -> Built,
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
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        LANGUAGES.iter().find(|language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        })
    }

    pub fn extensions() -> String {
        let all: Vec<_> = LANGUAGES
            .iter()
            .flat_map(|language| language.extensions)
            .map(|known| format!(".{known}"))
            .collect();
        all.join(" ")
    }
}

fn c(dir: &BuildDir<'_>) -> Built {
    gcc_like(dir, &find_tool(&["gcc", "clang", "cc"], "GCC or Clang")?, "main.c", "-std=gnu11")
}

fn cpp(dir: &BuildDir<'_>) -> Built {
    gcc_like(
        dir,
        &find_tool(&["g++", "clang++", "c++"], "GCC or Clang")?,
        "main.cpp",
        "-std=gnu++17",
    )
}

fn gcc_like(dir: &BuildDir<'_>, compiler: &Path, file: &str, standard: &str) -> Built {
    let mut step = dir.invoke(
        compiler,
        &[file, "-O2", standard, "-DONLINE_JUDGE", "-DBOJ", "-w", "-lm", "-iquote"],
    );
    step.command.push(dir.original.parent().unwrap_or(dir.folder).into());
    native(dir, file, step)
}

fn rust(dir: &BuildDir<'_>) -> Built {
    let rustc = find_tool(&["rustc"], "Rust")?;
    native(
        dir,
        "main.rs",
        dir.invoke(rustc, &["main.rs", "-O", "--edition=2021", "--cap-lints=allow"]),
    )
}

fn go(dir: &BuildDir<'_>) -> Built {
    let executable = format!("main{EXE_SUFFIX}");
    dir.write("main.go", &dir.source)?;
    dir.run(&dir.invoke(find_tool(&["go"], "Go")?, &["build", "-o", &executable, "main.go"]))?;
    Ok(dir.invoke(dir.folder.join(executable), &[] as &[&OsStr]))
}

/// Finishes a compiler's command with `-o`, and runs it on the source saved as `file`.
fn native(dir: &BuildDir<'_>, file: &str, mut step: Invocation) -> Built {
    let executable = dir.folder.join(format!("main{EXE_SUFFIX}"));
    step.command.extend(["-o".into(), executable.clone().into()]);
    dir.write(file, &dir.source)?;
    dir.run(&step)?;
    Ok(dir.invoke(executable, &[] as &[&OsStr]))
}

fn python(dir: &BuildDir<'_>) -> Built {
    const UTF8: &[(&str, &str)] = &[("PYTHONUTF8", "1")];
    // What is on the PATH may be a version manager's script, slower to start than Python itself.
    let launcher = find_tool(platform::PYTHON, "Python 3")?;
    let ask = dir.invoke(launcher, &["-c", "import sys; print(sys.executable)"]).with_env(UTF8);
    let python = dir.run(&Invocation { folder: None, ..ask });
    let python = python
        .map_err(|_| BuildError::MissingTool { tool: platform::PYTHON[0], package: "Python 3" })?;

    // The copy is UTF-8, whatever the original declared.
    let declaration = Regex::new(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")
        .expect("the pattern is valid");
    dir.write("main.py", &declaration.replace(&dir.source, "${1}utf-8"))?;
    dir.run(&dir.invoke(python.trim(), &["-m", "py_compile", "main.py"]).with_env(UTF8))?;
    Ok(dir.invoke(python.trim(), &["main.py"]).with_env(UTF8))
}

fn javascript(dir: &BuildDir<'_>) -> Built {
    let node = find_tool(&["node", "nodejs"], "Node.js")?;
    let has_imports = Regex::new(r#"(?m)^import\s*[\w{*"']"#)
        .expect("the pattern is valid")
        .is_match(&dir.source);
    let is_module =
        has_imports || dir.original.extension().is_some_and(|extension| extension == "mjs");
    let file = if is_module { "main.mjs" } else { "main.cjs" };
    dir.write(file, &dir.source)?;
    dir.run(&dir.invoke(&node, &["--check", file]))?;
    Ok(dir.invoke(node, &[platform::NODE_OPTIONS, &[file]].concat()))
}
