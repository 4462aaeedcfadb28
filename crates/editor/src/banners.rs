//! Messages that stay above the viewport until they are answered or closed.

use egui::{Align, Frame, Layout, Margin, RichText, Ui};
use egui_material_icons::icons;
use hammerite_edit::Editor;

use crate::{theme, widgets};

/// Draws every banner.
pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let mut chosen = None;
    for (index, banner) in editor.prompts.banners.iter().enumerate() {
        let frame = Frame::NONE.fill(theme::SELECTED.gamma_multiply(0.55)).inner_margin(Margin::symmetric(10, 5));
        frame.show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if widgets::small_button(ui, icons::ICON_CLOSE, "Dismiss") {
                    chosen = Some((index, usize::MAX));
                }
                for (answer, (label, _)) in banner.answers.iter().enumerate().rev() {
                    if ui.button(label).clicked() {
                        chosen = Some((index, answer));
                    }
                }
                ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(RichText::new(&banner.title).font(theme::bold(12.5)).color(theme::STRONG));
                        ui.label(&banner.text);
                    });
                });
            });
        });
        ui.add_space(1.0);
    }
    if let Some((index, answer)) = chosen {
        editor.prompts.banners.remove(index).choose(answer, editor);
    }
}
