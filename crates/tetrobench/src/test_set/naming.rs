//! Names new tests as a set names its own.
//!
//! One of its tests is the model. The part of its path that varies is a number, which goes on
//! counting, or else the name: `input/input{07}.txt`, `Test{07}/TASK.INP`, `out/{corner}.out`.

use std::path::{Path, PathBuf};

use tetrobench_cases::Case;

use super::file::Test;
use super::pairing::{self, Role, marker, words};
use crate::store::Files;

pub struct Naming {
    folder: PathBuf,
    input: Pattern,
    answer: Pattern,
    /// The last number given, and how many digits it is padded to.
    counter: Option<(u64, usize)>,
}

/// The text before and after the part that varies.
struct Pattern(String, String);

impl Naming {
    /// `NAME.in` and `NAME.out`.
    pub fn plain(folder: &Path) -> Self {
        let [input, answer] = [".in", ".out"].map(|end| Pattern(String::new(), end.to_owned()));
        Self { folder: folder.to_owned(), input, answer, counter: None }
    }

    /// The model is the last test with an answer, and if possible one that is in `folder`.
    pub fn like(tests: &[Test], folder: &Path) -> Self {
        let mut paths: Vec<_> = tests.iter().filter_map(|test| relative(test, folder)).collect();
        paths.sort_by_key(|&(rank, _)| rank);
        let Some((_, [input, answer])) = paths.last() else { return Self::plain(folder) };
        let with = |part: fn(&str) -> Option<Pattern>| {
            let (input, answer) = (part(input)?, part(answer)?);
            let example = PathBuf::from(answer.with("1"));
            let naming = Self { input, answer, ..Self::plain(folder) };
            (pairing::role(&example, &example) > Role::Input).then_some(naming)
        };
        let numbered = with(Pattern::round_number).and_then(|naming| {
            let numbers = paths.iter().filter_map(|(_, [input, _])| naming.input.part_of(input));
            let numbers: Vec<_> =
                numbers.filter_map(|it| Some((it.parse::<u32>().ok()?, it.len()))).collect();
            let (last, width) = (numbers.iter().max()?.0, numbers.iter().min()?.1);
            // One name with a number in it, such as `T90.in`, does not make a numbered set.
            (numbers.len() >= paths.len().min(2))
                .then_some(Self { counter: Some((last.into(), width)), ..naming })
        });
        numbered.or_else(|| with(Pattern::round_name)).unwrap_or_else(|| Self::plain(folder))
    }

    /// Where the answer to a test belongs, if its input is in the folder.
    pub fn answer_to(&self, test: &Test) -> Option<PathBuf> {
        let ((true, _), [input, beside]) = relative(test, &self.folder)? else { return None };
        let answer = self.input.part_of(&input).map(|part| self.answer.with(part));
        Some(self.folder.join(answer.unwrap_or(beside)))
    }

    /// A case under the first name that is free, or already holds this very case.
    pub fn add(&mut self, case: &Case) -> Files {
        let is_free = |Files(pair): &Files| {
            // An answer under another extension would be taken for this case's.
            let rivals = ["ans", "out"].map(|it| (pair[1].0.with_extension(it), pair[1].1.clone()));
            Files([pair, &rivals[..]].concat()).clash().is_none()
        };
        let mut pairs = (1..).map(|attempt| {
            let part = match &mut self.counter {
                Some((last, width)) => {
                    *last += 1;
                    format!("{last:0width$}")
                }
                None if attempt == 1 => case.name.clone(),
                None => format!("{}-{attempt}", case.name),
            };
            let [input, answer] =
                [&self.input, &self.answer].map(|it| self.folder.join(it.with(&part)));
            Files::of_pair(input, answer, case)
        });
        pairs.find(is_free).expect("the names never run out")
    }
}

/// Whether a test is in `folder` and has an answer; and its two paths, from `folder` or else from the
/// folder that holds both. A missing answer is put beside the input.
fn relative(test: &Test, folder: &Path) -> Option<((bool, bool), [String; 2])> {
    let (input, folder) = (test.input.identity(), folder.canonicalize().ok()?);
    let beside = || pairing::without_extension(&input).with_added_extension("out");
    let answer = test.answer.as_ref().map_or_else(beside, |it| it.identity());
    let is_inside = [&input, &answer].iter().all(|it| it.starts_with(&folder));
    let base =
        if is_inside { &*folder } else { input.ancestors().find(|it| answer.starts_with(it))? };
    let text = |path: &Path| Some(path.strip_prefix(base).ok()?.to_str()?.to_owned());
    Some(((is_inside, test.answer.is_some()), [text(&input)?, text(&answer)?]))
}

impl Pattern {
    /// Round the only number of a name, or else the last in its folders.
    fn round_number(path: &str) -> Option<Self> {
        let is_number = |word: &&[u8]| word[0].is_ascii_digit();
        let name = Path::new(path).file_name()?.as_encoded_bytes();
        let number = words(path.as_bytes()).rfind(is_number)?;
        (words(name).filter(is_number).count() <= 1).then(|| Self::round(path, number, number))?
    }

    /// Round the words of a name that do not mark it as an input or an answer.
    fn round_name(path: &str) -> Option<Self> {
        let name = Path::new(path).file_name()?.as_encoded_bytes();
        let stem = &name[..pairing::without_extension(Path::new(path)).file_name()?.len()];
        let mut plain = words(stem).filter(|word| marker(word).is_none());
        let first = plain.next()?;
        Self::round(path, first, plain.next_back().unwrap_or(first))
    }

    /// `first` and `last` are slices of `path`.
    fn round(path: &str, first: &[u8], last: &[u8]) -> Option<Self> {
        let offset = |word: &[u8]| path.as_bytes().element_offset(&word[0]);
        Some(Self(path[..offset(first)?].to_owned(), path[offset(last)? + last.len()..].to_owned()))
    }

    fn with(&self, part: &str) -> String {
        format!("{}{part}{}", self.0, self.1)
    }

    fn part_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(&self.0)?.strip_suffix(&self.1)
    }
}
