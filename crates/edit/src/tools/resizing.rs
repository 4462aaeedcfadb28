//! Dragging a face. The rooms that meet it keep meeting it.

use glam::DVec3;
use hammerite_core::{Bounds, BrushKind, Edit, FaceId, Plane, Polygon};

use super::AxisDrag;
use crate::carving::{WALL, is_jacket};
use crate::{Editor, Overlay, Pointer, colours, nearest_axis};

/// A wall that is shared by more faces than this is not followed any further.
const MOST_FOLLOWERS: usize = 256;
/// How near, in points, the mouse must be for another wall to win over the grid.
const MAGNET: f64 = 5.0;

pub(crate) struct Resizing {
    /// Whether a new brush grows from the face, and the old one stays.
    pub extrudes: bool,
    drag: AxisDrag,
    plane: Plane,
    /// The faces that were taken hold of.
    held: Vec<FaceId>,
    /// Those, and the faces of the rooms on the other side.
    shared: Vec<FaceId>,
    corners: Vec<DVec3>,
    /// Each corner of the face, with the direction of the edge that it slides along.
    rails: Vec<(DVec3, DVec3)>,
    distance: f64,
}

impl Resizing {
    /// Takes hold of `face` at `point`, and of the selection's other faces on its plane if its brush is selected.
    pub fn begin(editor: &Editor, pointer: &Pointer, face: FaceId, point: DVec3) -> Option<Self> {
        let (map, selection) = (editor.map(), editor.selection());
        let (plane, corners) = (map.face(face)?.plane, editor.polygon(face)?);
        let goes_along = |other: &FaceId| {
            let Some((brush, other)) = map.brush(other.brush).zip(map.face(*other)) else { return false };
            other.plane == plane || is_jacket(brush) && other.plane.normal().abs_diff_eq(plane.normal(), 1e-6)
        };
        let is_selected = selection.all_faces(map).any(|other| other == face);
        let held = if is_selected { selection.all_faces(map).filter(goes_along).collect() } else { vec![face] };
        let rails = editor.shape(face.brush)?.edges().into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
        let rails =
            rails.filter(|(on, off)| corners.contains(on) && !corners.contains(off)).map(|(on, off)| (on, on - off));
        let (drag, shared) = (AxisDrag::begin(pointer, point, plane.normal()), with_followers(editor, &held, plane));
        Some(Self {
            extrudes: pointer.modifiers.ctrl,
            drag,
            plane,
            held,
            shared,
            rails: rails.collect(),
            corners,
            distance: 0.0,
        })
    }

    pub fn follow(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let travelled = self.drag.follow(pointer);
        let by = match self.drag.typed(editor) {
            Some(length) => self.plane.normal() * length,
            None if self.plane.axis().is_some() => self.plane.normal() * self.snap_square(editor, pointer, travelled),
            None => self.snap_slanted(editor, travelled),
        };
        let faces = if pointer.modifiers.alt { &self.held } else { &self.shared };
        let edit = match self.extrudes && by != DVec3::ZERO {
            true => crate::shaping::extrusion(editor, &self.held, by),
            false => Ok(Edit::MoveFaces { faces: faces.clone(), by }),
        };
        if editor.preview(edit) {
            self.distance = by.dot(self.plane.normal());
        }
    }

    /// To the grid, to where it began, or to a parallel face nearby.
    fn snap_square(&self, editor: &Editor, pointer: &Pointer, travelled: f64) -> f64 {
        let (normal, from) = (self.plane.normal(), self.plane.distance());
        let near = Bounds::around(self.corners.iter().map(|corner| corner + normal * travelled)).grown(WALL + 1.0);
        let mut stops = vec![from];
        let is_other = |id: &_| self.shared.iter().all(|face| face.brush != *id);
        for brush in
            editor.world().brushes_touching(near).into_iter().filter(is_other).filter_map(|id| editor.map().brush(id))
        {
            for face in brush.faces.iter().filter(|face| face.plane.axis() == self.plane.axis()) {
                let facing = face.plane.normal().dot(normal);
                stops.push(face.plane.distance() * facing);
                stops.extend((facing < 0.0 && brush.kind == BrushKind::Air).then(|| -face.plane.distance() - WALL));
            }
        }
        editor.grid.snap_with(from + travelled, stops, MAGNET * pointer.view.units_per_point(self.drag.start)) - from
    }

    /// Of the nearby places where some corner is on the grid, the one where most corners are.
    fn snap_slanted(&self, editor: &Editor, travelled: f64) -> DVec3 {
        let (normal, grid) = (self.plane.normal(), editor.grid);
        let slid = |(corner, rail): (DVec3, DVec3), distance: f64| corner + rail * (distance / rail.dot(normal));
        let on_grid = |point: DVec3| grid.snap_point(point).abs_diff_eq(point, 1e-6);
        let mut candidates = vec![DVec3::ZERO];
        for &(corner, rail) in self.rails.iter().take(8) {
            let axis = nearest_axis(rail);
            let nearest = grid.snap(slid((corner, rail), travelled)[axis]);
            candidates.extend(
                (-4..=4).map(|step| rail / rail[axis] * (nearest + f64::from(step) * grid.size - corner[axis])),
            );
        }
        let cost = |by: &DVec3| {
            let strays = self.rails.iter().filter(|rail| !on_grid(slid(**rail, by.dot(normal)))).count();
            (by.dot(normal) - travelled).abs() + 4.0 * grid.size * strays as f64 / self.rails.len().max(1) as f64
        };
        candidates.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
    }

    pub fn overlay(&self, overlay: &mut Overlay) {
        let normal = self.plane.normal();
        let moved = |corner: &DVec3| match self.rails.iter().find(|(on, _)| on == corner) {
            Some((_, rail)) => corner + rail * (self.distance / rail.dot(normal)),
            None => corner + normal * self.distance,
        };
        overlay.face(&self.corners.iter().map(moved).collect::<Vec<_>>(), colours::ACTIVE);
        self.drag.overlay(self.distance, overlay);
    }
}

/// `held`, and every face of air that faces one of them across a doorway or one wall's thickness, and so on.
fn with_followers(editor: &Editor, held: &[FaceId], plane: Plane) -> Vec<FaceId> {
    let air_polygon = |face: FaceId| {
        let brush = editor.map().brush(face.brush).filter(|brush| brush.kind == BrushKind::Air)?;
        editor.shape(face.brush)?.face_on(&brush.faces.get(face.index as usize)?.plane)
    };
    let (mut faces, mut next) = (held.to_vec(), 0);
    while next < faces.len() && faces.len() < held.len() + MOST_FOLLOWERS {
        let face = faces[next];
        next += 1;
        let Some(polygon) = air_polygon(face) else { continue };
        for brush in editor.world().brushes_touching(polygon.bounds().grown(WALL)) {
            let sides = editor.map().brush(brush).into_iter().flat_map(|brush| brush.faces.iter().zip(0..));
            for (side, index) in
                sides.filter(|(side, _)| side.plane.normal().dot(polygon.plane().normal()) < -0.999_999)
            {
                let other = FaceId { brush, index };
                let is_of_this_wall = plane.distance_to(side.plane.project(polygon.centre())).abs() <= WALL + 1e-3;
                let is_free =
                    !editor.visibility.locked().contains(&crate::Object::Brush(brush)) && !faces.contains(&other);
                if is_of_this_wall && is_free && air_polygon(other).is_some_and(|other| faces_across(&polygon, &other))
                {
                    faces.push(other);
                }
            }
        }
    }
    faces
}

/// Whether two opposite faces overlap when seen along their normal, with no more than a wall between them.
fn faces_across(a: &Polygon, b: &Polygon) -> bool {
    let separates = |from: &Polygon, other: &Polygon| {
        let (corners, others, normal) = (from.corners(), other.corners(), from.plane().normal());
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut outward = edges.map(|(start, end)| (start, (end - start).cross(normal).normalize()));
        outward.any(|(start, out)| others.iter().all(|point| (point - start).dot(out) > -1e-3))
    };
    (-1e-3..=WALL + 1e-3).contains(&a.plane().distance_to(b.centre())) && !separates(a, b) && !separates(b, a)
}
