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
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use super::error::ReadError;
use super::layout::Layout;

pub(super) const BLOCK: usize = 64;
/// The bytes that must precede the text, for the first number's word to start in.
pub(super) const LOOK_BEHIND: usize = 4;
/// Blocks per batch: few enough for their words to stay in the first-level cache.
const BATCH: usize = 64;
/// A block holds 32 numbers at most. The slack lets whole vectors be read and written.
const WORDS: usize = BATCH * BLOCK / 2 + BLOCK;
/// What is looked at for one block: enough to load 16 bytes for its last eight.
const WINDOW: usize = BLOCK + 8;

/// For each pattern of ends among eight bytes, the shuffle that packs their words together.
static SHUFFLES: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut pattern = 0;
    while pattern < 256 {
        let (mut ends, mut byte) = (pattern as u8, 0);
        while ends != 0 && byte < 16 {
            shuffles[pattern][byte] = ends.trailing_zeros() as u8 + byte as u8 % 4;
            byte += 1;
            if byte % 4 == 0 {
                ends &= ends - 1;
            }
        }
        pattern += 1;
    }
    shuffles
};

pub(super) struct FastPath {
    level: Level,
    words: [u8; 4 * WORDS],
    cells: [u16; WORDS],
    /// For each line end in the batch, how many of its numbers come before.
    line_ends: Vec<usize>,
}

impl FastPath {
    pub(super) fn new(level: Level) -> Self {
        Self { level, words: [0; 4 * WORDS], cells: [0; WORDS], line_ends: Vec::new() }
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
        let (mut bytes, mut numbers, mut earlier_digits) = (0, 0, 0_u64);
        // The byte after the block tells CRLF from a lone CR. It is left unread, so the tolerant
        // path always sees the last byte of a buffer.
        while bytes < BATCH * BLOCK
            && let Some(window) = text[bytes..].first_chunk::<WINDOW>()
            && let Some((digits, mut newlines)) = classify(simd, &window[LOOK_BEHIND..])
        {
            let twos = digits & digits >> 1;
            let has_five_digits = twos & twos >> 2 & digits >> 4 != 0;
            if has_five_digits || earlier_digits.leading_ones() + digits.trailing_ones() > 4 {
                break;
            }
            let ends = !digits & (digits << 1 | earlier_digits >> 63);
            gather(simd, window, ends, &mut self.words[4 * numbers..][..4 * BLOCK]);
            while newlines != 0 {
                let up_to_newline = newlines ^ (newlines - 1);
                self.line_ends.push(numbers + (ends & up_to_newline).count_ones() as usize);
                newlines &= newlines - 1;
            }
            numbers += ends.count_ones() as usize;
            bytes += BLOCK;
            earlier_digits = digits;
        }
        let (lanes, half) = (S::u16s::LEN, S::u8s::LEN);
        let vectors = self.words.chunks_exact(4 * lanes).zip(self.cells.chunks_exact_mut(lanes));
        for (words, cells) in vectors.take(numbers.div_ceil(lanes)) {
            let (low, high) = (convert(simd, &words[..half]), convert(simd, &words[half..]));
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

/// Copies the four bytes before each end, with no branch to mispredict.
#[inline(always)]
fn gather<S: Simd>(simd: S, window: &[u8; WINDOW], ends: u64, words: &mut [u8]) {
    let mut written = 0;
    for (eighth, ends) in ends.to_le_bytes().into_iter().enumerate() {
        let text = u8x16::from_slice(simd, &window[8 * eighth..][..16]);
        let shuffle = u8x16::from_slice(simd, &SHUFFLES[usize::from(ends)]);
        text.swizzle_dyn_within_blocks(shuffle).store_slice(&mut words[written..][..16]);
        written += 4 * ends.count_ones() as usize;
    }
}

/// The value of the digits at the end of each word.
#[inline(always)]
fn convert<S: Simd>(simd: S, words: &[u8]) -> S::u32s {
    let words: S::u32s = S::u8s::from_slice(simd, words).bitcast();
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
