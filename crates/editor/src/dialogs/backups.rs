//! The versions of the open map that saving replaced.

use std::path::PathBuf;
use std::time::Duration;

use egui::Ui;
use egui_material_icons::icons::ICON_HISTORY;
use hammerite_edit::{Editor, counted};

use super::Dialog;
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct Backups {
    /// Each with when it was replaced, and its size.
    rows: Option<Vec<(PathBuf, String, String)>>,
}

impl Dialog for Backups {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let rows = self.rows.get_or_insert_with(|| editor.file.backups().into_iter().filter_map(described).collect());
        ui.label("Each save keeps the version that it replaces. Restoring one is a step that Undo takes back.");
        ui.add_space(6.0);
        if rows.is_empty() {
            widgets::empty_note(ui, "This map has no backups yet.");
        }
        for (path, age, size) in rows.iter() {
            if (Row { note: size, ..Row::new(ICON_HISTORY, theme::WEAK, age) })
                .show(ui)
                .on_hover_text(path.display().to_string())
                .clicked()
            {
                editor.restore_backup(path);
                ui.close();
            }
        }
        widgets::done_row(ui, |_| {});
    }
}

fn described(path: PathBuf) -> Option<(PathBuf, String, String)> {
    let data = path.metadata().ok()?;
    let age = data.modified().ok()?.elapsed().unwrap_or(Duration::ZERO).as_secs();
    let (length, unit) = [(86_400, "day"), (3600, "hour"), (60, "minute")]
        .into_iter()
        .find(|(length, _)| age >= *length)
        .unwrap_or((1, "second"));
    Some((
        path,
        format!("Replaced {} ago", counted((age / length) as usize, unit)),
        format!("{} kB", data.len().div_ceil(1000)),
    ))
}
