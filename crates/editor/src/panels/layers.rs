//! The layers, each with the groups in it.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Rect, Ui, UiBuilder, vec2};
use egui_material_icons::icons::*;
use hammerite_core::{Edit, Group, GroupId, Table};
use hammerite_edit::{Editor, LAYER_HIDDEN, LAYER_LOCKED, has_objects};

use super::Panel;
use crate::theme;
use crate::widgets::{self, Renaming, Row};

/// One line: a layer or a group, or with no id whatever is in no layer.
#[derive(Clone, Copy)]
struct Line {
    id: Option<GroupId>,
    depth: usize,
    has_children: bool,
}

#[derive(Default)]
pub struct Layers {
    lines: Vec<Line>,
    made_for: Table<Group>,
    unfolded: BTreeSet<Option<GroupId>>,
    renaming: Option<Renaming<GroupId>>,
}

impl Layers {
    fn list(&mut self, groups: &Table<Group>) {
        let mut children: BTreeMap<Option<GroupId>, Vec<GroupId>> = BTreeMap::new();
        let (layers, others): (Vec<_>, Vec<_>) = groups.iter().partition(|it| it.layer && it.group.is_none());
        others.iter().for_each(|group| children.entry(group.group).or_default().push(group.id));
        let mut pending: Vec<_> = layers.iter().rev().map(|layer| (Some(layer.id), 0)).chain([(None, 0)]).collect();
        (self.lines, self.made_for) = (Vec::new(), groups.clone());
        while let Some((id, depth)) = pending.pop() {
            let within = children.remove(&id).unwrap_or_default();
            self.lines.push(Line { id, depth, has_children: !within.is_empty() });
            pending.extend(
                within.into_iter().rev().filter(|_| self.unfolded.contains(&id)).map(|id| (Some(id), depth + 1)),
            );
        }
    }

    fn line(&mut self, ui: &mut Ui, editor: &mut Editor, Line { id, depth, has_children }: Line) {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(12.0 * depth as f32 + if has_children { 0.0 } else { theme::ROW });
        let arrow = if self.unfolded.contains(&id) { ICON_EXPAND_MORE } else { ICON_CHEVRON_RIGHT };
        if has_children && widgets::small_button(ui, arrow, "Fold or unfold") {
            self.unfolded = &self.unfolded ^ &BTreeSet::from([id]);
            self.made_for = Table::default();
        }
        let rect =
            Rect::from_min_size(ui.cursor().min, vec2((ui.available_width() - 2.0 * theme::ROW).max(20.0), theme::ROW));
        ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| {
            if !self.is_renaming(id) {
                self.name(ui, editor, id);
            } else if let Some((group, name)) = Renaming::ui(&mut self.renaming, ui).filter(|it| !it.1.is_empty()) {
                editor.apply("Rename", &Edit::RenameGroup { group, name });
            }
        });
        let Some(id) = id else { return };
        for (flag, icons, label) in [
            (LAYER_HIDDEN, [ICON_VISIBILITY, ICON_VISIBILITY_OFF], "Hide or show"),
            (LAYER_LOCKED, [ICON_LOCK_OPEN_RIGHT, ICON_LOCK], "Lock or unlock"),
        ] {
            let on = editor.layer_has(id, flag);
            if widgets::icon_button(ui, icons[usize::from(on)], label, on, theme::ROW).on_hover_text(label).clicked() {
                editor.toggle_layer(id, flag);
            }
        }
    }

    fn is_renaming(&self, id: Option<GroupId>) -> bool {
        self.renaming.as_ref().is_some_and(|renaming| Some(renaming.subject) == id)
    }

    fn name(&mut self, ui: &mut Ui, editor: &mut Editor, id: Option<GroupId>) {
        let group = id.and_then(|id| editor.map().groups.get(id)).cloned();
        let (name, is_layer) = group.as_ref().map_or(("No layer", true), |group| (&group.name, group.layer));
        let (icon, tint) = match group.as_ref().and_then(|group| group.link()) {
            _ if is_layer => (ICON_LAYERS, theme::WEAK),
            Some(_) => (ICON_LINK, theme::ACCENT),
            None => (ICON_FOLDER, theme::WEAK),
        };
        let selected = id == if is_layer { editor.current_layer() } else { editor.open_group() };
        let note = if !selected {
            ""
        } else if is_layer {
            "current"
        } else {
            "open"
        };
        let faint = id.is_some_and(|id| editor.layer_has(id, LAYER_HIDDEN));
        let row = Row { selected, note, faint, ..Row::new(icon, tint, name) }.show(ui);
        match id {
            Some(id) if row.double_clicked() => self.renaming = Some(Renaming::new(id, name)),
            Some(id) if row.clicked() && !is_layer => editor.select_group(id),
            _ if row.clicked() => editor.set_current_layer(id),
            _ => {}
        }
        row.context_menu(|ui| {
            if ui.add_enabled(has_objects(editor), egui::Button::new("Move the selection here")).clicked() {
                move_selection(editor, id);
            }
            let Some(id) = id else { return };
            if ui.button("Select its contents").clicked() {
                editor.select_group(id);
            }
            if ui.button("Rename").clicked() {
                self.renaming = Some(Renaming::new(id, name));
            }
            if ui.button("Remove, and keep its contents").clicked() {
                editor.apply("Ungroup", &Edit::Ungroup { groups: vec![id] });
            }
        });
    }

    fn add(&mut self, editor: &mut Editor) {
        let name = format!("Layer {}", editor.map().groups.iter().filter(|group| group.layer).count() + 1);
        editor.apply("Add layer", &Edit::AddLayer { name: name.clone() });
        let added = editor.map().groups.iter().next_back().map(|layer| layer.id);
        editor.set_current_layer(added);
        self.renaming = added.map(|id| Renaming::new(id, &name));
    }
}

fn move_selection(editor: &mut Editor, group: Option<GroupId>) {
    editor.apply("Move to layer", &Edit::MoveInto { objects: editor.selection().to_objects(), group });
}

impl Panel for Layers {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| {
            if ui.button("New layer").clicked() {
                self.add(editor);
            }
            let button = ui.add_enabled(has_objects(editor), egui::Button::new("Move selection"));
            if button.on_hover_text("Move the selection to the current layer, where new things go.").clicked() {
                move_selection(editor, editor.current_layer());
            }
        });
        if self.lines.is_empty() || !self.made_for.is_same(&editor.map().groups) {
            self.list(&editor.map().groups);
        }
        let reveal = self.lines.iter().position(|line| self.is_renaming(line.id));
        widgets::list(ui, self.lines.len(), reveal, |ui, range| {
            for index in range {
                let line = self.lines[index];
                ui.push_id(line.id, |ui| ui.horizontal(|ui| self.line(ui, editor, line)));
            }
            if editor.map().groups.is_empty() {
                widgets::empty_note(
                    ui,
                    "A layer hides or locks its contents together. Groups (Ctrl+G) are listed here too.",
                );
            }
        });
    }
}
