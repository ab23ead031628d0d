//! A module of the user's crate, which becomes the library that library.rs loads. signature.rs
//! writes the three items that it takes from the crate's root. It builds with Rust 1.56.

use crate::{TETROBENCH_BY_VALUE, TetrobenchGrid, tetrobench_solve};

/// Around a slice lie cells of the largest value, so that a read outside it is wrong every time.
const MARGIN_VALUE: u16 = 16_383;
const PANICKED: i32 = 101;

type Slot = <TetrobenchGrid as Grid>::Owned;

trait Cell: Copy {
    fn of(cell: &u16) -> Self;
}

macro_rules! cells {
    ($($integer:ty)*) => {$(
        impl Cell for $integer {
            fn of(cell: &u16) -> Self { *cell as Self }
        }
    )*};
}
cells!(i16 u16 i32 u32 i64 u64 isize usize);

/// What `solve` takes, or takes a reference to.
trait Grid {
    type Owned: Default;

    fn fill(owned: &mut Self::Owned, cells: &[u16], cols: usize);

    fn lend(owned: &mut Self::Owned, cols: usize) -> &mut Self;
}

impl<T: Cell> Grid for Vec<T> {
    type Owned = Self;

    fn fill(owned: &mut Self, cells: &[u16], _: usize) {
        owned.clear();
        owned.extend(cells.iter().map(T::of));
    }

    fn lend(owned: &mut Self, _: usize) -> &mut Self {
        owned
    }
}

impl<T: Cell> Grid for [T] {
    type Owned = Vec<T>;

    fn fill(owned: &mut Vec<T>, cells: &[u16], cols: usize) {
        owned.clear();
        owned.resize(margin(cols), T::of(&MARGIN_VALUE));
        owned.extend(cells.iter().map(T::of));
        owned.resize(owned.len() + margin(cols), T::of(&MARGIN_VALUE));
    }

    fn lend(owned: &mut Vec<T>, cols: usize) -> &mut Self {
        let end = owned.len() - margin(cols);
        &mut owned[margin(cols)..end]
    }
}

macro_rules! nested {
    ($($grid:ty),*) => {$(
        impl<T: Cell> Grid for $grid {
            type Owned = Vec<Vec<T>>;

            fn fill(owned: &mut Vec<Vec<T>>, cells: &[u16], cols: usize) {
                owned.resize_with(cells.len() / cols, Vec::new);
                for (row, cells) in owned.iter_mut().zip(cells.chunks(cols)) {
                    <Vec<T> as Grid>::fill(row, cells, cols);
                }
            }

            fn lend(owned: &mut Vec<Vec<T>>, _: usize) -> &mut Self { owned }
        }
    )*};
}
nested!([Vec<T>], Vec<Vec<T>>);

fn margin(cols: usize) -> usize {
    4 * cols + 8
}

#[unsafe(no_mangle)]
unsafe extern "C" fn tetrobench_load(
    slot: Option<Box<Slot>>,
    cells: *const u16,
    rows: usize,
    cols: usize,
) -> Box<Slot> {
    let mut slot = slot.unwrap_or_default();
    // SAFETY: the host passes so many cells.
    let cells = unsafe { std::slice::from_raw_parts(cells, rows * cols) };
    <TetrobenchGrid as Grid>::fill(&mut slot, cells, cols);
    slot
}

#[unsafe(no_mangle)]
extern "C" fn tetrobench_call(slot: &mut Slot, rows: usize, cols: usize) -> i64 {
    let call = || tetrobench_solve(<TetrobenchGrid as Grid>::lend(slot, cols), rows, cols);
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call))
        .unwrap_or_else(|_| std::process::exit(PANICKED))
}

#[unsafe(no_mangle)]
extern "C" fn tetrobench_takes_by_value() -> bool {
    TETROBENCH_BY_VALUE
}

#[unsafe(no_mangle)]
extern "C" fn tetrobench_drop(slot: &mut Slot) {
    *slot = Slot::default();
}
