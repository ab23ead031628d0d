//! The front page of criterion's report.
//!
//! Criterion times one benchmark after another, so a gap between two may be the machine's. The
//! page concludes from an interleaved run instead, and links to criterion's own pages.

mod benchmark;
pub mod messages;

pub use benchmark::{BARE_READ, Benchmark, Change, Group, Outcome, PARSE_CLEAN, free_name};
use itertools::Itertools;
use maud::{Markup, html};
use tetrobench_harness::Run;
use tetrobench_locale::units::duration;

use crate::comparison::{self, Front};
use crate::html_page;
use crate::messages::disturbed_cell;
use crate::text::printable;

/// Criterion's time is marked if it differs from the interleaved one by more. A gain that is worked
/// out from two unmarked times is then within 21% of the page's.
const MOST_DIFFERENCE: f64 = 0.1;

type Entry = (Benchmark, Outcome);

pub struct FrontPage<'a> {
    /// After a filter there is none.
    pub run: Option<&'a Run>,
    pub benchmarks: &'a [Entry],
    /// The command that runs the benchmarks, up to criterion's own flags.
    pub command: &'a str,
    /// Criterion's: a change counts if its whole interval lies beyond this share.
    pub noise_threshold: f64,
}

impl FrontPage<'_> {
    pub fn html(&self) -> String {
        let groups = || self.benchmarks.chunk_by(|a, b| a.0.group == b.0.group);
        let changes = self.changes();
        let contents = html! {
            @if changes.is_some() { a href="#changes" { (messages::changes_heading()) } }
            a href="#criterion" { (messages::heading()) }
        };
        let appendix = html! {
            @if let Some(changes) = changes { (changes) }
            h2 #criterion { (messages::heading()) }
            p { (messages::caption()) @if !self.benchmarks.iter().any(has_page) { " " (messages::no_plots()) } }
            @if self.benchmarks.iter().any(|it| self.mark(it).is_some()) { p { (messages::marks(percent(MOST_DIFFERENCE))) } }
            @for group in groups() { (self.table(group)) }
            p { (messages::to_compare()) }
            pre { (self.command) " --save-baseline before\n" (self.command) " --baseline before" }
        };
        let Some(run) = self.run else { return html_page(&messages::filtered_title(), &appendix) };
        let (title, preface) = (messages::title(), messages::two_measurements());
        comparison::page(run, Some(Front { title, preface, contents, appendix }))
    }

    /// `None` if nothing had an earlier result to be compared with.
    fn changes(&self) -> Option<Markup> {
        let compared = self.benchmarks.iter().filter_map(|entry| match entry.1 {
            Outcome::Timed { change, .. } => Some((entry, change?)),
            _ => None,
        });
        let (count, noise) = (compared.clone().count(), self.noise_threshold);
        let changed = compared.filter(|(_, it)| it.interval[0] > noise || it.interval[1] < -noise);
        let changed = changed.map(|(entry, it)| (entry, format!("{:+.0}%", it.share * 100.0)));
        let changed = changed.collect_vec();
        let machine = changed.iter().find(|(entry, _)| entry.0.subject == BARE_READ);
        (count > 0).then(|| html! {
            h2 #changes { (messages::changes_heading()) }
            p { (messages::changes(changed.len(), count, percent(noise))) }
            @if let Some((_, change)) = machine { p.warning { (messages::machine_changed(change)) } }
            @for group in changed.chunk_by(|(a, _), (b, _)| a.0.group == b.0.group) {
                h3 { (group[0].0.0.group.title()) }
                ul.links { @for (entry, change) in group { li {
                    (printable(&entry.0.subject)) " " (label(entry)) " " (link(&entry.0.id(), has_page(entry), change))
                } } }
            }
        })
    }

    /// Solvers go down the side, unless the families do.
    fn table(&self, entries: &[Entry]) -> Markup {
        let group = entries[0].0.group;
        let place = |entry: &Entry| match group {
            Group::Families => (label(entry), entry.0.subject.clone()),
            _ => (entry.0.subject.clone(), label(entry)),
        };
        let columns = entries.iter().map(|it| place(it).1).unique().collect_vec();
        let at = |row: &String, column: &String| {
            entries.iter().find(|it| place(it) == (row.clone(), column.clone()))
        };
        // Criterion writes no summary of a group that has only one benchmark.
        let has_summary = entries.iter().filter(|it| has_page(it)).count() > 1;
        html! {
            h3 { (link(group.name(), has_summary, &group.title())) " " span.aside { (group.name()) } }
            table {
                @if columns != [""] { thead { tr { td {} @for column in &columns { th { (printable(column)) } } } } }
                @for row in entries.iter().map(|it| place(it).0).unique() { tr {
                    th.left { (printable(&row)) }
                    @for column in &columns { td.double { @if let Some(entry) = at(&row, column) { (self.figure(entry)) } } }
                } }
            }
        }
    }

    fn figure(&self, entry: &Entry) -> Markup {
        html! {
            @if let Outcome::Timed { nanos, has_page, .. } = entry.1 { (link(&entry.0.id(), has_page, &duration(nanos))) }
            @if let Some(note) = entry.1.reason().or_else(|| self.mark(entry)) { div.warning { (note) } }
        }
    }

    /// What the interleaved run found for the same work, if that is something else.
    fn mark(&self, (benchmark, outcome): &Entry) -> Option<String> {
        let Outcome::Timed { nanos, .. } = *outcome else { return None };
        let (time, is_disturbed) = benchmark.time_in(self.run?)?;
        let found = match time.interval().map(|it| it.value) {
            None => messages::failed(),
            Some(_) if is_disturbed => disturbed_cell(),
            Some(time) if time.max(nanos) > time.min(nanos) * (1.0 + MOST_DIFFERENCE) => {
                duration(time)
            }
            Some(_) => return None,
        };
        Some(messages::interleaved(found))
    }
}

fn has_page(entry: &Entry) -> bool {
    matches!(entry.1, Outcome::Timed { has_page: true, .. })
}

fn label(entry: &Entry) -> String {
    entry.0.parameter().map(|(_, label)| label).unwrap_or_default()
}

fn link(folder: &str, has_page: bool, text: &str) -> Markup {
    html! { @if has_page { a href={ (folder) "/report/index.html" } { (text) } } @else { (text) } }
}

fn percent(share: f64) -> f32 {
    (share * 100.0) as f32
}

#[cfg(test)]
mod tests {
    use tetrobench_harness::{Race, Size, find_solver};

    use super::*;

    #[test]
    fn the_page_marks_disagreement_and_lists_only_changes_beyond_noise() {
        let size = Size::new(4, 4).unwrap();
        let race = Race::new().solver(find_solver("table").unwrap()).sizes([size]).threads([1]);
        let run = race.budget(std::time::Duration::from_millis(1)).measure().unwrap();
        let page = |subject: &str, factor: f64, low: Option<f64>, has_page| {
            let (group, subject, contestant) = (Group::Growth, subject.to_owned(), Some((0, 1)));
            let nanos = run.cases[0].results[0].nanos().unwrap() * factor;
            let change = low.map(|low| Change { share: 0.2, interval: [low, 0.3] });
            let benchmark = Benchmark { group, subject, contestant, family: "uniform", size };
            let benchmarks = &[(benchmark, Outcome::Timed { nanos, change, has_page })];
            let page =
                FrontPage { run: Some(&run), benchmarks, command: "", noise_threshold: 0.03 };
            let html = page.html();
            ["interleaved:", "#changes", "+20%", "read changed", "/16/report/"]
                .map(|it| html.contains(it))
        };
        assert_eq!(page("table", 1.05, None, true), [false, false, false, false, true]);
        assert_eq!(page("table", 1.15, Some(0.02), false), [true, true, false, false, false]);
        assert_eq!(page("table", 0.85, Some(0.04), true), [true, true, true, false, true]);
        assert_eq!(page(BARE_READ, 1.0, Some(0.04), true), [false, true, true, true, true]);
    }
}
