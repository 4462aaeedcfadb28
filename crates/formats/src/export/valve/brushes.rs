//! The text of a brush.

use std::fmt::{self, Display, Write};

use glam::{DVec3, DVec4};
use hammerite_core::Polygon;

use super::rock::Block;
use super::textures::Wardrobe;
use crate::space::to_quake;

pub(super) fn text(block: &Block, wardrobe: &Wardrobe) -> String {
    let mut text = String::with_capacity(1024) + "{\n";
    let mut sides: Vec<_> = block.shape.polygons().zip(&block.faces).collect();
    // The first face says what the brush is made of.
    sides.sort_by_key(|(_, face)| (face.look.hidden, face.look.is_sky()));
    for (polygon, face) in sides {
        for point in three_points(&polygon).map(to_quake) {
            let _ = write!(text, "( {} ) ", Spelled(&point.to_array()));
        }
        let (texels, (name, stretch)) = (face.look.uv.texel_map(&face.plane), wardrobe.worn(&face.look));
        let [(u, u_scale), (v, v_scale)] = [texels.u * stretch.x, texels.v * stretch.y].map(axis);
        let _ = writeln!(text, "{name} [ {} ] [ {} ] 0 {}", Spelled(&u), Spelled(&v), Spelled(&[u_scale, v_scale]));
    }
    [&text, "}\n"].concat()
}

/// An axis of unit length with its shift, and a scale.
fn axis(row: DVec4) -> ([f64; 4], f64) {
    let length = Some(row.truncate().length()).filter(|length| length.is_normal()).unwrap_or(1.0);
    (to_quake(row.truncate() / length).extend(row.w).to_array(), length.recip())
}

/// Clockwise from outside: whole corners if it has three, and otherwise points of its plane that are well apart.
fn three_points(polygon: &Polygon) -> [DVec3; 3] {
    let whole: Vec<_> = polygon.corners().into_iter().filter(|corner| *corner == corner.round()).collect();
    if whole.len() >= 3 {
        return [whole[0], whole[2 * whole.len() / 3], whole[whole.len() / 3]];
    }
    let (plane, centre) = (polygon.plane(), (polygon.centre() / 16.0).round() * 16.0);
    let (axis, normal, distance) =
        (plane.nearest_axis(), plane.whole_normal().as_dvec3(), plane.coefficients()[3] as f64);
    let on_plane = |mut point: DVec3| {
        point[axis] = 0.0;
        point[axis] = (distance - normal.dot(point)) / normal[axis];
        point
    };
    let (first, second) =
        (DVec3::AXES[(axis + 2) % 3] * 64.0, DVec3::AXES[(axis + 1) % 3] * 64.0 * normal[axis].signum());
    [centre, centre + first, centre + second].map(on_plane)
}

/// Numbers, with spaces between.
pub(super) struct Spelled<'a>(pub &'a [f64]);

impl Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, &number)| {
            f.write_str(if index > 0 { " " } else { "" })?;
            // Most are whole, and an integer is far quicker to write.
            if f64::from(number as i32) == number { (number as i32).fmt(f) } else { number.fmt(f) }
        })
    }
}
