//! Paints one piece's rectangle of the atlas: its texture under its light, as the viewport shows it.

use glam::{DAffine2, DVec2, DVec3, I64Vec2, UVec2, Vec2, Vec3A};
use hammerite_bake::{Lightmap, LitChart};
use hammerite_material::{Rgba, Texture, srgb};

use crate::export::pieces::Piece;

/// The bits after the point in a place on a texture. Such a place is wrapped with no rounding and no division.
const FRACTION_BITS: u32 = 32;
const ONE: f64 = (1_u64 << FRACTION_BITS) as f64;

pub(super) struct Painter<'a> {
    texture: &'a Texture,
    is_tiled: bool,
    /// From the rectangle to the texture.
    to_texture: DAffine2,
    /// Where the texture is sampled, from the corner of a texel of the atlas.
    samples: Vec<I64Vec2>,
    light: Option<Light>,
}

impl<'a> Painter<'a> {
    /// `point` gives the point of the piece's plane at a place in its rectangle.
    pub fn new(piece: &Piece, point: impl Fn(DVec2) -> DVec3, texture: &'a Texture, light: &Lightmap) -> Self {
        let to_texture = affine(|place| piece.uv(point(place), texture) * texture.colour.size().as_dvec2());
        let steps = to_texture.matrix2;
        let side = (steps.x_axis.length().max(steps.y_axis.length()) - 0.01).clamp(1.0, 3.0).ceil() as u32;
        let sample = |at: u32| fixed(steps * ((UVec2::new(at % side, at / side).as_dvec2() + 0.5) / f64::from(side)));
        Self {
            texture,
            is_tiled: piece.decal.is_none(),
            to_texture,
            samples: (0..side * side).map(sample).collect(),
            light: piece.chart(light).map(|chart| Light::new(chart, light, point)),
        }
    }

    pub fn paint_row(&self, y: u32, row: &mut [Rgba]) {
        let mut corner = fixed(self.to_texture.transform_point2(DVec2::Y * f64::from(y)));
        let (step, share) = (fixed(self.to_texture.matrix2.x_axis), 1.0 / self.samples.len() as f32);
        for (x, texel) in (0..).zip(row) {
            let (albedo, glow, alpha) = self.sums(corner);
            let light = self.light.as_ref().map_or(Vec3A::ONE, |light| light.at(UVec2::new(x, y)));
            let alpha = (alpha as f32 * share + 0.5) as u8;
            *texel = srgb::encode_rgb(shown((albedo * light + glow) * share).into(), alpha);
            corner = corner.wrapping_add(step);
        }
    }

    /// Of the albedo, the glow and the alpha at each sample.
    #[inline]
    fn sums(&self, corner: I64Vec2) -> (Vec3A, Vec3A, u32) {
        let (picture, mut albedo, mut glow, mut alpha) = (&*self.texture.colour, Vec3A::ZERO, Vec3A::ZERO, 0);
        for offset in &self.samples {
            let at = corner.wrapping_add(*offset);
            let colour = picture.at(self.within(at.x, picture.width), self.within(at.y, picture.height));
            (albedo, alpha) = (albedo + srgb::decode_rgb(colour).to_vec3a(), alpha + u32::from(colour[3]));
            if self.texture.emission.is_some() {
                let (at, last) = ((at.as_dvec2() / ONE).as_vec2(), picture.size().as_vec2() - 0.5);
                glow += self.texture.glow(if self.is_tiled { at } else { at.clamp(Vec2::ZERO, last) }).to_vec3a();
            }
        }
        (albedo, glow, alpha)
    }

    /// The column or the row at a place, of the `size` that there are.
    #[inline]
    fn within(&self, place: i64, size: u32) -> u32 {
        let (whole, size) = ((place >> FRACTION_BITS) as i32, size as i32);
        let index = match self.is_tiled {
            true if size & (size - 1) == 0 => whole & (size - 1),
            true => whole.rem_euclid(size),
            false => whole.clamp(0, size - 1),
        };
        index as u32
    }
}

/// A chart's light with every slot added in, since each of its texels is read hundreds of times.
struct Light {
    texels: Vec<Vec3A>,
    size: UVec2,
    /// From a texel of the rectangle to the place of its middle among `texels`.
    to_chart: DAffine2,
}

impl Light {
    fn new(lit: &LitChart, lightmap: &Lightmap, point: impl Fn(DVec2) -> DVec3) -> Self {
        let (size, padding, merged) =
            (lit.chart.size, lit.first_texel() - lit.place.corner, lit.merged_texels(lightmap));
        let rows = merged.chunks(lit.place.size.x as usize).skip(padding.y as usize).take(size.y as usize);
        let texels = rows.flat_map(|row| &row[padding.x as usize..][..size.x as usize]);
        Self {
            texels: texels.map(|texel| Vec3A::from_slice(&texel.map(f32::from))).collect(),
            size,
            to_chart: affine(|place| lit.chart.locate(point(place + 0.5))),
        }
    }

    #[inline]
    fn at(&self, texel: UVec2) -> Vec3A {
        let place = self.to_chart.transform_point2(texel.as_dvec2()).as_vec2();
        let place = place.clamp(Vec2::ZERO, (self.size - 1).as_vec2());
        let cell = place.as_uvec2().min(self.size - 2);
        let (share, above) = (place - cell.as_vec2(), (cell.y * self.size.x + cell.x) as usize);
        let along = |left: usize| self.texels[left].lerp(self.texels[left + 1], share.x);
        along(above).lerp(along(above + self.size.x as usize), share.y)
    }
}

/// The affine map that `function` is.
fn affine(function: impl Fn(DVec2) -> DVec2) -> DAffine2 {
    let origin = function(DVec2::ZERO);
    DAffine2::from_cols(function(DVec2::X) - origin, function(DVec2::Y) - origin, origin)
}

fn fixed(place: DVec2) -> I64Vec2 {
    (place * ONE).as_i64vec2()
}

/// As the viewport's `tone_map` shows it: unchanged up to a half, and then bent towards white.
#[inline]
fn shown(radiance: Vec3A) -> Vec3A {
    let light = radiance.max(Vec3A::ZERO);
    let peak = light.max_element();
    if peak <= 0.5 {
        return light;
    }
    let shown = 0.5 + 0.5 * (peak - 0.5) / peak;
    let lost = peak - shown;
    (light * (shown / peak)).lerp(Vec3A::splat(shown), lost / (lost + 4.0))
}
