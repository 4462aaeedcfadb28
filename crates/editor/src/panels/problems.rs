//! What is wrong with the map. A click selects it and flies there.

use egui::Ui;
use egui_material_icons::icons;
use hammerite_core::{Bounds, Map, Problem, Severity};
use hammerite_edit::{Editor, Object, Selection};

use super::Panel;
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct Problems {
    map: Map,
    problems: Vec<Problem>,
}

fn go_to(editor: &mut Editor, problem: &Problem) {
    editor.select(Selection::of(problem.ids.iter().filter_map(|id| Object::numbered(editor.map(), *id))));
    let place = problem.position.map(|position| Bounds::around([position])).or(editor.selection_bounds());
    editor.frame(place.unwrap_or_default());
}

impl Panel for Problems {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if !self.map.is_same(editor.world().map()) {
            (self.map, self.problems) = (editor.world().map().clone(), editor.world().problems());
        }
        if self.problems.is_empty() {
            return widgets::empty_note(ui, "No problems");
        }
        widgets::list(ui, self.problems.len(), None, |ui, range| {
            for problem in &self.problems[range] {
                let (icon, colour) = match problem.severity {
                    Severity::Error => (icons::ICON_ERROR, theme::ERROR),
                    Severity::Warning => (icons::ICON_WARNING, theme::WARNING),
                };
                if Row::new(icon, colour, &problem.message).show(ui).on_hover_text(&problem.message).clicked() {
                    go_to(editor, problem);
                }
            }
        });
    }
}
