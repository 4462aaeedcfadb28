//! The outline of convex fragments that tile a region: the edges that two of them share cancel.

use std::cmp::Ordering;

use super::vertex::{Sheet, Vertex};
use crate::geometry::point::Knife;
use crate::{Bounds, Plane, Polygon};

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

/// One edge of one fragment.
#[derive(Clone, Copy)]
struct Edge<'a> {
    fragment: &'a Polygon,
    index: usize,
}

/// The edges that one plane makes, whichever way it faces.
struct Line<'a, 'e> {
    edges: &'e [(Plane, Edge<'a>)],
    /// The first of them, and its direction from the lesser end to the greater.
    first: Run<'a>,
    direction: [i64; 2],
}

/// The longest runs that make up the outline of `fragments`, which all face the way of `sheet`.
pub fn outline<'a>(sheet: &Sheet<'a>, fragments: &'a [Polygon]) -> Vec<Run<'a>> {
    let edges_of = |fragment: &'a Polygon| (0..fragment.edges.len()).map(move |index| Edge { fragment, index });
    if let [only] = fragments {
        return edges_of(only).map(|edge| edge.run(sheet).0).collect();
    }
    let mut edges = Vec::with_capacity(fragments.iter().map(|fragment| fragment.edges.len()).sum());
    for fragment in fragments {
        edges.extend(edges_of(fragment).map(|edge| (edge.plane().unsigned(), edge)));
    }
    edges.sort_unstable_by_key(|a| a.0);
    let mut lines = Vec::with_capacity(edges.len() / 2 + 2);
    lines.extend(edges.chunk_by(|a, b| a.0 == b.0).map(|edges| {
        let (first, direction) = edges[0].1.run(sheet);
        Line { edges, first, direction }
    }));
    // Different planes may cross the sheet in the same line.
    let mut order: Vec<&Line> = lines.iter().collect();
    order.sort_unstable_by(|a, b| a.compare(sheet, b));
    let (mut runs, mut events) = (Vec::with_capacity(lines.len() + 4), Vec::new());
    for together in order.chunk_by(|a, b| a.compare(sheet, b).is_eq()) {
        match together {
            [only] if only.edges.len() == 1 => runs.push(only.first),
            _ => cancel(sheet, together, &mut events, &mut runs),
        }
    }
    runs
}

impl<'a> Edge<'a> {
    fn plane(&self) -> &'a Plane {
        &self.fragment.edges[self.index].plane
    }

    /// Where it starts and where it ends, going round its fragment.
    #[inline]
    fn ends(&self, sheet: &Sheet<'a>) -> [Vertex<'a>; 2] {
        let next = if self.index + 1 < self.fragment.edges.len() { self.index + 1 } else { 0 };
        [sheet.corner(self.fragment, self.index), sheet.corner(self.fragment, next)]
    }

    #[inline]
    fn run(&self, sheet: &Sheet<'a>) -> (Run<'a>, [i64; 2]) {
        let ([from, to], [x, y]) = (self.ends(sheet), sheet.direction(self.plane()));
        let (ends, sign, direction) =
            if (x, y) > (0, 0) { ([from, to], 1, [x, y]) } else { ([to, from], -1, [-x, -y]) };
        (Run { ends, line: self.plane(), line_sign: sign, sign }, direction)
    }
}

impl<'a> Line<'a, '_> {
    /// By slope, and then by offset.
    fn compare(&self, sheet: &Sheet<'a>, other: &Self) -> Ordering {
        let (a, b) = (self.direction, other.direction);
        let slope = (i128::from(a[1]) * i128::from(b[0])).cmp(&(i128::from(a[0]) * i128::from(b[1])));
        slope.then_with(|| {
            (sheet.side(&Knife::new(other.first.line), &self.first.ends[0]) * other.first.line_sign).cmp(&0)
        })
    }
}

/// Adds up the edges of `lines`, which are all one line, and appends what is left. `events` is scratch.
fn cancel<'a>(sheet: &Sheet<'a>, lines: &[&Line<'a, '_>], events: &mut Vec<(Vertex<'a>, i8)>, runs: &mut Vec<Run<'a>>) {
    events.clear();
    for (_, edge) in lines.iter().flat_map(|line| line.edges) {
        // Whichever way an edge goes, the region is on the left of the line from its start and up to its end.
        let [from, to] = edge.ends(sheet);
        events.extend([(from, 1), (to, -1)]);
    }
    events.sort_unstable_by(|a, b| sheet.compare(&a.0, &b.0));
    let (mut start, mut sign) = (&events[0].0, 0);
    for together in events.chunk_by(|a, b| sheet.compare(&a.0, &b.0).is_eq()) {
        let change = together.iter().map(|event| event.1).sum::<i8>();
        if change != 0 {
            if sign != 0 {
                runs.push(Run { ends: [*start, together[0].0], sign, ..lines[0].first });
            }
            (start, sign) = (&together[0].0, sign + change);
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

    /// Hands over the points, other than its ends, at which the run enters or leaves the space behind `planes`.
    pub fn crossings(&self, sheet: &Sheet<'a>, planes: &[&'a Plane], mut take: impl FnMut(Vertex<'a>)) {
        let mut is_crossed = false;
        for plane in planes {
            let knife = Knife::new(plane);
            let (from, to) = (sheet.side(&knife, &self.ends[0]), sheet.side(&knife, &self.ends[1]));
            if from + to == 2 {
                return;
            }
            is_crossed |= from * to < 0;
        }
        if is_crossed {
            self.clipped(sheet, planes).into_iter().flatten().flatten().for_each(&mut take);
        }
    }

    /// Those ends of its part behind `planes` that are not its own, if it has such a part.
    fn clipped(&self, sheet: &Sheet<'a>, planes: &[&'a Plane]) -> Option<[Option<Vertex<'a>>; 2]> {
        let mut moved = [None; 2];
        for &plane in planes {
            let knife = Knife::new(plane);
            let sign = |end: usize| sheet.side(&knife, moved[end].as_ref().unwrap_or(&self.ends[end]));
            let signs = [sign(0), sign(1)];
            let outer = usize::from(signs[1] > 0);
            match (signs[outer], signs[1 - outer]) {
                (1, 1) => return None,
                (1, 0) => moved[outer] = Some(moved[1 - outer]?),
                (1, _) => moved[outer] = Some(sheet.crossing(self.line, plane)),
                _ => {}
            }
        }
        Some(moved)
    }
}
