//! The shape and size of the next doorway.

use egui::{DragValue, Ui};
use hammerite_edit::Editor;
use hammerite_edit::carving::DoorwayOptions;

pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    let options = editor.state_mut::<DoorwayOptions>();
    ui.selectable_value(&mut options.window, false, "Door");
    ui.selectable_value(&mut options.window, true, "Window");
    ui.separator();
    ui.selectable_value(&mut options.arched, false, "Square");
    ui.selectable_value(&mut options.arched, true, "Arched");
    ui.separator();
    let size = if options.window { &mut options.window_size } else { &mut options.door_size };
    for (name, length) in ["Width", "Height"].into_iter().zip(size.as_mut()) {
        crate::widgets::beside(ui, name, DragValue::new(length).range(DoorwayOptions::SIZES).fixed_decimals(0));
    }
}
