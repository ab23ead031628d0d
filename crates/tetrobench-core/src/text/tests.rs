use std::io::{self, Read};

use proptest::prelude::*;

use super::read::read_with;
use super::*;
use crate::Grid;
use crate::testing::{any_grid, grid_of, seeded, simd_levels};

/// Hands out at most `.1` bytes a read, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Reads by every path, and insists that they agree.
fn read(text: &[u8]) -> Result<Grid, String> {
    let outcome = |level, most| {
        read_with(&mut Trickle(text, most), level, &mut |_| ())
            .map(|reading| reading.grid)
            .map_err(|error| error.to_string())
    };
    let tolerant = outcome(None, usize::MAX);
    for level in simd_levels() {
        for most in [1, 151, usize::MAX] {
            assert_eq!(outcome(Some(level), most), tolerant, "{level:?}, {most} at a time");
        }
    }
    tolerant
}

fn text_of(grid: &Grid) -> String {
    let mut text = Vec::new();
    write_grid(grid, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn ordinary_variations_give_the_same_grid() {
    let expected = grid_of(2, 3, |row, col| [[7, 0, 16_383], [1000, 5, 60]][row][col]);
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        "\u{feff}2 3\r\n7 0 16383\r\n1000 5 60\r\n".encode_utf16().flat_map(to_bytes).collect()
    };
    let texts: &[&[u8]] = &[
        b"2 3\n7 0 16383\n1000 5 60\n",
        b"2 3\r7 0 16383\r1000 5 60",
        b"\n\n 2\t3 \r\n\r\n007  -0 +16383\n1000.0 5. 60.000\n\n",
        b"\"2\",\"3\",\"\"\n\"7\", \" 0 \" ,\"16383\",,\n,,,\n1000,5,60\n",
        b"sep=;\n2;3;\n7;0;16383\n1000;5;60\n",
        b"\xbf\xb9\xc1\xa6 \"1\n# another line, too; yes\n2 3\n7 0 16383\n1000 5 60\n",
        "\u{feff}2\u{a0}3\n7\u{3000}0\u{2009}16383\n1000 5 60\n".as_bytes(),
        b"2 3\n7.000e+00 0E0 1.6383E+04\n1e3 0.5e1 6.00e1\n",
        b"2 3 7 0 16383 1000 5 60",
        b"7 0 16383\n1000 5 60\n",
        b"My grid\n7 0 16383\n1000 5 60\n",
        b"```\n2 3\n7 0 16383\n1000 5 60\n```",
        b"# Input\r\n\r\n```text\r\n7 0 16383\r\n1000 5 60\r\n```\r\nIt gives 17448, I think.\r\n",
        b"a,b,c\n7,0,16383\n1000,5,60\n",
        b"\"V1\",\"V2\",\"V3\"\n7,0,16383\n1000,5,60\n",
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
    ];
    for text in texts {
        assert_eq!(read(text).as_ref(), Ok(&expected), "{}", text.escape_ascii());
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let cases = [
        ("", "the input is empty"),
        ("hello\n", "found text, but no line"),
        ("2\0 \0", "line 1: found a NUL byte"),
        ("1 3\n1 2 3\n", "line 1: a 1x3 grid has no room"),
        ("40000 40000\n", "line 1: a 40000x40000 grid is too large"),
        (
            "99999999999999999999999 4\n",
            "line 1: found 99999999999999999999999, which is out of range",
        ),
        ("30000 30000\n1 2\n", "line 2: the row has 2 values, but the header 30000 30000"),
        ("2 2\n1 2\n", "line 2: the input ends after 1 of the 2 rows"),
        ("2 2\r\n1 2\r\n3 4\r\n\r\n10\r\n", "line 5: extra data"),
        (
            "2 3\n1 2\n3 4\n5 6\n",
            "line 2: the row has 2 values, but the header 2 3 promises 3 columns; N and M look swapped",
        ),
        ("2 2\n1 2 3\n4\n", "line 2: the row has 3 values"),
        ("2 2\n1 2\n3 16384\n", "line 3: found 16384, which is out of range"),
        ("20000 1 1\n1 1 1\n", "line 1: found 20000, which is out of range"),
        ("1\n20000\n1\n1\n", "line 2: found 20000, which is out of range"),
        ("2 2\n1 2\n3 -4\n", "line 3: found -4, which is out of range"),
        ("\"\x0c333333333333333333333", "line 1: found 333333333333333333333, which"),
        ("\"\t-3\t\"", "line 1: found -3, which"),
        ("2 2\n1 2.55e1", "line 2: found \"2.55e1\", which is not a whole number"),
        ("2 2\n1 5e-1", "line 2: found \"5e-1\", which is not a whole number"),
        ("2 2\n1 1e99", "line 2: found 1e99, which is out of range"),
        ("2 2\n1 2.5\n3 4\n", "line 2: found \"2.5\", which is not a whole number"),
        ("2 2\n1 \x1b[2J\n", "line 2: found \"\\u{1b}[2J\""),
        ("2 2\n1 1.000\n3 4\n", "line 2: found \"1.000\", which may or may not"),
        ("2 2\n1,\"1,000\"\n3,4\n", "line 2: found \"1,000\""),
        ("2 3\n1,,3\n", "line 2: column 2 is an empty cell"),
        ("1,000 2,000\n3,000 4,000\n", "line 1: the line mixes separators"),
        ("7,0;8,0\n1,0;2,0\n", "line 1: the line mixes separators"),
        ("2 2\n\"1 \n", "line 2: found a quote"),
        ("1st try\n2 2\n1 2\n3 4\n", "line 1: found \"1st\""),
        ("x1 2 3\n4 5 6\n7 8 9\n", "line 1: this line could be a title or a damaged row"),
        ("2 3 1 2 3 4 5", "line 1: the only line has 7 values"),
        ("2 3 1 2\n3 4 5 6\n", "line 1: this line could be a header or a row"),
        ("2,3,0\n1,2,3\n4,5,6\n", "line 1: this line could be a header or a row"),
        (
            "5 9\n1 2\n3 4\n",
            "line 2: the row has 2 values, but the header 5 9 promises 9 columns; if that first line is a row",
        ),
        ("```\n2 2\n1 2\n3 4\n```\n```\n2 2\n", "line 7: extra data after the closing fence"),
        ("2 2\n1 2\n3 4\n```\n", "line 4: found \"```\""),
        ("a,b,c,d\n5,1,1,\n1,1,1,\n", "line 1: column 4 has a label"),
        ("a\tb\tc\td\n5\t1\t1\t\n1\t1\t1\t\n", "line 1: column 4 has a label"),
        ("1 2 3\n4 5\n", "line 2: the row has 2 values, but the first line has 3"),
    ];
    for (text, start) in cases {
        let message = read(text.as_bytes()).expect_err(text);
        assert!(message.starts_with(start), "{text:?} gave: {message}");
    }
}

#[test]
fn a_labelled_table_is_refused_for_its_labels() {
    let headings = [
        ",a,b,c,d\n",
        ",0,1,2,3\n",
        ",1,2,3,4\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n",
        "a,b,c,d\n",
        "id,a,b,c,d\n",
        "row,1,2,3,4\n",
        "0,1,2,3\n",
        "0,1,2,3,4\n",
        "",
    ];
    let rows = |first: usize, step: usize| -> String {
        (0..4).map(|row| format!("{},1,1,1,1\n", first + row * step)).collect()
    };
    let mut tables = Vec::from(headings.map(|heading| heading.to_owned() + &rows(0, 1)));
    tables.extend(headings.map(|heading| heading.to_owned() + &rows(1, 1)));
    tables.extend(["0,1,2,3\n", "1,2,3,4\n"].map(|top| top.to_owned() + &"1,1,1,1\n".repeat(4)));
    for table in &tables {
        for separator in [",", ";", "\t", " "] {
            let text = table.replace(',', separator);
            let message = read(text.as_bytes()).expect_err(&text);
            assert!(message.contains("labels"), "{text:?} gave: {message}");
        }
    }
    let filtered = read(format!(",a,b,c,d\n{}", rows(7, 5)).as_bytes());
    assert!(filtered.unwrap_err().contains("row labels"));
}

#[test]
fn a_row_that_happens_to_count_is_a_row() {
    let sample = "1 2 3 4 5\n".repeat(4);
    assert_eq!(read(sample.as_bytes()).unwrap().size().to_string(), "4x5");
    let with_header = "3 4\n0 1 2 3\n1 1 1 1\n2 1 1 1\n";
    assert_eq!(read(with_header.as_bytes()).unwrap().size().to_string(), "3x4");
}

#[test]
fn errors_have_a_kind() {
    let cases = [
        ("", ReadErrorKind::Empty),
        ("2 2\n1 x", ReadErrorKind::Syntax),
        ("2 2\n1 -1", ReadErrorKind::OutOfRange),
        ("1 3\n1 2 3", ReadErrorKind::Size),
        ("40000 40000\n", ReadErrorKind::TooLarge),
        ("2 3 1 2\n3 4 5 6\n", ReadErrorKind::Ambiguous),
    ];
    for (text, kind) in cases {
        assert_eq!(text.parse::<Grid>().unwrap_err().kind(), kind, "{text:?}");
    }
    let error = read_grid_strict("2 2\n1 1\n1 1\n".as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::NotStrict);
}

#[test]
fn endless_input_is_refused() {
    struct Endless(&'static [u8]);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut &*self.0).read(buffer)
        }
    }
    let cases: [(&[u8], &[u8], &str); 5] = [
        (b"", b"y\n", "no line that starts with a number"),
        (b"", b"\0\0", "NUL"),
        (b"", b"11", "out of range"),
        (b"4 4\n", b"1 1 1 1\n", "extra data"),
        (b"4 4\n", b"1 1 1 1 ", "the row is too long"),
    ];
    for (start, repeated, cause) in cases {
        let message = read_grid(start.chain(Endless(repeated))).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_grid_longer_than_the_buffer_survives_the_round_trip() {
    let grid = grid_of(300, 170, |row, col| {
        ((row * 7919 + col * col * 31) % [10, 1001, 10_000][row % 3]) as u16
    });
    assert_eq!(read(text_of(&grid).as_bytes()).as_ref(), Ok(&grid));
    assert_eq!(read(text_of(&grid).replace('\n', "\r\n").as_bytes()).as_ref(), Ok(&grid));
}

#[test]
fn bands_hold_every_row_and_overlap() {
    for (rows, cols) in [(40_000, 1), (9000, 7), (100, 3000)] {
        let grid = grid_of(rows, cols, |row, col| ((row * 31 + col) % 1000) as u16);
        let mut bands: Vec<Vec<u16>> = Vec::new();
        let visit = |band: crate::GridView<'_>| bands.push(band.memory().0.to_vec());
        let last = read_grid_in_bands(text_of(&grid).as_bytes(), visit).unwrap().grid;
        assert!(bands.len() >= 2, "{rows}x{cols}");
        let joined = bands.into_iter().chain([last.cells().to_vec()]).reduce(|mut joined, band| {
            assert!(joined.ends_with(&band[..4 * cols]));
            joined.extend(&band[4 * cols..]);
            joined
        });
        assert_eq!(joined.unwrap(), grid.cells());

        let error = read_grid_in_bands((text_of(&grid) + "5\n").as_bytes(), |_| ()).unwrap_err();
        assert_eq!(error.line(), Some(rows + 2));
    }
}

#[test]
fn strict_takes_only_what_the_judge_sends() {
    let clean = text_of(&grid_of(4, 4, |_, _| 1000));
    assert_eq!(read_grid_strict(clean.as_bytes()).unwrap().grid.cells(), [1000; 16]);
    let cases = [
        (clean.replace('\n', "\r\n"), 1, "carriage return"),
        (clean.trim_end().to_owned(), 5, "the end of the input"),
        (clean.replace("0 1", "0  1"), 2, "found a space"),
        (clean.replace("4 4\n", ""), 1, "header"),
        (text_of(&grid_of(3, 4, |_, _| 1)), 1, "4 to 500"),
        (text_of(&grid_of(4, 4, |row, _| 3 - row as u16)), 5, "1 to 1000"),
    ];
    for (text, line, cause) in cases {
        let error = read_grid_strict(text.as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_is_written_is_read_back(
        grid in any_grid(30),
        separator in prop::sample::select(vec![" ", "  ", "\t", ",", "; ", "\u{a0}"]),
        line_end in prop::sample::select(vec!["\n", "\r\n", "\r", " \n\n"]),
    ) {
        let text = text_of(&grid).replace(' ', separator).replace('\n', line_end);
        prop_assert_eq!(read(text.as_bytes()), Ok(grid));
    }

    #[test]
    fn damage_never_changes_the_size_or_splits_the_paths(
        grid in any_grid(20),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0919 \n\r\t,;\"+-.x\xc2\xa0".to_vec())), 1..3),
    ) {
        let mut text = text_of(&grid).into_bytes();
        let header = text.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        for (index, byte) in damage {
            let body = &mut text[header..];
            body[index.index(body.len())] = byte;
        }
        if let Ok(damaged) = read(&text) {
            prop_assert_eq!(damaged.size(), grid.size());
        }
    }

    #[test]
    fn any_bytes_give_a_grid_or_a_printable_error(text in prop::collection::vec(any::<u8>(), 0..200)) {
        if let Err(message) = read(&text) {
            prop_assert!(!message.chars().any(char::is_control), "{:?}", message);
        }
    }
}
