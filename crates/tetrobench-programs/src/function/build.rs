//! Builds a function's file for its driver, as optimised as the built-in solvers are.

use std::path::Path;
use std::sync::Arc;

use tetrobench_cases::Recipe;
use tetrobench_runner::process::Ending;
use tetrobench_runner::source::{Code, Source, pattern};
use tetrobench_runner::toolchain::{BuildError, Extras, Family, Language};
use tetrobench_runner::{BuildOptions, Program};

use super::child::Driver;
use super::signature::{self, Signature};
use super::{GridFiles, HOST_ARGUMENT, thread_locals};
use crate::build_failure::{BuildFailure, Remark};

const FLAT_C: &str = "uint32_t solve(const uint16_t *cells, size_t rows, size_t cols)";
const NESTED_CPP: &str = "int solve(const std::vector<std::vector<int>> &grid)";
const FLAT_RUST: &str = "pub fn solve(cells: &[u16], rows: usize, cols: usize) -> u32";
const NESTED_RUST: &str = "pub fn solve(grid: &[Vec<i32>]) -> i32";
/// The other ways to pass [`NESTED_CPP`]'s grid.
const ALSO_CPP: [&str; 2] =
    ["(std::vector<std::vector<int>> &grid)", "(std::vector<std::vector<int>> grid)"];
const HOST_CPU: &str = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
    "-march=native"
} else {
    "-mcpu=native"
};
/// Hidden names are each copy's own, and are not confused with those of the C library.
const C_LIBRARY: &[&str] = cfg_select! {
    windows => &["-shared"],
    target_vendor = "apple" => &["-shared", "-fPIC", "-fvisibility=hidden"],
    _ => &["-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-Bsymbolic,--no-undefined"],
};
/// The standard library's debugging information would be nine tenths of the file.
const RUST_LIBRARY: &[&str] = cfg_select! {
    windows => &["--crate-type=cdylib"],
    _ => &["--crate-type=cdylib", "-Clink-arg=-Wl,-S"],
};

#[derive(Debug)]
pub enum FunctionError {
    /// There is no driver for the file's language.
    Language,
    Rejected(BuildFailure),
    /// A fault of the machine.
    Build(BuildError),
}

impl From<BuildError> for FunctionError {
    fn from(error: BuildError) -> Self {
        error.try_into().map_or_else(Self::Build, Self::Rejected)
    }
}

impl From<Remark> for FunctionError {
    fn from(remark: Remark) -> Self {
        Self::Rejected(remark.into())
    }
}

/// Returns the serial driver, and the command that built the function.
pub(super) fn with_driver(
    path: &Path,
    options: &BuildOptions,
    grids: Arc<GridFiles>,
) -> Result<(Driver, String), FunctionError> {
    // One `--lang` serves a whole race, so it may be meant for the programs in it.
    let chosen = options.language.filter(|language| !signatures(language.family).is_empty());
    let family = chosen.or(Language::of(path)).map(|language| language.family);
    let family = family.filter(|&it| !signatures(it).is_empty()).ok_or(FunctionError::Language)?;
    let (options, source) =
        (BuildOptions { language: chosen, ..options.clone() }, Source::read(path)?);
    let code = Code::new(&source.text, family);
    let flags: &[&str] = match family {
        Family::C | Family::Cpp if asks_for_openmp(&code) => &["-O3", HOST_CPU, "-fopenmp"],
        Family::C | Family::Cpp => &["-O3", HOST_CPU],
        Family::Rust => &["-Ctarget-cpu=native"],
        _ => &[],
    };
    let build = |signature: Option<&Signature>| build(&source, &code, flags, &options, signature);
    let (program, thread_local_bytes) = match is_native(family) {
        true => {
            let library = bind(&code, build)?;
            let file = Path::new(&library.launcher().launch().invocation.command[0]);
            let bytes = thread_locals::size_in(file);
            (library.hosted(HOST_ARGUMENT)?, bytes)
        }
        false => (build(None)?, None),
    };
    let command = program.language().map(|it| it.compiler_flags(flags, options.compiler.as_ref()));
    let driver = Driver { program: program.into(), grids, threads: 1, thread_local_bytes };

    let report = driver.run(&[], Recipe::default().size).map_err(BuildError::Io)?;
    match report.stdout.split_whitespace().collect::<Vec<_>>()[..] {
        ["ready", _] if report.ending == Ending::Success => {
            Ok((driver, command.unwrap_or_default()))
        }
        ["unbound"] => Err(no_signature(&code)),
        ["unbound", ref found @ ..] => {
            Err(Remark::SeveralEntries(found.iter().map(|&it| it.into()).collect()).into())
        }
        // A script fails for want of input before the driver can look for its `solve`.
        _ if family == Family::Python
            && is_whole_program(&code)
            && !pattern(r"(?m)^def\s+solve\s*\(\s*[^\s)]").is_match(&code.blanked) =>
        {
            Err(no_signature(&code))
        }
        // The exception passes through the loader into the host, which cannot learn its type.
        _ if report.stderr.contains("Rust cannot catch foreign exceptions") => {
            Err(Remark::ThrowsOnLoad.into())
        }
        _ => Err(FunctionError::Rejected(BuildFailure {
            compiler_output: driver.program.with_source_name(&report.stderr),
            remark: Some(Remark::DoesNotLoad),
        })),
    }
}

pub fn asks_for_openmp(code: &Code<'_>) -> bool {
    pattern(r"(?m)^\s*#\s*(pragma\s+omp\b|include\s*<omp\.h>)").is_match(&code.blanked)
}

/// Whether a function in it becomes a library for the [host](super::host).
pub(super) fn is_native(family: Family) -> bool {
    matches!(family, Family::C | Family::Cpp | Family::Rust)
}

fn signatures(family: Family) -> &'static [&'static str] {
    match family {
        Family::C => &[FLAT_C],
        Family::Cpp => &[NESTED_CPP, FLAT_C],
        Family::Rust => &[NESTED_RUST, FLAT_RUST],
        Family::Python => &["def solve(grid)"],
        Family::Java => &["static int solve(int[][] grid)"],
        _ => &[],
    }
}

fn no_signature(code: &Code<'_>) -> FunctionError {
    let wanted = signatures(code.family).iter().map(|&it| it.into()).collect();
    match is_whole_program(code) {
        true => Remark::WholeProgram(wanted).into(),
        false => Remark::Signature(wanted).into(),
    }
}

/// Python has no `main`, so there it is a file that reads standard input.
fn is_whole_program(code: &Code<'_>) -> bool {
    let sign = match code.family {
        Family::Python => r"\b(input|stdin|fileinput)\b|\b(open|read|fdopen|FileIO)\(\s*0\b",
        _ => r"\bmain\s*\(",
    };
    pattern(sign).is_match(&code.blanked)
}

/// Builds it for the one `solve` that can be called. A header or a macro may hide that from us, and
/// then the documented signatures are tried.
fn bind(
    code: &Code<'_>,
    build: impl Fn(Option<&Signature>) -> Result<Program, BuildError>,
) -> Result<Program, FunctionError> {
    let candidates = signature::defined_in(code).unwrap_or_else(|| {
        let others = ALSO_CPP.iter().filter(|_| code.family == Family::Cpp);
        let lists = signatures(code.family).iter().chain(others);
        lists.filter_map(|it| Signature::read(it.split(['(', ')']).nth(1)?, code.family)).collect()
    });
    let (mut bound, mut builds_alone) = (Vec::new(), false);
    for signature in &candidates {
        match build(Some(signature)) {
            Ok(program) => bound.push((signature.text(), program)),
            Err(error) if !error.is_compile_error() => return Err(error.into()),
            Err(_) if builds_alone => {}
            Err(_) => builds_alone = build(None).map(|_| true).map_err(|it| advise(code, it))?,
        }
    }
    if candidates.is_empty() {
        build(None).map_err(|error| advise(code, error))?;
    }
    match bound.len() {
        0 => Err(no_signature(code)),
        1 => Ok(bound.remove(0).1),
        _ => Err(Remark::SeveralEntries(bound.into_iter().map(|it| it.0).collect()).into()),
    }
}

/// For a file that does not build even with no binding.
fn advise(code: &Code<'_>, error: BuildError) -> FunctionError {
    let lacks_openmp = pattern(r"unsupported option '-fopenmp'|'omp\.h' file not found|-lomp\b");
    match BuildFailure::try_from(error) {
        Ok(_)
            if code.family == Family::Rust
                && pattern(r"\brayon\s*(::|;)").is_match(&code.blanked) =>
        {
            Remark::UsesRayon.into()
        }
        Ok(failure) if lacks_openmp.is_match(&failure.compiler_output) => {
            FunctionError::Rejected(BuildFailure { remark: Some(Remark::LacksOpenMp), ..failure })
        }
        other => other.map_or_else(FunctionError::Build, FunctionError::Rejected),
    }
}

fn build(
    source: &Source,
    code: &Code<'_>,
    flags: &[&str],
    options: &BuildOptions,
    signature: Option<&Signature>,
) -> Result<Program, BuildError> {
    let (model, env) = thread_locals::options_for(code);
    let build = |flags: &[&[&str]], files: &[(&str, &str)], driver, entry| {
        let flags = &[&flags.concat(), model].concat();
        let extras = Extras { flags, files, driver, entry, env, ..Extras::default() };
        Program::from_source_with(source.clone(), options, &extras)
    };
    match code.family {
        Family::Python => {
            let file = ("tetrobench_driver.py", include_str!("drivers/driver.py"));
            build(&[], &[file], None, Some(file.0))
        }
        Family::Java => {
            let file = ("TetrobenchDriver.java", include_str!("drivers/TetrobenchDriver.java"));
            build(&[&[file.0]], &[file], None, Some("tetrobench.TetrobenchDriver"))
        }
        Family::Rust => {
            let module = include_str!("drivers/binding.rs");
            let binding = signature
                .map(|it| format!("{}mod tetrobench_binding {{\n{module}}}\n", it.rust_items()));
            build(&[flags, RUST_LIBRARY], &[], binding.as_deref(), None)
        }
        _ => {
            let header = signature.map(Signature::c_header).unwrap_or_default();
            let files = [("tetrobench-signature.h", header.as_str())];
            build(&[flags, C_LIBRARY], &files, Some(include_str!("drivers/binding.c")), None)
        }
    }
}
