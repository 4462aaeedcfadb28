//! What is wrong with the map. A click selects it and flies there.

use egui::{Align, Layout, Ui, vec2};
use egui_material_icons::icons;
use hammerite_core::{Problem, Severity};
use hammerite_edit::problems::Finding;
use hammerite_edit::{Editor, counted, sentence};

use super::Panel;
use crate::theme;
use crate::widgets::{self, Row};

/// A list that is no longer than this needs no search box.
const FEW: usize = 8;

#[derive(Default)]
pub struct Problems {
    query: String,
    chosen: Option<Problem>,
}

impl Problems {
    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, Finding { problem, fix }: &Finding) {
        if let Some(fix) = fix
            && ui.small_button(fix.label).clicked()
        {
            editor.fix(fix);
        }
        let (icon, colour) = match problem.severity {
            Severity::Error => (icons::ICON_ERROR, theme::ERROR),
            Severity::Warning => (icons::ICON_WARNING, theme::WARNING),
        };
        let text = sentence(&problem.message);
        let row = Row { selected: self.chosen.as_ref() == Some(problem), ..Row::new(icon, colour, &text) };
        if row.show(ui).clicked() {
            self.chosen = Some(problem.clone());
            editor.go_to_problem(problem);
        }
    }
}

impl Panel for Problems {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let findings = editor.findings();
        if findings.is_empty() {
            return widgets::empty_note(ui, "No problems");
        }
        if findings.len() > FEW || !self.query.is_empty() {
            widgets::search_box(ui, &mut self.query, &format!("Find among {}", counted(findings.len(), "problem")));
        }
        let query = self.query.trim().to_lowercase();
        let matches = |it: &&Finding| query.is_empty() || it.problem.message.to_lowercase().contains(&query);
        let findings: Vec<&Finding> = findings.iter().filter(matches).collect();
        widgets::list(ui, findings.len(), None, |ui, range| {
            for finding in &findings[range] {
                let (size, layout) =
                    (vec2((ui.available_width() - 10.0).max(0.0), theme::ROW), Layout::right_to_left(Align::Center));
                ui.allocate_ui_with_layout(size, layout, |ui| self.row(ui, editor, finding));
            }
        });
    }
}
