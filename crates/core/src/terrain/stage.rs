//! Terrains become chunks. Only the plots that a dab or a hole reached are redone.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec3;
use imbl::OrdMap;

use super::clip::Hull;
use super::ground::Cutter;
pub(crate) use super::lining::Setting;
use crate::compiler::jobs;
use crate::compiler::program::{Dirty, Role};
use crate::compiler::walls::Revision;
use crate::{Bounds, BrushId, Chunk, ChunkKey, FaceId, Ground, Plane, Surface, SurfaceKind, TerrainId, World, keys};

/// The height, in blocks, under which the walls of holes are filed. It is far outside the world.
const LINING_BLOCK: i32 = -(1 << 20);

/// Fewer are meshed in about the time that it takes to wake another thread.
const FEWEST_PLOTS_TO_SHARE: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Grounds {
    pub grounds: OrdMap<TerrainId, Ground>,
    cutters: OrdMap<BrushId, Arc<Cutter>>,
}

/// What the brushes did that the ground may have to follow.
#[derive(Default)]
struct Stirred {
    /// Where cutters were or are that changed.
    holes: Vec<Bounds>,
    /// The same, for any brush.
    brushes: Vec<Bounds>,
}

pub fn update(previous: &World, setting: &Setting, dirty: &Dirty, chunks: &mut Revision) -> Grounds {
    let mut next = Grounds { grounds: OrdMap::new(), ..previous.grounds.clone() };
    let stirred = next.follow_brushes(previous, setting, dirty);
    for id in previous.grounds.grounds.keys().filter(|&&id| setting.map.terrains.get(id).is_none()) {
        chunks.forget(BrushId(id.0));
    }
    for terrain in setting.map.terrains.iter() {
        let old = previous.grounds.grounds.get(&terrain.id);
        let is_over = |cutter: &&Arc<Cutter>| cutter.hull.bounds.touches(&terrain.footprint());
        let cutters = match old.filter(|old| stirred.holes.is_empty() && old.terrain.footprint() == terrain.footprint())
        {
            Some(old) => old.cutters.clone(),
            None => next.cutters.values().filter(is_over).cloned().collect(),
        };
        let ground = Ground { terrain: terrain.clone(), cutters };
        rebuild(&ground, old.filter(|old| old.is_laid_like(&ground)), &stirred, setting, chunks);
        next.grounds.insert(terrain.id, ground);
    }
    next
}

impl Grounds {
    fn follow_brushes(&mut self, previous: &World, Setting { map, program, .. }: &Setting, dirty: &Dirty) -> Stirred {
        let mut stirred = Stirred::default();
        for change in map.brush_table().changes_since(previous.map.brush_table()) {
            let cuts = change.new.is_some_and(|brush| brush.properties.flag(keys::TERRAIN_CUT) == Some(true));
            if self.cutters.contains_key(&change.id) {
                stirred.holes.extend(self.cutters.remove(&change.id).map(|cutter| cutter.hull.bounds));
            }
            if let Some(shape) = cuts.then(|| program.shapes.get(&change.id)).flatten().filter(|s| s.role == Role::Air)
            {
                stirred.holes.push(shape.bounds());
                self.cutters.insert(change.id, Arc::new(Cutter { id: change.id, hull: Hull::of(&shape.convex) }));
            }
        }
        if !self.cutters.is_empty() && !previous.grounds.grounds.is_empty() {
            let redressed = dirty.redressed.iter().filter_map(|id| program.shapes.get(id));
            let shapes = dirty.old.iter().chain(&dirty.new).chain(redressed).filter(|shape| shape.role.is_structural());
            stirred.brushes = shapes.map(|shape| shape.bounds()).chain(stirred.holes.iter().copied()).collect();
        }
        stirred
    }
}

/// `old` is the same ground before the edit, if its chunks can be kept.
fn rebuild(ground: &Ground, old: Option<&Ground>, stirred: &Stirred, setting: &Setting, chunks: &mut Revision) {
    let (brush, field) = (BrushId(ground.terrain.id.0), ground.terrain.field());
    let lining_key = |cutter: &Cutter| ChunkKey { brush, block: [cutter.id.0 as i32, LINING_BLOCK, 0] };
    let (mut plots, sculpted) = (BTreeSet::new(), old.map(|old| field.changes_since(old.terrain.field())));
    if let Some((old, sculpted)) = old.zip(sculpted.as_ref()) {
        let differs = |key: &ChunkKey| ground.plot(*key).is_some_and(|plot| !field.shows_as(old.terrain.field(), plot));
        plots.extend(
            sculpted
                .iter()
                .flat_map(|&tile| ground.plots_among(tile))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .filter(differs),
        );
        let holes = stirred.holes.iter().filter_map(|hole| ground.posts_under(*hole));
        plots.extend(holes.flat_map(|posts| ground.plots_among(posts.grown(1))));
        let is_gone = |was: &&Arc<Cutter>| ground.cutters.binary_search_by_key(&was.id, |cutter| cutter.id).is_err();
        old.cutters.iter().filter(is_gone).for_each(|cutter| chunks.set(lining_key(cutter), None));
    } else {
        chunks.forget(brush);
        plots.extend(ground.plots_among(ground.terrain.grid().all()));
    }
    let (plots, look) = (Vec::from_iter(plots), ground.look());
    for (&key, chunk) in plots
        .iter()
        .zip(jobs::each(&plots, plots.len() >= FEWEST_PLOTS_TO_SHARE, |&key| plot_chunk(ground, key, &look)))
    {
        chunks.set(key, chunk.map(Arc::new));
    }
    let is_stirred = |cutter: &&Arc<Cutter>| {
        let (reach, under) = (cutter.hull.bounds.grown(1.0), ground.posts_under(cutter.hull.bounds));
        let is_sculpted =
            |tiles: &Vec<_>| under.is_some_and(|under| tiles.iter().any(|t| under.intersection(t).is_some()));
        sculpted.as_ref().is_none_or(is_sculpted) || stirred.brushes.iter().any(|bounds| bounds.touches(&reach))
    };
    for cutter in ground.cutters.iter().filter(is_stirred) {
        let (key, surfaces) = (lining_key(cutter), super::lining::surfaces(ground, cutter, setting));
        let chunk = (!surfaces.is_empty()).then(|| Chunk::new(key, surfaces, Vec::new(), &Bounds::EMPTY));
        let same = chunks.previous(&key).filter(|old| Some(&***old) == chunk.as_ref()).cloned();
        chunks.set(key, same.or_else(|| chunk.map(Arc::new)));
    }
}

/// `None` if holes leave nothing of it, or if it is wholly outside the world.
fn plot_chunk(ground: &Ground, key: ChunkKey, look: &crate::Look) -> Option<Chunk> {
    let (plot, stride) = (ground.plot(key)?, ground.surface_stride());
    let (mesh, bounds) = (ground.mesh(plot, stride, [stride; 4]), ground.bounds(plot));
    let world = Bounds::new(DVec3::ZERO, DVec3::ZERO).grown(crate::WORLD_EDGE);
    (!mesh.triangles.is_empty() && bounds.touches(&world)).then(|| {
        let surface = Surface {
            face: FaceId { brush: key.brush, index: 0 },
            kind: SurfaceKind::Terrain,
            look: look.clone(),
            plane: Plane::across(1, 0),
            normal: DVec3::Y,
            points: mesh.points.into(),
            triangles: mesh.triangles.into(),
            spots: Default::default(),
        };
        Chunk { key, bounds, surfaces: vec![surface], openings: Vec::new(), extent: Bounds::EMPTY }
    })
}
