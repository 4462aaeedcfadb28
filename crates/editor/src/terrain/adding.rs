//! The size and place of a new terrain.

use egui::{DragValue, Ui};
use glam::DVec3;
use hammerite_core::sculpting::Grid;
use hammerite_edit::{Editor, Request};

use super::brush::metres;
use crate::dialogs::Dialog;
use crate::widgets::{self, field, vector_field};

const USUAL_POSTS: [u32; 6] = [129, 257, 513, 1025, 2049, 4097];

/// Its numbers.
pub struct AddTerrain {
    posts: [u32; 2],
    spacing_mm: u32,
    centre: DVec3,
}

impl Default for AddTerrain {
    fn default() -> Self {
        Self { posts: [257; 2], spacing_mm: 1000, centre: DVec3::ZERO }
    }
}

impl Dialog for AddTerrain {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.weak("The ground is a grid of posts, each with a height of its own.");
        field(ui, "Posts a side", |ui| {
            for posts in USUAL_POSTS {
                ui.selectable_value(&mut self.posts, [posts; 2], posts.to_string());
            }
            ui.response()
        });
        for (name, posts) in ["Posts east", "Posts north"].into_iter().zip(&mut self.posts) {
            field(ui, name, |ui| ui.add(DragValue::new(posts).range(2..=Grid::MOST_POSTS)));
        }
        field(ui, "Spacing", |ui| ui.add(metres(&mut self.spacing_mm, 0.05..=32.0)));
        vector_field(ui, "Centre", &mut self.centre, 8.0);
        let [east, north] = self.posts.map(|posts| f64::from(posts - 1) * f64::from(self.spacing_mm) / 1000.0);
        ui.weak(format!("{east} by {north} metres, under a sky of its own."));
        if widgets::accept_row(ui, "Add", true, |_| {}) {
            match Grid::new(self.posts, self.spacing_mm) {
                Ok(grid) if editor.add_terrain(self.centre, grid) => {
                    editor.request(Request::Show("Terrain"));
                    ui.close();
                }
                Ok(_) => {}
                Err(why) => editor.refuse(why),
            }
        }
    }
}
