//! Moving, adding and removing the corners of brushes, which stay convex.

use glam::{DAffine3, DVec3};

use super::hull::{SAME_CORNER, distinct_corners, hull};
use super::{CornerSet, positive, solids};
use crate::{Bounds, Brush, BrushId, Convex, EditError, Face, Map, Plane};

pub(crate) fn move_vertices(
    map: &mut Map,
    brushes: &[BrushId],
    vertices: &[DVec3],
    by: DVec3,
    lock: bool,
) -> Result<(), EditError> {
    EditError::unless_finite(by.is_finite())?;
    let vertices: &CornerSet = &vertices.iter().copied().collect();
    let to = |corner: DVec3| Some(if vertices.contains(corner) { corner + by } else { corner });
    Reshaping { to: &to, extra: None, shift: by, lock, keeps_corners: true }.apply_at(map, brushes, vertices)
}

pub(crate) fn remove_vertices(map: &mut Map, brushes: &[BrushId], vertices: &[DVec3]) -> Result<(), EditError> {
    let vertices: &CornerSet = &vertices.iter().copied().collect();
    Reshaping::to(&|corner| (!vertices.contains(corner)).then_some(corner)).apply_at(map, brushes, vertices)
}

pub(crate) fn add_vertex(map: &mut Map, brushes: &[BrushId], at: DVec3) -> Result<(), EditError> {
    EditError::unless_finite(at.is_finite())?;
    let solids = solids(map, brushes)?;
    Reshaping { extra: Some(at), keeps_corners: true, ..Reshaping::to(&Some) }.apply(map, solids)
}

pub(crate) fn snap_vertices(map: &mut Map, brushes: &[BrushId], grid: f64) -> Result<(), EditError> {
    let (grid, solids) = (positive("the grid", grid)?, solids(map, brushes)?);
    Reshaping::to(&|corner| Some((corner / grid).round() * grid)).apply(map, solids)
}

struct Reshaping<'a> {
    /// Where each corner goes, if it stays.
    to: &'a dyn Fn(DVec3) -> Option<DVec3>,
    extra: Option<DVec3>,
    /// How far the corners that move go, if they all go alike.
    shift: DVec3,
    lock: bool,
    /// Whether a corner that would end up inside the brush is a reason to refuse.
    keeps_corners: bool,
}

impl<'a> Reshaping<'a> {
    fn to(to: &'a dyn Fn(DVec3) -> Option<DVec3>) -> Self {
        Self { to, extra: None, shift: DVec3::ZERO, lock: false, keeps_corners: false }
    }

    fn apply_at(&self, map: &mut Map, brushes: &[BrushId], vertices: &CornerSet) -> Result<(), EditError> {
        let mut solids = solids(map, brushes)?;
        solids.retain(|(_, shape)| shape.corners().into_iter().any(|corner| vertices.contains(corner)));
        if solids.is_empty() {
            return Err(EditError::refused("none of those brushes has a corner there"));
        }
        self.apply(map, solids)
    }

    fn apply(&self, map: &mut Map, solids: Vec<(Brush, Convex)>) -> Result<(), EditError> {
        // A plane that was made for one brush serves its neighbours too, so that they go on abutting.
        let mut made: Vec<(Bounds, Vec<Plane>)> = Vec::new();
        for (brush, shape) in solids {
            let corners = shape.corners().into_iter().filter_map(self.to);
            let points = distinct_corners(corners.chain(self.extra));
            let reach = Bounds::around(points.iter().copied()).grown(SAME_CORNER);
            let neighbours = made.iter().filter(|(other, _)| other.touches(&reach)).flat_map(|(_, planes)| planes);
            let reshaped = self.reshaped(&brush, &shape, &points, neighbours.copied())?;
            let new = reshaped.faces.iter().map(|face| face.plane).filter(|plane| brush.face_on(plane).is_none());
            let slanted: Vec<_> = new.filter(|it| it.axis().is_none()).flat_map(|it| [it, it.flipped()]).collect();
            made.extend((!slanted.is_empty()).then_some((reach, slanted)));
            map.set_brush(reshaped);
        }
        Ok(())
    }

    fn reshaped(
        &self,
        brush: &Brush,
        shape: &Convex,
        points: &[DVec3],
        made: impl Iterator<Item = Plane>,
    ) -> Result<Brush, EditError> {
        let shift = DAffine3::from_translation(self.shift);
        let shifted = shape.planes().iter().filter_map(|plane| plane.transformed(&shift, DVec3::ZERO).ok());
        let known: Vec<Plane> = shape.planes().iter().copied().chain(shifted).chain(made).collect();
        let new = Convex::new(hull(points, &known)?)?;
        if self.keeps_corners {
            let is_buried = |point: &DVec3| new.planes().iter().all(|plane| plane.distance_to(*point) < -SAME_CORNER);
            if points.iter().any(is_buried) {
                return Err(EditError::refused("a brush must stay convex, and that would dent one"));
            }
            if shape.planes().iter().any(|plane| new.planes().contains(&plane.flipped())) {
                return Err(EditError::refused("that would turn a brush inside out"));
            }
        }
        let rims: Vec<(&Face, Vec<DVec3>)> =
            brush.faces.iter().filter_map(|face| Some((face, shape.face_on(&face.plane)?.corners()))).collect();
        Ok(brush.refitted(&new, |plane| self.heir(brush, &rims, plane)))
    }

    /// The face for a new plane: the old one that has most of its corners there now.
    fn heir(&self, brush: &Brush, rims: &[(&Face, Vec<DVec3>)], plane: Plane) -> Face {
        let claim = |(face, rim): &(&Face, Vec<DVec3>)| {
            let moved = rim.iter().filter_map(|corner| (self.to)(*corner));
            let mut on_plane =
                moved.filter(|corner| plane.distance_to(*corner).abs() <= SAME_CORNER).collect::<Vec<_>>();
            on_plane.dedup();
            on_plane.len().min(3) as f64 + 0.4 * face.plane.normal().dot(plane.normal())
        };
        let Some((face, rim)) = rims.iter().max_by(|a, b| claim(a).total_cmp(&claim(b))) else {
            return brush.new_face(plane, brush.kind);
        };
        let goes_whole = rim.iter().all(|corner| (self.to)(*corner) == Some(corner + self.shift));
        let shift = if goes_whole && face.is_uv_locked(self.lock) { self.shift } else { DVec3::ZERO };
        face.carried(plane, brush.kind, &DAffine3::from_translation(shift))
    }
}
