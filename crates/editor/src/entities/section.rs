//! The inspector's section for the selected entities: their class, their turn, and the fields that they share.

use egui::{Popup, ScrollArea, Ui, vec2};
use egui_material_icons::icons::ICON_EXPAND_MORE;
use hammerite_core::Owner;
use hammerite_edit::Editor;

use crate::inspector::{common, settings};
use crate::theme;
use crate::widgets::{self, field, vector_field};

pub fn applies(editor: &Editor) -> bool {
    let mut brushes = editor.selection().brushes().take(crate::inspector::MOST_INSPECTED);
    editor.selection().entities().next().is_some()
        || brushes.any(|id| editor.map().brush(id).is_some_and(|it| it.entity.is_some()))
}

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let (inspection, map) = (editor.inspection(), editor.map().clone());
    let entities = || {
        inspection.owners.iter().filter_map(|it| if let Owner::Entity(id) = it { map.entities.get(*id) } else { None })
    };
    let Some(first) = entities().next() else { return };
    class(ui, editor, common(entities().map(|entity| &entity.class)), first.position.is_some());
    let mut rotation = first.rotation;
    if first.position.is_some() && vector_field(ui, "Rotation", &mut rotation, 1.0) {
        let changed = rotation.cmpne(first.rotation);
        editor.change_entities("Turn", |it| it.rotation = glam::DVec3::select(changed, rotation, it.rotation));
    }
    let elsewhere = crate::lighting::light::own_keys(editor);
    inspection
        .class
        .iter()
        .filter(|it| !elsewhere.contains(&it.field.key))
        .for_each(|it| settings::row(ui, editor, it));
}

fn class(ui: &mut Ui, editor: &mut Editor, shared: Option<&String>, is_point: bool) {
    let (definitions, mut name) = (editor.definitions().clone(), shared.cloned().unwrap_or_default());
    field(ui, "Class", |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let size = vec2(ui.available_width() - theme::ROW - 3.0, theme::ROW);
        let text_box =
            ui.allocate_ui(size, |ui| widgets::text_box(ui, &mut name, if shared.is_some() { "" } else { "Mixed" }));
        Popup::menu(&widgets::icon_button(ui, ICON_EXPAND_MORE, "Choose a class", false, theme::ROW)).show(|ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                for class in definitions.classes.values().filter(|class| class.kind.brushes().is_none() == is_point) {
                    ui.selectable_value(&mut name, class.name.clone(), &class.name);
                }
            });
        });
        text_box.inner
    });
    if name != shared.map_or("", String::as_str) {
        editor.change_entities("Change class", |entity| entity.class.clone_from(&name));
    }
    if let Some(class) = definitions.classes.get(&name).filter(|class| !class.help.is_empty()) {
        ui.add(egui::Label::new(egui::RichText::new(&class.help).weak().small()).truncate());
    }
}
