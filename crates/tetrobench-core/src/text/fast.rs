//! Reads clean text, 64 bytes at a time: numbers of up to four digits, spaces and line ends.
//!
//! ```text
//! text      3 1 4 _ 1 5 _ 9 2 6 5 \n
//! digits    1 1 1 0 1 1 0 1 1 1 1 0     one bit per byte
//! ends      0 0 0 1 0 0 1 0 0 0 0 1     a non-digit that follows a digit
//! words     [?314]  [4_15]  [9265]      the four bytes before each end
//! ```
//!
//! The words are then converted many at once. At a block with anything else in it, this path
//! stops and the tolerant one goes on, so it never has to explain an error.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::error::ReadError;
use super::layout::Layout;

pub(super) const BLOCK: usize = 64;
/// The bytes that must precede the text, for the first number's word to start in.
pub(super) const LOOK_BEHIND: usize = 4;
/// Blocks per batch: few enough for their words to stay in the first-level cache.
const BATCH: usize = 64;
/// A block holds 32 numbers at most. The slack lets whole vectors be read and written.
const WORDS: usize = BATCH * BLOCK / 2 + BLOCK;

pub(super) struct FastPath {
    level: Level,
    words: [u32; WORDS],
    cells: [u16; WORDS],
    /// For each line end in the batch, how many of its numbers come before.
    line_ends: Vec<usize>,
}

impl FastPath {
    pub(super) fn new(level: Level) -> Self {
        Self { level, words: [0; WORDS], cells: [0; WORDS], line_ends: Vec::new() }
    }

    /// Reads clean text from `buffer[start..]`, which must not begin inside a number.
    /// Returns where it stopped, which is never inside a number either.
    pub(super) fn read(
        &mut self,
        buffer: &[u8],
        mut start: usize,
        layout: &mut Layout,
    ) -> Result<usize, ReadError> {
        loop {
            let text = &buffer[start - LOOK_BEHIND..];
            let (bytes, numbers) = dispatch!(self.level, simd => self.read_batch(simd, text));
            let before = layout.count();
            layout.extend(&self.cells[..numbers])?;
            for line_end in self.line_ends.drain(..) {
                layout.end_line(before + line_end)?;
            }
            let unfinished =
                buffer[start..][..bytes].iter().rev().take_while(|b| b.is_ascii_digit());
            start += bytes - unfinished.count();
            if bytes < BATCH * BLOCK {
                return Ok(start);
            }
        }
    }

    /// Returns how many bytes were clean, and how many numbers ended in them.
    #[inline(always)]
    fn read_batch<S: Simd>(&mut self, simd: S, text: &[u8]) -> (usize, usize) {
        let (mut bytes, mut numbers, mut earlier_digits) = (0, 0, 0);
        // The byte after the block tells CRLF from a lone CR. It is left unread, so the tolerant
        // path always sees the last byte of a buffer.
        while bytes < BATCH * BLOCK
            && let Some(window) = text[bytes..].first_chunk::<{ LOOK_BEHIND + BLOCK + 1 }>()
            && let Some((digits, mut newlines)) = classify(simd, &window[LOOK_BEHIND..])
        {
            let digit_before =
                |distance: u32| digits << distance | earlier_digits >> (64 - distance);
            if digits & digit_before(1) & digit_before(2) & digit_before(3) & digit_before(4) != 0 {
                break;
            }
            let ends = !digits & digit_before(1);
            gather(window, ends, &mut self.words[numbers..][..BLOCK / 2]);
            while newlines != 0 {
                let up_to_newline = newlines ^ (newlines - 1);
                self.line_ends.push(numbers + (ends & up_to_newline).count_ones() as usize);
                newlines &= newlines - 1;
            }
            numbers += ends.count_ones() as usize;
            bytes += BLOCK;
            earlier_digits = digits;
        }
        let lanes = S::u32s::LEN;
        let batches =
            self.words.chunks_exact(2 * lanes).zip(self.cells.chunks_exact_mut(2 * lanes));
        for (words, cells) in batches.take(numbers.div_ceil(2 * lanes)) {
            let (low, high) = (convert(simd, &words[..lanes]), convert(simd, &words[lanes..]));
            low.relaxed_narrow(high).store_slice(cells);
        }
        (bytes, numbers)
    }
}

/// The masks of a block's digits and line feeds, or `None` if it is not clean.
#[inline(always)]
fn classify<S: Simd>(simd: S, text: &[u8]) -> Option<(u64, u64)> {
    let block = u8x64::from_slice(simd, &text[..BLOCK]);
    let digits = (block - b'0').simd_le(9).to_bitmask();
    let plain = digits | block.simd_eq(b' ').to_bitmask();
    if plain == u64::MAX {
        return Some((digits, 0));
    }
    let newlines = block.simd_eq(b'\n').to_bitmask();
    let before_newline = newlines >> 1 | u64::from(text[BLOCK] == b'\n') << 63;
    let returns = block.simd_eq(b'\r').to_bitmask() & before_newline;
    let tabs = block.simd_eq(b'\t').to_bitmask();
    (plain | newlines | returns | tabs == u64::MAX).then_some((digits, newlines))
}

/// Copies the four bytes before each end.
#[inline(always)]
fn gather(window: &[u8; LOOK_BEHIND + BLOCK + 1], mut ends: u64, words: &mut [u32]) {
    // A loop that stops at the last end is mispredicted on every other block. A block of the
    // judge's numbers rarely has more than 18, so copy that many whether they are there or not.
    let (usual, rest) = words.split_at_mut(18);
    for words in [usual, rest] {
        for word in words {
            let at = ends.trailing_zeros() as usize;
            *word =
                u32::from_le_bytes([window[at], window[at + 1], window[at + 2], window[at + 3]]);
            ends &= ends.wrapping_sub(1);
        }
        if ends == 0 {
            break;
        }
    }
}

/// The value of the digits at the end of each word.
#[inline(always)]
fn convert<S: Simd>(simd: S, words: &[u32]) -> S::u32s {
    let words = S::u32s::from_slice(simd, words);
    // Among clean bytes only digits have bit 4 set. Drop each separator and all before it.
    let mut dropped = !words & 0x1010_1010;
    dropped |= dropped >> 8;
    dropped |= dropped >> 16;
    let digits = words & 0x0f0f_0f0f & !(dropped - (dropped >> 4));
    // Multiplying by 10 × 256 + 1 leaves 10 × first + second in the upper byte of each pair.
    let pairs: S::i16s = ((digits.bitcast::<S::u16s>() * 2561) >> 8).bitcast();
    let hundreds_and_ones: S::i16s = S::u32s::splat(simd, 100 | 1 << 16).bitcast();
    pairs.pairwise_dot_product(hundreds_and_ones).bitcast()
}
