//! A copy of the work tree as it was at a commit, with its links and its submodules.
//!
//! Only the files that a build could ask for are written: those whose names occur in its flags, or
//! in a file that is already there.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use tetrobench_runner::source::pattern;

use super::git::{Commit, Entry, Git, Kind};

/// A longer chain of links is a loop.
const MOST_LINKS: usize = 40;

pub(super) struct OldTree {
    pub git: Git,
    /// The repository's own commit comes first.
    commits: Vec<Mounted>,
    /// Submodules whose old commit is not to be had.
    pub lost: Vec<PathBuf>,
    /// Without links in it.
    work_tree: PathBuf,
    /// Every path of the commits, with its target if it is a link.
    paths: HashMap<PathBuf, Option<PathBuf>>,
}

struct Mounted {
    commit: Commit,
    /// From the top of the work tree.
    at: PathBuf,
    unwritten: Vec<Entry>,
}

impl OldTree {
    pub(super) fn new(git: Git, top: &Path, commit: Commit) -> Result<Self> {
        let (commits, lost, paths) = Default::default();
        let mut tree = Self { git, commits, lost, work_tree: top.canonicalize()?, paths };
        tree.mount(top, PathBuf::new(), commit)?;
        let links = tree.write(|entry| entry.kind == Kind::Link)?;
        for link in &links {
            let target = String::from_utf8_lossy(&fs::read(tree.copy_of(link))?).into_owned();
            tree.paths.insert(link.clone(), Some(target.into()));
        }
        for link in &links {
            fs::remove_file(tree.copy_of(link))?;
            #[cfg(unix)]
            std::os::unix::fs::symlink(tree.copy_of(&tree.resolve(link)), tree.copy_of(link))?;
        }
        Ok(tree)
    }

    /// Where an absolute path led at the time of the commit. Today's links serve where it has nothing.
    pub(super) fn resolve(&self, path: &Path) -> PathBuf {
        self.follow(path, &mut { MOST_LINKS })
    }

    /// A resolved path from the top of the work tree, if it is in there.
    pub(super) fn inside<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.strip_prefix(&self.work_tree).ok()
    }

    /// A resolved path in the copy. One outside the work tree stays as it is.
    pub(super) fn copy_of(&self, path: &Path) -> PathBuf {
        let copy = |inside| self.git.scratch.path().join("tree").join(inside);
        self.inside(path).map_or_else(|| path.to_owned(), copy)
    }

    /// What a file that the commit lacks was called, from the top of the work tree.
    pub(super) fn old_name(&self, path: &Path) -> Option<String> {
        let new = Some(self.resolve(path)).filter(|it| !self.paths.contains_key(it))?;
        self.commits[0].commit.old_name(&self.git, self.inside(&new)?)
    }

    /// Writes every file that `text` names, every file that those name, and so on.
    pub(super) fn write_named(&mut self, text: &str) -> Result<()> {
        // A macro can make up any name.
        let computed_include = pattern(r"(?m)^\s*#\s*include\s+\w");
        let targets = self.paths.values().flatten().map(|it| it.to_string_lossy());
        let mut named: HashSet<_> = names_in(text).collect();
        targets.for_each(|target| named.extend(names_in(&target)));
        loop {
            let name = |entry: &Entry| entry.path.rsplit('/').next().unwrap_or_default().to_owned();
            let new = self.write(|entry| names_in(&name(entry)).all(|it| named.contains(&it)))?;
            if new.is_empty() {
                return Ok(());
            }
            for file in new {
                let bytes = fs::read(self.copy_of(&file))?;
                let text = String::from_utf8_lossy(&bytes);
                if computed_include.is_match(&text) {
                    return self.write_all();
                }
                named.extend(names_in(&text));
            }
        }
    }

    pub(super) fn write_all(&mut self) -> Result<()> {
        self.write(|_| true).map(drop)
    }

    fn mount(&mut self, top: &Path, at: PathBuf, commit: Commit) -> Result<()> {
        let (mut unwritten, mut submodules) = (Vec::new(), Vec::new());
        for entry in commit.entries(&self.git)? {
            let path = at.join(&entry.path);
            self.paths.extend(path.ancestors().map(|it| (self.work_tree.join(it), None)));
            if entry.kind != Kind::Submodule {
                unwritten.push(entry);
                continue;
            }
            let find =
                |git_dir: PathBuf| Commit::find(&self.git, top, &git_dir, &entry.id).transpose();
            let found = find(top.join(&path).join(".git"))
                .or_else(|| find(commit.store_of_submodule(&self.git, &entry.path)?));
            match found.transpose()? {
                Some(commit) => submodules.push((path, commit)),
                None => self.lost.push(path),
            }
        }
        self.commits.push(Mounted { commit, at, unwritten });
        submodules.into_iter().try_for_each(|(at, commit)| self.mount(top, at, commit))
    }

    /// Returns the paths, in the work tree, of those that it has written.
    fn write(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> Result<Vec<PathBuf>> {
        let (mut written, copy) = (Vec::new(), self.copy_of(&self.work_tree));
        for Mounted { commit, at, unwritten } in &mut self.commits {
            let wanted: Vec<_> = unwritten.extract_if(.., |entry| is_wanted(entry)).collect();
            if !wanted.is_empty() {
                commit.write(&self.git, &wanted, &copy.join(&at))?;
            }
            written.extend(wanted.iter().map(|it| self.work_tree.join(&at).join(&it.path)));
        }
        Ok(written)
    }

    fn follow(&self, path: &Path, links_left: &mut usize) -> PathBuf {
        let mut reached = PathBuf::new();
        for part in path.components() {
            if part == Component::ParentDir {
                reached.pop();
                continue;
            }
            reached.push(part);
            match self.paths.get(&reached).cloned().unwrap_or_else(|| reached.read_link().ok()) {
                Some(target) if *links_left > 0 => {
                    *links_left -= 1;
                    reached.pop();
                    reached = self.follow(&reached.join(target), links_left);
                }
                // A system may have several spellings for one folder.
                None if matches!(part, Component::Normal(_)) && self.inside(&reached).is_none() => {
                    reached = reached.canonicalize().unwrap_or(reached);
                }
                _ => {}
            }
        }
        reached
    }
}

/// Whatever could be a file's name, or a word of one. Some systems ignore case.
fn names_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_alphanumeric() && !"._-".contains(it))
        .filter(|it| !it.is_empty())
        .map(str::to_lowercase)
}
