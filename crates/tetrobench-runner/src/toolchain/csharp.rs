//! C#, with the .NET SDK if there is one and with Mono if not.

use std::path::Path;

use super::build_dir::{BuildDir, find_tool};
use super::languages::Built;

const PACKAGE: &str = "the .NET SDK (6 or later) or Mono";

/// What a .NET project imports unasked, and so what much published code leaves out.
const IMPLICIT_USINGS: &str = "using System; using System.Collections.Generic; using System.IO; \
    using System.Linq; using System.Threading; using System.Threading.Tasks;";

const QUIET_DOTNET: &[(&str, &str)] = &[
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    // A killed program would leave its debugging sockets in the temporary folder.
    ("DOTNET_EnableDiagnostics", "0"),
];

pub(super) fn build(dir: &BuildDir<'_>) -> Built {
    if let Ok(dotnet) = find_tool(&["dotnet"], PACKAGE)
        // With only a runtime installed, this fails.
        && let Ok(version) = dir.run(&dir.invoke(&dotnet, &["--version"]).with_env(QUIET_DOTNET))
        && let Some(Ok(major @ 6..)) = version.trim().split('.').next().map(str::parse::<u32>)
    {
        return with_dotnet(dir, &dotnet, major);
    }
    with_mono(dir)
}

fn with_dotnet(dir: &BuildDir<'_>, dotnet: &Path, major: u32) -> Built {
    let project = format!(
        r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
            <OutputType>Exe</OutputType>
            <TargetFramework>net{major}.0</TargetFramework>
            <ImplicitUsings>enable</ImplicitUsings>
            <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
            <DefineConstants>ONLINE_JUDGE;BOJ</DefineConstants>
            <WarningLevel>0</WarningLevel>
            <UseAppHost>false</UseAppHost>
            <UseSharedCompilation>false</UseSharedCompilation>
        </PropertyGroup></Project>"#
    );
    dir.write("main.csproj", &project)?;
    // Nothing needs fetching, so the build must not wait for a network.
    dir.write(
        "nuget.config",
        "<configuration><packageSources><clear/></packageSources></configuration>",
    )?;
    dir.write("main.cs", &dir.source)?;
    let arguments =
        ["build", "-c", "Release", "-o", "out", "-v:q", "-nodeReuse:false", "-clp:NoSummary"];
    dir.run(&dir.invoke(dotnet, &arguments).with_env(QUIET_DOTNET))?;
    Ok(dir.invoke(dotnet, &["out/main.dll"]).with_env(QUIET_DOTNET))
}

fn with_mono(dir: &BuildDir<'_>) -> Built {
    let (mcs, mono) = (find_tool(&["mcs"], PACKAGE)?, find_tool(&["mono"], PACKAGE)?);
    let mut arguments =
        vec!["main.cs", "-optimize+", "-unsafe", "-warn:0", "-define:ONLINE_JUDGE;BOJ"];
    if dir.source.contains("System.Numerics") {
        arguments.push("-r:System.Numerics");
    }
    // A `#define` must come before everything else; such a file is taken to bring its own usings.
    let usings = if dir.source.contains("#define") { "" } else { IMPLICIT_USINGS };
    dir.write("main.cs", &format!("{usings}\n#line 1\n{}", dir.source))?;
    dir.run(&dir.invoke(mcs, &arguments))?;
    Ok(dir.invoke(mono, &["main.exe"]))
}
