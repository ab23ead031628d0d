//! A name that Python could not find, because it belongs to `solve`.
//!
//! This is what happens when a script's body is indented under `def solve`: its globals become locals.

/// What `driver.py` writes after the traceback, followed by `local NAME` or `parameter NAME`.
const MARK: &str = "tetrobench-hidden ";

pub struct HiddenName {
    pub(crate) name: String,
    pub(crate) is_parameter: bool,
}

impl HiddenName {
    /// Takes the driver's line off the end of a function's standard error.
    pub fn take_from(stderr: &mut String) -> Option<Self> {
        let (before, line) = stderr.trim_end().rsplit_once('\n')?;
        let (role, name) = line.strip_prefix(MARK)?.split_once(' ')?;
        let hidden = Self { name: name.to_owned(), is_parameter: role == "parameter" };
        stderr.truncate(before.len() + 1);
        Some(hidden)
    }
}
