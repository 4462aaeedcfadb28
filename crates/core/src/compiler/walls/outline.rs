//! The outline of convex fragments that tile a region: the edges that two of them share cancel.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::vertex::{Sheet, Vertex};
use crate::geometry::point::Knife;
use crate::{Bounds, Convex, Plane, Polygon};

/// A straight run of an outline, from its lesser end to its greater.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub ends: [Vertex<'a>; 2],
    line: &'a Plane,
    /// 1 if `line` has the left of the run behind it, and -1 if the right.
    line_sign: i8,
    /// 1 if the region is on its left, and -1 if on its right.
    sign: i8,
}

/// The longest runs that make up the outline of `fragments`, which all face the way of `sheet`.
pub fn outline<'a>(sheet: &Sheet<'a>, fragments: &'a [Polygon]) -> Vec<Run<'a>> {
    let mut edges = Vec::with_capacity(fragments.iter().map(|fragment| fragment.edges.len()).sum());
    let mut order: SmallVec<[([i64; 2], usize); 32]> = SmallVec::new();
    for fragment in fragments {
        for (index, edge) in fragment.edges.iter().enumerate() {
            let (from, to) =
                (sheet.corner(fragment, index), sheet.corner(fragment, (index + 1) % fragment.edges.len()));
            let direction = sheet.direction(&edge.plane);
            let (ends, sign) = if direction > [0, 0] { ([from, to], 1) } else { ([to, from], -1) };
            order.push((direction.map(|part| part * i64::from(sign)), edges.len()));
            edges.push(Run { ends, line: &edge.plane, line_sign: sign, sign });
        }
    }
    if fragments.len() == 1 {
        return edges;
    }
    let by_line = |(a, first): &([i64; 2], usize), (b, second): &([i64; 2], usize)| {
        let slope = (i128::from(a[1]) * i128::from(b[0])).cmp(&(i128::from(a[0]) * i128::from(b[1])));
        slope.then_with(|| edges[*second].offset_of(sheet, &edges[*first]))
    };
    order.sort_by(by_line);
    let mut runs = Vec::with_capacity(edges.len() / 2);
    for line in order.chunk_by(|a, b| by_line(a, b).is_eq()) {
        match line {
            [(_, only)] => runs.push(edges[*only]),
            _ => cancel(sheet, line.iter().map(|(_, index)| &edges[*index]), &mut runs),
        }
    }
    runs
}

/// Adds up `edges`, which share a line, and appends what is left.
fn cancel<'a: 'b, 'b>(sheet: &Sheet<'a>, edges: impl Iterator<Item = &'b Run<'a>>, runs: &mut Vec<Run<'a>>) {
    let mut events: SmallVec<[(&Vertex, i8, &Run); 16]> = SmallVec::new();
    edges.for_each(|edge| events.extend([(&edge.ends[0], edge.sign, edge), (&edge.ends[1], -edge.sign, edge)]));
    events.sort_by(|a, b| sheet.compare(a.0, b.0));
    let (mut start, mut sign) = (events[0].0, 0);
    for together in events.chunk_by(|a, b| sheet.compare(a.0, b.0).is_eq()) {
        let ((here, _, edge), change) = (together[0], together.iter().map(|event| event.1).sum::<i8>());
        if change != 0 {
            if sign != 0 {
                runs.push(Run { ends: [*start, *here], sign, ..*edge });
            }
            (start, sign) = (here, sign + change);
        }
    }
}

impl<'a> Run<'a> {
    /// The plane of its line, with the region behind it.
    pub fn plane(&self) -> Plane {
        if self.sign == self.line_sign { *self.line } else { self.line.flipped() }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.ends[0].near(), self.ends[1].near())
    }

    /// On which side of this run a parallel one lies.
    fn offset_of(&self, sheet: &Sheet<'a>, other: &Self) -> Ordering {
        if self.line.unsigned() == other.line.unsigned() {
            return Ordering::Equal;
        }
        (sheet.side(&Knife::new(self.line), &other.ends[0]) * self.line_sign).cmp(&0)
    }

    /// Hands over the points, other than its ends, at which the run enters or leaves `solid`.
    pub fn crossings(&self, sheet: &Sheet<'a>, solid: &'a Convex, mut take: impl FnMut(Vertex<'a>)) {
        let (mut ends, mut has_moved) = (self.ends, [false; 2]);
        for plane in solid.planes() {
            let knife = Knife::new(plane);
            let signs = [sheet.side(&knife, &ends[0]), sheet.side(&knife, &ends[1])];
            let outer = usize::from(signs[1] > 0);
            match (signs[outer], signs[1 - outer]) {
                (1, 1) => return,
                (1, 0) => (ends[outer], has_moved[outer]) = (ends[1 - outer], has_moved[1 - outer]),
                (1, _) => (ends[outer], has_moved[outer]) = (sheet.crossing(self.line, plane), true),
                _ => {}
            }
        }
        ends.into_iter().zip(has_moved).filter(|(_, has_moved)| *has_moved).for_each(|(end, _)| take(end));
    }
}
