//! The dialog that generates a dungeon, and the marks of one in the plan.

mod form;
pub mod marks;
mod preview;

use egui::{Button, Key, Modifiers, ScrollArea, Ui, vec2};
use hammerite_edit::Editor;
use hammerite_generate::{BUILT_IN, Recipe};

use crate::dialogs::Dialog;
use crate::widgets;

const FORM_WIDTH: f32 = 340.0;

/// A recipe, beside the plan that it makes.
#[derive(Default)]
pub struct GenerateDungeon;

impl Dialog for GenerateDungeon {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let was_typing = ui.ctx().text_edit_focused();
        let height = (0.87 * ui.ctx().content_rect().height() - 130.0).clamp(240.0, 640.0);
        let laid_out = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(FORM_WIDTH);
                ui.set_height(height);
                built_in(ui, editor.recipe_mut());
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| form::ui(ui, editor.recipe_mut()));
            });
            let laid_out = editor.dungeon_layout();
            preview::ui(ui, vec2(ui.available_width(), height), laid_out.as_deref());
            laid_out
        });
        let is_possible = laid_out.inner.is_some_and(|laid_out| laid_out.is_ok());
        if was_typing {
            // That Enter ended a number, whose plan has yet to be seen.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        }
        if widgets::accept_row(ui, "Add to the map", is_possible, |ui| files(ui, editor)) {
            editor.add_dungeon();
            ui.close();
        }
    }

    fn width(&self) -> f32 {
        960.0
    }
}

fn files(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        if ui.button("Open recipe…").clicked() {
            editor.open_recipe();
        }
        if ui.button("Save recipe…").clicked() {
            editor.save_recipe();
        }
    });
}

/// Choosing one keeps the seed and the number of rooms.
fn built_in(ui: &mut Ui, recipe: &mut Recipe) {
    ui.horizontal(|ui| {
        for (name, _) in BUILT_IN {
            let button = Button::new(name[..1].to_uppercase() + &name[1..]).min_size(vec2(72.0, crate::theme::ROW));
            if ui.add(button.selected(recipe.name.eq_ignore_ascii_case(name))).clicked() {
                *recipe =
                    Recipe { seed: recipe.seed, rooms: recipe.rooms, ..Recipe::built_in(name).unwrap_or_default() };
            }
        }
    });
    ui.add_space(4.0);
}
