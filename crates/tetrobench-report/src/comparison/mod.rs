//! A run for people to read: in a terminal, as Markdown, as a page or as a chart.

mod cells;
mod failures;
mod one_grid;
mod page;
mod plots;
mod sweep;
mod view;

use tetrobench_harness::run::{Environment, Role, Run, Standing, Status, checked};
use tetrobench_locale::Locale;
use tetrobench_locale::units::listed;

use crate::Document;
use crate::messages::{self, Noun, counted};
use view::View;

pub(crate) use cells::failure_cell;
pub use cells::ranked_time;
pub use failures::{complaint, rejections};
pub(crate) use page::{Front, page};
pub(crate) use plots::leading_chart;
pub(crate) use view::{machine_of, style_of};

/// The tables, the conclusions, and only those notes that this run needs.
pub fn document(run: &Run) -> Document {
    laid_out(run, true)
}

fn laid_out(run: &Run, is_brief: bool) -> Document {
    let view = View::of(run);
    let mut document = match &run.cases[..] {
        _ if !run.is_timed() => check_summary(run),
        [case] => one_grid::document(&view, case),
        _ => sweep::document(&view, is_brief),
    };
    // In a terminal a sweep is long enough without it.
    if run.is_timed() && (run.cases.len() == 1 || !is_brief) {
        let strategies = one_grid::strategy_table(&view, run.main_case(), !is_brief);
        if strategies.is_some() && run.cases.len() > 1 {
            document.paragraph(messages::strategies_on(run.main_case().label()));
        }
        strategies.into_iter().for_each(|table| document.table(table));
    }
    notes_on_own_code(&view).into_iter().for_each(|note| document.paragraph(note));
    document.append(rejections(run));
    document
}

/// It is read far from the command and its manual, so it also says how the run was made.
pub(crate) fn markdown(run: &Run) -> String {
    let mut document = laid_out(run, false);
    run.warnings.iter().for_each(|warning| document.paragraph(messages::warning(warning)));
    document.append(provenance(run, "markdown"));
    document.markdown()
}

fn check_summary(run: &Run) -> Document {
    let count = |role| run.cases[0].contestants().filter(|row| row[0].kind == role).count();
    let kinds = [
        (Role::Function, Noun::Function),
        (Role::Program, Noun::Program),
        (Role::Solver, Noun::Solver),
    ];
    let kinds = kinds.into_iter().filter(|&(role, _)| count(role) > 0);
    let contestants =
        listed(&kinds.map(|(role, noun)| counted(count(role), noun)).collect::<Vec<_>>());
    let grids = counted(run.cases.len(), Noun::Grid);
    let mut document = Document::default();
    match run.has_failures() {
        false => document.heading(messages::all_right(contestants, grids), true),
        true if run.standings().all(|it| it.status == Status::Ok) => {
            document.heading(messages::only_stored_wrong(contestants, grids), false);
        }
        true => document.heading(messages::some_wrong(contestants, grids), false),
    }
    // One that fails stops there, and may never have met the fixed grids.
    let check = run.check.iter().filter(|_| run.standings().any(|it| it.status == Status::Ok));
    check.for_each(|check| document.paragraph(checked(check.fixed_grids, false)));
    document
}

/// How the user's code was built, prepared and called. What several share is said once.
fn notes_on_own_code(view: &View<'_>) -> Vec<String> {
    let (mut toolchains, mut notes) = (Vec::<(String, Vec<String>)>::new(), Vec::new());
    for row in &view.rows {
        let (standing, name) = (row.first(&view.run.cases[0]), &row.name);
        let build = Some(&standing.build).filter(|_| standing.status != Status::CompileError);
        let Some(build) = build else { continue };
        if let Some(flags) = &build.flags {
            let how = build
                .compiler
                .as_ref()
                .map_or(flags.clone(), |version| format!("{flags}; {version}"));
            match toolchains.iter_mut().find(|(known, _)| *known == how) {
                Some((_, names)) => names.push(name.clone()),
                None => toolchains.push((how, vec![name.clone()])),
            }
        }
        notes.extend(build.warm_up.map(|warm_up| match warm_up.has_settled {
            true => messages::warmed_up(name, warm_up.calls),
            false => messages::not_settled(name, warm_up.calls),
        }));
        notes.extend(
            build.cores_busy.map(|cores| messages::own_threads(name, format!("{cores:.1}"))),
        );
        notes.extend(build.note.as_ref().map(|note| format!("{name}: {note}")));
    }
    let built =
        toolchains.into_iter().map(|(how, names)| messages::built_with(listed(&names), how));
    built.chain(built_in_this_process(view)).chain(notes).collect()
}

/// What the user's searches are up against, and how a library's `Solver` was compiled.
fn built_in_this_process(view: &View<'_>) -> Option<String> {
    let (case, environment) = (&view.run.cases[0], &view.run.environment);
    let has = |role| case.standings().any(|it| it.kind == role && it.nanos().is_some());
    let is_linked = |it: &Standing| {
        it.kind == Role::Function && it.build.flags.is_none() && it.nanos().is_some()
    };
    let linked = view.rows.iter().filter(|row| is_linked(row.first(case)));
    let linked =
        Some(listed(&linked.map(|row| &row.name).collect::<Vec<_>>())).filter(|it| !it.is_empty());
    let linked = linked.map(|names| match environment.target_features.as_deref() {
        None | Some("") => messages::built_for_any_cpu(names),
        Some(features) => messages::built_for(names, features),
    });
    let solvers = has(Role::Solver).then(messages::solvers_choose_vectors);
    // Neither was so, or saved, before 0.3.
    let is_known = !["0.1.", "0.2."].iter().any(|old| environment.version.starts_with(old));
    Some(sentences(linked.into_iter().chain(solvers)))
        .filter(|it| is_known && has(Role::Function) && !it.is_empty())
}

/// How the times were taken and by what, and the command that gives this report in this `format`.
fn provenance(run: &Run, format: &str) -> Document {
    let Environment { version, rustc, profile, .. } = &run.environment;
    let mut document = Document::default();
    if run.is_timed() {
        let check = run.check.as_ref().map(|check| checked(check.fixed_grids, true));
        document.paragraph(sentences(one_grid::method(run).into_iter().chain(check)));
    }
    let date = run.date.as_ref().map(messages::measured_at);
    document.paragraph(sentences(
        date.into_iter().chain([messages::build_of(version, rustc, profile)]),
    ));
    if let Some(command) = &run.command {
        document.paragraph(messages::repeat_with());
        document.picture(vec![with_format(command, format)]);
    }
    document
}

/// A run may have been saved as JSON and in another language, and drawn later.
fn with_format(command: &str, format: &str) -> String {
    let Some(mut words) =
        shell_words::split(command).ok().filter(|it| it.iter().any(|it| it == "compare"))
    else {
        return command.to_owned();
    };
    for flag in ["--format", "--messages"] {
        if let Some(at) = words.iter().position(|word| word.split('=').next() == Some(flag)) {
            words.drain(at..words.len().min(at + if words[at] == flag { 2 } else { 1 }));
        }
    }
    let language = (Locale::current() == Locale::Korean).then_some(["--messages", "ko"]);
    let flags = language.into_iter().chain([["--format", format]]).flatten().map(String::from);
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, flags);
    shell_words::join(words)
}

fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_that_repeats_a_report_has_its_format() {
        let repeat =
            with_format("tetrobench compare --format json --size 9 --messages=ko 'a b'", "html");
        assert_eq!(repeat, "tetrobench compare --size 9 'a b' --format html");
    }
}
