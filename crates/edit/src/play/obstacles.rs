//! What the player cannot pass: walls, detail, patches, terrain, clip brushes and doors.

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, BrushKind, Convex, SurfaceKind, World, keys};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};
use parry3d_f64::query::details::intersection_test_aabb_triangle;
use parry3d_f64::shape::Triangle;
use rustc_hash::FxHashSet;

use super::body::Body;
use super::sweep::{Contact, SKIN, sweep};

/// How far round the player the triangles are kept.
const REACH: f64 = 192.0;
/// Classes whose brushes are seen, and walked through.
const GHOSTS: [&str; 3] = ["func_illusionary", "func_detail_illusionary", "func_dustmotes"];

/// The solid parts of a level. Only those near the player are gathered, so play begins at once in any level.
pub struct Obstacles {
    world: World,
    /// The box within which `triangles` has all that stands still.
    gathered: Bounds,
    triangles: Vec<Triangle>,
    tree: Bvh,
    /// The triangles of each thing that moves, and how far it has.
    moving: Vec<(Vec<Triangle>, Bounds, DVec3)>,
    moving_brushes: FxHashSet<BrushId>,
}

fn triangles_of(shape: &Convex) -> impl Iterator<Item = Triangle> {
    shape.polygons().flat_map(|polygon| {
        let corners = polygon.corners();
        (2..corners.len()).map(move |last| Triangle::new(corners[0], corners[last - 1], corners[last]))
    })
}

impl Obstacles {
    /// The obstacles of `world`.
    pub fn new(world: &World) -> Self {
        let (triangles, tree, moving, moving_brushes) = Default::default();
        Self { world: world.clone(), gathered: Bounds::EMPTY, triangles, tree, moving, moving_brushes }
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    /// Makes some brushes one thing that moves. Such things are numbered from zero.
    pub(super) fn add_moving(&mut self, brushes: &[BrushId]) {
        let solid =
            brushes.iter().filter(|&&id| self.world.map().brush(id).is_some_and(|it| it.kind == BrushKind::Detail));
        let triangles: Vec<Triangle> = solid.filter_map(|&id| self.world.shape(id)).flat_map(triangles_of).collect();
        let bounds = Bounds::around(triangles.iter().flat_map(|triangle| *triangle.vertices()));
        self.moving.push((triangles, bounds, DVec3::ZERO));
        self.moving_brushes.extend(brushes);
        self.gathered = Bounds::EMPTY;
    }

    pub(super) fn place_moving(&mut self, number: usize, offset: DVec3) {
        self.moving[number].2 = offset;
    }

    /// What first stops `body` on its way.
    pub(super) fn sweep(&mut self, body: Body, motion: DVec3) -> Option<Contact> {
        let swept = body.bounds().union(&Body { centre: body.centre + motion, ..body }.bounds()).grown(SKIN);
        let contacts = self.near(swept).filter_map(|triangle| sweep(body, motion, &triangle));
        contacts.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Whether any surface passes through `body`.
    pub(super) fn cuts(&mut self, body: Body) -> bool {
        let Bounds { min, max } = body.bounds();
        self.near(body.bounds()).any(|triangle| intersection_test_aabb_triangle(&Aabb::new(min, max), &triangle))
    }

    /// Whether there is room in the level for `body`.
    pub(super) fn has_room_for(&mut self, body: Body) -> bool {
        let world = &self.world;
        let is_in = |id: &BrushId| world.shape(*id).is_some_and(|shape| shape.contains(body.centre));
        let mut here =
            world.brushes_touching(body.bounds()).into_iter().filter(is_in).filter_map(|id| world.map().brush(id));
        let is_buried =
            here.any(|brush| brush.is_clip() || (brush.kind == BrushKind::Detail && self.stands_still(brush.id)));
        let is_in_a_room = crate::spaces::is_lived_in(world, body.centre);
        is_in_a_room && !is_buried && !world.is_under_ground(body.centre) && !self.cuts(body)
    }

    /// Whether `point` is in a liquid.
    pub(super) fn is_wet(&self, point: DVec3) -> bool {
        self.world.brushes_touching(Bounds::around([point])).into_iter().any(|id| {
            self.world.map().brush(id).is_some_and(|brush| brush.properties.flag(keys::VOLUME_LIQUID) == Some(true))
                && self.world.shape(id).is_some_and(|shape| shape.contains(point))
        })
    }

    fn near(&mut self, bounds: Bounds) -> impl Iterator<Item = Triangle> + use<> {
        if !self.gathered.encloses(&bounds) {
            self.gather(bounds.grown(REACH));
        }
        let query = Aabb::new(bounds.min, bounds.max);
        let mut near: Vec<_> = self.tree.intersect_aabb(&query).map(|index| self.triangles[index as usize]).collect();
        for (triangles, home, offset) in &self.moving {
            if bounds.touches(&Bounds { min: home.min + offset, max: home.max + offset }) {
                near.extend(triangles.iter().map(|it| Triangle::new(it.a + offset, it.b + offset, it.c + offset)));
            }
        }
        near.into_iter()
    }

    fn gather(&mut self, bounds: Bounds) {
        let world = &self.world;
        let chunks = world.chunks_touching(bounds).into_iter().filter(|chunk| self.stands_still(chunk.key.brush));
        let surfaces = chunks
            .flat_map(|chunk| &chunk.surfaces)
            .filter(|it| !matches!(it.kind, SurfaceKind::Liquid | SurfaceKind::Terrain));
        let walls = surfaces
            .flat_map(|surface| surface.corners())
            .chain(world.ground_triangles(bounds))
            .map(|[a, b, c]| Triangle::new(a, b, c));
        let clips = world
            .brushes_touching(bounds)
            .into_iter()
            .filter(|&id| world.map().brush(id).is_some_and(|it| it.is_clip()));
        let clips = clips.filter(|&id| self.stands_still(id)).filter_map(|id| world.shape(id)).flat_map(triangles_of);
        let triangles: Vec<_> =
            walls.chain(clips).filter(|it| Bounds::around(*it.vertices()).touches(&bounds)).collect();
        let boxes: Vec<Aabb> = triangles.iter().map(Triangle::local_aabb).collect();
        (self.tree, self.triangles, self.gathered) =
            (Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), triangles, bounds);
    }

    /// Whether a brush is where the map has it, and is no illusion.
    fn stands_still(&self, id: BrushId) -> bool {
        let map = self.world.map();
        let owner =
            map.brush(id).filter(|brush| !brush.kind.is_structural()).and_then(|it| map.entities.get(it.entity?));
        !self.moving_brushes.contains(&id) && !owner.is_some_and(|entity| GHOSTS.contains(&entity.class.as_str()))
    }
}
