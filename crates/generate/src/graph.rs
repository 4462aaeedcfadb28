//! Which rooms are joined: the triangulation, its spanning tree, the loops, and the longest path.

use disjoint::DisjointSet;
use fastrand::Rng;
use spade::{DelaunayTriangulation, Point2, Triangulation};

use crate::{Corridor, Impossible, Room};

/// Two rooms that could be joined. Edges sort by length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    squared_length: i64,
    rooms: [usize; 2],
}

/// The edges of the Delaunay triangulation of the rooms' middles, shortest first.
pub fn triangulate(rooms: &[Room]) -> Vec<Edge> {
    let middles = rooms.iter().map(|room| <(f64, f64)>::from(room.rect.centre().as_dvec2()).into());
    let mesh = DelaunayTriangulation::<Point2<f64>>::bulk_load_stable(middles.collect())
        .expect("the middles are whole numbers within the world");
    let edge = |[a, b]: [usize; 2]| Edge {
        squared_length: (rooms[a].rect.centre() - rooms[b].rect.centre()).as_i64vec2().length_squared(),
        rooms: [a.min(b), a.max(b)],
    };
    let mut edges: Vec<Edge> = mesh.undirected_edges().map(|it| edge(it.vertices().map(|end| end.index()))).collect();
    edges.sort_unstable();
    edges
}

/// The shortest tree of edges that `route` can find a way for, and the edges that it had no need of.
pub fn spanning_tree(
    rooms: usize,
    edges: Vec<Edge>,
    mut route: impl FnMut([usize; 2]) -> Option<Corridor>,
) -> Result<(Vec<Corridor>, Vec<Edge>), Impossible> {
    let (mut parts, mut tree, mut spare) = (DisjointSet::with_len(rooms), Vec::new(), Vec::new());
    for edge @ Edge { rooms: [a, b], .. } in edges {
        if parts.is_joined(a, b) {
            spare.push(edge);
        } else if let Some(corridor) = route(edge.rooms) {
            parts.join(a, b);
            tree.push(corridor);
        }
    }
    let crowded = || Impossible("the rooms are too crowded for a corridor to reach each: widen room_gap".into());
    if tree.len() + 1 == rooms { Ok((tree, spare)) } else { Err(crowded()) }
}

/// Corridors for a `share` of the `spare` edges, or as many as `route` finds a way for. Short ones are likelier.
pub fn add_loops(
    mut spare: Vec<Edge>,
    share: f64,
    random: &mut Rng,
    route: impl FnMut([usize; 2]) -> Option<Corridor>,
) -> Vec<Corridor> {
    let wanted = (share * spare.len() as f64).round() as usize;
    spare.iter_mut().for_each(|edge| edge.squared_length *= random.i64(16..64));
    spare.sort_unstable();
    let routed = spare.into_iter().map(|edge| edge.rooms).filter_map(route);
    routed.take(wanted).map(|corridor| Corridor { is_loop: true, ..corridor }).collect()
}

/// A tree's rooms, in order of how many corridors they are from one of them.
pub struct Walk {
    pub order: Vec<usize>,
    /// For each room but the first, the room before it and the corridor between the two.
    pub came_by: Vec<Option<(usize, usize)>>,
}

impl Walk {
    pub fn over(tree: &[Corridor], rooms: usize, first: usize) -> Self {
        let mut ways = vec![Vec::new(); rooms];
        for (corridor, &Corridor { rooms: [a, b], .. }) in tree.iter().enumerate() {
            ways[a].push((b, corridor));
            ways[b].push((a, corridor));
        }
        let (mut order, mut came_by) = (vec![first], vec![None; rooms]);
        for visited in 0..rooms {
            let room = order[visited];
            for &(next, corridor) in &ways[room] {
                if next != first && came_by[next].is_none() {
                    came_by[next] = Some((room, corridor));
                    order.push(next);
                }
            }
        }
        Self { order, came_by }
    }

    fn furthest(&self) -> usize {
        self.order[self.order.len() - 1]
    }
}

/// In a tree, the room that is furthest from any other is an end of a longest path.
pub fn longest_path(tree: &[Corridor], from_anywhere: &Walk) -> Vec<usize> {
    let back = Walk::over(tree, from_anywhere.order.len(), from_anywhere.furthest());
    std::iter::successors(Some(back.furthest()), |&room| Some(back.came_by[room]?.0)).collect()
}
