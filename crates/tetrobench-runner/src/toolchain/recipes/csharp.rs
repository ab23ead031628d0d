//! C#, with the .NET SDK if there is one and with Mono if not.

use std::path::Path;

use crate::toolchain::build_dir::{BuildDir, Built};
use crate::toolchain::error::BuildError;
use crate::toolchain::language::find_tool;

/// What a .NET project imports unasked, and so what much published code leaves out.
const IMPLICIT_USINGS: &str = "using System; using System.Collections.Generic; using System.IO; \
    using System.Linq; using System.Threading; using System.Threading.Tasks;";

pub(super) fn build(dir: &BuildDir<'_>) -> Result<Built, BuildError> {
    if let Ok(dotnet) = find_tool(&["dotnet"], dir.language.package)
        // With only a runtime installed, this fails.
        && let Ok(version) = dir.run(&dir.invoke(&dotnet, ["--version"]), dir.language.file)
        && let Some(Ok(major @ 6..)) = version.trim().split('.').next().map(str::parse::<u32>)
    {
        return with_dotnet(dir, &dotnet, major);
    }
    with_mono(dir)
}

fn with_dotnet(dir: &BuildDir<'_>, dotnet: &Path, major: u32) -> Result<Built, BuildError> {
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
    let file = dir.language.file;
    dir.write(file, &dir.source.text)?;
    let arguments =
        ["build", "-c", "Release", "-o", "out", "-v:q", "-nodeReuse:false", "-clp:NoSummary"];
    let log = dir.run(&dir.invoke(dotnet, arguments), file)?;
    Ok(Built::new(dir.invoke(dotnet, ["out/main.dll"]), file, log))
}

fn with_mono(dir: &BuildDir<'_>) -> Result<Built, BuildError> {
    let (language, text) = (dir.language, &dir.source.text);
    find_tool(&["mcs"], language.package)?;
    let mono = find_tool(&["mono"], language.package)?;
    let numerics = text.contains("System.Numerics").then_some("-r:System.Numerics".as_ref());
    // A `#define` must come before everything else; such a file is taken to bring its own usings.
    let usings = if text.contains("#define") { "" } else { IMPLICIT_USINGS };
    let text = format!("{usings}\n#line 1\n{text}");
    let log = dir.compile(language.file, &text, numerics.as_slice())?;
    dir.expect("main.exe".as_ref(), &log)?;
    Ok(Built::new(dir.invoke(mono, [language.run, &["main.exe"]].concat()), language.file, log))
}
