//! Grids that are small enough to write out: the samples and the traps.

use tetrobench_core::Grid;

use crate::canvas::{Canvas, size};
use crate::case::Case;

/// The problem's three official samples.
pub fn samples() -> Vec<Case> {
    let pictures = [
        "12345 54321 23456 65432 12121",
        "12345 12345 12345 12345",
        "1212121212 2121212121 1212121212 2121212121",
    ];
    pictures
        .iter()
        .zip(1..)
        .map(|(picture, number)| Case::new(format!("sample-{number}"), draw(picture)))
        .collect()
}

/// Grids on which one kind of illegal sum beats every tetromino.
pub fn illegal_sum_traps() -> Vec<Case> {
    let traps = [
        ("cell-counted-twice", "1111 1991 1111 1111"),
        ("corner-counted-twice", "9111 1111 1111 1119"),
        ("diagonal-cells", "9111 1911 1191 1119"),
        ("disconnected-flat", "1111 9191 9191 1111"),
        ("disconnected-upright", "1991 1111 1991 1111"),
        ("five-cells", "1911 9991 1911 1111"),
        ("wraps-left-to-right", "11111 91119 91119 11111 11111"),
        ("wraps-top-to-bottom", "19911 11111 11111 11111 19911"),
        ("wraps-into-next-row", "11111 11199 99111 11111 11111"),
    ];
    traps.map(|(name, picture)| Case::new(name, draw(picture))).into()
}

/// One digit a cell, with a space between rows.
pub(super) fn draw(picture: &str) -> Grid {
    let rows: Vec<_> = picture.split(' ').map(str::as_bytes).collect();
    Canvas::from_fn(size(rows.len(), rows[0].len()), |row, col| u16::from(rows[row][col] - b'0'))
        .into_grid()
}
