//! Placing decals.

use glam::DQuat;
use hammerite_bake::keys;
use hammerite_core::{Decal, Edit};

use crate::{Editor, Input, Object, Overlay, Pointer, Tool, View, colours};

/// The texture that is laid until the designer takes another in hand.
const FIRST_TEXTURE: &str = "!moss";

/// What one notch of the wheel multiplies the width by.
const GROWTH: f64 = 1.125;

/// What the next decal is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecalOptions {
    /// In units. The height follows from the picture.
    pub width: f64,
    /// How far it is turned on its wall, anticlockwise.
    pub degrees: f64,
    /// Whether its colour and emission count in the bake.
    pub is_baked: bool,
}

impl DecalOptions {
    /// The widths that a decal is placed with.
    pub const WIDTHS: std::ops::RangeInclusive<f64> = 1.0..=2048.0;
}

impl Default for DecalOptions {
    fn default() -> Self {
        Self { width: 64.0, degrees: 0.0, is_baked: false }
    }
}

/// Lays the texture in hand over a wall with each click.
#[derive(Default)]
pub struct DecalTool;

fn decal_at(editor: &mut Editor, pointer: &Pointer) -> Option<Decal> {
    let options = *editor.state_mut::<DecalOptions>();
    let (hit, texture) = (editor.wall_under(pointer)?, editor.current_texture().unwrap_or(FIRST_TEXTURE));
    let picture = editor.textures.size(texture).as_dvec2();
    let position = hit.plane.project(hit.point.round());
    let mut decal = Decal::on_wall(texture, position, hit.normal(), picture * options.width / picture.x);
    let turn = DQuat::from_axis_angle(hit.normal(), options.degrees.to_radians());
    (decal.right, decal.up) = (turn * decal.right, turn * decal.up);
    if options.is_baked {
        decal.properties.set(keys::BAKE, true);
    }
    Some(decal)
}

impl Tool for DecalTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match input {
            Input::Hover(pointer) | Input::Drag(pointer) => match decal_at(editor, &pointer) {
                Some(decal) => drop(editor.preview(Ok(Edit::AddDecal(decal)))),
                None => editor.revert(),
            },
            Input::Scroll(pointer, notches) => {
                let (width, widths) = (&mut editor.state_mut::<DecalOptions>().width, DecalOptions::WIDTHS);
                *width = (*width * GROWTH.powi(notches)).clamp(*widths.start(), *widths.end());
                self.input(editor, Input::Hover(pointer));
            }
            Input::Click(_) | Input::DragEnd(_) => drop(editor.commit("Add decal")),
            _ => {}
        }
        true
    }

    fn overlay(&self, editor: &Editor, _: &View, overlay: &mut Overlay) {
        let map = editor.document.shown_map();
        let added =
            Object::added(map, editor.map()).into_iter().filter_map(|object| map.decals.get(object.number().into()));
        added.for_each(|decal| overlay.outline(&decal.corners(), colours::HOVER));
    }

    fn hint(&self, _: &Editor) -> String {
        "Click: lay the texture in hand on that wall | Ctrl+wheel: size | Esc: done".into()
    }
}
