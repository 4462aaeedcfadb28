//! A doorway is the pieces of opening that lie in one plane, adjoin, and have the same room on each side.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Portals;
use super::rooms::Label;
use crate::compiler::Aperture;
use crate::compiler::cells::{Cells, Part};
use crate::compiler::union_find::UnionFind;
use crate::compiler::walls::{ChunkChange, Walls};
use crate::{Bounds, Chunk, ChunkKey, Plane, World};

/// One convex piece of a doorway.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    id: (ChunkKey, usize),
    pub aperture: &'a Aperture,
    /// Its plane, facing whichever way sorts later.
    pub plane: Plane,
    pub bounds: Bounds,
    /// The parts behind and in front of `plane`.
    pub parts: [Part; 2],
}

/// The walls and portals of one world.
#[derive(Clone, Copy)]
pub struct Finder<'a> {
    pub walls: &'a Walls,
    pub portals: &'a Portals,
}

impl<'a> Finder<'a> {
    fn pieces_in(self, chunk: Option<&'a Arc<Chunk>>) -> impl Iterator<Item = Piece<'a>> {
        let has_apertures = |chunk: &&Arc<Chunk>| chunk.openings.iter().any(|opening| opening.aperture.is_some());
        let linked = chunk.filter(has_apertures).and_then(|chunk| Some((chunk, self.portals.links.get(&chunk.key)?)));
        linked.into_iter().flat_map(|(chunk, links)| {
            chunk.openings.iter().zip(links.iter()).enumerate().filter_map(|(index, (opening, &[within, beyond]))| {
                let aperture = opening.aperture.as_deref()?;
                let plane = aperture.polygon.plane().unsigned();
                let parts = if plane == *aperture.polygon.plane() { [within, beyond] } else { [beyond, within] };
                Some(Piece { id: (chunk.key, index), aperture, plane, bounds: aperture.polygon.bounds(), parts })
            })
        })
    }

    pub fn all_pieces(self) -> Vec<Piece<'a>> {
        self.portals.links.keys().flat_map(|key| self.pieces_in(self.walls.get(key))).collect()
    }

    pub fn pieces_touching(self, bounds: &Bounds) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        self.walls.openings.touching(bounds, |key| {
            pieces.extend(self.pieces_in(self.walls.get(key)).filter(|piece| piece.bounds.touches(bounds)));
        });
        pieces
    }

    /// Every piece that can be reached from `seeds` by stepping between touching boxes within one plane.
    pub fn spread(self, seeds: impl Iterator<Item = (Plane, Bounds)>) -> Vec<Piece<'a>> {
        let (mut pending, mut searched): (Vec<_>, Vec<_>) = (seeds.collect(), Vec::new());
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(seed @ (plane, bounds)) = pending.pop() {
            // A lone piece is found by its own box, which there is no need to search twice.
            if searched.iter().rev().take(8).any(|other| *other == seed) {
                continue;
            }
            searched.push(seed);
            for piece in self.pieces_touching(&bounds) {
                if piece.plane == plane && seen.insert(piece.id) {
                    pending.push((plane, piece.bounds));
                    found.push(piece);
                }
            }
        }
        found
    }

    pub fn rooms_of(self, piece: &Piece) -> [Label; 2] {
        piece.parts.map(|part| self.portals.rooms.labels[&part])
    }

    /// Sorts `pieces` into doorways, in an order that depends on the map alone. Those that are open are left out.
    pub fn group(self, mut pieces: Vec<Piece<'a>>) -> Vec<SmallVec<Piece<'a>, 1>> {
        let start = |piece: &Piece| piece.bounds.min[sweep_axis(&piece.plane)];
        pieces.sort_unstable_by(|a, b| a.plane.cmp(&b.plane).then(start(a).total_cmp(&start(b))).then(a.id.cmp(&b.id)));
        let mut joined = UnionFind::new(pieces.len());
        for (index, piece) in pieces.iter().enumerate() {
            let end = piece.bounds.max[sweep_axis(&piece.plane)] + Bounds::SLACK;
            let later = pieces.iter().enumerate().skip(index + 1);
            for (other_index, other) in later.take_while(|(_, other)| other.plane == piece.plane && start(other) <= end)
            {
                if piece.bounds.touches(&other.bounds)
                    && self.rooms_of(piece) == self.rooms_of(other)
                    && piece.aperture.polygon.adjoins(&other.aperture.polygon)
                {
                    joined.join(index, other_index);
                }
            }
        }
        let (numbers, count) = joined.numbered();
        let mut doorways: Vec<SmallVec<_, 1>> = vec![SmallVec::new(); count];
        numbers.into_iter().zip(pieces).for_each(|(number, piece)| doorways[number as usize].push(piece));
        doorways.retain(|pieces| !pieces.iter().any(|piece| piece.aperture.is_open));
        doorways
    }
}

/// A level axis along the plane: doorways in one wall stand side by side more often than they are stacked.
fn sweep_axis(plane: &Plane) -> usize {
    if plane.nearest_axis() == 0 { 2 } else { 0 }
}

/// The number of doorways, from the number before and a count of just those that may have changed.
pub fn recount(
    previous: &World,
    walls: &Walls,
    portals: &Portals,
    cells: &Cells,
    changed: &[&ChunkChange],
    relabelled: &[Part],
) -> usize {
    let (old, new) = (previous.doorway_finder(), Finder { walls, portals });
    if 4 * (changed.len() + relabelled.len()) >= portals.links.len() {
        return new.group(new.all_pieces()).len();
    }
    let mut seeds = Vec::new();
    for change in changed {
        seeds.extend(old.pieces_in(change.old.as_ref()).chain(new.pieces_in(change.new.as_ref())));
    }
    for part in relabelled {
        let tile = cells.get(&part.brush).and_then(|tree| tree.get(part.tile().path));
        seeds.extend(
            tile.into_iter().flat_map(|tile| new.pieces_touching(&tile.bounds)).filter(|p| p.parts.contains(part)),
        );
    }
    seeds.sort_unstable_by_key(|piece| piece.plane);
    let count =
        |finder: Finder| finder.group(finder.spread(seeds.iter().map(|piece| (piece.plane, piece.bounds)))).len();
    previous.portals.doorway_count + count(new) - count(old)
}
