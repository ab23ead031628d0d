//! How messages name files.

use std::path::Path;

use tetrobench_locale::tr;

/// A longer list of files is cut.
const MOST_LISTED: usize = 10;

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

pub fn listed(files: Vec<&Path>) -> String {
    let names: Vec<_> = files.iter().take(MOST_LISTED).map(|file| name_of(file)).collect();
    match (names.join(", "), files.len() - names.len()) {
        (names, 0) => names,
        (names, more) => tr!("{names} and {more} more", "{names} 외 {more}개"),
    }
}
