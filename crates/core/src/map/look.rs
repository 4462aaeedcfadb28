//! What a face looks like, and how its texture is laid on it.
//!
//! Functions here take the plane as it is *seen*: facing out of a solid, or into an air brush.

use std::sync::Arc;

use glam::{DAffine2, DAffine3, DVec2, DVec3, DVec4};
use serde::{Deserialize, Serialize};

use crate::Plane;

/// How many texels cover one unit before a face's [`Uv`] applies.
pub const TEXELS_PER_UNIT: f64 = 4.0;

/// Whether a texture makes its face an opening to the sky.
pub fn is_sky_texture(name: &str) -> bool {
    last_part(name).as_bytes().get(..4).is_some_and(|prefix| prefix.eq_ignore_ascii_case(b"sky_"))
}

/// Whether a texture's alpha cuts holes in its face.
pub fn is_mask_texture(name: &str) -> bool {
    last_part(name).starts_with('!')
}

fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Everything about a face that shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// The texture's name; empty for none.
    pub texture: Arc<str>,
    /// How the texture is shifted, scaled, turned and sheared.
    pub uv: Uv,
    /// Units per lightmap texel.
    pub lightmap_scale: f64,
    /// Not drawn, though still a wall.
    pub hidden: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { texture: Arc::default(), uv: Uv::IDENTITY, lightmap_scale: Self::DEFAULT_LIGHTMAP_SCALE, hidden: false }
    }
}

impl Look {
    /// Units per lightmap texel, unless a face says otherwise.
    pub const DEFAULT_LIGHTMAP_SCALE: f64 = 16.0;

    /// The default look with this texture.
    pub fn textured(texture: impl Into<Arc<str>>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    /// Whether it is an opening to the sky.
    pub fn is_sky(&self) -> bool {
        is_sky_texture(&self.texture)
    }

    /// Whether its texture's alpha cuts holes in it.
    pub fn is_mask(&self) -> bool {
        is_mask_texture(&self.texture)
    }

    /// Whether every number in it is finite.
    pub fn is_finite(&self) -> bool {
        self.uv.0.iter().all(|part| part.is_finite()) && self.lightmap_scale.is_finite()
    }
}

/// `[a, b, c, d, e, f]` takes the projected texel `(s, t)` to `(a·s + c·t + e, b·s + d·t + f)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Uv(pub [f64; 6]);

impl Default for Uv {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Uv {
    /// The plain projection.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    /// The world directions of `s` and `t` on a face, chosen so that its texture reads upright and unmirrored.
    pub fn axes(seen: &Plane) -> [DVec3; 2] {
        let axis = seen.nearest_axis();
        match (axis, seen.whole_normal()[axis] > 0) {
            (0, true) => [DVec3::NEG_Z, DVec3::NEG_Y],
            (0, false) => [DVec3::Z, DVec3::NEG_Y],
            (1, true) => [DVec3::X, DVec3::Z],
            (1, false) => [DVec3::X, DVec3::NEG_Z],
            (_, true) => [DVec3::X, DVec3::NEG_Y],
            (_, false) => [DVec3::NEG_X, DVec3::NEG_Y],
        }
    }

    /// The texel at `point` under the plain projection.
    pub fn projected(seen: &Plane, point: DVec3) -> DVec2 {
        DVec2::from_array(Self::axes(seen).map(|axis| axis.dot(point))) * TEXELS_PER_UNIT
    }

    /// As a transform from projected texels to the texture's.
    pub fn affine(&self) -> DAffine2 {
        DAffine2::from_cols_array(&self.0)
    }

    /// From a transform, less the float noise that would otherwise show in files and inspectors.
    pub fn from_affine(affine: DAffine2) -> Self {
        let tidy = |value: f64, tolerance: f64| {
            let round = (value * 1024.0).round() / 1024.0;
            (if (round - value).abs() < tolerance { round } else { value }) + 0.0
        };
        let parts = affine.to_cols_array();
        Self(std::array::from_fn(|index| tidy(parts[index], if index < 4 { 1e-9 } else { 1e-6 })))
    }

    /// The texel at `point`, counted right and down from the picture's top left.
    pub fn texel(&self, seen: &Plane, point: DVec3) -> DVec2 {
        self.affine().transform_point2(Self::projected(seen, point))
    }

    /// The same mapping, as a function of world position.
    pub fn texel_map(&self, seen: &Plane) -> TexelMap {
        let ([a, b, c, d, e, f], [s, t]) = (self.0, Self::axes(seen).map(|axis| axis * TEXELS_PER_UNIT));
        TexelMap { u: (s * a + t * c).extend(e), v: (s * b + t * d).extend(f) }
    }
}

/// Texels as an affine function of world position: `u · (x, y, z, 1)`, and the same for `v`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexelMap {
    /// Gives the texel's column.
    pub u: DVec4,
    /// Gives the texel's row.
    pub v: DVec4,
}

impl TexelMap {
    /// The mapping that puts three texels at three points, unless the points are in line.
    pub fn through(points: [DVec3; 3], texels: [DVec2; 3]) -> Option<Self> {
        let (along, across) = (points[1] - points[0], points[2] - points[0]);
        let normal = along.cross(across);
        let (first, second) = (across.cross(normal), normal.cross(along));
        let row = |[a, b, c]: [f64; 3]| {
            let slope = (first * (b - a) + second * (c - a)) / normal.length_squared();
            slope.extend(a - slope.dot(points[0]))
        };
        let (u, v) = (row(texels.map(|texel| texel.x)), row(texels.map(|texel| texel.y)));
        (u.is_finite() && v.is_finite()).then_some(Self { u, v })
    }

    /// The texel at `point`.
    #[inline]
    pub fn texel(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.u.dot(point.extend(1.0)), self.v.dot(point.extend(1.0)))
    }

    /// The mapping that has travelled with `transform`.
    pub fn moved(&self, transform: &DAffine3) -> Self {
        let back = transform.inverse();
        let row =
            |row: DVec4| (back.matrix3.transpose() * row.truncate()).extend(row.dot(back.translation.extend(1.0)));
        Self { u: row(self.u), v: row(self.v) }
    }

    /// The [`Uv`] that gives these texels everywhere on a face.
    pub fn on(&self, seen: &Plane) -> Uv {
        let (dropped, normal) = (seen.nearest_axis(), seen.long_normal());
        let rise = DVec3::AXES[dropped] / normal[dropped];
        let [s, t] = Uv::axes(seen).map(|axis| {
            let step = (axis - rise * normal.dot(axis)).extend(0.0) / TEXELS_PER_UNIT;
            DVec2::new(self.u.dot(step), self.v.dot(step))
        });
        Uv::from_affine(DAffine2::from_cols(s, t, self.texel(rise * seen.d() as f64)))
    }
}

/// Where a face's texture was before the face moved, so that it can be put back on it afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvAnchor(TexelMap);

impl UvAnchor {
    /// Notes where `uv` lays the texture on a face.
    pub fn capture(uv: &Uv, seen: &Plane) -> Self {
        Self(uv.texel_map(seen))
    }

    /// The [`Uv`] that shows the same texels on the face now that `moved` has taken it to `seen`.
    /// It is exact also when the face has turned onto other projection axes.
    pub fn apply(&self, moved: &DAffine3, seen: &Plane) -> Uv {
        self.0.moved(moved).on(seen)
    }
}
