//! Lays a suite out as a legacy ICPC problem package, with the two more files that DOMjudge reads.

use std::path::{Path, PathBuf};

use tetrobench_cases::mistakes::Coverage;
use tetrobench_cases::{Case, Constraints, samples};
use tetrobench_core::{Placement, best_placement};
use tetrobench_runner::source::pattern;

use crate::store::Files;
use crate::test_set::is_zip;

/// Each text has the same path here as in the package.
macro_rules! with_text {
    ($path:literal) => {
        ($path, include_str!($path))
    };
}

const STATEMENT: (&str, &str) = with_text!("problem_statement/problem.en.tex");
const TABLE: (&str, &str) = with_text!("submissions/accepted/table.cpp");
const ALWAYS: [(&str, &str); 6] = [
    STATEMENT,
    with_text!("problem.yaml"),
    with_text!("input_validators/validate.py"),
    TABLE,
    with_text!("submissions/accepted/pictures.py"),
    // DOMjudge would otherwise allow 10 seconds. Kattis goes by the accepted submissions.
    (".timelimit", "2\n"),
];
/// Each after its mistake. It is left out where the limits keep that mistake from showing.
const REJECTED: [(&str, (&str, &str)); 3] = [
    ("no-t", with_text!("submissions/wrong_answer/no_t.py")),
    ("best-neighbour", with_text!("submissions/wrong_answer/greedy.py")),
    ("quadratic", with_text!("submissions/time_limit_exceeded/quadratic.py")),
];

pub const TEST_FOLDERS: [&str; 2] = ["data/sample", "data/secret"];
/// The end of the uuid in `problem.yaml`, which is that of the compact suite at the judge's limits.
const UUID_END: u64 = 0x7e7a_0b1e_14c4;

/// A description names no more mistakes than this.
const MOST_NAMED: usize = 6;

pub fn package(folder: &Path, suite: &[Case], is_stress: bool, within: Constraints) -> Files {
    let samples: Vec<_> = samples().into_iter().map(|case| within.fit_case(case)).collect();
    let (mut files, mut coverage) = (Vec::new(), Coverage::new(within));
    let [public, secret] = TEST_FOLDERS.map(|it| folder.join(it));
    for sample in &samples {
        coverage.add(sample);
        files.extend(Files::of_case(&public, sample, "ans").0);
    }
    // A judge warns of an input that it has twice.
    for case in suite.iter().filter(|case| samples.iter().all(|sample| sample.grid != case.grid)) {
        files.extend(Files::of_case(&secret, case, "ans").0);
        let description = description(case, &mut coverage);
        files.push((secret.join(format!("{}.desc", case.name)), description.into()));
    }
    let is_exposed = |name: &str| coverage.passing.iter().all(|(mistake, _)| mistake.name != name);
    let rejected = REJECTED.into_iter().filter(|(name, _)| is_exposed(name)).map(|(_, file)| file);
    // DOMjudge shows no LaTeX.
    let plain = plain_text(STATEMENT.1);
    let no_guards = TABLE
        .1
        .replace("503;", "500;  // Wrong: a full row leaves no border, and runs into the next.");
    let derived =
        [("problem.txt", &*plain), ("submissions/wrong_answer/no_guards.cpp", &no_guards)];
    for (path, text) in ALWAYS.into_iter().chain(rejected).chain(derived) {
        files.push((folder.join(path), filled_in(text, is_stress, within).into()));
    }
    Files(files)
}

/// Those that a package has only if its limits expose them.
pub fn rejected_submissions(folder: &Path) -> impl Iterator<Item = PathBuf> {
    REJECTED.into_iter().map(|(_, (path, _))| folder.join(path))
}

/// The format takes the problem's short name from its folder or its zip.
pub fn has_valid_name(package: &Path) -> bool {
    let package = package.canonicalize().unwrap_or_default();
    let name = if is_zip(&package) { package.file_stem() } else { package.file_name() };
    let name = name.unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// In the texts, the numbers 500 and 1000 always stand for the limits.
fn filled_in(
    text: &str,
    is_stress: bool,
    Constraints { max_side, max_value }: Constraints,
) -> String {
    let text = pattern(r"\b500\b").replace_all(text, max_side.to_string());
    let text = pattern(r"\b1000\b").replace_all(&text, max_value.to_string());
    // Other limits or tests make another problem, which an archive must not take for an update.
    let key = |side: usize, value: u16| (side as u64) << 16 | u64::from(value);
    let judge = Constraints::JUDGE;
    let own = UUID_END ^ key(judge.max_side, judge.max_value) ^ key(max_side, max_value);
    text.replace(&format!("{UUID_END:012x}"), &format!("{:012x}", own ^ u64::from(is_stress) << 32))
}

fn plain_text(latex: &str) -> String {
    let markup = pattern(r"\\(begin|end)\{\w+\}\r?\n|\\\w+\*?\{|[}$]");
    markup.replace_all(latex, "").replace(r"\le", "<=")
}

/// In English, as the statement is. `coverage` is that of the cases before.
fn description(case: &Case, coverage: &mut Coverage) -> String {
    let before = coverage.passing.clone();
    coverage.add(case);
    let exposed = before.into_iter().filter(|(_, variant)| !coverage.passes(variant));
    let exposed: Vec<_> = exposed.map(|(mistake, variant)| mistake.name_of(variant)).collect();
    let Placement { shape, row, col } = best_placement(case.grid.view());
    let (size, shape, row, col) = (case.grid.size(), shape.name(), row + 1, col + 1);
    let grid =
        format!("A {size} grid, with a best placement of {shape} at row {row}, column {col}.");
    let named = exposed[..exposed.len().min(MOST_NAMED)].join(", ");
    match exposed.len().saturating_sub(MOST_NAMED) {
        _ if exposed.is_empty() => format!("{grid}\n"),
        0 => format!("{grid} The first case to expose {named}.\n"),
        more => format!("{grid} The first case to expose {named} and {more} more.\n"),
    }
}
