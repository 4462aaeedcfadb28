//! Terrain on the GPU: a piece for each square that a view has chosen, kept while some view still chooses it.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use hammerite_core::{BrushId, ChunkKey, Ground, TEXELS_PER_UNIT, World};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::batches::{Batches, Draw};
use crate::culling::Sight;
use crate::detail::{Chooser, Square};
use crate::gpu::Gpu;
use crate::mesh::{Layer, Mesh, Mesher, Part};
use crate::textures::{TextureId, Textures};

/// A piece is freed once this many views in a row have not used it.
const VIEWS_KEPT: u64 = 64;
/// Fewer pieces than this are not worth waking another thread for.
const PIECES_A_JOB: usize = 24;

struct Piece {
    vertices: Range<u32>,
    indices: Range<u32>,
    coats: Vec<(Layer, TextureId, Range<u32>)>,
    edges: Range<u32>,
    last_used: u64,
}

#[derive(Default)]
pub(crate) struct Grounds {
    pieces: FxHashMap<Square, Piece>,
    /// The pieces that are out of date, and still have to be freed.
    stale: Vec<Piece>,
    chosen: Vec<Square>,
    views: u64,
}

impl Grounds {
    /// Forgets all the pieces of some plots.
    pub fn forget(&mut self, plots: &[ChunkKey]) {
        if !self.pieces.is_empty() {
            let plots: FxHashSet<&ChunkKey> = plots.iter().collect();
            self.forget_where(|square| plots.contains(&square.plot));
        }
    }

    /// Forgets the pieces that dabs have changed, and takes the plots that changed in no other way out of `changed`.
    pub fn follow(&mut self, old: &World, new: &World, changed: &mut Vec<ChunkKey>) {
        for ground in new.grounds() {
            let id = ground.terrain().id;
            let Some(before) = old.ground(id).filter(|old| old.is_laid_like(ground) && old.is_cut_like(ground)) else {
                continue;
            };
            let (brush, [was, is]) = (BrushId(id.0), [before, ground].map(|ground| ground.terrain().field()));
            let tiles = is.changes_since(was);
            self.forget_where(|square| {
                // A normal depends on the next vertex too.
                let posts = square.posts.grown(square.stride);
                let is_near =
                    square.plot.brush == brush && tiles.iter().any(|tile| tile.intersection(&posts).is_some());
                is_near && !is.shows_as(was, posts)
            });
            changed.retain(|&key| key.brush != brush || ground.plot(key).is_none());
        }
    }

    /// Chooses a view's squares, and makes the pieces that are missing. Says how many vertices were uploaded.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        chooser: &Chooser,
        mesher: &Mesher,
        batches: &mut Batches,
        textures: &mut Textures,
    ) -> usize {
        (self.views, self.chosen) = (self.views + 1, chooser.squares(mesher.world));
        let mut missing = Vec::new();
        for square in &self.chosen {
            match self.pieces.get_mut(square) {
                Some(piece) => piece.last_used = self.views,
                None => missing.push(*square),
            }
        }
        let unused =
            self.pieces.extract_if(|_, piece| piece.last_used + VIEWS_KEPT < self.views).map(|(_, piece)| piece);
        for piece in unused.chain(self.stale.drain(..)) {
            batches.vertices.free(piece.vertices);
            batches.indices.free(piece.indices);
        }
        let meshes: Vec<Mesh> =
            missing.par_iter().with_min_len(PIECES_A_JOB).map(|square| mesher.square(square)).collect();
        let uploaded = meshes.iter().map(|mesh| mesh.vertices.len()).sum();
        batches.vertices.reserve(gpu, uploaded);
        for (square, mesh) in missing.into_iter().zip(meshes) {
            match upload(gpu, mesh, batches, textures) {
                Some(piece) => drop(self.pieces.insert(square, Piece { last_used: self.views, ..piece })),
                None => batches.overflowed = true,
            }
        }
        uploaded
    }

    /// The triangles, or the edges, of the squares last chosen.
    pub fn draws(&self, edges: bool) -> Vec<Draw> {
        self.draws_in(None, edges)
    }

    /// Those of them that are in `sight`.
    pub fn draws_in(&self, sight: Option<&Sight>, edges: bool) -> Vec<Draw> {
        let (mut draws, is_seen) = (Vec::new(), |it: &&Square| sight.is_none_or(|sight| sight.has_plot(&it.plot)));
        for piece in self.chosen.iter().filter(is_seen).filter_map(|square| self.pieces.get(square)) {
            for (layer, texture, triangles) in piece.coats.iter().take(if edges { 1 } else { usize::MAX }) {
                let indices = if edges { piece.edges.clone() } else { triangles.clone() };
                draws.push(Draw { layer: *layer, texture: *texture, indices });
            }
        }
        draws
    }

    fn forget_where(&mut self, is_stale: impl Fn(&Square) -> bool) {
        self.stale.extend(self.pieces.extract_if(|square, _| is_stale(square)).map(|(_, piece)| piece));
    }
}

/// Starts to load every layer that may be seen, before any view has chosen its squares.
pub(crate) fn request_textures(world: &World, textures: &mut Textures) {
    for terrain in world.map().terrains.iter() {
        for layer in terrain.field().layers_among(terrain.grid().all()) {
            textures.id(terrain.texture(layer));
        }
    }
}

fn upload(gpu: &Gpu, mesh: Mesh, batches: &mut Batches, textures: &mut Textures) -> Option<Piece> {
    let lists = mesh.parts.iter().map(|part| &part.triangles).chain(mesh.parts.iter().map(|part| &part.edges));
    let mut indices = lists.map(Vec::as_slice).collect::<Vec<_>>().concat();
    let (vertices, Range { start, end }) = batches.store_apart(gpu, &mesh.vertices, &mut indices)?;
    let mut next = start;
    let coat = |part: &Part| {
        next += part.triangles.len() as u32;
        (part.layer, textures.id(&part.texture), next - part.triangles.len() as u32..next)
    };
    let coats = mesh.parts.iter().map(coat).collect();
    Some(Piece { vertices, indices: start..end, coats, edges: next..end, last_used: 0 })
}

impl Mesher<'_> {
    fn square(&self, square: &Square) -> Mesh {
        let surface = self.world.chunk(square.plot).and_then(|chunk| chunk.surfaces.first());
        let Some((surface, ground)) = surface.and_then(|surface| Some((surface, self.world.ground_of(surface)?)))
        else {
            return Mesh::default();
        };
        let shape = ground.mesh(square.posts, square.stride, square.edges);
        let (normals, texel) = (shape.normals(ground), texels_of(ground));
        let vertex = self.vertices_of(surface, self.lighting.chart(square.plot, 0, surface));
        let mut mesh = Mesh::default();
        for coat in shape.coats(ground) {
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend(coat.vertices.iter().map(|&(index, opacity)| {
                let point = shape.points[index as usize];
                vertex(point, texel(point)).on_ground(normals[index as usize], opacity)
            }));
            let outlined = coat.triangles.iter().filter(|_| self.extras.edges && !coat.is_blended);
            mesh.parts.push(Part {
                texture: ground.terrain().texture(coat.layer).into(),
                layer: if coat.is_blended { Layer::Blend } else { Layer::Ground },
                triangles: coat.triangles.as_flattened().iter().map(|corner| first + corner).collect(),
                edges: outlined
                    .flat_map(|&[a, b, c]| side_of(&shape.points, &coat.vertices, [a, b, c]))
                    .map(|corner| first + corner)
                    .collect(),
            });
        }
        mesh
    }
}

/// The sides of a triangle that run along a row or a column, in one direction, so that each is drawn once.
fn side_of(points: &[DVec3], vertices: &[(u32, u8)], [a, b, c]: [u32; 3]) -> impl Iterator<Item = u32> + use<> {
    let at = |corner: u32| points[vertices[corner as usize].0 as usize].xz();
    let runs_on = |&[from, to]: &[u32; 2]| (at(to) - at(from)).min_element() == 0.0;
    [[a, b], [b, c], [c, a]].map(|side| Some(side).filter(runs_on)).into_iter().flatten().flatten()
}

/// What [`hammerite_core::Surface::texel`] gives on the ground, without its search for the axes.
fn texels_of(ground: &Ground) -> impl Fn(DVec3) -> DVec2 + use<> {
    let scale = ground.look().uv.0[0] * TEXELS_PER_UNIT;
    move |point| point.xz() * scale
}
