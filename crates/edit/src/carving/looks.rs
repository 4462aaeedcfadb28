//! The looks that a new brush inherits: floor from floor, ceiling from ceiling, wall from wall.

use glam::DVec3;
use hammerite_core::{BrushKind, FaceId, Look, Map, Plane};

use crate::{Editor, Ray, WallHit};

/// A surface that faces up at least this steeply is a floor.
const LEVEL: f64 = 0.7;

/// A look for each way that a face can be seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Looks {
    /// For faces seen from above.
    pub floor: Look,
    /// For faces seen from the side.
    pub wall: Look,
    /// For faces seen from below.
    pub ceiling: Look,
}

impl Default for Looks {
    fn default() -> Self {
        Self { floor: Look::textured("floor"), wall: Look::textured("wall"), ceiling: Look::textured("ceiling") }
    }
}

impl Looks {
    /// The looks of the room in front of `hit`. Sky and liquids are not inherited.
    pub fn around(editor: &Editor, hit: &WallHit) -> Self {
        if editor.map().terrains.get(hit.face.brush.0.into()).is_some() {
            return Self {
                floor: Look::textured("dirt"),
                wall: Look::textured("rock"),
                ceiling: Look::textured("rock"),
            };
        }
        let origin = hit.point + hit.normal();
        let ways = [DVec3::NEG_Z, DVec3::Z, DVec3::NEG_X, DVec3::X, DVec3::Y, DVec3::NEG_Y];
        let others = ways.into_iter().filter_map(|direction| editor.wall_along(Ray { origin, direction }));
        let mut looks = Self::default();
        // Under the sky no wall may be in sight, and then the sides of what is drawn on serve.
        let sides = editor.map().brush(hit.face.brush).map_or(0, |brush| brush.faces.len() as u32);
        let own = (0..sides).map(|index| FaceId { index, ..hit.face });
        own.chain(others.chain([*hit]).map(|hit| hit.face)).for_each(|face| looks.inherit(editor.map(), face));
        looks
    }

    fn inherit(&mut self, map: &Map, id: FaceId) {
        let Some((brush, face)) = map.brush(id.brush).zip(map.face(id)) else { return };
        if brush.kind != BrushKind::Volume && !face.look.is_sky() {
            match brush.kind.seen(&face.plane).normal().y {
                LEVEL.. => self.floor = face.look.clone(),
                up if up < -LEVEL => self.ceiling = face.look.clone(),
                _ => self.wall = face.look.clone(),
            }
        }
    }

    /// The look for a face whose plane, turned the way that it is seen from, is `seen`.
    pub fn facing(&self, seen: &Plane) -> Look {
        match seen.normal().y {
            LEVEL.. => self.floor.clone(),
            up if up < -LEVEL => self.ceiling.clone(),
            _ => self.wall.clone(),
        }
    }
}
