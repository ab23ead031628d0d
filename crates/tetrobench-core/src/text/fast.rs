//! Reads clean text, 64 bytes at a time: numbers of up to four digits, spaces and line ends.
//!
//! ```text
//! text      3 1 | 4 _ | 1 5 | _ 9 | 2 6 | 5 \n
//! digits    1 1   1 0   1 1   0 1   1 1   1 0      one bit per byte
//! ends      0 0   0 1   0 0   1 0   0 0   0 1      a non-digit that follows a digit
//! values     ?    314    ?    15     ?    9265     one 16-bit lane per two bytes
//! ```
//!
//! No two ends are neighbours, so a lane has one at most. Every lane works out its value, and a
//! shuffle then drops those with no end. At a block with anything else in it, this path stops and
//! the tolerant one goes on, so it never has to explain an error.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, i16x32, u8x16, u8x64, u16x8, u16x32};

use super::error::ReadError;
use super::layout::Layout;

pub(super) const BLOCK: usize = 64;
/// The bytes that must precede the text, for the first lane to look back at.
pub(super) const LOOK_BEHIND: usize = 4;
/// Numbers per batch: few enough to stay in the first-level cache.
const BATCH: usize = 1920;
/// What is looked at for one block. The byte after it tells CRLF from a lone CR, and is left
/// unread, so the tolerant path always sees the last byte of a buffer.
type Window = [u8; LOOK_BEHIND + BLOCK + 1];

/// For each set of eight lanes, in the order of [`lanes_with_an_end`], the shuffle that packs them.
static SHUFFLES: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut lanes = 0;
    while lanes < 256 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 8 {
            if lanes >> (lane % 4 * 2 + lane / 4) & 1 == 1 {
                shuffles[lanes][packed] = 2 * lane;
                shuffles[lanes][packed + 1] = 2 * lane + 1;
                packed += 2;
            }
            lane += 1;
        }
        lanes += 1;
    }
    shuffles
};

pub(super) struct FastPath {
    level: Level,
    /// The slack lets whole vectors be written.
    cells: [u16; BATCH + BLOCK],
    /// For each line end in the batch, how many of its numbers come before.
    line_ends: [u16; BATCH / 4 + BLOCK],
}

/// What a batch held.
#[derive(Default)]
struct Batch {
    bytes: usize,
    numbers: usize,
    lines: usize,
}

impl Batch {
    #[inline(always)]
    fn has_room(&self) -> bool {
        self.numbers < BATCH && self.lines < BATCH / 4
    }
}

impl FastPath {
    pub(super) fn new(level: Level) -> Self {
        Self { level, cells: [0; _], line_ends: [0; _] }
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
            let batch = dispatch!(self.level, simd => self.read_batch(simd, text));
            let before = layout.count();
            layout.extend(&self.cells[..batch.numbers])?;
            for &line_end in &self.line_ends[..batch.lines] {
                layout.end_line(before + usize::from(line_end))?;
            }
            let unfinished =
                buffer[start..][..batch.bytes].iter().rev().take_while(|b| b.is_ascii_digit());
            start += batch.bytes - unfinished.count();
            if batch.has_room() {
                return Ok(start);
            }
        }
    }

    /// Goes on while the text is clean and the batch has room.
    #[inline(always)]
    fn read_batch<S: Simd>(&mut self, simd: S, text: &[u8]) -> Batch {
        let (mut batch, mut rest, mut digits_before) = (Batch::default(), text, 0);
        while batch.has_room()
            && let Some(window) = rest.first_chunk()
            && let Some((digits, mut newlines)) = classify(simd, window)
        {
            let twos = digits & digits >> 1;
            let has_five_digits = twos & twos >> 2 & digits >> 4 != 0;
            if has_five_digits || digits_before + digits.trailing_ones() > 4 {
                break;
            }
            let ends = !digits & (digits << 1 | u64::from(digits_before > 0));
            while newlines != 0 {
                let up_to_newline = newlines ^ (newlines - 1);
                let before = batch.numbers + (ends & up_to_newline).count_ones() as usize;
                self.line_ends[batch.lines] = before as u16;
                batch.lines += 1;
                newlines &= newlines - 1;
            }
            let cells = &mut self.cells[batch.numbers..][..BLOCK];
            batch.numbers += pack(simd, values(simd, window), ends, cells);
            (rest, digits_before) = (&rest[BLOCK..], digits.leading_ones());
        }
        Batch { bytes: text.len() - rest.len(), ..batch }
    }
}

/// The block as it lies `back` bytes earlier.
#[inline(always)]
fn load<S: Simd>(simd: S, window: &Window, back: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &window[LOOK_BEHIND - back..][..BLOCK])
}

/// The masks of a block's digits and line feeds, or `None` if it is not clean.
#[inline(always)]
fn classify<S: Simd>(simd: S, window: &Window) -> Option<(u64, u64)> {
    let block = load(simd, window, 0);
    // Shifted so that `9` is the largest signed byte, which makes a range one comparison.
    let is_digit = (block + (127 - b'9')).bitcast::<i8x64<S>>().simd_gt(127 - 10);
    let digits = is_digit.to_bitmask();
    let plain = digits | block.simd_eq(b' ').to_bitmask();
    if plain == u64::MAX {
        return Some((digits, 0));
    }
    let newlines = block.simd_eq(b'\n').to_bitmask();
    let before_newline = newlines >> 1 | u64::from(window[LOOK_BEHIND + BLOCK] == b'\n') << 63;
    let returns = block.simd_eq(b'\r').to_bitmask() & before_newline;
    let others = plain | block.simd_eq(b'\t').to_bitmask();
    (others | newlines | returns == u64::MAX).then_some((digits, newlines))
}

/// In each lane that has an end, the value of the digits before it.
///
/// A lane's second byte is its upper one, and every separator is below `0`.
#[inline(always)]
fn values<S: Simd>(simd: S, window: &Window) -> u16x32<S> {
    let pairs = |back| load(simd, window, back).bitcast::<u16x32<S>>();
    let second_is_zero = u16::from(b'0') << 8;
    let ends_late = pairs(1).bitcast::<i16x32<S>>().simd_gt(second_is_zero as i16 - 1);
    let low = ends_late.select(pairs(1), pairs(2));
    // Where the hundreds are a separator, this wipes the thousands too.
    let high = ends_late.select(pairs(3), pairs(4)).saturating_sub(second_is_zero);
    let has_tens = low.bitcast::<i8x64<S>>().simd_gt(b'0' as i8 - 1).to_vector();
    let hundred = has_tens.bitcast::<u16x32<S>>() & 100;
    two_digits(high, u16::from(b'0')) * hundred + two_digits(low, u16::from_le_bytes(*b"00"))
}

/// The value of each pair of bytes, less those of `zero`. A separator counts as 0.
#[inline(always)]
fn two_digits<S: Simd>(pairs: u16x32<S>, zero: u16) -> u16x32<S> {
    let zero: u8x64<S> = u16x32::splat(pairs.simd, zero).bitcast();
    let digits: u16x32<S> = pairs.bitcast::<u8x64<S>>().saturating_sub(zero).bitcast();
    // Multiplying by 10 × 256 + 1 leaves 10 × first + second in the upper byte.
    (digits * 2561) >> 8
}

/// Stores the values that have an end, with no branch to mispredict, and returns how many.
#[inline(always)]
fn pack<S: Simd>(simd: S, values: u16x32<S>, ends: u64, cells: &mut [u16]) -> usize {
    let mut written = 0;
    for (values, lanes) in values.as_slice().chunks_exact(8).zip(lanes_with_an_end(ends)) {
        let values: u8x16<S> = u16x8::from_slice(simd, values).bitcast();
        let shuffle = u8x16::from_slice(simd, &SHUFFLES[usize::from(lanes)]);
        let packed: u16x8<S> = values.swizzle_dyn_within_blocks(shuffle).bitcast();
        packed.store_slice(&mut cells[written..][..8]);
        written += lanes.count_ones() as usize;
    }
    written
}

/// One byte for each eight lanes. Its bits are in the order 0 4 1 5 2 6 3 7, which one shift gives.
#[inline(always)]
fn lanes_with_an_end(ends: u64) -> [u8; 4] {
    let spread = (ends | ends >> 1) & 0x5555_5555_5555_5555;
    let [a, _, b, _, c, _, d, _] = (spread | spread >> 7).to_le_bytes();
    [a, b, c, d]
}
