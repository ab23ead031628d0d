//! Criterion's files for one benchmark.

use std::path::Path;
use std::{fs, io};

use serde_json::Value;
use tetrobench_report::criterion::{Change, Outcome};
use tetrobench_report::html_page;

use crate::invocation::value_of;

/// What the files hold at one moment.
pub(crate) struct Stored([Option<Vec<u8>>; 3]);

impl Stored {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        let files = ["new/estimates.json", "change/estimates.json", "report/index.html"];
        Self(files.map(|file| fs::read(folder.join(file)).ok()))
    }

    /// What criterion has saved since `earlier`. Its intervals are drawn at random, so a file that
    /// it writes again differs. A file's time would not tell, since some disks round it to 2 s.
    pub(crate) fn since(&self, earlier: &Self) -> Option<Outcome> {
        let written = |at: usize| self.0[at].as_ref().filter(|_| self.0[at] != earlier.0[at]);
        let mean = |at| {
            let mean = &serde_json::from_slice::<Value>(written(at)?).ok()?["mean"];
            let end = |name| mean["confidence_interval"][name].as_f64();
            Some((mean["point_estimate"].as_f64()?, [end("lower_bound")?, end("upper_bound")?]))
        };
        let change = mean(1).map(|(share, interval)| Change { share, interval });
        Some(Outcome::Timed { nanos: mean(0)?.0, change, has_page: written(2).is_some() })
    }
}

/// For a benchmark that has no time in this run, so that an earlier one does not pass for it. Its
/// baseline becomes an empty folder, which criterion skips. At a missing one it would panic.
pub(crate) fn withdraw(folder: &Path, note: &str) -> io::Result<()> {
    let baseline = value_of(&["--save-baseline", "-s"]);
    for results in ["new"].into_iter().chain(baseline.as_deref()).map(|it| folder.join(it)) {
        fs::create_dir_all(&results)?;
        let files = ["benchmark.json", "estimates.json", "sample.json", "tukey.json"];
        let files = files.map(|file| results.join(file));
        files.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)?;
    }
    replace_page(folder, note)
}

/// Other pages may still link to it.
pub(crate) fn replace_page(folder: &Path, note: &str) -> io::Result<()> {
    let page = folder.join("report/index.html");
    if page.exists() { fs::write(page, html_page(note, &Default::default())) } else { Ok(()) }
}
