//! The bottom line: what the mouse does now, what the level holds, and work in progress.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui};
use egui_material_icons::icons;
use hammerite_edit::{Editor, counted};

use crate::{theme, widgets};

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        jobs(ui, editor);
        statuses(ui, editor);
        level(ui, editor);
        ui.add_space(12.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(hint(&editor.hint())).truncate()));
    });
}

/// A hint is `Keys: what they do` pairs, divided by `|`.
fn hint(text: &str) -> egui::text::LayoutJob {
    let mut line = egui::text::LayoutJob::default();
    let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(12.0), colour);
    for (index, pair) in text.split('|').enumerate() {
        let (keys, effect) = pair.split_once(':').unwrap_or(("", pair));
        line.append(keys.trim(), if index == 0 { 0.0 } else { 16.0 }, format(theme::TEXT));
        line.append(effect.trim(), if keys.is_empty() { 0.0 } else { 5.0 }, format(theme::WEAK));
    }
    line
}

fn statuses(ui: &mut Ui, editor: &mut Editor) {
    for (feature, status) in editor.statuses.clone().into_iter().rev() {
        if feature != "problems" {
            ui.weak(status);
        } else if ui.link(RichText::new(status).color(theme::WARNING)).on_hover_text("List them").clicked() {
            editor.run("panel.problems");
        }
        ui.weak("·");
    }
}

fn level(ui: &mut Ui, editor: &Editor) {
    match editor.document.compile_time() {
        Some(time) => ui.weak(format!("{:.1} ms", time.as_secs_f64() * 1000.0)).on_hover_text("The last compile"),
        None => ui.colored_label(theme::ACCENT, "compiling…"),
    };
    let world = editor.document.shown_world();
    for count in [counted(world.doorway_count(), "doorway"), counted(world.room_count(), "room")] {
        ui.weak("·");
        ui.label(count);
    }
}

fn jobs(ui: &mut Ui, editor: &Editor) {
    ui.visuals_mut().extreme_bg_color = theme::HOVERED;
    for job in editor.jobs() {
        if widgets::small_button(ui, icons::ICON_CLOSE, "Cancel") {
            job.cancel();
        }
        ui.add(ProgressBar::new(job.fraction()).desired_width(120.0).desired_height(6.0).fill(theme::ACCENT));
        ui.label(RichText::new(job.caption()).color(theme::STRONG));
        ui.add_space(10.0);
    }
}
