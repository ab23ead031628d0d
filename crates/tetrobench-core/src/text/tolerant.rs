//! Reads text as people save it, one byte at a time.

use super::Reading;
use super::cause::Cause;
use super::error::ReadError;
use super::layout::Layout;
use super::number::{LONGEST_WORD, parse_number, starts_like_a_number};

/// Past this much text with no number, the input is something other than a grid.
const LONGEST_TITLE: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Scanner {
    pub(super) layout: Layout,
    word: Vec<u8>,
    line: Line,
    previous: u8,
    title: Title,
}

/// What the current line has shown so far.
#[derive(Default)]
struct Line {
    is_title: bool,
    in_quotes: bool,
    /// The comma or semicolon that the line uses, and how many it has had.
    delimiter: Option<u8>,
    delimiters: usize,
    title_numbers: usize,
}

#[derive(Default)]
struct Title {
    bytes: usize,
    /// The most runs of digits on one line of the title, and that line.
    most_numbers: (usize, usize),
}

impl Scanner {
    /// Whether the fast path may take over: nothing is half read, and plain spaces may follow.
    #[inline]
    pub(super) fn is_between_plain_numbers(&self) -> bool {
        self.word.is_empty()
            && self.line.delimiter.is_none()
            && !self.line.in_quotes
            && self.previous != b'\r'
            && self.layout.expects_only_cells()
    }

    pub(super) fn take(&mut self, byte: u8) -> Result<(), ReadError> {
        let previous = std::mem::replace(&mut self.previous, byte);
        match byte {
            0 => Err(self.fail(Cause::NotText)),
            b'\n' if previous == b'\r' => Ok(()),
            b'\n' | b'\r' => self.end_line(),
            _ if self.line.is_title => self.take_title(previous, byte),
            b'"' => {
                self.line.in_quotes = !self.line.in_quotes;
                self.end_word()
            }
            b' ' | b'\t' | b'\x0b' | b'\x0c' if !self.line.in_quotes => self.end_word(),
            b',' | b';' if !self.line.in_quotes => self.take_delimiter(byte),
            _ => self.extend_word(byte),
        }
    }

    pub(super) fn finish(mut self) -> Result<Reading, ReadError> {
        if !matches!(self.previous, b'\n' | b'\r') {
            self.end_line()?;
        }
        if !self.layout.has_begun() && self.title.bytes > 0 {
            return Err(Cause::NoNumbers.into());
        }
        let reading = self.layout.finish()?;
        // With no header to count rows against, a row whose first number is damaged would vanish.
        let (numbers, line) = self.title.most_numbers;
        if !reading.had_header && self.title.bytes > 0 && numbers + 1 >= reading.grid.size().cols()
        {
            return Err(Cause::TitleOrRow.at(line));
        }
        Ok(reading)
    }

    fn extend_word(&mut self, byte: u8) -> Result<(), ReadError> {
        self.word.push(byte);
        if !byte.is_ascii()
            && !self.line.in_quotes
            && let Some(length) = unicode_space_at_end(&self.word)
        {
            self.word.truncate(self.word.len() - length);
            return self.end_word();
        }
        if self.word.len() > LONGEST_WORD { self.end_word() } else { Ok(()) }
    }

    fn end_word(&mut self) -> Result<(), ReadError> {
        let word = self.word.trim_ascii();
        if word.is_empty() {
            self.word.clear();
            return Ok(());
        }
        if !self.layout.has_begun() && !starts_like_a_number(word) {
            self.line.is_title = true;
            let mut previous = b' ';
            for byte in std::mem::take(&mut self.word) {
                self.take_title(std::mem::replace(&mut previous, byte), byte)?;
            }
            return Ok(());
        }
        let number = parse_number(&self.word).map_err(|cause| self.fail(cause))?;
        self.word.clear();
        let column = self.layout.numbers_on_line();
        if self.line.delimiter.is_some() && column != self.line.delimiters {
            let is_gap = column < self.line.delimiters;
            return Err(self.fail(if is_gap {
                Cause::EmptyCell(column + 1)
            } else {
                Cause::MixedSeparators
            }));
        }
        self.layout.push(number)
    }

    fn take_delimiter(&mut self, byte: u8) -> Result<(), ReadError> {
        self.end_word()?;
        self.line.delimiters += 1;
        // `1,000 2,000` and `7,0;8,0` must not pass for four numbers.
        let is_mixed = *self.line.delimiter.get_or_insert(byte) != byte
            || self.layout.numbers_on_line() > self.line.delimiters;
        if is_mixed && !self.line.is_title {
            Err(self.fail(Cause::MixedSeparators))
        } else {
            Ok(())
        }
    }

    fn take_title(&mut self, previous: u8, byte: u8) -> Result<(), ReadError> {
        self.title.bytes += 1;
        self.line.title_numbers += usize::from(byte.is_ascii_digit() && !previous.is_ascii_digit());
        self.title.most_numbers =
            self.title.most_numbers.max((self.line.title_numbers, self.layout.line()));
        if self.title.bytes > LONGEST_TITLE { Err(Cause::NoNumbers.into()) } else { Ok(()) }
    }

    fn end_line(&mut self) -> Result<(), ReadError> {
        self.end_word()?;
        let line = std::mem::take(&mut self.line);
        if line.in_quotes && !line.is_title {
            return Err(self.fail(Cause::OpenQuote));
        }
        self.layout.end_line(self.layout.count())
    }

    fn fail(&self, cause: Cause) -> ReadError {
        cause.at(self.layout.line())
    }
}

/// The length of a word's last character, if that is a space such as U+00A0.
fn unicode_space_at_end(word: &[u8]) -> Option<usize> {
    [2, 3].into_iter().find(|&length| {
        let tail = word.len().checked_sub(length).map(|start| str::from_utf8(&word[start..]));
        matches!(tail, Some(Ok(tail)) if tail.chars().all(char::is_whitespace))
    })
}
