//! Runs git so that it only reads the repository, and so that an interrupt ends it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tetrobench_runner::process::{Ending, Invocation, Pool, Scratch};

use crate::messages::errors;
use crate::paths::listed;
use crate::programs::supervisor;

/// Git may have to fetch files over a slow line.
const TIME_LIMIT: Duration = Duration::from_secs(3600);
/// Links come out as files that hold their targets. The rest keep git from writing in the
/// repository, or from leaving files out.
const SETTINGS: [&str; 6] = [
    "core.symlinks=false",
    "core.splitIndex=false",
    "core.fsmonitor=",
    "core.sparseCheckout=false",
    "gc.auto=0",
    "maintenance.auto=false",
];
/// A hook that runs us has set these for its own folder.
const HOOK_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// What a command printed, or its complaint.
type Said = Result<String, String>;

pub(super) struct Git {
    // Fields drop in order: processes end before their folder goes.
    pool: Pool,
    pub scratch: Scratch,
}

/// A commit of the repository or of a submodule. It has an index of its own, and a store of its
/// own for whatever a partial clone fetches.
pub(super) struct Commit {
    pub id: String,
    top: PathBuf,
    env: Vec<(String, String)>,
    store: Scratch,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    File,
    Link,
    Submodule,
}

pub(super) struct Entry {
    pub kind: Kind,
    pub id: String,
    /// From the top of its own commit.
    pub path: String,
}

impl Git {
    pub(super) fn new() -> Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self { pool: Pool::new(supervisor()?, scratch.path()), scratch })
    }

    pub(super) fn ask(&self, folder: &Path, arguments: &[&str]) -> Result<Said> {
        self.git(folder, &[], arguments, "")
    }

    /// Any other tool. Returns its stdout, however it ends.
    pub(super) fn output_of(&self, invocation: &Invocation) -> Result<String> {
        Ok(self.pool.run(invocation, None, TIME_LIMIT, None)?.stdout)
    }

    fn git(
        &self,
        folder: &Path,
        env: &[(String, String)],
        arguments: &[&str],
        input: &str,
    ) -> Result<Said> {
        let no_hooks = format!("core.hooksPath={}", self.scratch.path().join("no-hooks").display());
        let settings = SETTINGS.into_iter().chain([&*no_hooks]).flat_map(|it| ["-c", it]);
        let words = ["git"].into_iter().chain(settings).chain(arguments.iter().copied());
        // It runs in the background, where nobody could answer a prompt.
        let fixed = [("GIT_LFS_SKIP_SMUDGE", "1"), ("GIT_TERMINAL_PROMPT", "0")];
        let invocation = Invocation {
            command: words.map(Into::into).collect(),
            env: [env, &fixed.map(|(name, value)| (name.into(), value.into()))].concat(),
            env_remove: HOOK_VARIABLES.map(String::from).into(),
            folder: Some(folder.into()),
            ..Invocation::default()
        };
        let report = self.pool.run(&invocation, Some(input.as_bytes()), TIME_LIMIT, None)?;
        Ok(match (report.ending, report.stderr.trim()) {
            (Ending::Success, _) => Ok(report.stdout.trim().to_owned()),
            (Ending::Failure(exit), "") => Err(exit.to_string()),
            (_, words) => Err(words.replace('\n', "\n  ")),
        })
    }
}

impl Commit {
    /// `None` if there is no such repository, or it has no such commit. Git runs in `top`.
    pub(super) fn find(
        git: &Git,
        top: &Path,
        git_dir: &Path,
        revision: &str,
    ) -> Result<Option<Self>> {
        let variable = |name: &str, path: &Path| (name.to_owned(), path.display().to_string());
        let mut env = vec![variable("GIT_DIR", git_dir), variable("GIT_WORK_TREE", top)];
        let Ok(objects) = git.git(top, &env, &["rev-parse", "--git-path", "objects"], "")? else {
            return Ok(None);
        };
        let store = Scratch::new()?;
        fs::create_dir(store.path().join("info"))?;
        fs::write(store.path().join("info/alternates"), top.join(objects).display().to_string())?;
        env.push(variable("GIT_OBJECT_DIRECTORY", store.path()));
        env.push(variable("GIT_INDEX_FILE", &store.path().join("index")));
        let commit = format!("{revision}^{{commit}}");
        let id = git.git(top, &env, &["rev-parse", "--verify", "--end-of-options", &commit], "")?;
        Ok(id.ok().map(|id| Self { id, top: top.to_owned(), env, store }))
    }

    /// Lists its files without reading any.
    pub(super) fn entries(&self, git: &Git) -> Result<Vec<Entry>> {
        self.run(git, &["read-tree", &self.id], "")?;
        // As the changes from an empty tree, since only a diff can be sent to a file.
        let nothing = self.run(git, &["hash-object", "-t", "tree", "--stdin"], "")?;
        let list = self.store.path().join("list");
        let output = format!("--output={}", list.display());
        self.run(
            git,
            &["diff-tree", "-r", "-z", "--ignore-submodules=none", &output, &nothing, &self.id],
            "",
        )?;
        let list = fs::read(list)?;
        let fields: Vec<_> = list.split(|&byte| byte == 0).collect();
        let entry = |[change, path]: &[&[u8]; 2]| {
            let mut change = str::from_utf8(change).ok()?.split(' ');
            let kind = match change.nth(1)? {
                "120000" => Kind::Link,
                "160000" => Kind::Submodule,
                _ => Kind::File,
            };
            Some(Entry { kind, id: change.nth(1)?.into(), path: str::from_utf8(path).ok()?.into() })
        };
        Ok(fields.as_chunks().0.iter().filter_map(entry).collect())
    }

    /// Writes some of its [entries](Self::entries) below `folder`.
    pub(super) fn write(&self, git: &Git, entries: &[Entry], folder: &Path) -> Result<()> {
        let ids: String = entries.iter().map(|it| format!("{}\n", it.id)).collect();
        let paths: String = entries.iter().map(|it| format!("{}\0", it.path)).collect();
        let pack = self.store.path().join("wanted").display().to_string();
        let prefix = format!("--prefix={}/", folder.display());
        // Packing makes a partial clone fetch them together. `checkout-index` would fetch each alone.
        self.run(git, &["pack-objects", "--quiet", "--window=0", "--compression=0", &pack], &ids)
            .and_then(|_| {
                self.run(git, &["checkout-index", "--force", "-z", "--stdin", &prefix], &paths)
            })
            .with_context(|| {
                errors::cannot_get(listed(entries.iter().map(|it| it.path.as_ref()).collect()))
            })?;
        Ok(())
    }

    /// Where git keeps a submodule that has since been moved or removed.
    pub(super) fn store_of_submodule(&self, git: &Git, path: &str) -> Option<PathBuf> {
        let file = format!("{}:.gitmodules", self.id);
        let settings = self.run(git, &["config", "-z", "--list", "--blob", &file], "").ok()?;
        let ending = format!(".path\n{path}");
        let name = settings
            .split('\0')
            .find_map(|it| it.strip_prefix("submodule.")?.strip_suffix(&ending))?;
        let found = self.run(git, &["rev-parse", "--git-path", &format!("modules/{name}")], "");
        Some(self.top.join(found.ok()?))
    }

    /// What a file in today's index was called here, if git takes it for renamed.
    pub(super) fn old_name(&self, git: &Git, path: &Path) -> Option<String> {
        let env: Vec<_> = self.env.iter().filter(|it| it.0 != "GIT_INDEX_FILE").cloned().collect();
        let arguments =
            ["diff-index", "--cached", "-z", "-M", "--name-status", "--diff-filter=R", &self.id];
        let renames = git.git(&self.top, &env, &arguments, "").ok()?.ok()?;
        let fields: Vec<_> = renames.split('\0').collect();
        fields
            .as_chunks()
            .0
            .iter()
            .find(|[_, _, new]| path == *new)
            .map(|[_, old, _]| (*old).to_owned())
    }

    fn run(&self, git: &Git, arguments: &[&str], input: &str) -> Result<String> {
        git.git(&self.top, &self.env, arguments, input)?.map_err(|words| anyhow!(words))
    }
}
