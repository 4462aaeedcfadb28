//! Each editor's way of laying a texture on a face, as two rows to multiply a point by.

use glam::{DMat2, DVec2, DVec3, DVec4};

/// Every Quake tool reads a scale of zero as one.
fn row(axis: DVec3, scale: f64, shift: f64) -> DVec4 {
    (axis / if scale == 0.0 { 1.0 } else { scale }).extend(shift)
}

/// Quake's own: along the world axis nearest `normal`, turned about it. Ties go to Z, then X.
pub(super) fn standard(normal: DVec3, [shift_s, shift_t, degrees, scale_s, scale_t]: [f64; 5]) -> [DVec4; 2] {
    let size = normal.abs();
    let tie = 1e-9;
    let (across, up) = if size.z + tie >= size.x.max(size.y) {
        (DVec3::X, DVec3::Y)
    } else if size.x + tie >= size.y {
        (DVec3::Y, DVec3::Z)
    } else {
        (DVec3::X, DVec3::Z)
    };
    let (sin, cos) = degrees.to_radians().sin_cos();
    [row(across * cos + up * sin, scale_s, shift_s), row(across * sin - up * cos, scale_t, shift_t)]
}

/// For a face whose own numbers cannot be read.
pub(super) fn unaligned(normal: DVec3) -> [DVec4; 2] {
    standard(normal, [0.0; 5])
}

/// One row of Valve 220 or Source: an axis and a shift, then a scale.
pub(super) fn valve([x, y, z, shift]: [f64; 4], scale: f64) -> DVec4 {
    row(DVec3::new(x, y, z), scale, shift)
}

/// Radiant's brush primitives: a matrix over a level direction in the face and the one straight down it.
pub(super) fn primitive(normal: DVec3, matrix: [[f64; 3]; 2]) -> [DVec4; 2] {
    let normal = normal.map(|part| if part.abs() < 1e-6 { 0.0 } else { part });
    let across = DVec3::Z.cross(normal).normalize_or(DVec3::Y);
    let down = across.cross(normal);
    matrix.map(|[a, b, shift]| (across * a + down * b).extend(shift))
}

/// QuArK's: the first point is the texture's corner, and the others lie 128 texels to its right and above it.
pub(super) fn quark(corner: DVec3, right: DVec3, above: DVec3) -> Option<[DVec4; 2]> {
    let (s, t) = ((right - corner) / 128.0, (corner - above) / 128.0);
    let gram = DMat2::from_cols_array(&[s.dot(s), s.dot(t), s.dot(t), t.dot(t)]);
    let row = |weights: DVec2| {
        let axis = s * weights.x + t * weights.y;
        axis.extend(-axis.dot(corner))
    };
    gram.try_inverse().map(|inverse| [row(inverse.x_axis), row(inverse.y_axis)])
}
