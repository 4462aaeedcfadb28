//! The inspector's section for the selected decals, and the settings of the next one.

use egui::{DragValue, Ui};
use glam::{DQuat, DVec2};
use hammerite_bake::keys;
use hammerite_core::{Decal, Edit, Owner};
use hammerite_edit::{DecalOptions, Editor, Setting};
use hammerite_formats::definitions::FieldKind;

use crate::inspector::settings;
use crate::widgets::{beside, field, named, text_box};

const BAKE_HELP: &str = "Let its colour and emission count in the light";

pub fn applies(editor: &Editor) -> bool {
    editor.selection().decals().next().is_some()
}

/// What the designer thinks of a decal's axes as.
#[derive(Clone, Copy, PartialEq)]
struct Frame {
    size: DVec2,
    degrees: f64,
}

impl Frame {
    fn upright(decal: &Decal, size: DVec2) -> Decal {
        Decal::on_wall("", decal.position, decal.normal().normalize_or(glam::DVec3::Z), size)
    }

    fn of(decal: &Decal) -> Self {
        let upright = Self::upright(decal, DVec2::ONE);
        let degrees = f64::atan2(decal.right.dot(upright.up), decal.right.dot(upright.right)).to_degrees();
        Self { size: 2.0 * DVec2::new(decal.right.length(), decal.up.length()), degrees }
    }

    fn give(self, decal: &mut Decal) {
        let upright = Self::upright(decal, self.size);
        let turn = DQuat::from_axis_angle(upright.normal(), self.degrees.to_radians());
        (decal.right, decal.up) = (turn * upright.right, turn * upright.up);
    }
}

fn length(value: &mut f64) -> DragValue<'_> {
    DragValue::new(value).range(DecalOptions::WIDTHS).clamp_existing_to_range(false).max_decimals(1)
}

fn angle(value: &mut f64) -> DragValue<'_> {
    DragValue::new(value).range(-180.0..=180.0).max_decimals(1).suffix("°")
}

fn change_all(editor: &mut Editor, change: impl Fn(&mut Decal)) {
    let changed = |decal: &std::sync::Arc<Decal>| {
        let mut decal = Decal::clone(decal);
        change(&mut decal);
        Edit::SetDecal(decal)
    };
    let edits = editor.selection().decals().filter_map(|id| editor.map().decals.get(id)).map(changed).collect();
    editor.adjust("Change decal", &Edit::All(edits));
}

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let Some(first) = editor.selection().decals().find_map(|id| editor.map().decals.get(id)).cloned() else { return };
    let (mut texture, mut frame, mut depth) = (first.texture.clone(), Frame::of(&first), first.depth);
    if field(ui, "Texture", |ui| text_box(ui, &mut texture, "")).changed() {
        change_all(editor, |decal| decal.texture.clone_from(&texture));
    }
    if field(ui, "Size", |ui| ui.add(length(&mut frame.size.x)) | named(ui.add(length(&mut frame.size.y)), "Height"))
        .changed()
    {
        change_all(editor, |decal| Frame { size: frame.size, ..Frame::of(decal) }.give(decal));
    }
    if field(ui, "Turn", |ui| ui.add(angle(&mut frame.degrees))).changed() {
        change_all(editor, |decal| Frame { degrees: frame.degrees, ..Frame::of(decal) }.give(decal));
    }
    if field(ui, "Depth", |ui| ui.add(length(&mut depth)))
        .on_hover_text("How far it reaches in front and behind")
        .changed()
    {
        change_all(editor, |decal| decal.depth = depth);
    }
    let owners = editor.selection().decals().map(Owner::Decal).collect();
    let baked = settings::described(keys::BAKE, ["In the bake", BAKE_HELP], FieldKind::Flag, Some(false.into()));
    settings::row(ui, editor, &Setting::new(editor.map(), baked, owners));
}

/// The decal tool's options.
pub fn options(ui: &mut Ui, editor: &mut Editor) {
    ui.strong(DecalOptions::texture(editor)).on_hover_text("Click another in the Textures panel");
    let DecalOptions { width, degrees, is_baked } = editor.state_mut();
    beside(ui, "Width", length(width));
    beside(ui, "Turn", angle(degrees));
    ui.separator();
    ui.checkbox(is_baked, "In the bake").on_hover_text(BAKE_HELP);
}
