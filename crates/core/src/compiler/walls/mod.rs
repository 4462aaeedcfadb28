//! Stage five: the faces with their openings cut out, merged, triangulated and dressed, in chunks.

mod mesh;
mod outline;
mod sweep;
mod vertex;

use std::sync::Arc;

use imbl::OrdMap;
use rustc_hash::FxHashMap;

pub use mesh::outline_of;

use super::faces::{Aperture, Carved, WallFace};
use super::index::Index;
use super::jobs;
use super::program::{Dirty, Role, Shape};
use crate::{Brush, BrushId, Chunk, ChunkKey, Map, Surface, SurfaceKind};

/// A chunk that is equal to another only if it is the same one.
#[derive(Clone, Debug)]
pub struct Shared(pub Arc<Chunk>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Walls {
    pub chunks: OrdMap<ChunkKey, Shared>,
    /// The chunks that have surfaces, by the box round those.
    pub surfaces: Index<Arc<Chunk>>,
    /// The chunks that have openings, by the box round the brush's part in the block.
    pub openings: Index<ChunkKey>,
}

impl Walls {
    pub fn get(&self, key: &ChunkKey) -> Option<&Arc<Chunk>> {
        self.chunks.get(key).map(|chunk| &chunk.0)
    }

    pub fn of_brush(&self, brush: BrushId) -> impl Iterator<Item = &Arc<Chunk>> {
        let ends = [i32::MIN, i32::MAX].map(|end| ChunkKey { brush, block: [end; 3] });
        self.chunks.range(ends[0]..=ends[1]).map(|(_, chunk)| &chunk.0)
    }

    /// Returns the chunk that was there.
    fn replace(&mut self, key: ChunkKey, new: Option<Arc<Chunk>>) -> Option<Arc<Chunk>> {
        let old = match &new {
            Some(new) => self.chunks.insert(key, Shared(new.clone())),
            None => self.chunks.remove(&key),
        };
        let old = old.map(|chunk| chunk.0);
        if let Some(old) = old.as_ref().filter(|old| !old.surfaces.is_empty()) {
            self.surfaces.remove(&old.bounds, |chunk| chunk.key == key);
        }
        if let Some(new) = new.as_ref().filter(|new| !new.surfaces.is_empty()) {
            self.surfaces.insert(new.bounds, new.clone());
        }
        let [was, is] =
            [&old, &new].map(|chunk| chunk.as_ref().filter(|chunk| !chunk.openings.is_empty()).map(|c| c.extent));
        if was != is {
            was.inspect(|extent| self.openings.remove(extent, |other| *other == key));
            is.inspect(|extent| self.openings.insert(*extent, key));
        }
        old
    }
}

/// A chunk as it was and as it is.
pub struct ChunkChange {
    pub key: ChunkKey,
    pub old: Option<Arc<Chunk>>,
    pub new: Option<Arc<Chunk>>,
}

/// The walls, on their way from one map to the next.
pub struct Revision<'a> {
    previous: &'a Walls,
    is_shared: bool,
    /// What each changed chunk is to become.
    pending: FxHashMap<ChunkKey, Option<Arc<Chunk>>>,
}

impl<'a> Revision<'a> {
    pub fn new(previous: &'a Walls, dirty: &Dirty) -> Self {
        let mut revision = Self { previous, is_shared: dirty.is_large(), pending: FxHashMap::default() };
        revision.pending.reserve(dirty.new.len());
        dirty.old.iter().for_each(|shape| revision.forget(shape.id));
        revision
    }

    /// Drops the chunks that a brush or patch had, unless they have already been replaced.
    pub fn forget(&mut self, brush: BrushId) {
        for chunk in self.previous.of_brush(brush) {
            self.pending.entry(chunk.key).or_insert(None);
        }
    }

    pub fn set(&mut self, key: ChunkKey, chunk: Option<Arc<Chunk>>) {
        match (&chunk, self.previous.get(&key)) {
            (Some(new), Some(old)) if Arc::ptr_eq(new, old) => self.pending.remove(&key),
            (None, None) => None,
            _ => self.pending.insert(key, chunk),
        };
    }

    pub fn previous(&self, key: &ChunkKey) -> Option<&Arc<Chunk>> {
        self.previous.get(key)
    }

    fn current(&self, key: &ChunkKey) -> Option<Arc<Chunk>> {
        self.pending.get(key).map_or_else(|| self.previous.get(key).cloned(), Clone::clone)
    }

    pub fn build(&mut self, mut carved: Vec<Carved>, map: &Map) {
        carved.retain(|carved| carved.count() > 0);
        let previous = self.previous;
        let chunks = jobs::consume(carved, self.is_shared, |carved| {
            (carved.key, assemble(previous.get(&carved.key), carved, map))
        });
        chunks.into_iter().for_each(|(key, chunk)| self.set(key, chunk));
    }

    /// Applies changes of look and of property, which need no geometry, and finishes.
    pub fn dress(mut self, dirty: &Dirty, map: &Map) -> (Walls, Vec<ChunkChange>) {
        let mut keys: Vec<ChunkKey> = Vec::new();
        keys.extend(dirty.redressed.iter().flat_map(|&id| self.previous.of_brush(id)).map(|chunk| chunk.key));
        dirty.reopened.iter().for_each(|bounds| self.previous.openings.touching(bounds, |key| keys.push(*key)));
        for key in keys {
            if let Some(dressed) = self.current(&key).and_then(|chunk| redressed(&chunk, map)) {
                self.set(key, Some(Arc::new(dressed)));
            }
        }
        let mut pending: Vec<_> = self.pending.into_iter().collect();
        pending.sort_unstable_by_key(|(key, _)| *key);
        let mut walls = self.previous.clone();
        let change = |(key, new): (_, Option<_>)| ChunkChange { key, old: walls.replace(key, new.clone()), new };
        let changes = pending.into_iter().map(change).collect();
        (walls, changes)
    }
}

/// The chunk with its redone faces. Whatever came out as before is shared, so that nobody downstream redoes it.
fn assemble(old: Option<&Arc<Chunk>>, carved: Carved, map: &Map) -> Option<Arc<Chunk>> {
    let brush = map.brush(carved.key.brush)?;
    let mut surfaces = Vec::with_capacity(carved.faces.len());
    for face in &carved.faces {
        let before = || old.iter().flat_map(|old| &old.surfaces).filter(|surface| surface.face == face.id);
        let was_scored = before().any(|surface| surface.spots.len() > 1);
        if !face.is_scored && !was_scored && carved.has_same_walls(face, before().map(|surface| surface.points[0])) {
            surfaces.extend(before().cloned());
        } else {
            surfaces.extend(surfaces_of(carved.shape, brush, face));
        }
    }
    let mut openings = carved.openings;
    if let Some(old) = old {
        for surface in &mut surfaces {
            if let Some(same) = old.surfaces.iter().find(|other| other.has_mesh_of(surface)) {
                (surface.points, surface.triangles) = (same.points.clone(), same.triangles.clone());
            }
        }
        if let Some(redone) = &carved.redone {
            surfaces.extend(old.surfaces.iter().filter(|surface| !redone.contains(&surface.face.index)).cloned());
            openings.extend(old.openings.iter().filter(|opening| !redone.contains(&opening.face)).cloned());
        }
    }
    if surfaces.is_empty() && openings.is_empty() {
        return None;
    }
    surfaces.shrink_to_fit();
    openings.shrink_to_fit();
    surfaces.sort_by_key(|surface| surface.face.index);
    openings.sort_by_key(|opening| opening.face);
    let chunk = Chunk::new(carved.key, surfaces, openings, &carved.shape.bounds());
    Some(old.filter(|old| ***old == chunk).cloned().unwrap_or_else(|| Arc::new(chunk)))
}

fn surfaces_of(shape: &Shape, brush: &Brush, face: &WallFace) -> impl Iterator<Item = Surface> {
    let kind = match shape.role {
        Role::Air | Role::Solid => SurfaceKind::Wall,
        Role::Liquid { .. } => SurfaceKind::Liquid,
        Role::Detail { .. } | Role::Marker => SurfaceKind::Detail,
    };
    let (plane, look) = (brush.kind.seen(face.fragments[0].plane()), &brush.faces[face.id.index as usize].look);
    mesh::meshes(face, shape.role == Role::Air).into_iter().map(move |mesh::Mesh { points, triangles, spots }| {
        Surface { face: face.id, kind, look: look.clone(), plane, normal: plane.normal(), points, triangles, spots }
    })
}

/// `chunk` with the looks and open doorways that `map` gives it, if they differ.
fn redressed(chunk: &Chunk, map: &Map) -> Option<Chunk> {
    let mut dressed = chunk.clone();
    for surface in &mut dressed.surfaces {
        surface.look = map.face(surface.face)?.look.clone();
    }
    for aperture in dressed.openings.iter_mut().filter_map(|opening| opening.aperture.as_mut()) {
        aperture.is_open = Aperture::is_open_in(&aperture.faces, map);
    }
    (dressed != *chunk).then_some(dressed)
}
