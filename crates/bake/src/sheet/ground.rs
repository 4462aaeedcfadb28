//! Terrain, the one surface that is not flat. Its chart is seen from above.

use glam::{DVec3, Vec3};
use hammerite_core::{Ground, Surface, Terrain, World};

use super::{Coat, Palette, Samples, Sheet, Standing};
use crate::trace::{Quad, quads};

/// Samples stand this share of a triangle's width above it. Lower, its neighbours' creases would shade smooth ground.
const LIFT: f64 = 0.08;

/// Samples keep this many units inside a terrain's edge, where its sky usually is.
const MARGIN: f64 = 1.5;

/// The textures that any ground may wear.
pub(crate) fn ground_textures(world: &World) -> impl Iterator<Item = &str> {
    let listed = world.map().terrains.iter().map(|terrain| terrain.layers.iter().map(|name| &**name));
    listed.flat_map(|names| names.chain(Terrain::USUAL_LAYERS))
}

/// A cell's two triangles are one quad only where they are level, or on one slope.
pub(crate) fn ground_quads(surface: &Surface, owner: u32) -> Vec<Quad> {
    let mut all = Vec::with_capacity(surface.triangles.len());
    let (mut start, mut plane) = (0, DVec3::ZERO);
    let normals = surface.corners().map(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero());
    for (end, normal) in normals.chain([DVec3::NAN]).enumerate() {
        if !normal.abs_diff_eq(plane, 1e-9) {
            all.extend(quads(&surface.points, &surface.triangles[start..end], plane, owner, false));
            (start, plane) = (end, normal);
        }
    }
    all
}

/// The point of the ground at each texel of a plot.
fn points_on(sheet: &Sheet, ground: &Ground) -> impl Iterator<Item = DVec3> {
    let (inland, stride) = (ground.terrain().footprint().grown(-MARGIN), ground.surface_stride());
    let on_ground = move |texel| ground.under_coarse(sheet.grid_point(texel).max(inland.min).min(inland.max), stride);
    (0..sheet.chart.texels()).map(on_ground)
}

/// A sample for each texel of a plot.
pub(crate) fn ground_samples(sheet: &Sheet, ground: &Ground, world: &World) -> Samples {
    let terrain = ground.terrain();
    let width = terrain.spacing() * f64::from(ground.surface_stride());
    let clearance = (sheet.bounds().tolerance() * 4.0).max((LIFT * width) as f32);
    let normal_stride = ((sheet.chart.scale / terrain.spacing() / 2.0) as u32).max(1).next_power_of_two();
    let mut samples = Samples::default();
    samples.clearance = clearance;
    for point in points_on(sheet, ground) {
        let normal = ground.normal(point, normal_stride);
        let lifted = point + DVec3::Y * f64::from(clearance) / normal.y.max(0.3);
        samples.points.push(lifted.as_vec3());
        samples.normals.push(normal.as_vec3());
        samples.standings.push(if world.is_clear(lifted) { Standing::Inside } else { Standing::Missing });
    }
    samples.shrink();
    samples
}

/// A colour for each texel of a plot.
pub(crate) fn ground_coat(sheet: &Sheet, ground: &Ground, palette: &Palette) -> Coat {
    let (terrain, stride) = (ground.terrain(), ground.surface_stride());
    let layers = ground.plot(sheet.chunk.key).map_or(vec![0], |plot| terrain.field().layers_among(plot.grown(stride)));
    let colours: Vec<Vec3> =
        layers.iter().map(|&layer| palette.get(terrain.texture(layer)).texture.mean_albedo).collect();
    let albedo =
        |point| layers.iter().zip(&colours).map(|(&layer, colour)| colour * ground.weight(point, layer) as f32).sum();
    Coat::matte(points_on(sheet, ground).map(albedo))
}
