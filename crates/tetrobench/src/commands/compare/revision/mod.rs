//! A file as it was at a git revision, for `--baseline git:REV`.
//!
//! The baseline is wholly the old code, or else an error names the file that would be today's.

mod git;
mod old_tree;

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tetrobench_runner::Program;
use tetrobench_runner::source::pattern;
use tetrobench_runner::toolchain::{Compiler, Language};

use crate::messages::{errors, notes};
use crate::terminal;
use git::{Commit, Git};
use old_tree::OldTree;

/// The options of C, C++ and Rust compilers that a path follows, in the same word or the next.
const TAKES_PATH: &str = "-[ILB]|-iquote|-isystem|-idirafter|-include|-imacros|@";

pub(super) struct Revision {
    /// The file's copy.
    pub file: PathBuf,
    /// Today's build, with each path in it leading to the old files.
    pub compiler: Option<Compiler>,
    _tree: OldTree,
}

impl Revision {
    pub(super) fn of(
        file: &Path,
        language: Option<&Language>,
        compiler: Option<&Compiler>,
        revision: &str,
    ) -> Result<Self> {
        let (git, shown) = (Git::new()?, file.display());
        let top = top_of(&git, file)?;
        let Some(commit) = Commit::find(&git, &top, &top.join(".git"), revision)? else {
            let is_shallow = git.ask(&top, &["rev-parse", "--is-shallow-repository"])?;
            ensure!(is_shallow.as_deref() != Ok("true"), errors::shallow_clone(revision));
            bail!(errors::unknown_revision(revision));
        };
        let failed = || errors::git_failed(revision);
        let mut tree = OldTree::new(git, &top, commit).with_context(failed)?;

        let mut path = path::absolute(file)?;
        if let Some(name) = tree.old_name(&path) {
            terminal::note(&notes::renamed(&shown, &name, revision));
            path = top.join(name);
        }
        let (old, folder) = (tree.resolve(&path), tree.resolve(path.parent().unwrap_or(&path)));
        let mut paths = vec![folder.clone(), old.clone()];
        let compiler = compiler
            .map(|it| Compiler { flags: old_flags(&tree, &it.flags, &mut paths), ..it.clone() });
        let flags = compiler.as_ref().map_or(&[][..], |it| &it.flags);
        // There is no telling what a script opens, or which libraries a linker looks for.
        match language.is_none() || flags.iter().any(|it| it.contains("-L")) {
            true => tree.write_all(),
            false => tree.write_named(&format!("{} {}", old.display(), flags.join(" "))),
        }
        .with_context(failed)?;

        let inside =
            tree.inside(&old).with_context(|| errors::outside_repository(&shown, revision))?;
        if !tree.copy_of(&old).is_file() {
            let lost = in_lost_submodule(&tree, inside, revision);
            bail!(lost.unwrap_or_else(|| errors::not_at_revision(&shown, revision)));
        }
        // A link looks for its headers beside itself, and not beside its target.
        let link = tree.copy_of(&folder.join(path.file_name().unwrap_or_default()));
        let file = if tree.inside(&folder).is_some() && link.is_file() {
            link
        } else {
            tree.copy_of(&old)
        };

        let (folders, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|it| it.is_dir());
        folders.iter().try_for_each(|it| fs::create_dir_all(tree.copy_of(it)))?;
        let mut used = files_read(&tree, &file, language, compiler.as_ref(), &folders)?;
        used.extend(files.into_iter().filter(|it| it.exists() && !tree.copy_of(it).exists()));
        let scratch = tree.git.scratch.path().canonicalize()?;
        if let Some(new) =
            used.iter().filter(|it| !it.starts_with(&scratch)).find_map(|it| tree.inside(it))
        {
            bail!(
                in_lost_submodule(&tree, new, revision)
                    .unwrap_or_else(|| errors::only_today(new.display(), revision))
            );
        }
        Ok(Self { file, compiler, _tree: tree })
    }
}

/// The work tree that holds the file. For a file in a submodule it is the one in which the user
/// stands, since that is whose revision they have named.
fn top_of(git: &Git, file: &Path) -> Result<PathBuf> {
    let real = file.canonicalize().with_context(|| errors::cannot_run(file.display()))?;
    let around =
        |file: &Path| git.ask(file.parent().unwrap_or(file), &["rev-parse", "--show-toplevel"]);
    let own = around(&path::absolute(file)?)?.or(around(&real)?);
    let own = own.map_err(|words| anyhow!(errors::not_in_repository(file.display(), words)))?;
    let (here, mut top) = (env::current_dir()?.canonicalize()?, PathBuf::from(&own));
    while !here.starts_with(top.canonicalize()?) {
        match git.ask(&top, &["rev-parse", "--show-superproject-working-tree"])? {
            Ok(above) if !above.is_empty() => top = above.into(),
            _ => return Ok(own.into()),
        }
    }
    Ok(top)
}

/// Leads each path into the work tree to its copy, and adds it to `paths`.
fn old_flags(tree: &OldTree, flags: &[String], paths: &mut Vec<PathBuf>) -> Vec<String> {
    let parts = pattern(&format!(r"(?s)^({TAKES_PATH})?([-\w]+=)?(.*)"));
    let mut follows_option = false;
    let mut moved = |word: &str| {
        let parts = parts.captures(word)?;
        let (option, path) = word.split_at(parts.get(3)?.start());
        let is_announced = parts.get(1).is_some() || follows_option;
        follows_option = parts.get(1).is_some() && path.is_empty();
        let today = path::absolute(path).ok()?;
        // The `native` of `-march=native` is no path, even beside a folder of that name.
        let is_path = is_announced || path.contains(['/', '\\', '.']) && today.exists();
        let old = Some(tree.resolve(&today)).filter(|old| is_path && tree.inside(old).is_some())?;
        paths.push(old.clone());
        Some(format!("{option}{}", tree.copy_of(&old).display()))
    };
    let flag = |flag: &String| {
        // As in `-Wl,-rpath,lib`.
        let words = flag.split(|it| it == ',' && flag.starts_with("-W"));
        Vec::from_iter(words.map(|word| moved(word).unwrap_or_else(|| word.to_owned()))).join(",")
    };
    flags.iter().map(flag).collect()
}

/// The real paths of the other files that the old one uses.
///
/// A C or C++ compiler lists them. It looks in today's `folders` last, and so shows what the old
/// tree lacks. Other languages are built alone, and can reach only a path that their text spells out.
fn files_read(
    tree: &OldTree,
    file: &Path,
    language: Option<&Language>,
    compiler: Option<&Compiler>,
    folders: &[PathBuf],
) -> Result<Vec<PathBuf>> {
    let Some(mut listing) = language.and_then(|it| it.header_listing(file, compiler)) else {
        let bytes = fs::read(file)?;
        let text = str::from_utf8(&bytes).unwrap_or_default();
        let words = text.split(|it: char| it.is_whitespace() || "\"'".contains(it));
        // Only a script runs in the current folder.
        let is_code = |path: &&Path| match path.is_absolute() {
            true => path.is_dir() || Program::is_source(path),
            false => language.is_none() && Program::is_source(path),
        };
        return Ok(words.map(Path::new).filter(is_code).flat_map(Path::canonicalize).collect());
    };
    listing.command.extend(folders.iter().flat_map(|it| ["-idirafter".into(), it.into()]));
    let rules = tree.git.output_of(&listing)?;
    // They are rules for make, which escapes some characters.
    let (word, escape) = (pattern(r"(\\ |\S)+"), pattern(r"\\([ #])|\$(\$)"));
    let named =
        word.find_iter(&rules).map(|it| PathBuf::from(&*escape.replace_all(it.as_str(), "$1$2")));
    // A compiler that is installed in the work tree serves both sides, with its own headers.
    let tool = Path::new(&listing.command[0]).canonicalize()?;
    let home = tool.ancestors().nth(2).filter(|it| tree.inside(it).is_some_and(|it| it != ""));
    let is_own =
        |path: &PathBuf| path.is_file() && !home.is_some_and(|home| path.starts_with(home));
    Ok(named.flat_map(|it| it.canonicalize()).filter(is_own).collect())
}

fn in_lost_submodule(tree: &OldTree, file: &Path, revision: &str) -> Option<String> {
    let submodule = tree.lost.iter().find(|it| file.starts_with(it))?;
    Some(errors::lost_submodule(file.display(), submodule.display(), revision))
}
