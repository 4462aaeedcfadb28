//! Brushes, side by side, from whole numbers.

use glam::IVec3;
use hammerite_core::{Brush, BrushKind, Face, Look, Plane};

use crate::layout::lifted;
use crate::{Rect, Textures};

/// What the sides of a room or a corridor wear.
pub struct Looks {
    pub floor: Look,
    pub wall: Look,
    pub ceiling: Look,
    pub trim: Look,
}

impl Looks {
    pub fn of(textures: &Textures) -> Self {
        let [floor, wall, ceiling, trim] =
            [&textures.floor, &textures.wall, &textures.ceiling, textures.trim()].map(Look::textured);
        Self { floor, wall, ceiling, trim }
    }
}

/// The side that faces along `outward`, through a point.
pub fn side(outward: IVec3, through: IVec3, look: &Look) -> Face {
    let normal = outward.as_i64vec3();
    let plane = Plane::new(normal.x, normal.y, normal.z, normal.dot(through.as_i64vec3()));
    Face::new(plane.expect("a side faces somewhere, and its numbers are small"), look.clone())
}

pub fn brush(kind: BrushKind, faces: impl IntoIterator<Item = Face>) -> Brush {
    Brush { kind, faces: faces.into_iter().collect(), ..Brush::default() }
}

/// The box over `rect` between two heights. `looks` are for its walls, its top and its bottom.
pub fn cuboid(kind: BrushKind, rect: Rect, [bottom, top]: [i32; 2], [wall, above, below]: [&Look; 3]) -> Brush {
    let (low, high) = (lifted(rect.min, bottom), lifted(rect.max, top));
    let looks = [[wall, wall], [above, below], [wall, wall]];
    let pair = |(axis, [far, near]): (IVec3, [&Look; 2])| [side(axis, high, far), side(-axis, low, near)];
    brush(kind, IVec3::AXES.into_iter().zip(looks).flat_map(pair))
}
