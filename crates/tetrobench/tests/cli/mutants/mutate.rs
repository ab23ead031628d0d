//! Changes one token of a right program, or drops one statement.
//!
//! It shares nothing with the search behind `--suggest`, which would otherwise mark its own work.

use std::collections::BTreeSet;

use regex_lite::Regex;

/// Tokens that stand in for each other.
const ALIKE: &[&[&str]] = &[
    &["<", "<=", ">", ">="],
    &["==", "!="],
    &["+", "-", "*"],
    &["/", "%"],
    &["+=", "-=", "="],
    &["++", "--"],
    &["&&", "||"],
    &["and", "or"],
    &["true", "false"],
    &["True", "False"],
    &["min", "max"],
    &["break", "continue"],
];

#[derive(Clone)]
pub struct Mutant {
    pub text: String,
    /// From 1.
    pub line: usize,
    pub change: Change,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Number(i64),
    Operator,
    Variable,
    Dropped,
}

/// For each token or statement that can change, its mutants. Drawing a site first keeps a variable
/// with many stand-ins from crowding out the rest.
pub fn sites(source: &str, is_python: bool) -> Vec<Vec<Mutant>> {
    let token = Regex::new(r#"//.*|#.*|"[^"]*"|'[^']*'|\w+|[-+<>=!]=|\+\+|--|&&|\|\||<<|>>|\S"#);
    let token = token.unwrap();
    let lines: Vec<_> = source.lines().collect();
    let mut sites = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        let mutant = |new_line: String, change| {
            let mut lines = lines.clone();
            lines[index] = &new_line;
            Mutant { text: lines.join("\n") + "\n", line: index + 1, change }
        };
        if line.starts_with("import") || line.starts_with("from") {
            continue;
        }
        let nearby = lines[index.saturating_sub(2)..lines.len().min(index + 3)].join("\n");
        let variables = variables_in(&nearby);
        for found in token.find_iter(line) {
            let replace = |(new, change): (String, Change)| {
                mutant([&line[..found.start()], &new, &line[found.end()..]].concat(), change)
            };
            sites.push(stand_ins(found.as_str(), &variables).into_iter().map(replace).collect());
        }
        let (statement, indent) = (line.trim(), &line[..line.len() - line.trim_start().len()]);
        if is_python && !statement.ends_with([':', ',', '[']) && statement.len() > 2 {
            sites.push(vec![mutant(format!("{indent}pass"), Change::Dropped)]);
        } else if statement.ends_with(';') && statement.len() > 2 {
            sites.push(vec![mutant(format!("{indent};"), Change::Dropped)]);
        }
    }
    sites.retain(|site: &Vec<_>| !site.is_empty());
    sites
}

/// Names of one or two letters, which is what counters, sizes and coordinates have.
fn variables_in(text: &str) -> BTreeSet<String> {
    let words = Regex::new(r"\b[a-zA-Z]{1,2}\b").unwrap();
    let words = words.find_iter(text).map(|word| word.as_str().to_owned());
    words
        .filter(|word| !["if", "in", "or", "is", "do", "as", "of"].contains(&word.as_str()))
        .collect()
}

fn stand_ins(token: &str, variables: &BTreeSet<String>) -> Vec<(String, Change)> {
    if let Ok(number) = token.parse::<i64>() {
        return [number + 1, number - 1]
            .map(|new| (new.to_string(), Change::Number(number)))
            .into();
    }
    let (others, change): (Vec<&str>, _) = match ALIKE.iter().find(|set| set.contains(&token)) {
        Some(set) => (set.to_vec(), Change::Operator),
        None if variables.contains(token) => {
            (variables.iter().map(String::as_str).collect(), Change::Variable)
        }
        None => return Vec::new(),
    };
    others.into_iter().filter(|&other| other != token).map(|new| (new.to_owned(), change)).collect()
}
