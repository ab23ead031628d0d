//! Names new tests as a set names its own.
//!
//! One of its tests is the model. The part of its path that varies is a number, which goes on
//! counting, or else the name: `input/input{07}.txt`, `Test{07}/TASK.INP`, `out/{corner}.out`.
//! Samples are published, so a new test never goes among them.

use std::path::{Path, PathBuf};

use tetrobench_cases::Case;
use tetrobench_runner::source::pattern;

use super::file::Test;
use super::pairing::{self, extension, without_extension};
use super::words::{PUBLIC, Role, SECRET, Secrecy, folded, marker, reworded, secrecy, words};
use crate::store::Files;

pub struct Naming {
    folder: PathBuf,
    input: Pattern,
    answer: Pattern,
    /// The last number given, and how many digits it is padded to.
    counter: Option<(u64, usize)>,
    /// An input and its answer, which show how the set names an answer.
    example: Option<[PathBuf; 2]>,
}

/// Whether a test is in the folder that is being filled, how secret it is, and whether it has an answer.
type Rank = (bool, Secrecy, bool);

/// The text before and after the part that varies.
#[derive(Clone)]
struct Pattern(String, String);

impl Naming {
    /// `NAME.in` and `NAME.out`.
    pub fn plain(folder: &Path) -> Self {
        let [input, answer] = [".in", ".out"].map(|end| Pattern(String::new(), end.to_owned()));
        Self { folder: folder.to_owned(), input, answer, counter: None, example: None }
    }

    /// The model is the last of the tests that [rank](Rank) highest.
    pub fn like(tests: &[Test], folder: &Path) -> Self {
        let pair = |test: &Test| Some([test.input.identity(), test.answer.as_ref()?.identity()]);
        let rank = |test: &&Test| relative(test, folder, None).map(|(rank, _)| rank);
        let example = tests.iter().filter(|it| it.answer.is_some()).max_by_key(rank).and_then(pair);
        let mut paths: Vec<_> =
            tests.iter().filter_map(|test| relative(test, folder, example.as_ref())).collect();
        paths.sort_by_key(|&(rank, _)| rank);
        // Samples are numbered apart from the rest.
        let kind = paths.last().map(|&((_, secrecy, _), _)| secrecy);
        paths.retain(|&((_, secrecy, _), _)| Some(secrecy) == kind);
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
        let naming = numbered.or_else(|| with(Pattern::round_name));
        Self { example, ..naming.unwrap_or_else(|| Self::plain(folder)) }
    }

    /// Where the answer to a test belongs, if its input is in the folder.
    pub fn answer_to(&self, test: &Test) -> Option<PathBuf> {
        let ((true, ..), [input, alike]) = relative(test, &self.folder, self.example.as_ref())?
        else {
            return None;
        };
        let answer = self.input.part_of(&input).map(|part| self.answer.with(part));
        Some(self.folder.join(answer.unwrap_or(alike)))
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
            let [input, answer] = unpublished(&self.folder, [&self.input, &self.answer])
                .map(|it| self.folder.join(it.with(&part)));
            Files::of_pair(input, answer, case)
        });
        pairs.find(is_free).expect("the names never run out")
    }
}

/// Whether a folder is called `SampleTests`, `examples/in` or the like. `example-problem` is not.
pub fn is_for_samples(folder: &Path) -> bool {
    let usual =
        pattern(&format!("{}|test|case|data|group|테스트|케이스|데이터|들", PUBLIC.join("|")));
    let is_usual = |name: &str| {
        let rest = usual.replace_all(name, " ");
        words(rest.as_bytes())
            .all(|word| word == b"s" || word[0].is_ascii_digit() || marker(word).is_some())
    };
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let names = folder.iter().rev().take(2).map(|it| folded(it.as_encoded_bytes()));
    let mut names = names.take_while(|name| str::from_utf8(name).is_ok_and(is_usual));
    names.any(|name| secrecy(&name) == Secrecy::Public)
}

/// If the patterns are those of samples, the same with `secret` for `sample`. Where the set has a
/// folder with another such word, like `hidden`, that is taken.
fn unpublished(folder: &Path, patterns: [&Pattern; 2]) -> [Pattern; 2] {
    if secrecy(patterns[0].with("1").as_bytes()) != Secrecy::Public {
        return patterns.map(Pattern::clone);
    }
    let choices = SECRET.map(|secret| {
        let hidden = |text| reworded(text, |it| (secrecy(it) == Secrecy::Public).then_some(secret));
        patterns.map(|Pattern(before, after)| Pattern(hidden(before), hidden(after)))
    });
    let exists =
        |it: &&[Pattern; 2]| folder.join(it[0].with("1")).parent().is_some_and(Path::is_dir);
    choices.iter().find(exists).unwrap_or(&choices[0]).clone()
}

/// A test's two paths, from `folder` or else from the folder that holds both. A missing answer is
/// named as in the `example`.
fn relative(
    test: &Test,
    folder: &Path,
    example: Option<&[PathBuf; 2]>,
) -> Option<(Rank, [String; 2])> {
    let (input, folder) = (test.input.identity(), folder.canonicalize().ok()?);
    let is_packaged =
        input.ancestors().any(|it| it.ends_with("data/secret") || it.ends_with("data/sample"));
    let beside =
        || without_extension(&input).with_added_extension(if is_packaged { "ans" } else { "out" });
    let answer = test.answer.as_ref().map(|it| it.identity());
    let answer = answer.or_else(|| answer_like(&input, example?)).unwrap_or_else(beside);
    let is_inside = [&input, &answer].iter().all(|it| it.starts_with(&folder));
    let base =
        if is_inside { &*folder } else { input.ancestors().find(|it| answer.starts_with(it))? };
    let text = |path: &Path| Some(path.strip_prefix(base).ok()?.to_str()?.to_owned());
    let paths = [text(&input)?, text(&answer)?];
    Some(((is_inside, secrecy(paths[0].as_bytes()), test.answer.is_some()), paths))
}

/// The input's path, with the extension of the example's answer and its words such as `out`.
fn answer_like(input: &Path, example: &[PathBuf; 2]) -> Option<PathBuf> {
    let shared =
        input.ancestors().skip(1).find(|it| example.iter().all(|path| path.starts_with(it)));
    let stem = |path: &Path| {
        let below = shared.and_then(|it| path.strip_prefix(it).ok()).unwrap_or(path);
        Some(without_extension(below).to_str()?.to_owned())
    };
    let model = stem(&example[1])?;
    let mut markers = words(model.as_bytes()).rev().filter(|word| marker(word).is_some());
    let own = reworded(&stem(input)?, |word| {
        str::from_utf8(marker(word).and_then(|_| markers.next())?).ok()
    });
    let ending = example[1].extension().filter(|_| extension(&example[1]).is_some());
    let own = Path::new(&own).with_added_extension(ending.unwrap_or_default());
    (pairing::role(&own, &own) > Role::Input).then(|| shared.unwrap_or("".as_ref()).join(own))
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
        let stem = &name[..without_extension(Path::new(path)).file_name()?.len()];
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
