//! The card that leads a newcomer through a first level.

use egui::{Align, Align2, Area, Context, Id, Layout, Margin, Pos2, RichText, Ui};
use egui_material_icons::icons;
use hammerite_edit::{Editor, GUIDE, GUIDE_ENDING, GuideStep, colours};

use crate::{theme, widgets};

const WIDTH: f32 = 226.0;

/// Draws the card, if the guide is open, with its top right corner `at` a point.
pub fn ui(context: &Context, editor: &mut Editor, at: Pos2) {
    let Some(done) = editor.guide_progress().filter(|_| editor.game().is_none()) else { return };
    let next = done.iter().position(|is_done| !is_done);
    Area::new(Id::unique("guide")).pivot(Align2::RIGHT_TOP).fixed_pos(at).show(context, |ui| {
        theme::dialog().inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.horizontal(|ui| {
                ui.label(RichText::new("Your first level").font(theme::bold(13.0)).color(theme::STRONG));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::small_button(ui, icons::ICON_CLOSE, "Close the guide") {
                        editor.close_guide();
                    }
                });
            });
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, step) in GUIDE.iter().enumerate() {
                row(ui, step, done[index], next == Some(index));
            }
            if next.is_none() {
                ui.add_space(6.0);
                ui.label(RichText::new(GUIDE_ENDING).color(theme::STRONG));
            }
            ui.add_space(4.0);
        });
    });
}

fn row(ui: &mut Ui, step: &GuideStep, is_done: bool, is_next: bool) {
    let (icon, tint, text) = match (is_done, is_next) {
        (true, _) => (icons::ICON_CHECK_CIRCLE, theme::colour(colours::DETAIL), theme::WEAK),
        (_, true) => (icons::ICON_ARROW_CIRCLE_RIGHT, theme::ACCENT, theme::STRONG),
        _ => (icons::ICON_RADIO_BUTTON_UNCHECKED, theme::WEAK, theme::WEAK),
    };
    ui.horizontal(|ui| {
        ui.label(widgets::icon(icon).color(tint));
        ui.label(RichText::new(step.title).color(text));
    });
    if is_next {
        let margin = Margin { left: 22, bottom: 6, ..Margin::ZERO };
        egui::Frame::NONE.inner_margin(margin).show(ui, |ui| ui.label(step.text));
    }
}
