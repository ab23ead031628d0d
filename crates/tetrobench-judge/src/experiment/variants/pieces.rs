//! The text of a bundle, and which copy in it a line belongs to.

/// In the order in which they are joined. Each piece ends its last line.
pub struct Pieces {
    pub head: String,
    pub copies: Vec<String>,
    pub tail: String,
}

impl Pieces {
    pub fn joined(&self) -> String {
        [self.head.as_str(), &self.copies.concat(), &self.tail].concat()
    }

    /// The positions, in order, of the copies in which the compiler found errors.
    pub fn copies_blamed_in(&self, compiler_output: &str, file: &str) -> Vec<usize> {
        let line_blamed = |message: &str| {
            let (line, text) = message.strip_prefix(file)?.strip_prefix(':')?.split_once(':')?;
            // An error inside a template is followed by the line that used the template.
            let blames = ["error", "required from", "in instantiation"];
            line.parse().ok().filter(|_| blames.iter().any(|words| text.contains(words)))
        };
        let lines: Vec<usize> = compiler_output.lines().filter_map(line_blamed).collect();
        let mut next_line = 1 + self.head.lines().count();
        let is_blamed = |&position: &usize| {
            let first_line = next_line;
            next_line += self.copies[position].lines().count();
            lines.iter().any(|line| (first_line..next_line).contains(line))
        };
        (0..self.copies.len()).filter(is_blamed).collect()
    }
}
