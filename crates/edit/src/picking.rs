//! What is under the mouse. Clicks pass through whatever cannot be seen.

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, BrushKind, FaceId, Plane, Surface, SurfaceKind, WORLD_EDGE, keys};

use crate::{Editor, Object, Pointer, Ray};

/// How near to a handle or a symbol the mouse must be, in points.
pub const GRAB_DISTANCE: f64 = 10.0;
/// The same for an edge.
const EDGE_DISTANCE: f64 = 4.0;

/// A point on a visible surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallHit {
    /// The face that the surface wears. For a patch or a terrain, its id is in place of a brush's.
    pub face: FaceId,
    /// The brush or patch that it belongs to.
    pub object: Object,
    /// The surface's plane, facing the air.
    pub plane: Plane,
    /// The point.
    pub point: DVec3,
}

impl WallHit {
    /// The direction from the surface into the air.
    pub fn normal(&self) -> DVec3 {
        self.plane.normal()
    }

    /// A point of the air just in front.
    pub fn in_front(&self) -> DVec3 {
        self.point + 0.25 * self.normal()
    }
}

impl Editor {
    /// The first visible surface along `ray`.
    pub fn wall_along(&self, ray: Ray) -> Option<WallHit> {
        let world = self.world();
        let object = |surface: &Surface| match surface.kind {
            SurfaceKind::Patch => Object::Patch(surface.face.brush.0.into()),
            _ => Object::Brush(surface.face.brush),
        };
        let is_seen = |surface: &Surface, point: DVec3| {
            let is_put_away = self.visibility.is_cut_away(point) || self.visibility.hidden().contains(&object(surface));
            !is_put_away && world.is_drawn(surface)
        };
        let hit = world.raycast(ray.origin, ray.direction, is_seen)?;
        let surface = &hit.surface;
        if let Some(ground) = world.ground_of(surface) {
            let plane = crate::terrain::caves::drawing_plane(ground, hit.point)?;
            return Some(WallHit { face: surface.face, object: object(surface), plane, point: hit.point });
        }
        Some(WallHit {
            face: surface.face,
            object: object(surface),
            plane: surface.plane,
            point: surface.plane.project(hit.point),
        })
    }

    /// The visible surface under the mouse.
    pub fn wall_under(&self, pointer: &Pointer) -> Option<WallHit> {
        self.wall_along(pointer.ray())
    }

    /// The same, unless it is locked, or is terrain, which has its own tool.
    pub fn selectable_wall_under(&self, pointer: &Pointer) -> Option<WallHit> {
        self.wall_under(pointer).filter(|hit| self.visibility.can_select(hit.object) && hit.object.is_in(self.map()))
    }

    /// Where the mouse's ray meets the grid. A flat view's grid faces it, at the back of the last selection.
    pub fn grid_under(&self, pointer: &Pointer) -> Option<DVec3> {
        let axis = pointer.view.kind.axis().unwrap_or(1);
        let mut on_grid = DVec3::Y * self.grid.height;
        if axis != 1 {
            on_grid[axis] = self.last_selected_bounds().map_or(0.0, |bounds| bounds.min[axis]);
        }
        let mut point = pointer.ray().on_plane(on_grid, DVec3::AXES[axis])?;
        point[axis] = on_grid[axis];
        Some(point)
    }

    /// A point to orbit, pan or dolly about: on a wall, or else on the grid, or else some way ahead.
    pub fn point_under(&self, pointer: &Pointer) -> DVec3 {
        let is_near = |point: &DVec3| pointer.view.is_flat() || point.distance(pointer.view.position) < 16_384.0;
        let point = self.wall_under(pointer).map(|hit| hit.point).or_else(|| self.grid_under(pointer).filter(is_near));
        point.unwrap_or_else(|| pointer.ray().at(1024.0))
    }

    /// What a click would select, with the point at which it is held.
    pub fn object_under(&self, pointer: &Pointer) -> Option<(Object, DVec3)> {
        let on_wall = || self.selectable_wall_under(pointer).map(|hit| (hit.object, hit.point));
        let found = self.symbol_under(pointer).or_else(|| self.edge_under(pointer)).or_else(on_wall);
        found.filter(|(object, _)| self.visibility.can_select(*object))
    }

    /// A flat view shows edges through everything, so there the smallest brush with an edge under the mouse is taken.
    fn edge_under(&self, pointer: &Pointer) -> Option<(Object, DVec3)> {
        let ray = (pointer.view.is_flat() && !self.display.shaded_flat_views).then(|| pointer.ray())?;
        let column = Bounds::new(ray.origin, ray.at(3.0 * WORLD_EDGE)).grown(EDGE_DISTANCE * pointer.view.zoom);
        let held = |id: BrushId| {
            let (object, shape) = (Object::Brush(id), self.shape(id)?);
            let is_shown = self.visibility.can_select(object) && !self.visibility.is_cut_away(shape.bounds().min);
            let point = point_on_edges(pointer, &shape.edges()).filter(|_| is_shown && !self.is_hull(id))?;
            Some((shape.bounds().size().element_product(), object, point))
        };
        let found = self.world().brushes_touching(column).into_iter().filter_map(held);
        found.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, object, point)| (object, point))
    }

    /// Every selectable brush that the mouse's ray passes through, seen or not, the nearest first.
    pub fn brushes_under(&self, pointer: &Pointer) -> Vec<BrushId> {
        let ray = pointer.ray();
        let mut along = self.world().brushes_along(ray.origin, ray.direction);
        // Air is seen where the ray leaves it.
        for (distance, id) in &mut along {
            let is_air = self.is_of_kind(*id, BrushKind::Air);
            let crossing = self.shape(*id).filter(|_| is_air).and_then(|it| it.crossing(ray.origin, ray.direction));
            *distance = crossing.map_or(*distance, |[_, (leaves, _)]| leaves);
        }
        along.sort_by(|a, b| a.0.total_cmp(&b.0));
        let along = along.into_iter().map(|(_, id)| id);
        along.filter(|&id| self.visibility.can_select(Object::Brush(id)) && !self.is_hull(id)).collect()
    }

    /// Whether the map has this brush, and it is of `kind`.
    pub fn is_of_kind(&self, id: BrushId, kind: BrushKind) -> bool {
        self.map().brush(id).is_some_and(|brush| brush.kind == kind)
    }

    /// Whether a brush is the air round an imported level.
    pub fn is_hull(&self, id: BrushId) -> bool {
        self.map().brush(id).is_some_and(|brush| brush.properties.flag(keys::ROOM_VOID) == Some(true))
    }
}

/// The index of the one of `points` that is nearest to the mouse, if that is near enough to grab.
pub fn nearest_on_screen(pointer: &Pointer, points: impl IntoIterator<Item = DVec3>) -> Option<usize> {
    let lens = pointer.view.lens();
    let off = |(index, point)| Some((index, lens.project(point)?.distance(pointer.at)));
    let near = points.into_iter().enumerate().filter_map(off).filter(|(_, off)| *off <= GRAB_DISTANCE);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// The point of `edges` that is under the mouse.
pub(crate) fn point_on_edges(pointer: &Pointer, edges: &[[DVec3; 2]]) -> Option<DVec3> {
    let lens = pointer.view.lens();
    let near = edges.iter().filter_map(|edge| lens.distance_to_segment(pointer.at, *edge));
    near.filter(|(off, _)| *off <= EDGE_DISTANCE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}
