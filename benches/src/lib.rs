//! Yardsticks: the least work that a search or a parser could do.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// The floor for any search: looks at every cell once, and returns the largest.
pub fn bare_read(cells: &[u16]) -> u16 {
    dispatch!(Level::new(), simd => largest(simd, cells))
}

#[inline(always)]
fn largest<S: Simd>(simd: S, cells: &[u16]) -> u16 {
    let lanes = S::u16s::LEN;
    // Four running maxima, so that memory sets the pace and not the chain of `max`.
    let mut largest = [S::u16s::splat(simd, 0); 4];
    let mut chunks = cells.chunks_exact(4 * lanes);
    for chunk in &mut chunks {
        for (index, largest) in largest.iter_mut().enumerate() {
            *largest = largest.max(S::u16s::from_slice(simd, &chunk[index * lanes..][..lanes]));
        }
    }
    let [a, b, c, d] = largest;
    chunks.remainder().iter().copied().fold(a.max(b).max(c.max(d)).reduce_max(), u16::max)
}

/// The usual fast parser: one byte at a time, trusting the text completely. Returns every number,
/// the header's two included.
pub fn byte_loop(text: &[u8]) -> Vec<u16> {
    let mut numbers = Vec::with_capacity(text.len() / 2);
    let mut number = 0;
    for &byte in text {
        if byte >= b'0' {
            number = number * 10 + u16::from(byte - b'0');
        } else {
            numbers.push(number);
            number = 0;
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bare_read_sees_every_cell() {
        for at in 0..300 {
            let cells: Vec<_> = (0..300).map(|index| u16::from(index == at)).collect();
            assert_eq!(bare_read(&cells), 1, "{at}");
        }
    }

    #[test]
    fn the_byte_loop_reads_every_number() {
        assert_eq!(byte_loop(b"1 4\n7 1000 0 25\n"), [1, 4, 7, 1000, 0, 25]);
    }
}
