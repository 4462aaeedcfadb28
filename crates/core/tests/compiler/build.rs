//! Short ways to say what is in a level.

use glam::{DVec3, IVec3};
use hammerite_core::{Bounds, Brush, BrushKind, Face, Look, Map, Plane, World, compile};

pub fn cuboid(kind: BrushKind, low: [i32; 3], high: [i32; 3]) -> Brush {
    let [low, high] = [low, high].map(|corner| IVec3::from_array(corner).as_dvec3());
    Brush::cuboid(kind, Bounds::new(low, high), &Look::textured("wall")).unwrap()
}

pub fn air(low: [i32; 3], high: [i32; 3]) -> Brush {
    cuboid(BrushKind::Air, low, high)
}

pub fn solid(low: [i32; 3], high: [i32; 3]) -> Brush {
    cuboid(BrushKind::Solid, low, high)
}

pub fn from_planes(kind: BrushKind, planes: &[[i64; 4]]) -> Brush {
    Brush::new(kind, planes.iter().map(|&[a, b, c, d]| Plane::new(a, b, c, d).unwrap()), &Look::textured("wall"))
}

/// Upright air with `sides` sides round the Y axis, between two heights.
pub fn prism(sides: u32, radius: f64, [floor, ceiling]: [i64; 2]) -> Brush {
    let mut brush = from_planes(BrushKind::Air, &[[0, 1, 0, ceiling], [0, -1, 0, -floor]]);
    for side in 0..sides {
        let (sine, cosine) = (f64::from(side) * std::f64::consts::TAU / f64::from(sides)).sin_cos();
        brush.faces.push(Face::new(Plane::nearest(DVec3::new(cosine, 0.0, sine), radius).unwrap(), Look::default()));
    }
    brush
}

/// `brush` turned about the origin by a whole quaternion and then moved, with no rounding.
pub fn placed(mut brush: Brush, [w, x, y, z]: [i64; 4], offset: [i64; 3]) -> Brush {
    let rows = [
        [w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)],
        [2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)],
        [2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z],
    ];
    let dot = |a: [i64; 3], b: [i64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    for face in &mut brush.faces {
        let [a, b, c, d] = face.plane.coefficients();
        let normal = rows.map(|row| dot(row, [a, b, c]));
        let distance = d * (w * w + x * x + y * y + z * z) + dot(normal, offset);
        face.plane = Plane::new(normal[0], normal[1], normal[2], distance).unwrap();
    }
    brush
}

/// Ids count from 1, in program order.
pub fn map_of(brushes: impl IntoIterator<Item = Brush>) -> Map {
    let mut map = Map::default();
    for brush in brushes {
        map.push_brush(brush);
    }
    map
}

pub fn compiled(map: &Map) -> World {
    compile(map, &World::default())
}

pub fn at(x: i32, y: i32, z: i32) -> DVec3 {
    IVec3::new(x, y, z).as_dvec3()
}

#[track_caller]
pub fn assert_close(got: f64, want: f64) {
    assert!((got - want).abs() <= 1e-7 * want.abs() + 1e-3, "got {got}, want {want}");
}
