//! Draws the light probes near the camera, and the outlines of the selected decals.

use glam::Vec3;
use hammerite_core::Bounds;

use super::Lighting;
use crate::{Editor, Overlay, View, colours};

/// How far from the eye probes are drawn.
const REACH: f64 = 640.0;

/// The most decals that get an outline.
const MOST_OUTLINES: usize = 256;

pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let map = editor.document.shown_map();
    for decal in editor.selection().decals().take(MOST_OUTLINES).filter_map(|id| map.decals.get(id)) {
        overlay.outline(&decal.corners(), colours::ACTIVE);
    }
    let is_shown = !view.is_flat() && editor.state::<Lighting>().is_some_and(|lighting| lighting.shows_probes);
    let Some(lightmap) = editor.lightmap.as_ref().filter(|_| is_shown) else { return };
    let near = Bounds::new(view.position, view.position).grown(REACH);
    let chunks =
        editor.document.shown_world().chunks_touching(near).into_iter().filter_map(|chunk| lightmap.chunk(chunk.key));
    let probes = chunks.flat_map(|lit| lit.charts.iter().flatten()).flat_map(|lit| &lit.light.probes);
    for probe in probes.filter(|probe| near.contains(probe.position.as_dvec3())) {
        let sides = probe.cube(|source| lightmap.tint(source, 0.0)).0;
        let (mean, [east, west, up, down, south, north]) =
            (sides.iter().sum::<Vec3>() / 6.0, sides.map(Vec3::element_sum));
        let lean = Vec3::new(east - west, up - down, south - north) / (2.0 * mean.element_sum()).max(1e-6);
        overlay.probes.push((probe.position.as_dvec3(), mean, lean));
    }
}
