//! Plants one shape on a plain grid, to see whether a subject counts it there.

use tetrobench_cases::canvas::{Canvas, Corner, size};
use tetrobench_core::{Grid, Placement, Shape, Size};

use super::prober::{Prober, Reply};

/// Two sets each, so that a wrong sum that equals the right one by chance is not believed.
/// Even values lure no search away, and no sum that repeats one of them equals theirs.
pub(super) struct Values {
    even: [[u16; 4]; 2],
    peaked: [[u16; 4]; 2],
    pub(super) largest: u16,
}

const USUAL: Values = Values {
    even: [[20, 21, 23, 27], [14, 16, 19, 26]],
    peaked: [[30, 4, 7, 13], [29, 3, 6, 11]],
    largest: 30,
};
const DIGITS: Values =
    Values { even: [[5, 6, 7, 9], [4, 5, 7, 9]], peaked: [[9, 2, 3, 5], [9, 2, 3, 4]], largest: 9 };

pub(super) fn values(prober: &Prober<'_>) -> Values {
    if prober.subject.constraints().max_value < USUAL.largest { DIGITS } else { USUAL }
}

/// Orders for the values. An illegal sum may beat the shape under some of them.
const ORDERS: [[usize; 4]; 8] = [
    [0, 1, 2, 3],
    [3, 2, 1, 0],
    [3, 0, 1, 2],
    [2, 1, 0, 3],
    [1, 3, 2, 0],
    [0, 2, 3, 1],
    [2, 3, 0, 1],
    [1, 0, 3, 2],
];

/// A placement on a grid of some size.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub(super) size: Size,
    pub(super) placement: Placement,
}

/// What became of one shape in each spot where it was planted.
pub(super) struct Survey {
    pub(super) shape: Shape,
    pub(super) found: Vec<Spot>,
    pub(super) missed: Vec<Spot>,
    /// Where the answer was too high, or there was none.
    pub(super) unclear: Vec<Spot>,
    /// Whether a probe got no reply at all, or could not be made.
    pub(super) is_cut_short: bool,
    /// A grid on which it was missed.
    pub(super) witness: Option<Grid>,
    /// The index of the order of values that last gave a clear reply.
    order: usize,
}

impl Spot {
    fn grid(self, values: [u16; 4], order: [usize; 4]) -> Grid {
        let values = order.map(|index| values[index]);
        Canvas::filled(self.size, 1).plant(self.placement, values).into_grid()
    }

    /// Whether some values get the placement counted.
    pub(super) fn is_ever_counted(self, prober: &Prober<'_>) -> bool {
        let is_counted = |sets: [[u16; 4]; 2], order: [usize; 4]| {
            sets.into_iter().all(|values| prober.is_right(&self.grid(values, order)))
        };
        let peak_at = |cell: usize| [0, 1, 2, 3].map(|index| (index + 4 - cell) % 4);
        is_counted(values(prober).even, ORDERS[0])
            || (0..4).any(|cell| is_counted(values(prober).peaked, peak_at(cell)))
    }
}

impl Survey {
    /// A glance at the corners and the middle. If the shape is missed there, or at the `suspect`
    /// spot, a close look follows.
    pub(super) fn of(
        prober: &Prober<'_>,
        shape: Shape,
        suspect: Option<Spot>,
        fits: impl Fn(Size) -> bool,
    ) -> Self {
        let mut survey = Self {
            shape,
            found: Vec::new(),
            missed: Vec::new(),
            unclear: Vec::new(),
            is_cut_short: false,
            witness: None,
            order: 0,
        };
        let glance = corners(shape, size(4, 4)).chain([middle(shape, size(6, 6))]).chain(suspect);
        glance.filter(|spot| fits(spot.size)).for_each(|spot| survey.plant(prober, spot));
        if survey.missed.is_empty() {
            return survey;
        }
        let larger = [size(7, 5), size(5, 8), size(10, 10)].into_iter();
        let larger = larger.flat_map(|size| corners(shape, size).chain([middle(shape, size)]));
        // An I may be lost only where it fills a side.
        let thin =
            [size(4, 7), size(7, 4)].into_iter().filter(|_| shape.height().max(shape.width()) == 4);
        let thin = thin.flat_map(|size| corners(shape, size).chain([middle(shape, size)]));
        let spots = everywhere(shape, size(6, 6)).chain(larger).chain(thin);
        spots.filter(|spot| fits(spot.size)).for_each(|spot| survey.plant(prober, spot));
        // An index that is N or M by mistake is still right in one line of an oblong.
        if survey.found.is_empty() {
            let along = everywhere(shape, size(4, 8)).filter(|spot| spot.placement.row == 0);
            let down = everywhere(shape, size(8, 4)).filter(|spot| spot.placement.col == 0);
            let spots = along.chain(down);
            spots.filter(|spot| fits(spot.size)).for_each(|spot| survey.plant(prober, spot));
        }
        // To name a place takes misses along it on a second size.
        if !survey.found.is_empty() {
            everywhere(shape, size(4, 4)).for_each(|spot| survey.plant(prober, spot));
            // A pattern that repeats every few lines looks like a place on a small grid.
            let larger = size(11, 12);
            if fits(larger) {
                scattered(shape, larger).for_each(|spot| survey.plant(prober, spot));
            } else {
                survey.is_cut_short = true;
            }
        }
        survey
    }

    fn plant(&mut self, prober: &Prober<'_>, spot: Spot) {
        if [&self.found, &self.missed, &self.unclear].iter().any(|spots| spots.contains(&spot)) {
            return;
        }
        // If no order has helped twice, the illegal sum is too common to be dodged.
        let tries = if self.unclear.len() < 2 { ORDERS.len() } else { 1 };
        for order in (self.order..self.order + tries).map(|order| order % ORDERS.len()) {
            let grid = spot.grid(values(prober).even[0], ORDERS[order]);
            match prober.reply(&grid) {
                Reply::High => continue,
                Reply::Right => self.found.push(spot),
                Reply::Low => {
                    self.missed.push(spot);
                    self.witness.get_or_insert(grid);
                }
                reply => {
                    self.is_cut_short |= reply == Reply::Unknown;
                    break;
                }
            }
            self.order = order;
            return;
        }
        self.unclear.push(spot);
    }
}

fn everywhere(shape: Shape, size: Size) -> impl Iterator<Item = Spot> {
    shape.placements(size).map(move |placement| Spot { size, placement })
}

/// One spot or two in every row and every column.
fn scattered(shape: Shape, size: Size) -> impl Iterator<Item = Spot> {
    everywhere(shape, size).filter(|spot| (3 * spot.placement.row + spot.placement.col) % 7 == 0)
}

fn corners(shape: Shape, size: Size) -> impl Iterator<Item = Spot> {
    Corner::ALL.into_iter().map(move |corner| Spot { size, placement: corner.place(shape, size) })
}

fn middle(shape: Shape, size: Size) -> Spot {
    let (row, col) = ((size.rows() - shape.height()) / 2, (size.cols() - shape.width()) / 2);
    Spot { size, placement: Placement { shape, row, col } }
}
