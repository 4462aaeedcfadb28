//! The Terrain panel, the terrain brush's options, and the dialog that adds a terrain.

mod adding;
mod brush;
mod ground;
mod masks;

use egui::Ui;
use hammerite_edit::{Editor, TerrainBrush};

pub use adding::AddTerrain;
pub use brush::{options, percent};

use crate::panels::Panel;
use crate::widgets::{self, section};

/// The brush's settings, and those of the terrain that it was last used on.
#[derive(Default)]
pub struct TerrainPanel {
    masks: masks::Picker,
}

impl Panel for TerrainPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(terrain) = editor.terrain().cloned() else {
            widgets::empty_note(ui, "This map has no terrain.");
            ui.vertical_centered(|ui| widgets::action_button(ui, editor, "terrain.add"));
            return;
        };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            match editor.state_mut::<TerrainBrush>().dab.kind {
                hammerite_core::sculpting::DabKind::Paint => {
                    section(ui, "Layers", |ui| ground::layers(ui, editor, &terrain))
                }
                kind if !kind.sculpts() => section(ui, "Channels", |ui| ground::channels(ui, editor, &terrain)),
                _ => {}
            }
            section(ui, "Mask", |ui| self.masks.ui(ui, editor, &terrain));
            section(ui, "Stroke", |ui| brush::stroke(ui, editor.state_mut()));
            section(ui, "Ground", |ui| ground::settings(ui, editor, &terrain));
        });
    }
}
