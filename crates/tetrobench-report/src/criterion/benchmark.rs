//! Criterion's benchmarks: their names, and what came of each.

use tetrobench_harness::{Run, Size, run::Time};

use super::messages;

pub const BARE_READ: &str = "bare read";
pub const PARSE_CLEAN: &str = "parse clean";
/// Criterion cuts the name of a folder at this many bytes.
const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Serial,
    Rayon,
    Growth,
    Families,
    Threads,
    Text,
}

#[derive(Clone)]
pub struct Benchmark {
    pub group: Group,
    /// The solver, or whatever else is timed.
    pub subject: String,
    /// For a solver: its place among those of the interleaved run, and its thread count.
    pub contestant: Option<(usize, usize)>,
    pub family: &'static str,
    pub size: Size,
}

pub enum Outcome {
    Timed { nanos: f64, change: Option<Change>, has_page: bool },
    CoresBusy,
    Failed,
}

/// Of the mean, as a share of the baseline's.
#[derive(Clone, Copy)]
pub struct Change {
    pub share: f64,
    pub interval: [f64; 2],
}

impl Group {
    /// Saved baselines are found by it. The numbers keep the order in criterion's index.
    pub fn name(self) -> &'static str {
        ["1-serial-500", "2-rayon-500", "3-growth", "4-families", "5-threads", "6-parse-generate"]
            [self as usize]
    }

    pub(super) fn title(self) -> String {
        use messages::*;
        [serial, rayon, growth, families, threads, text][self as usize]()
    }
}

impl Benchmark {
    /// What its group varies: as it is in criterion's name for it, and as a reader would say it.
    pub fn parameter(&self) -> Option<(String, String)> {
        let threads = self.contestant.map_or(1, |(_, threads)| threads);
        match self.group {
            Group::Growth => Some((self.size.area().to_string(), format!("{:#}", self.size))),
            Group::Families => Some((self.family.to_owned(), self.family.to_owned())),
            Group::Threads => Some((threads.to_string(), crate::messages::rayon(threads))),
            _ => None,
        }
    }

    /// Criterion's name for it, which is also its folder.
    pub fn id(&self) -> String {
        let parameter = self.parameter().map(|(it, _)| format!("/{it}")).unwrap_or_default();
        format!("{}/{}{parameter}", self.group.name(), self.subject)
    }

    /// The time of the same work in the interleaved run, and whether it was disturbed.
    pub(super) fn time_in<'a>(&self, run: &'a Run) -> Option<(&'a Time, bool)> {
        let mut cases = run.cases.iter().filter(|it| it.family.as_deref() == Some(self.family));
        let case = cases.find(|it| it.size() == self.size)?;
        let Some((place, threads)) = self.contestant else {
            let time = match &*self.subject {
                BARE_READ => case.bare_read.as_ref(),
                PARSE_CLEAN => case.parsing.as_ref(),
                _ => None,
            };
            return time.map(|time| (time, false));
        };
        let standing = match case.contestants().nth(place)? {
            // One with threads of its own is listed under their number.
            [only] => only,
            row => row.iter().find(|it| it.threads == threads)?,
        };
        Some((&standing.time, standing.disturbed))
    }
}

impl Outcome {
    /// Why there is no time.
    pub fn reason(&self) -> Option<String> {
        match self {
            Self::Timed { .. } => None,
            Self::CoresBusy => Some(crate::messages::disturbed_cell()),
            Self::Failed => Some(messages::failed()),
        }
    }
}

/// A solver's name as criterion can use it: a folder that no other has on any system, and part of a
/// link, which criterion does not escape.
pub fn free_name(name: &str, taken: &[String]) -> String {
    let is_unsafe = |it: char| it.is_control() || r#"?"/\*<>:|^#%"#.contains(it);
    let name = name.replace(is_unsafe, "_");
    let candidates = (1..).map(|number| {
        let suffix = if number == 1 { String::new() } else { format!("_{number}") };
        let cut = &name[..name.floor_char_boundary(LONGEST_NAME - suffix.len())];
        cut.trim_end_matches(['.', ' ']).to_owned() + &suffix
    });
    let taken = taken.iter().map(String::as_str).chain(["", "report", BARE_READ]);
    let is_free = |name: &String| taken.clone().all(|it| it.to_lowercase() != name.to_lowercase());
    candidates.into_iter().find(is_free).expect("some number is free")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_a_folder_of_its_own() {
        let names = ["mine", "dfs", "DFS", "try#2", "a/b%20", "..", "report", &"가".repeat(30)];
        let free =
            ["mine", "dfs_2", "DFS_2", "try_2", "a_b_20", "_2", "report_2", &"가".repeat(21)];
        assert_eq!(names.map(|name| free_name(name, &["dfs".to_owned()])), free);
    }
}
