//! The whole run as one page: the answer first, then what explains it, then every figure.

use maud::{Markup, html};
use tetrobench_harness::run::{CaseResult, Conclusion, Crossover, Run};
use tetrobench_locale::units::{bytes, duration, listed, times};

use super::view::{View, grids_of, machine_of};
use super::{check_summary, failures, notes_on_own_code, one_grid, plots, provenance, sweep};
use crate::charts::example_picture;
use crate::text::printable;
use crate::{html_page, messages};

/// Further cases are in the tables, but get no charts of their own.
const MOST_CHARTED: usize = 24;

/// What criterion's front page adds.
pub(crate) struct Front {
    pub title: String,
    pub preface: String,
    /// Links to the sections of the appendix.
    pub contents: Markup,
    pub appendix: Markup,
}

pub(crate) fn page(run: &Run, front: Option<Front>) -> String {
    let view = &View::of(run);
    let body = html! {
        @if run.is_timed() { (timed(view, front.as_ref())) } @else { (check_summary(run).html()) }
        @if run.has_failures() {
            h2 #failures { (messages::failures_heading()) }
            (failures::rejections(run).html())
        }
        @if let Some(front) = &front { (front.appendix) }
        h2 #machine { (messages::machine_heading()) }
        @for warning in &run.warnings { p.warning { (printable(&messages::warning(warning))) } }
        (paragraphs([format!("{}, {}", machine_of(run), run.environment.os)].into_iter().chain(notes_on_own_code(view))))
        (provenance(run, "html").html())
    };
    html_page(&front.map_or_else(|| title(view), |front| front.title), &body)
}

/// Names the user's code if there is any, and else the grids.
fn title(view: &View<'_>) -> String {
    let (run, main) = (view.run, view.run.main_case());
    let own = view.rows.iter().filter(|row| row.first(main).kind.is_users_own());
    let own: Vec<_> = own.map(|row| row.name.clone()).collect();
    let grids = match &view.labels[..] {
        [first, .., last] => format!("{first} … {last}"),
        _ => run.cases[0].label(),
    };
    match own.len() {
        1..=3 => messages::own_title(listed(&own), grids),
        _ => messages::compare_title(grids),
    }
}

fn timed(view: &View<'_>, front: Option<&Front>) -> Markup {
    use Conclusion::*;
    let (run, main) = (view.run, view.run.main_case());
    let is_sweep = run.cases.len() > 1;
    let summary = |is_wanted: fn(Option<&Conclusion>) -> bool| {
        run.summary.iter().filter(move |it| is_wanted(it.typed())).map(|it| view.say(it))
    };
    let is_lead = |it: &Conclusion| match it {
        Fastest { threads, .. } | NoClearWinner { threads, .. } if is_sweep => {
            *threads == view.columns[0]
        }
        _ => !is_sweep,
    };
    let lead =
        summary(|it| !matches!(it, Some(Leaders { .. } | Growth { .. } | DependsOnFamily(_))));
    let lead = lead.chain(one_grid::conclusions(view, main, is_lead));
    let (growth, gains, maps) = (plots::growth(view), plots::gains(view), plots::family_maps(view));
    html! {
        @if let Some(front) = front {
            nav {
                a href="#strategies" { (messages::strategies_heading()) }
                @if !growth.is_empty() { a href="#growth" { (messages::growth_heading()) } }
                @if !gains.is_empty() { a href="#threads" { (messages::threads_heading()) } }
                @if !maps.is_empty() { a href="#families" { (messages::families_heading()) } }
                (front.contents)
            }
            p.aside { (front.preface) }
        }
        div.problem { (example_picture()) p { (messages::problem()) } }
        div.lead {
            p.aside {
                (printable(&format!("{} ({})", grids_of(main), machine_of(run))))
                @if run.has_failures() { " · " a.bad href="#failures" { (messages::failures_heading()) } }
                @if !run.warnings.is_empty() { " · " a.warning href="#machine" { (messages::see_warnings()) } }
            }
            (paragraphs(lead))
        }
        @if is_sweep { (sweep::totals(view).html()) }
        (plots::times(view, main))
        (strategies(view, main))
        @if !growth.is_empty() {
            h2 #growth { (messages::growth_heading()) }
            (paragraphs(summary(|it| matches!(it, Some(Growth { .. })))))
            @for chart in &growth { (chart) }
            (sweep::growth(view).html())
        }
        @if !gains.is_empty() {
            h2 #threads { (messages::threads_heading()) }
            (paragraphs(where_threads_pay(view)))
            @for chart in &gains { (chart) }
        }
        @if !maps.is_empty() {
            h2 #families { (messages::families_heading()) }
            (paragraphs(summary(|it| matches!(it, Some(DependsOnFamily(_)))).chain(why_pruning_fails(view))))
            @for map in &maps { (map) }
        }
        h2 { (messages::tables_heading()) }
        @if is_sweep { (many_cases(view, summary(|it| matches!(it, Some(Leaders { .. }))))) } @else { (one_case(view, main)) }
    }
}

fn one_case(view: &View<'_>, case: &CaseResult) -> Markup {
    html! {
        (one_grid::tables(view, case).html())
        details { summary { (messages::samples_heading()) } (plots::samples(view, case)) }
    }
}

fn many_cases(view: &View<'_>, leaders: impl Iterator<Item = String>) -> Markup {
    html! {
        (paragraphs(leaders))
        (sweep::times(view, false).html())
        (paragraphs(sweep::oddities(view)))
        @for (case, label) in view.run.cases.iter().zip(&view.labels).take(MOST_CHARTED) {
            details {
                summary { (printable(label)) }
                (paragraphs([grids_of(case)].into_iter().chain(one_grid::conclusions(view, case, |_| true))))
                (one_case(view, case))
            }
        }
        @if view.run.cases.len() > MOST_CHARTED { p.aside { (messages::only_first_grids(MOST_CHARTED)) } }
    }
}

/// Each built-in solver's idea and the reason for its time, with the user's searches in their places.
fn strategies(view: &View<'_>, case: &CaseResult) -> Markup {
    let mut rows = view.by_time(case);
    rows.retain(|row| !row.first(case).kind.is_process() && row.first(case).nanos().is_some());
    html! {
        @if rows.iter().any(|row| row.first(case).built_in().is_some()) {
            h2 #strategies { (messages::strategies_heading()) }
            dl { @for (row, standing) in rows.iter().map(|row| (row, row.first(case))) {
                @let figures = [
                    standing.nanos().map(duration),
                    one_grid::time_for_a_sum(case, standing).map(messages::for_one_sum),
                    one_grid::work_of(standing),
                    standing.extra_memory_bytes.map(bytes).map(messages::of_memory),
                    standing.over_bare_read.map(times).map(messages::times_a_bare_read),
                ];
                dt { (printable(&row.name)) }
                dd {
                    @match standing.built_in() {
                        Some(solver) => { (solver.idea()) ". " (solver.reason()) },
                        None if standing.kind.is_users_own() => strong { (messages::your_search()) },
                        None => {},
                    }
                    " " span.aside { (printable(&figures.into_iter().flatten().collect::<Vec<_>>().join(" · "))) }
                }
            } }
        }
    }
}

/// The first family's crossovers, with those that are alike in one sentence.
fn where_threads_pay(view: &View<'_>) -> Vec<String> {
    let mut groups: Vec<(_, Vec<_>)> = Vec::new();
    for payoff in view.run.crossovers.chunk_by(|a, b| a.family == b.family).take(1).flatten() {
        let key = match payoff.crossover.typed() {
            Some(Crossover::Between { gain_at, .. } | Crossover::AtMost { gain_at }) => {
                (None, gain_at.area(), *gain_at)
            }
            Some(Crossover::Above { no_gain_at, unsplit }) => {
                (Some(*unsplit), no_gain_at.area(), *no_gain_at)
            }
            _ => continue,
        };
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, names)) => names.push(view.short(&payoff.solver)),
            None => groups.push((key, vec![view.short(&payoff.solver)])),
        }
    }
    groups.sort_by_key(|((unsplit, area, _), _)| (*unsplit, *area));
    let sentences = groups.into_iter().map(|((unsplit, _, size), names)| match unsplit {
        None => messages::threads_pay_at(format!("{size:#}"), listed(&names)),
        Some(false) => messages::threads_gain_nothing(format!("{size:#}"), listed(&names)),
        Some(true) => messages::never_split(format!("{size:#}"), listed(&names)),
    });
    sentences.collect()
}

/// From the work that it did on the family that slowed it most, and on the usual one.
fn why_pruning_fails(view: &View<'_>) -> Option<String> {
    let effects = view.run.family_effects.iter().filter(|it| it.subject.name == "dfs-pruned");
    let effect = effects.max_by(|a, b| a.ratio.low.total_cmp(&b.ratio.low))?;
    let work = |family: &String| {
        let case = view
            .run
            .cases
            .iter()
            .find(|it| it.family.as_ref() == Some(family) && it.size() == effect.size)?;
        one_grid::work_of(&case.contestant(&effect.subject.name)?[0])
    };
    Some(messages::why_pruning_fails(
        &effect.fast,
        work(&effect.fast)?,
        &effect.slow,
        work(&effect.slow)?,
    ))
}

fn paragraphs(sentences: impl IntoIterator<Item = String>) -> Markup {
    html! { @for sentence in sentences { p { (printable(&sentence)) } } }
}
