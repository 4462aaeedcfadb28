//! Placing lights.

use glam::DVec3;
use hammerite_core::{Edit, Entity};

use super::{Placing, Tool};
use crate::{Editor, Grid, Input, Overlay, Pointer, Ray, View};

/// Places a light with each click.
#[derive(Default)]
pub struct LightTool(Placing);

/// The edit that adds a light in the air off the wall under the mouse, or over the grid.
pub fn light_at(editor: &Editor, pointer: &Pointer) -> Option<Edit> {
    let position = match editor.wall_under(pointer) {
        Some(hit) => {
            let opposite = editor.wall_along(Ray { origin: hit.in_front(), direction: hit.normal() });
            let room = opposite.map_or(f64::MAX, |other| other.point.distance(hit.point));
            let off = if hit.normal().y > 0.7 { (0.75 * room).min(96.0) } else { (0.5 * room).min(48.0) };
            let exact = hit.point + hit.normal() * off;
            let snapped = Grid { size: editor.grid.size.min(16.0), ..editor.grid }.snap_point(exact);
            if editor.world().is_clear(snapped) { snapped } else { exact }
        }
        None => editor.grid.snap_point(editor.grid_under(pointer)?) + 96.0 * DVec3::Y,
    };
    let mut light = Entity::at("light", position);
    light.properties.set("intensity", 40.0);
    Some(Edit::AddEntity(light))
}

impl Tool for LightTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        self.0.input(editor, input, "Add light", light_at);
        true
    }

    fn overlay(&self, _: &Editor, _: &View, overlay: &mut Overlay) {
        self.0.overlay(overlay);
    }

    fn hint(&self, _: &Editor) -> String {
        self.0.hint("Click: place a light off that wall")
    }

    fn is_busy(&self) -> bool {
        self.0.is_busy()
    }
}
