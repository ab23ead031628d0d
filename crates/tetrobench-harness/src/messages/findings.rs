//! What each finding says.

use super::{Describe, Locale};
use crate::diagnose::Finding;

impl Describe for Finding {
    fn describe(&self, _: Locale) -> String {
        self.message.clone()
    }
}

impl Finding {
    /// What to look for in the source.
    pub fn hint(&self, _: Locale) -> Option<String> {
        self.hint.map(str::to_owned)
    }
}
