//! The names of rooms and doorways.

use egui::Ui;
use hammerite_core::{BrushId, BrushKind, Edit, Owner, keys};
use hammerite_edit::Editor;

use super::common;
use crate::widgets::{self, field};

fn is_air_brush(editor: &Editor, id: BrushId) -> bool {
    editor.map().brush(id).is_some_and(|brush| brush.kind == BrushKind::Air)
}

pub fn is_air(editor: &Editor) -> bool {
    editor.selection().brushes().take(super::MOST_INSPECTED).any(|id| is_air_brush(editor, id))
}

pub fn is_face_of_air(editor: &Editor) -> bool {
    editor.selection().faces.get_min().is_some_and(|face| is_air_brush(editor, face.brush))
}

fn rooms(editor: &Editor) -> Box<dyn Iterator<Item = Owner> + '_> {
    Box::new(editor.selection().brushes().filter(|id| is_air_brush(editor, *id)).map(Owner::Brush))
}

fn faces(editor: &Editor) -> Box<dyn Iterator<Item = Owner> + '_> {
    Box::new(editor.selection().faces.iter().copied().map(Owner::Face))
}

fn name(ui: &mut Ui, editor: &mut Editor, owners: fn(&Editor) -> Box<dyn Iterator<Item = Owner> + '_>, key: &str) {
    let names =
        owners(editor).map(|owner| editor.map().properties_of(owner).and_then(|it| it.text(key)).unwrap_or_default());
    let shared = common(names).map(str::to_string);
    let (hint, mut text) = (if shared.is_some() { "Unnamed" } else { "Mixed" }, shared.unwrap_or_default());
    if field(ui, "Name", |ui| widgets::text_box(ui, &mut text, hint)).changed() {
        let value = (!text.is_empty()).then(|| text.into());
        editor.adjust("Rename", &Edit::SetProperty { owners: owners(editor).collect(), key: key.into(), value });
    }
}

pub fn room(ui: &mut Ui, editor: &mut Editor) {
    name(ui, editor, rooms, keys::ROOM_NAME);
}

pub fn doorway(ui: &mut Ui, editor: &mut Editor) {
    name(ui, editor, faces, keys::PORTAL_NAME);
    let is_open = |owner| editor.map().properties_of(owner).and_then(|it| it.flag(keys::PORTAL_OPEN)) == Some(true);
    let shared = common(faces(editor).map(is_open));
    let mut open = shared.unwrap_or_default();
    let switch = egui::Checkbox::new(&mut open, "Join the two sides").indeterminate(shared.is_none());
    if field(ui, "Open", |ui| ui.add(switch)).changed() {
        let (owners, key) = (faces(editor).collect(), keys::PORTAL_OPEN.into());
        editor.apply("Open or close doorway", &Edit::SetProperty { owners, key, value: open.then_some(true.into()) });
    }
}
