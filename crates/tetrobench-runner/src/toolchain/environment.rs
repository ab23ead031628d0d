//! Keeps the user's environment from changing a verdict.

use super::family::Family;

/// These make a runtime colour what it prints, even into a pipe.
pub(crate) const COLOUR_VARIABLES: &[&str] = &["FORCE_COLOR", "CLICOLOR_FORCE"];

/// The variables that the family's tools must not see. A `*` stands for any ending.
pub(super) fn removed_for(family: Family) -> Vec<String> {
    let names = [COLOUR_VARIABLES, &["LANG", "LANGUAGE", "LC_*"], options_of(family)].concat();
    names.into_iter().map(String::from).collect()
}

/// The variables that the family's tools are given.
pub(super) fn set_for(family: Family) -> impl Iterator<Item = (&'static str, &'static str)> {
    let own: &[_] = match family {
        Family::Python => &[
            ("PYTHONUTF8", "1"),
            // NumPy's idle threads would count as CPU time, and would not survive a worker's fork.
            ("OPENBLAS_NUM_THREADS", "1"),
            ("MKL_NUM_THREADS", "1"),
            ("VECLIB_MAXIMUM_THREADS", "1"),
        ],
        Family::Go => {
            &[("GOENV", "off"), ("GOWORK", "off"), ("GOTOOLCHAIN", "local"), ("CGO_ENABLED", "0")]
        }
        // For the script that starts the compiler.
        Family::Kotlin => {
            &[("JAVA_OPTS", "-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData")]
        }
        Family::CSharp => &[
            ("DOTNET_NOLOGO", "1"),
            ("DOTNET_CLI_UI_LANGUAGE", "en"),
            ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
            ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
            ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            // A killed program would leave its debugging sockets in the temporary folder.
            ("DOTNET_EnableDiagnostics", "0"),
        ],
        _ => &[],
    };
    // Compilers then speak English, and a JVM can open a class with a Korean name.
    [("LC_ALL", "C.UTF-8")].into_iter().chain(own.iter().copied())
}

/// Variables that change how a program is built or run. Those that only find a tool are not here.
#[rustfmt::skip]
fn options_of(family: Family) -> &'static [&'static str] {
    match family {
        Family::C | Family::Cpp => &[
            "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS", "GCC_COLORS",
            "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", "MALLOC_*", "GLIBC_TUNABLES",
            "ASAN_*", "UBSAN_*", "LSAN_*",
        ],
        Family::Rust => &["RUST_*", "RUSTC_*"],
        Family::Go => &[
            "GOFLAGS", "GOOS", "GOARCH", "GOAMD64", "GOARM*", "GO386", "GO111MODULE", "GOROOT",
            "GOPATH", "GOTMPDIR", "GOEXPERIMENT", "GODEBUG", "GOGC", "GOMEMLIMIT", "GOMAXPROCS",
            "GOTRACEBACK",
        ],
        Family::Java | Family::Kotlin => &[
            "JAVA_TOOL_OPTIONS", "_JAVA_*", "JDK_JAVA*", "CLASSPATH", "KOTLIN_OPTS",
        ],
        Family::CSharp => &["MONO_*", "COMPLUS_*", "DOTNET_GC*", "DOTNET_STARTUP_HOOKS"],
        Family::Python => &["PYTHON*", "PYPY*"],
        Family::JavaScript => &["NODE_*"],
        Family::Ruby => &["RUBYOPT", "RUBYLIB", "RUBY_GC_*", "RUBY_THREAD_*", "RUBYGEMS_GEMDEPS"],
    }
}
