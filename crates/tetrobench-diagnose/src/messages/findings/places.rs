//! Where shapes are missed.

use std::fmt;

use tetrobench_core::{SHAPES, Shape};
use tetrobench_locale::tr;
use tetrobench_locale::units::counted;

use crate::probes::finding::{Edge, Place};

const MOST_SENTENCES: usize = 4;

/// One sentence for each place, with the commonest first.
pub(super) fn describe(misses: &[(Shape, Place)]) -> String {
    let mut groups = grouped(misses.iter().copied());
    if groups.len() > MOST_SENTENCES {
        // What is missed near an edge is missed at it, which is true of more shapes at once.
        let at_edge = |place: Place| {
            if let Place::Near(edge, _) = place { Place::Near(edge, 0) } else { place }
        };
        groups = grouped(misses.iter().map(|&(shape, place)| (shape, at_edge(place))));
    }
    let sentence = |(place, shapes): &(Place, Vec<Shape>)| {
        let is_every_inner_t = *place == Place::CentreInside && shapes.len() == 4;
        let (place, names) = (place.to_string(), names(shapes));
        match shapes.len() == SHAPES.len() {
            true => tr!("It misses every shape {place}.", "{place} 모든 모양을 놓칩니다."),
            false if is_every_inner_t => {
                tr!(
                    "It misses every T whose centre is off the border.",
                    "{place} ㅗ 모양을 모두 놓칩니다."
                )
            }
            false => tr!("It misses {names} {place}.", "{place} {names} 모양을 놓칩니다."),
        }
    };
    let mut sentences: Vec<_> = groups.iter().take(MOST_SENTENCES).map(sentence).collect();
    if groups.len() > MOST_SENTENCES {
        sentences.push(tr!(
            "There are more misses in other places.",
            "이 밖에도 놓치는 자리가 더 있습니다."
        ));
    }
    sentences.join(" ")
}

fn grouped(misses: impl Iterator<Item = (Shape, Place)>) -> Vec<(Place, Vec<Shape>)> {
    let is_example = |place: &Place| matches!(place, Place::Example(..));
    let mut groups: Vec<(Place, Vec<Shape>)> = Vec::new();
    for (shape, place) in misses {
        match groups
            .iter_mut()
            .find(|(known, _)| *known == place || is_example(known) && is_example(&place))
        {
            Some((_, shapes)) => shapes.push(shape),
            None => groups.push((place, vec![shape])),
        }
    }
    groups.sort_by_key(|(_, shapes)| std::cmp::Reverse(shapes.len()));
    groups
}

/// An adverbial phrase.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::Near(edge, gap) => {
                let line = match edge {
                    Edge::Top | Edge::Bottom => "row",
                    Edge::Left | Edge::Right => "column",
                };
                let (edge, lines) = (edge.to_string(), counted(gap, line));
                match gap {
                    0 => tr!("at the {edge} edge", "{edge} 가장자리에 닿은 자리에서"),
                    _ => tr!(
                        "within {lines} of the {edge} edge",
                        "{edge} 가장자리와의 간격이 {gap}칸 이하인 자리에서"
                    ),
                }
            }
            Self::Corner(end, side) => {
                let (end, side) = (end.to_string(), side.to_string());
                tr!("in the {end} {side} corner", "{side} {end} 구석에서")
            }
            Self::AnyEdge => tr!("at any edge", "가장자리에 닿은 자리에서"),
            Self::Inside => tr!("away from the edges", "가장자리에 닿지 않은 자리에서"),
            Self::CentreInside => {
                tr!(
                    "wherever its centre is off the border",
                    "가운데 칸이 가장자리에 있지 않은 자리에서"
                )
            }
            Self::SideOfFour => {
                tr!("along a side whose length is exactly 4", "길이가 정확히 4인 변을 따라 놓인")
            }
            Self::Example(size, placement) => {
                let (shape, row, col) =
                    (placement.shape.name(), placement.row + 1, placement.col + 1);
                tr!(
                    "in some places, such as {shape} at row {row}, column {col} of a {size} grid",
                    "{size} 격자의 {row}행 {col}열에 놓인 {shape} 같은 일부 자리에서"
                )
            }
        })
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Top => tr!("top", "위쪽"),
            Self::Bottom => tr!("bottom", "아래쪽"),
            Self::Left => tr!("left", "왼쪽"),
            Self::Right => tr!("right", "오른쪽"),
        })
    }
}

pub(super) fn names(shapes: &[Shape]) -> String {
    shapes.iter().map(|shape| shape.name()).collect::<Vec<_>>().join(", ")
}
