//! What the world answers about its ground.

use glam::DVec3;

use super::lining::Setting;
use crate::{Bounds, BrushId, Ground, Surface, SurfaceKind, TerrainId, World};

impl World {
    /// The ground of every terrain, in order of id.
    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.grounds.grounds.values()
    }

    /// The ground of one terrain.
    pub fn ground(&self, id: TerrainId) -> Option<&Ground> {
        self.grounds.grounds.get(&id)
    }

    /// The ground that a surface is a plot of.
    pub fn ground_of(&self, surface: &Surface) -> Option<&Ground> {
        (surface.kind == SurfaceKind::Terrain).then(|| self.ground(TerrainId(surface.face.brush.0))).flatten()
    }

    /// The height of the highest ground under or over `point`. There is none in a hole.
    pub fn ground_height(&self, point: DVec3) -> Option<f64> {
        let over = self.grounds().filter(|ground| ground.terrain.footprint().contains(point));
        let whole = over.filter_map(|ground| Some(ground.under(point)).filter(|on| !ground.is_cut(*on)));
        whole.map(|on| on.y).max_by(f64::total_cmp)
    }

    /// Whether `point` is under some ground, in the open air that it stands in: not in a hole, or a room below.
    pub fn is_under_ground(&self, point: DVec3) -> bool {
        let setting = Setting { map: self.map(), program: &self.program };
        self.grounds().filter(|ground| ground.buries(point)).any(|ground| {
            let round = setting.brushes_round(ground, Bounds::around([point]));
            round.iter().rfind(|(hull, _)| hull.holds(point)).is_some_and(|(_, is_open)| *is_open)
        })
    }

    /// The triangles of the ground, at full detail, and of the walls of its holes, whose boxes touch `bounds`.
    /// They are anticlockwise from the air. This is what a walker collides with.
    pub fn ground_triangles(&self, bounds: Bounds) -> Vec<[DVec3; 3]> {
        let mut triangles = Vec::new();
        for ground in self.grounds() {
            let Some(posts) = ground.posts_under(bounds) else { continue };
            let mesh = ground.mesh(posts, 1, [1; 4]);
            triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|at| mesh.points[at as usize])));
            let own = self.chunks_touching(bounds).into_iter().filter(|c| c.key.brush == BrushId(ground.terrain.id.0));
            let linings = own.flat_map(|chunk| &chunk.surfaces).filter(|surface| surface.kind != SurfaceKind::Terrain);
            triangles.extend(linings.flat_map(Surface::corners));
        }
        triangles.retain(|corners| Bounds::around(*corners).touches(&bounds));
        triangles
    }

    /// The normal of a surface at `point`. Only the ground's differs from place to place.
    pub fn normal_at(&self, surface: &Surface, point: DVec3) -> DVec3 {
        self.ground_of(surface).map_or(surface.normal, |ground| ground.normal(point, 1))
    }
}

impl Ground {
    /// Where a ray comes down on the plot that `surface` is, outside the holes, at a point that is `accept`ed.
    pub(crate) fn landing_on(
        &self,
        surface: &Surface,
        origin: DVec3,
        direction: DVec3,
        accept: impl Fn(DVec3) -> bool,
    ) -> Option<(DVec3, f64)> {
        let plot = self.plot(self.plot_holding(self.nearest_post(surface.points[0])))?;
        let distance = self.raycast(plot, origin, direction, |point| !self.is_cut(point) && accept(point))?;
        Some((origin + direction * distance, distance))
    }
}
