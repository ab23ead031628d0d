//! What the words in a test's path say: whether it is an input or an answer, and who may see it.

use unicode_normalization::UnicodeNormalization;

/// These count inside a longer word too, as in `SampleTests`, unless it is one of the lookalikes.
pub(super) const PUBLIC: [&str; 7] =
    ["sample", "example", "public", "visible", "예제", "샘플", "공개"];
const LOOKALIKES: [&str; 5] = ["counterexample", "nonpublic", "invisible", "비공개", "미공개"];
pub(super) const SECRET: [&str; 4] = ["secret", "hidden", "private", "비공개"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Source code, a statement or the like.
    Other,
    /// An input if it has an answer.
    Unmarked,
    /// The same; and an input anyway, in a set where no name says so.
    Numbered,
    Input,
    /// An answer, unless there is an [`Answer`](Self::Answer): then it is a program's own output.
    Output,
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Secrecy {
    Public,
    Unmarked,
    Secret,
}

/// Runs of letters and runs of digits. It takes bytes, since a name need not be UTF-8.
pub(super) fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic() || !byte.is_ascii());
    let runs = text.chunk_by(move |one, other| class(one) == class(other));
    runs.filter(move |run| class(&run[0]) != (false, false))
}

/// In lower case, and with whole syllables where macOS has written Hangul letter by letter.
pub(super) fn folded(text: &[u8]) -> Vec<u8> {
    let text = text.to_ascii_lowercase();
    str::from_utf8(&text).map(|it| String::from_iter(it.nfc()).into()).unwrap_or(text)
}

/// What a whole word says of a file's role.
pub(super) fn marker(word: &[u8]) -> Option<Role> {
    match str::from_utf8(&folded(word)).ok()? {
        "in" | "inp" | "input" | "inputs" | "입력" => Some(Role::Input),
        "out" | "output" | "outputs" | "출력" => Some(Role::Output),
        "ans" | "answer" | "answers" | "expected" | "정답" => Some(Role::Answer),
        _ => None,
    }
}

/// The last word that says anything decides, so `example/data/secret/1.in` is secret.
pub(super) fn secrecy(path: &[u8]) -> Secrecy {
    let said = |word| match str::from_utf8(&folded(word)).ok()? {
        word if SECRET.contains(&word) => Some(Secrecy::Secret),
        word if LOOKALIKES.iter().any(|it| word.contains(it)) => None,
        word => PUBLIC.iter().any(|it| word.contains(it)).then_some(Secrecy::Public),
    };
    words(path).rev().find_map(said).unwrap_or(Secrecy::Unmarked)
}

/// `text`, with each word for which `other` gives one replaced by that. The last word comes first.
pub(super) fn reworded<'a>(text: &str, mut other: impl FnMut(&[u8]) -> Option<&'a str>) -> String {
    let mut result = text.to_owned();
    for word in words(text.as_bytes()).rev() {
        if let Some((at, other)) = text.as_bytes().element_offset(&word[0]).zip(other(word)) {
            result.replace_range(at..at + word.len(), other);
        }
    }
    result
}
