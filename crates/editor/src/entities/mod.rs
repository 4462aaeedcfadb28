//! The browser of entity classes, the inspector's section for entities, and the entity tool's options.

mod browser;
mod dropping;
pub mod section;

pub use browser::Browser;
pub use dropping::take_dropped_class;

use egui::{DragValue, Ui};
use hammerite_edit::{Editor, EntityChoice};

use crate::widgets;

pub fn options(ui: &mut Ui, editor: &mut Editor) {
    let choice = editor.state_mut::<EntityChoice>();
    ui.strong(choice.model.as_ref().unwrap_or(&choice.class));
    widgets::beside(ui, "Facing", DragValue::new(&mut choice.yaw).range(0.0..=360.0).suffix("°").max_decimals(0));
    ui.separator();
    widgets::action_button(ui, editor, "entity.browse");
    widgets::action_button(ui, editor, "entity.prop");
}
