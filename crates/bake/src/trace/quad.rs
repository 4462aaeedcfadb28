//! What rays hit: convex polygons of up to four sides. Most walls are one, however many triangles draw them.

use glam::{DVec3, Vec4};
use smallvec::SmallVec;

use crate::aabb::Aabb;

/// A point is on the quad if it is on its plane, and on the positive side of all four edges.
#[derive(Clone, Copy)]
pub(crate) struct Quad {
    pub plane: Vec4,
    pub edges: [Vec4; 4],
    pub bounds: Aabb,
    /// The surface that this is part of.
    pub owner: u32,
    /// Whether a texture's alpha decides what passes.
    pub masked: bool,
}

/// The sine of a turn so slight that the corner is a straight line.
const STRAIGHT: f64 = 1e-7;

impl Quad {
    /// Edges are pushed out by the rounding error, so that no ray slips between two neighbours.
    fn new(corners: &[DVec3], owner: u32, masked: bool) -> Option<Self> {
        let last = corners[corners.len() - 1];
        let normal = (corners[2] - corners[0]).cross(last - corners[1]).try_normalize()?;
        let bounds: Aabb = corners.iter().map(|corner| corner.as_vec3()).collect();
        let tolerance = bounds.tolerance();
        let through = |point: DVec3, inward: DVec3| inward.extend(f64::from(tolerance) - inward.dot(point)).as_vec4();
        let edges = std::array::from_fn(|side| match corners.get(side) {
            Some(&from) => through(from, normal.cross(corners[(side + 1) % corners.len()] - from).normalize()),
            None => {
                let (tip, inward) = sharpest_tip(corners);
                through(tip, inward)
            }
        });
        let plane = normal.extend(-normal.dot(last)).as_vec4();
        Some(Self { plane, edges, bounds: bounds.grown(2.0 * tolerance), owner, masked })
    }
}

/// A triangle's spare edge cuts off its sharpest tip, which pushing the edges out would make far longer.
fn sharpest_tip(corners: &[DVec3]) -> (DVec3, DVec3) {
    let opposite = |tip: usize| (corners[(tip + 1) % 3], corners[(tip + 2) % 3]);
    let width = |tip: usize| opposite(tip).0.distance_squared(opposite(tip).1);
    let tip = (0..3).min_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(0);
    let (a, b) = opposite(tip);
    (corners[tip], ((a - corners[tip]).normalize() + (b - corners[tip]).normalize()).normalize())
}

/// Covers a surface's triangles with few quads.
pub(crate) fn quads(points: &[DVec3], triangles: &[[u32; 3]], normal: DVec3, owner: u32, masked: bool) -> Vec<Quad> {
    let mut outlines = Outlines::new(points, triangles, normal);
    outlines.merge();
    let mut quads = Vec::new();
    for start in 0..outlines.next.len() {
        let polygon = outlines.take_polygon(start);
        for fan in (1..polygon.len().saturating_sub(1)).step_by(2) {
            let corners: SmallVec<DVec3, 4> =
                polygon[..1].iter().chain(polygon[fan..].iter().take(3)).copied().collect();
            quads.extend(Quad::new(&corners, owner, masked));
        }
    }
    quads
}

/// Loops of directed edges, at first one for each triangle.
struct Outlines<'a> {
    points: &'a [DVec3],
    starts: &'a [u32],
    normal: DVec3,
    next: Vec<usize>,
    previous: Vec<usize>,
    gone: Vec<bool>,
}

impl<'a> Outlines<'a> {
    fn new(points: &'a [DVec3], triangles: &'a [[u32; 3]], normal: DVec3) -> Self {
        let starts = triangles.as_flattened();
        let turned = |by: usize| (0..starts.len()).map(|edge| edge / 3 * 3 + (edge + by) % 3).collect();
        Self { points, starts, normal, next: turned(1), previous: turned(2), gone: vec![false; starts.len()] }
    }

    fn start(&self, edge: usize) -> DVec3 {
        self.points[self.starts[edge] as usize]
    }

    fn direction(&self, edge: usize) -> DVec3 {
        (self.start(self.next[edge]) - self.start(edge)).normalize_or_zero()
    }

    fn is_convex(&self, arriving: usize, leaving: usize) -> bool {
        let (a, b) = (self.direction(arriving), self.direction(leaving));
        let turn = a.cross(b).dot(self.normal);
        turn > STRAIGHT || (turn > -STRAIGHT && a.dot(b) > 0.0)
    }

    /// Removes every shared edge whose two sides make a convex polygon (Hertel and Mehlhorn's method).
    fn merge(&mut self) {
        let ends = |edge: usize| {
            let (a, b) = (self.starts[edge], self.starts[self.next[edge]]);
            (a.min(b), a.max(b), edge)
        };
        let mut edges: Vec<_> = (0..self.next.len()).map(ends).collect();
        edges.sort_unstable();
        for pair in edges.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let &[(.., edge), (.., twin)] = pair else { continue };
            let joins = [(self.previous[edge], self.next[twin]), (self.previous[twin], self.next[edge])];
            if joins.iter().all(|&(arriving, leaving)| self.is_convex(arriving, leaving)) {
                for (arriving, leaving) in joins {
                    (self.next[arriving], self.previous[leaving]) = (leaving, arriving);
                }
                (self.gone[edge], self.gone[twin]) = (true, true);
            }
        }
    }

    /// The true corners of the loop through `edge`; none if it was taken before.
    fn take_polygon(&mut self, mut edge: usize) -> SmallVec<DVec3, 8> {
        let mut corners = SmallVec::new();
        while !std::mem::replace(&mut self.gone[edge], true) {
            let (arriving, leaving) = (self.direction(self.previous[edge]), self.direction(edge));
            if arriving.distance_squared(leaving) > STRAIGHT * STRAIGHT {
                corners.push(self.start(edge));
            }
            edge = self.next[edge];
        }
        corners
    }
}
