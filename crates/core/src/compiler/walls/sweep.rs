//! Triangulates a region with holes and pinches by sweeping across it. Every vertex is used, and none is added.
//!
//! General libraries round, and drop points that are in line, either of which would open the mesh.

use std::cmp::Ordering::{Greater, Less};

use smallvec::SmallVec;

use super::vertex::{Sheet, Vertex};
use crate::compiler::union_find::UnionFind;

/// A side of the region, from a vertex to a later one.
#[derive(Clone, Copy)]
pub struct Segment {
    pub from: u32,
    pub to: u32,
    /// The run that it is part of.
    pub run: u32,
}

/// A part of the region whose triangles are joined by their edges.
pub struct Island {
    /// Anticlockwise.
    pub triangles: Vec<[u32; 3]>,
    /// The two runs that meet at its first corner.
    pub corner: [u32; 2],
}

type Chain = SmallVec<u32, 8>;

/// A stretch of the sweep line that is inside the region.
struct Span {
    lower: Segment,
    upper: Segment,
    /// The edge of what is triangulated, from the start of `lower` to that of `upper`. It bulges to the right.
    chain: Chain,
    island: usize,
}

struct Sweep<'s, 'a> {
    sheet: &'s Sheet<'a>,
    vertices: &'s [Vertex<'a>],
    spans: Vec<Span>,
    triangles: Vec<([u32; 3], usize)>,
    islands: UnionFind,
    corners: SmallVec<[u32; 2], 4>,
}

/// `vertices` are distinct and in order. `segments` meet only at their ends.
pub fn triangulate<'a>(sheet: &Sheet<'a>, vertices: &[Vertex<'a>], segments: &mut [Segment]) -> Vec<Island> {
    let triangles = Vec::with_capacity(vertices.len() + 4);
    let (islands, corners) = Default::default();
    let mut sweep = Sweep { sheet, vertices, spans: Vec::new(), triangles, islands, corners };
    segments.sort_unstable_by(|a, b| a.from.cmp(&b.from).then_with(|| sweep.turn(a.from, b.to, a.to)));
    let mut rest = &*segments;
    for vertex in 0..vertices.len() as u32 {
        let (leaving, later) = rest.split_at(rest.iter().take_while(|segment| segment.from == vertex).count());
        sweep.pass(vertex, leaving);
        rest = later;
    }
    let (numbers, count) = sweep.islands.numbered();
    let mut islands: Vec<Island> = Vec::with_capacity(count);
    for (&number, corner) in numbers.iter().zip(sweep.corners) {
        if number as usize == islands.len() {
            islands.push(Island { triangles: Vec::with_capacity(sweep.triangles.len() / count), corner });
        }
    }
    sweep
        .triangles
        .into_iter()
        .for_each(|(triangle, island)| islands[numbers[island] as usize].triangles.push(triangle));
    islands
}

impl Sweep<'_, '_> {
    #[inline]
    fn turn(&self, a: u32, b: u32, c: u32) -> std::cmp::Ordering {
        if b == c {
            return std::cmp::Ordering::Equal;
        }
        self.sheet.turn(&self.vertices[a as usize], &self.vertices[b as usize], &self.vertices[c as usize])
    }

    /// Moves the line past `vertex`. `leaving` are the segments that start there, lowest first.
    fn pass(&mut self, vertex: u32, leaving: &[Segment]) {
        let first = self.spans.partition_point(|span| self.turn(span.upper.from, span.upper.to, vertex) == Greater);
        let (mut below, mut above) = (None, None);
        while self.spans.get(first).is_some_and(|span| self.turn(span.lower.from, span.lower.to, vertex) != Less) {
            let span = self.spans.remove(first);
            let [low, high] = self.fan(&span, vertex);
            if span.lower.to != vertex {
                below = Some((span.lower, Chain::from(&span.chain[..=low]), span.island));
            }
            if span.upper.to != vertex {
                above = Some((span.upper, Chain::from(&span.chain[high..]), span.island));
            }
        }
        let mut sides: SmallVec<Segment, 4> = SmallVec::new();
        sides.extend(below.as_ref().map(|side| side.0));
        sides.extend(leaving);
        sides.extend(above.as_ref().map(|side| side.0));
        for (index, pair) in sides.as_chunks::<2>().0.iter().enumerate() {
            let (mut chain, mut island) =
                below.take().map_or((SmallVec::new(), None), |(_, chain, island)| (chain, Some(island)));
            chain.push(vertex);
            if let Some((_, rest, other)) = above.take_if(|_| 2 * index + 2 == sides.len()) {
                chain.extend(&rest);
                island = Some(self.islands.join(island.unwrap_or(other), other));
            }
            let island = island.unwrap_or_else(|| {
                self.corners.push([pair[0].run, pair[1].run]);
                self.islands.add()
            });
            self.spans.insert(first + index, Span { lower: pair[0], upper: pair[1], chain, island });
        }
    }

    /// Makes a triangle of `vertex` and each link of the chain that it sees, and returns the ends of those links.
    fn fan(&mut self, span: &Span, vertex: u32) -> [usize; 2] {
        let chain = &span.chain;
        let rightmost = (0..chain.len()).max_by_key(|&index| chain[index]).unwrap_or(0);
        let (mut low, mut high) = (rightmost, rightmost);
        while low > 0 && self.turn(chain[low], chain[low - 1], vertex) == Greater {
            low -= 1;
        }
        while high + 1 < chain.len() && self.turn(chain[high + 1], chain[high], vertex) == Greater {
            high += 1;
        }
        self.triangles.extend(chain[low..=high].windows(2).map(|link| ([link[1], link[0], vertex], span.island)));
        [low, high]
    }
}
