//! Placing lights.

use glam::DVec3;
use hammerite_core::{Edit, Entity};

use super::Tool;
use crate::{Editor, Grid, Input, Pointer, Ray};

/// Places a light with each click.
#[derive(Default)]
pub struct LightTool;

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
        match input {
            Input::Hover(pointer) | Input::Drag(pointer) => match light_at(editor, &pointer) {
                Some(edit) => drop(editor.preview(Ok(edit))),
                None => editor.revert(),
            },
            Input::Click(_) | Input::DragEnd(_) => drop(editor.commit("Add light")),
            _ => {}
        }
        true
    }

    fn hint(&self, _: &Editor) -> String {
        "Click: place a light off that wall | Esc: done".into()
    }
}
