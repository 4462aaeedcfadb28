//! A box that stands on a wall or on the grid.

use glam::{DMat3, DVec3};
use hammerite_core::{Bounds, Brush, BrushKind, EditError, Face, Plane, keys};

use super::Looks;

/// Coordinates on a wall: X runs along it, Y up it, and Z out of it into the air.
///
/// On a wall that faces along an axis, X and Y are world coordinates, so the world's grid is also the frame's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The wall, facing the air. Z is zero on it.
    pub plane: Plane,
    /// The world directions of X, Y and Z. They may be left-handed.
    pub axes: DMat3,
}

impl Frame {
    /// The frame of a wall.
    pub fn on(plane: Plane) -> Self {
        let normal = plane.normal();
        let (along, up) = match plane.axis() {
            Some(0) => (DVec3::Z, DVec3::Y),
            Some(1) => (DVec3::X, DVec3::Z),
            Some(_) => (DVec3::X, DVec3::Y),
            None => {
                let along = DVec3::Y.cross(normal).normalize_or(DVec3::X);
                (along, normal.cross(along))
            }
        };
        Self { plane, axes: DMat3::from_cols(along, up, normal) }
    }

    /// A point of the world, in this frame.
    pub fn local(&self, point: DVec3) -> DVec3 {
        self.axes.transpose() * point - DVec3::Z * self.plane.distance()
    }

    /// A point of this frame, in the world.
    pub fn world(&self, local: DVec3) -> DVec3 {
        self.axes * (local + DVec3::Z * self.plane.distance())
    }

    /// The corners of a box's side on the wall.
    pub fn rectangle(&self, Bounds { min, max }: Bounds) -> [DVec3; 4] {
        [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)].map(|(x, y)| self.world(DVec3::new(x, y, 0.0)))
    }

    /// The plane at depth `z` that faces out of the wall. At zero it is the wall's own, exactly.
    pub fn layer(&self, z: f64) -> Result<Plane, EditError> {
        Ok(if z == 0.0 { self.plane } else { self.plane.pushed(z)? })
    }

    /// The plane through a point of this frame, with a normal given in it.
    pub fn facing(&self, normal: DVec3, point: DVec3) -> Result<Plane, EditError> {
        Ok(Plane::facing(self.axes * normal, self.world(point))?)
    }
}

/// What a drawing gesture marks out.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// The wall or grid that it was drawn on.
    pub frame: Frame,
    /// Its extent in that frame. One of its Z sides is on the wall.
    pub bounds: Bounds,
    /// What it should become.
    pub kind: BrushKind,
    /// The looks that it inherits.
    pub looks: Looks,
    /// Whether it is air pushed into a wall, whose face on the wall is its entrance.
    pub is_pushed: bool,
    /// Whether that entrance is open, so that it extends the room instead of making a new one.
    pub is_open: bool,
}

impl Block {
    /// The plane of its entrance, facing out of it, if it has one.
    pub fn entrance(&self) -> Option<Plane> {
        self.is_pushed.then_some(self.frame.plane)
    }

    /// A brush of its kind and looks on any `planes`.
    pub fn brush_on(&self, planes: impl IntoIterator<Item = Plane>) -> Brush {
        let face = |plane: Plane| {
            let mut face = Face::new(plane, self.looks.facing(&self.kind.seen(&plane)));
            if self.is_open && self.entrance() == Some(plane) {
                face.properties.set(keys::PORTAL_OPEN, true);
            }
            face
        };
        Brush { kind: self.kind, faces: planes.into_iter().map(face).collect(), ..Brush::default() }
    }

    /// The box that fills it.
    pub fn cuboid(&self) -> Result<Brush, EditError> {
        let (frame, Bounds { min, max }) = (&self.frame, self.bounds);
        let mut planes = vec![frame.layer(max.z)?, frame.layer(min.z)?.flipped()];
        for axis in [DVec3::X, DVec3::Y] {
            planes.extend([frame.facing(axis, max)?, frame.facing(-axis, min)?]);
        }
        planes.sort_by_key(|plane| (plane.nearest_axis(), plane.normal()[plane.nearest_axis()] < 0.0));
        Ok(self.brush_on(planes))
    }
}
