//! The Entities panel: every class, to click or to drag into the viewport.

use std::sync::Arc;

use egui::{DragAndDrop, Ui, vec2};
use hammerite_edit::{Editor, EntityChoice, EntityTool, symbol_of_class};
use hammerite_formats::definitions::Class;
use hammerite_formats::props::PROP_CLASS;

use super::dropping::DraggedClass;
use crate::panels::Panel;
use crate::widgets::{self, Row};
use crate::{icons, theme};

const COLUMN: f32 = 190.0;

#[derive(Default)]
pub struct Browser {
    query: String,
    /// Whether only classes that are made of brushes are listed, or only those that are not.
    of_brushes: Option<bool>,
}

impl Browser {
    fn bar(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let size = vec2((ui.available_width() - 400.0).clamp(90.0, 260.0), theme::ROW);
        ui.allocate_ui(size, |ui| widgets::search_box(ui, &mut self.query, "Search classes"));
        for (of_brushes, label) in [(None, "All"), (Some(false), "Points"), (Some(true), "Brushes")] {
            ui.selectable_value(&mut self.of_brushes, of_brushes, label);
        }
        widgets::action_button(ui, editor, "entity.prop");
        widgets::action_button(ui, editor, "entity.definitions");
    }

    /// Those with the query in their names come first.
    fn listed(&self, editor: &Editor) -> Vec<Arc<Class>> {
        let query = self.query.to_lowercase();
        let has_all = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let is_wanted =
            |class: &&Arc<Class>| self.of_brushes.is_none_or(|wanted| wanted == class.kind.brushes().is_some());
        let classes = editor.definitions().classes.values().filter(is_wanted);
        let (named, others): (Vec<_>, Vec<_>) = classes.partition(|class| has_all(&class.name));
        named.into_iter().chain(others.into_iter().filter(|class| has_all(&class.help))).cloned().collect()
    }
}

fn tile(ui: &mut Ui, editor: &mut Editor, class: &Class) {
    let (symbol, colour) = symbol_of_class(class);
    let selected = editor.tool::<EntityTool>().is_some() && editor.state_mut::<EntityChoice>().class == class.name;
    let row = Row { selected, ..Row::new(icons::of_symbol(symbol), theme::colour(colour), &class.name) }.show(ui);
    let row = row.on_hover_ui(|ui| {
        ui.strong(&class.name);
        ui.label(&class.help);
        ui.weak(match class.kind.brushes() {
            None => "Click and then place it, or drag it into the level.",
            Some(_) if editor.can_make_entity(&class.name) => "Click to make the selected brushes one.",
            Some(_) => "Click and then draw it, or select some solids or detail first.",
        });
    });
    if row.clicked() || row.drag_started() {
        // The next keys are meant for the level, and not for the search box.
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    if row.clicked() && class.name == PROP_CLASS {
        editor.run("entity.prop");
    } else if row.clicked() && editor.can_make_entity(&class.name) {
        editor.make_entity(&class.name);
    } else if row.clicked() {
        editor.take_up_class(&class.name, None);
    } else if row.drag_started() && class.kind.brushes().is_none() {
        DragAndDrop::set_payload(ui.ctx(), DraggedClass(class.name.clone()));
    }
}

impl Panel for Browser {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| self.bar(ui, editor));
        let (classes, across) = (self.listed(editor), ((ui.available_width() / COLUMN) as usize).max(1));
        if classes.is_empty() {
            return widgets::empty_note(ui, "No class has those words.");
        }
        widgets::list(ui, classes.len().div_ceil(across), None, |ui, rows| {
            for row in classes.chunks(across).take(rows.end).skip(rows.start) {
                ui.columns(across, |columns| {
                    columns.iter_mut().zip(row).for_each(|(ui, class)| tile(ui, editor, class))
                });
            }
        });
    }
}
