//! Works out from the flags who is to be compared, and under which names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tetrobench_core::{Solver, find_solver, right_solvers};
use tetrobench_harness::run::Role;
use tetrobench_report::messages::{Noun, counted};
use tetrobench_runner::toolchain::{Compiler, Language};

use super::Args;
use super::revision::Revision;
use crate::messages::{errors, notes};
use crate::solutions::Solutions;
use crate::terminal;

pub(super) struct Roster {
    pub solvers: Vec<&'static dyn Solver>,
    /// The functions, and then the programs.
    pub entrants: Vec<Entrant>,
    /// The name of one of the above.
    pub baseline: Option<String>,
}

/// One build of one of the user's files.
pub(super) struct Entrant {
    pub role: Role,
    pub file: PathBuf,
    pub compiler: Option<Compiler>,
    /// Tells it from the other builds of its file.
    label: Option<String>,
    /// For a file from a commit: today's file, after which it is named, and the copies.
    origin: Option<(PathBuf, Revision)>,
}

impl Roster {
    pub(super) fn of(args: &Args) -> Result<Self> {
        let solvers = match &args.solver[..] {
            [] => right_solvers().collect(),
            [_, _, ..] if args.solver.iter().any(Vec::is_empty) => {
                bail!(errors::none_among_solvers())
            }
            named => named.concat(),
        };
        let mut roster = Self { solvers, entrants: Vec::new(), baseline: None };
        for file in &args.function {
            roster.enlist(Role::Function, file, args);
        }
        for path in &args.program {
            let found = Solutions::under(std::slice::from_ref(path))?;
            if found.skipped > 0 {
                terminal::note(&notes::skipped_in(
                    path.display(),
                    counted(found.skipped, Noun::File),
                ));
            }
            found.files.iter().for_each(|file| roster.enlist(Role::Program, file, args));
        }
        roster.baseline =
            args.baseline.as_deref().map(|name| roster.enlist_baseline(name, args)).transpose()?;

        let entrants = &roster.entrants;
        ensure!(!entrants.is_empty() || !roster.solvers.is_empty(), errors::nothing_to_compare());
        let is_used =
            |build: &&Compiler| entrants.iter().any(|it| it.compiler.as_ref() == Some(build));
        if let Some(idle) = args.build.iter().find(|build| !is_used(build)) {
            bail!(errors::build_suits_no_file(shell_words::join(
                idle.command.iter().chain(&idle.flags)
            )));
        }
        let is_own_baseline = entrants.iter().any(|it| roster.baseline == Some(it.name()));
        ensure!(
            args.max_slowdown.is_none() || entrants.len() > usize::from(is_own_baseline),
            errors::nothing_to_gate()
        );
        let is_program =
            |it: &Entrant| it.role == Role::Program && roster.baseline == Some(it.name());
        ensure!(
            args.max_slowdown.is_none()
                || !roster.has(Role::Function)
                || !entrants.iter().any(is_program),
            errors::function_against_program()
        );
        Ok(roster)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.entrants.iter().any(|entrant| entrant.role == role)
    }

    /// Adds a file once for each build that suits it, or once as it is usually built.
    fn enlist(&mut self, role: Role, file: &Path, args: &Args) {
        let family = Language::of(file).or(args.programs.lang).map(|language| language.family);
        let suits = |build: &&Compiler| family.is_some_and(|family| build.suits(family));
        let builds: Vec<_> = args.build.iter().filter(suits).collect();
        let entrant = |compiler: Option<&Compiler>, label| Entrant {
            role,
            file: file.to_owned(),
            compiler: compiler.cloned(),
            label,
            origin: None,
        };
        match builds[..] {
            [] | [_] => self.entrants.push(entrant(builds.first().copied(), None)),
            _ => self.entrants.extend(
                builds
                    .iter()
                    .zip(labels(&builds))
                    .map(|(&build, label)| entrant(Some(build), Some(label))),
            ),
        }
    }

    /// Returns the baseline's name, and adds it if it was named nowhere else.
    fn enlist_baseline(&mut self, baseline: &Path, args: &Args) -> Result<String> {
        let real = baseline.canonicalize().ok().filter(|real| real.is_file());
        let revision = baseline.to_str().and_then(|name| name.strip_prefix("git:"));
        if let Some(revision) = revision.filter(|_| real.is_none()) {
            return self.enlist_revision(revision, args);
        }
        let is_that_file =
            |entrant: &Entrant| real.is_some() && entrant.file.canonicalize().ok() == real;
        if !self.entrants.iter().any(is_that_file) {
            if let Some(solver) = baseline.to_str().and_then(find_solver) {
                if !self.solvers.iter().any(|named| named.name() == solver.name()) {
                    self.solvers.push(solver);
                }
                return Ok(solver.name().to_owned());
            }
            // A new file is of the same kind as the others, if they are all of one kind.
            match (&real, self.has(Role::Function), self.has(Role::Program)) {
                (Some(_), true, false) => self.enlist(Role::Function, baseline, args),
                (Some(_), false, true) => self.enlist(Role::Program, baseline, args),
                _ => {}
            }
        }
        let is_meant = |entrant: &&Entrant| match real {
            Some(_) => is_that_file(entrant),
            None => entrant.is_called(baseline),
        };
        let mut names: Vec<_> = self.entrants.iter().filter(is_meant).map(Entrant::name).collect();
        names.dedup();
        match &names[..] {
            [] => bail!(errors::unknown_baseline(baseline.display())),
            [name, ..] if names.len() == 1 || real.is_some() && args.build.len() < 2 => {
                Ok(name.clone())
            }
            _ => bail!(errors::ambiguous_baseline(baseline.display(), names.join(", "))),
        }
    }

    /// Adds the only entrant again, as it was at a revision. Returns that one's name.
    fn enlist_revision(&mut self, name: &str, args: &Args) -> Result<String> {
        let [today] = &self.entrants[..] else { bail!(errors::revision_takes_one_file(name)) };
        let language = args.programs.lang.or(Language::of(&today.file));
        let revision = Revision::of(&today.file, language, today.compiler.as_ref(), name)?;
        self.entrants.push(Entrant {
            role: today.role,
            file: revision.file.clone(),
            compiler: revision.compiler.clone(),
            label: Some(format!("git:{name}")),
            origin: Some((today.file.clone(), revision)),
        });
        Ok(self.entrants[1].name())
    }
}

impl Entrant {
    pub fn name(&self) -> String {
        let label = self.label.as_ref().map(|label| format!("@{label}"));
        let file = self.origin.as_ref().map_or(&self.file, |(today, _)| today);
        format!("{}{}", file.display(), label.unwrap_or_default())
    }

    fn is_called(&self, name: &Path) -> bool {
        let is_label = self.label.as_ref().is_some_and(|label| name == label);
        is_label || self.file.ends_with(name) || Path::new(&self.name()).ends_with(name)
    }
}

/// A short name for each build: its compiler, and the flags that not all of them have.
fn labels(builds: &[&Compiler]) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for build in builds {
        let own = build
            .flags
            .iter()
            .filter(|flag| !builds.iter().all(|other| other.flags.contains(flag)));
        let words: Vec<_> =
            build.name().into_iter().chain(own.map(|flag| flag.trim_start_matches('-'))).collect();
        // A slash would make the name read as a path.
        let label = if words.is_empty() {
            "base".to_owned()
        } else {
            words.join("-").replace(['/', '\\'], "_")
        };
        let mut choices =
            (1..).map(|copy| if copy == 1 { label.clone() } else { format!("{label}#{copy}") });
        labels.extend(choices.find(|choice| !labels.contains(choice)));
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arguments::compiler;

    #[test]
    fn builds_are_named_by_what_differs() {
        let named = |lines: &[&str]| {
            let builds: Vec<_> = lines.iter().map(|line| compiler(line).unwrap()).collect();
            labels(&builds.iter().collect::<Vec<_>>())
        };
        assert_eq!(
            named(&["g++ -g -O2", "g++ -g -O3", "/opt/bin/clang++ -g -O3"]),
            ["g++-O2", "g++-O3", "clang++-O3"]
        );
        assert_eq!(named(&["-O2", "-O2 -I/a", "-O2"]), ["base", "I_a", "base#2"]);
    }
}
