//! Writes a grid exactly as the judge would send it.

use std::io::{self, Write};

use crate::Grid;

const CHUNK_BYTES: usize = 1 << 16;

/// Writes the header and the rows, with single spaces and LF. It does its own buffering.
pub fn write_grid(grid: &Grid, mut output: impl Write) -> io::Result<()> {
    let size = grid.size();
    let mut text = format!("{} {}\n", size.rows(), size.cols()).into_bytes();
    for row in grid.cells().chunks(size.cols()) {
        for (col, &cell) in row.iter().enumerate() {
            push_decimal(&mut text, cell);
            text.push(if col + 1 < row.len() { b' ' } else { b'\n' });
            if text.len() >= CHUNK_BYTES {
                output.write_all(&text)?;
                text.clear();
            }
        }
    }
    output.write_all(&text)
}

#[inline]
fn push_decimal(text: &mut Vec<u8>, value: u16) {
    for place in [10_000, 1000, 100, 10] {
        if value >= place {
            text.push(b'0' + (value / place % 10) as u8);
        }
    }
    text.push(b'0' + (value % 10) as u8);
}
