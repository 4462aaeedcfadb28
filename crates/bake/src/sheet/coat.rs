//! What each texel of a surface reflects and gives off.

use glam::{DVec3, Vec2, Vec3};
use hammerite_core::Decal;
use hammerite_material::srgb;

use super::{Paint, Palette, Sheet};

/// No wall reflects more than this, so that light is always spent in the end.
const WHITEST: f32 = 0.95;

#[derive(Clone, Default)]
pub(crate) struct Coat {
    /// In sRGB.
    albedo: Vec<[u8; 4]>,
    /// Empty unless it glows.
    pub glow: Vec<Vec3>,
    /// The largest part of its texture's mean albedo.
    pub paleness: f32,
}

impl Coat {
    /// `decals` are those that count in the bake, lowest first.
    pub fn new(sheet: &Sheet, palette: &Palette, decals: &[&Decal]) -> Self {
        let surface = sheet.surface();
        let paint = palette.get(&surface.look.texture);
        let decals: Vec<(&Decal, &Paint)> = decals
            .iter()
            .filter(|decal| decal.reaches(surface))
            .map(|decal| (*decal, &**palette.get(&decal.texture)))
            .collect();
        let glows = paint.glows() || decals.iter().any(|(_, paint)| paint.glows());
        let picture_at = |column, row| surface.texel(sheet.point_at(column, row)) / paint.size().as_dvec2();
        let origin = picture_at(0.0, 0.0);
        let (across, down) = (picture_at(1.0, 0.0) - origin, picture_at(0.0, 1.0) - origin);
        let width = across.length().max(down.length()) as f32;
        let mut coat = Self {
            albedo: Vec::with_capacity(sheet.chart.texels()),
            glow: Vec::with_capacity(if glows { sheet.chart.texels() } else { 0 }),
            paleness: paint.texture.mean_albedo.max_element(),
        };
        for (row, column) in (0..sheet.chart.size.y)
            .flat_map(|row| (0..sheet.chart.size.x).map(move |column| (f64::from(row), f64::from(column))))
        {
            let at = (origin + across * column + down * row).fract().as_vec2();
            let (mut albedo, mut glow) = (paint.colour(at, width).truncate(), paint.glow(at, width));
            for (decal, paint) in &decals {
                (albedo, glow) = stamp(decal, paint, sheet, [column, row], (albedo, glow));
            }
            coat.albedo.push(srgb::encode_rgb(albedo.min(Vec3::splat(WHITEST)), 255));
            coat.glow.extend(glows.then_some(glow * sheet.finish.glow));
        }
        coat
    }

    /// A coat with these albedos that does not glow.
    pub fn matte(albedos: impl Iterator<Item = Vec3>) -> Self {
        let albedo = albedos.map(|albedo| srgb::encode_rgb(albedo.min(Vec3::splat(WHITEST)), 255)).collect();
        Self { albedo, ..Self::default() }
    }

    /// How brightly it glows on the whole.
    pub fn mean_glow(&self) -> f32 {
        self.glow.iter().sum::<Vec3>().max_element() / self.glow.len().max(1) as f32
    }

    #[inline]
    pub fn albedo(&self, texel: usize) -> Vec3 {
        self.albedo.get(texel).map_or(Vec3::ZERO, |&albedo| srgb::decode_rgb(albedo))
    }
}

/// Lays a decal over one texel. It may be smaller than the texel, so sixteen points are tried.
fn stamp(decal: &Decal, paint: &Paint, sheet: &Sheet, [column, row]: [f64; 2], under: (Vec3, Vec3)) -> (Vec3, Vec3) {
    let width = (sheet.chart.scale / 8.0 / decal.right.length()) as f32;
    let over = |point: DVec3| match decal.picture_at(point) {
        Some(at) => {
            let at = at.as_vec2().clamp(
                Vec2::splat(width / 2.0).min(Vec2::splat(0.5)),
                Vec2::splat(1.0 - width / 2.0).max(Vec2::splat(0.5)),
            );
            let colour = paint.colour(at, width);
            (under.0.lerp(colour.truncate(), colour.w), under.1.lerp(paint.glow(at, width), colour.w))
        }
        None => under,
    };
    let offset = |step: u32| (f64::from(step) - 1.5) / 4.0;
    let points = (0..16).map(|step| sheet.point_at(column + offset(step % 4), row + offset(step / 4)));
    points.map(over).fold((Vec3::ZERO, Vec3::ZERO), |sum, part| (sum.0 + part.0 / 16.0, sum.1 + part.1 / 16.0))
}
