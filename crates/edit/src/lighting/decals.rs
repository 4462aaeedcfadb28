//! Placing decals.

use glam::DQuat;
use hammerite_bake::keys;
use hammerite_core::{Decal, Edit};

use crate::tools::Placing;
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

    /// The texture that is laid.
    pub fn texture(editor: &Editor) -> &str {
        editor.current_texture().unwrap_or(FIRST_TEXTURE)
    }
}

impl Default for DecalOptions {
    fn default() -> Self {
        Self { width: 64.0, degrees: 0.0, is_baked: false }
    }
}

/// Lays the texture in hand over a wall with each click.
#[derive(Default)]
pub struct DecalTool(Placing);

fn decal_at(editor: &Editor, pointer: &Pointer) -> Option<Decal> {
    let options: DecalOptions = editor.state().copied().unwrap_or_default();
    let (hit, texture) = (editor.wall_under(pointer)?, DecalOptions::texture(editor));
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
        if let Input::Scroll(_, notches) = input {
            let (width, widths) = (&mut editor.state_mut::<DecalOptions>().width, DecalOptions::WIDTHS);
            *width = (*width * GROWTH.powi(notches)).clamp(*widths.start(), *widths.end());
        }
        self.0.input(editor, input, "Add decal", |editor, pointer| decal_at(editor, pointer).map(Edit::AddDecal));
        true
    }

    fn overlay(&self, editor: &Editor, _: &View, overlay: &mut Overlay) {
        let map = editor.document.shown_map();
        let added =
            Object::added(map, editor.map()).into_iter().filter_map(|object| map.decals.get(object.number().into()));
        added.for_each(|decal| overlay.outline(&decal.corners(), colours::HOVER));
        self.0.overlay(overlay);
    }

    fn hint(&self, _: &Editor) -> String {
        self.0.hint("Click: lay the texture in hand on that wall | Ctrl+wheel: size")
    }

    fn is_busy(&self) -> bool {
        self.0.is_busy()
    }
}
