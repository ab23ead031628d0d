//! Finds the simplest rule for where a shape is missed.

use super::finding::{Edge, Place};
use super::planting::{Spot, Survey};

/// A longer list of places is no longer a pattern that helps.
const MOST_PLACES: usize = 4;
const EDGES: [Edge; 4] = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right];

/// Places in which the shape was never found and that hold every miss, or else one example.
pub(super) fn places_missed(survey: &Survey) -> Vec<Place> {
    let near = [2, 1, 0].into_iter().flat_map(|gap| EDGES.map(|edge| Place::Near(edge, gap)));
    let corners = [Edge::Top, Edge::Bottom]
        .into_iter()
        .flat_map(|end| [Edge::Left, Edge::Right].map(|side| Place::Corner(end, side)));

    let (mut unnamed, mut places) = (survey.missed.clone(), Vec::new());
    // Wider places come before those they contain.
    let of_t = survey.shape.is_t().then_some(Place::CentreInside).into_iter();
    let whole = of_t.chain([Place::AnyEdge, Place::Inside]);
    for place in whole.chain(near).chain([Place::SideOfFour]).chain(corners) {
        let is_inside = |spot: &Spot| contains(place, *spot);
        let misses: Vec<_> = survey.missed.iter().copied().filter(is_inside).collect();
        let reaches_its_border = match place {
            Place::Near(edge, most) => misses.iter().any(|&spot| gap(spot, edge) == most),
            _ => true,
        };
        if unnamed.iter().any(is_inside)
            && reaches_its_border
            && !survey.found.iter().chain(&survey.unclear).any(is_inside)
            && misses.iter().any(|spot| spot.size != misses[0].size)
        {
            places.push(place);
            unnamed.retain(|spot| !is_inside(spot));
        }
    }
    // Where the shape is found in one spot or a few, any edge would seem to be to blame.
    let is_a_rule = unnamed.is_empty() && places.len() <= MOST_PLACES && survey.found.len() > 5;
    let Spot { size, placement } = survey.missed[0];
    if is_a_rule && !survey.is_cut_short { places } else { vec![Place::Example(size, placement)] }
}

fn contains(place: Place, spot: Spot) -> bool {
    let touches = |edge: Edge| gap(spot, edge) == 0;
    match place {
        Place::Near(edge, most) => gap(spot, edge) <= most,
        Place::Corner(end, side) => touches(end) && touches(side),
        Place::AnyEdge => EDGES.into_iter().any(touches),
        Place::Inside => !EDGES.into_iter().any(touches),
        Place::CentreInside => !is_centre_at_edge(spot),
        Place::SideOfFour => {
            let shape = spot.placement.shape;
            shape.height() == spot.size.rows() || shape.width() == spot.size.cols()
        }
        Place::Example(size, placement) => spot == Spot { size, placement },
    }
}

/// The centre of a T is the cell that touches the other three.
fn is_centre_at_edge(Spot { size, placement }: Spot) -> bool {
    let cells = placement.cells();
    let is_centre = |one: &(usize, usize)| {
        cells.iter().all(|it| it.0.abs_diff(one.0) + it.1.abs_diff(one.1) <= 1)
    };
    let mut centre = cells.into_iter().filter(is_centre);
    centre
        .any(|(row, col)| row == 0 || col == 0 || row + 1 == size.rows() || col + 1 == size.cols())
}

/// The free rows or columns between a placement and an edge.
fn gap(Spot { size, placement }: Spot, edge: Edge) -> usize {
    match edge {
        Edge::Top => placement.row,
        Edge::Bottom => size.rows() - placement.shape.height() - placement.row,
        Edge::Left => placement.col,
        Edge::Right => size.cols() - placement.shape.width() - placement.col,
    }
}
