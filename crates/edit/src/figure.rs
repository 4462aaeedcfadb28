//! A figure of a person, for scale.

use glam::DVec3;

use crate::{Editor, Overlay, View, colours};

/// A person 1.75 m tall, as convex pieces: units to the right and up.
const FIGURE: [&[[f64; 2]]; 6] = [
    &[[-2.0, 48.0], [2.0, 48.0], [3.4, 51.0], [3.2, 54.4], [1.4, 56.0], [-1.4, 56.0], [-3.2, 54.4], [-3.4, 51.0]],
    &[[-5.4, 28.0], [5.4, 28.0], [6.2, 45.5], [2.0, 47.5], [-2.0, 47.5], [-6.2, 45.5]],
    &[[-5.0, 0.0], [-1.6, 0.0], [-0.2, 28.0], [-5.4, 28.0]],
    &[[1.6, 0.0], [5.0, 0.0], [5.4, 28.0], [0.2, 28.0]],
    &[[-9.4, 26.0], [-7.2, 26.0], [-6.2, 45.5], [-8.6, 44.0]],
    &[[7.2, 26.0], [9.4, 26.0], [8.6, 44.0], [6.2, 45.5]],
];

/// It stands on the floor under the mouse.
pub(crate) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    if !editor.display.figure {
        return;
    }
    let aim = editor.aim();
    let floor = editor.wall_under(&aim).and_then(|hit| editor.floor_below(hit.point + 12.0 * hit.normal()));
    let Some(feet) = floor.map(|hit| hit.point).or_else(|| editor.grid_under(&aim)) else { return };
    for piece in FIGURE {
        let points = piece.iter().map(|[across, up]| feet + view.right() * across + DVec3::Y * up);
        overlay.polygons.push((points.collect(), colours::faded(colours::ACTIVE, 220)));
    }
    overlay.label(feet + DVec3::Y * (56.0 + 14.0 * view.units_per_point(feet)), "56 · 1.75 m", colours::ACTIVE);
}
