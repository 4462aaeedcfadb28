//! The settings of the shape, clip and edge tools.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui, emath::Numeric};
use egui_material_icons::icons::*;
use hammerite_core::{BrushKind, Keep, Primitive};
use hammerite_edit::{ClipOptions, CutOptions, Editor, ShapeOptions};

use crate::widgets;

/// In the order of [`ShapeOptions::shapes`].
const ICONS: [egui_material_icons::MaterialIcon; 8] = [
    ICON_DEPLOYED_CODE,
    ICON_SIGNAL_CELLULAR_NULL,
    ICON_DATABASE,
    ICON_CHANGE_HISTORY,
    ICON_LANGUAGE,
    ICON_LOOKS,
    ICON_STAIRS_2,
    ICON_CYCLONE,
];

fn number<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>) {
    widgets::beside(ui, name, DragValue::new(value).range(range).speed(0.2).fixed_decimals(0));
}

pub fn shape(ui: &mut Ui, editor: &mut Editor) {
    let is_air = editor.kind == BrushKind::Air;
    let options = editor.state_mut::<ShapeOptions>();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (index, (shape, icon)) in options.shapes.into_iter().zip(ICONS).enumerate() {
            if widgets::icon_button(ui, icon, shape.name(), index == options.chosen, 26.0)
                .on_hover_text(shape.name())
                .clicked()
            {
                (options.chosen, options.turns) = (index, 0);
            }
        }
    });
    ui.separator();
    ui.strong(options.shape().name());
    match options.shape() {
        Primitive::Box | Primitive::Wedge => {}
        Primitive::Cylinder { sides } | Primitive::Cone { sides } => {
            number(ui, "Sides", sides, 3..=Primitive::MOST_SIDES)
        }
        Primitive::Sphere { sides } => number(ui, "Sides", sides, 3..=Primitive::MOST_FACETS),
        Primitive::Arch { segments, thickness } => {
            number(ui, "Segments", segments, 2..=Primitive::MOST_FACETS);
            number(ui, "Thickness", thickness, 1.0..=1024.0);
        }
        Primitive::Stairs { rise, headroom } => {
            number(ui, "Rise", rise, 1.0..=256.0);
            if is_air {
                number(ui, "Headroom", headroom, 16.0..=1024.0);
            }
        }
        Primitive::Spiral { rise, headroom, degrees, newel, sides } => {
            number(ui, "Rise", rise, 1.0..=256.0);
            number(ui, "Degrees", degrees, -3600.0..=3600.0);
            number(ui, "Newel", newel, 0.0..=1024.0);
            number(ui, "Sides", sides, 3..=Primitive::MOST_SIDES);
            if is_air {
                number(ui, "Headroom", headroom, 16.0..=1024.0);
            }
        }
    }
    if widgets::small_button(ui, ICON_ROTATE_90_DEGREES_CCW, "Turn the shape a quarter") {
        options.turns = (options.turns + 1) % 4;
    }
}

pub fn clip(ui: &mut Ui, editor: &mut Editor) {
    let before = *editor.state_mut::<ClipOptions>();
    ui.weak("Keep");
    for (keep, label) in [(Keep::Behind, "This side"), (Keep::Front, "Other side"), (Keep::Both, "Both")] {
        ui.selectable_value(editor.state_mut(), ClipOptions(keep), label);
    }
    if before != *editor.state_mut() {
        editor.repeat_pointer();
    }
    if ui.add_enabled(editor.previewed().is_some(), widgets::primary_button("Cut")).clicked() {
        editor.confirm();
    }
}

pub fn edge(ui: &mut Ui, editor: &mut Editor) {
    let options = editor.state_mut::<CutOptions>();
    number(ui, "Width", &mut options.bevel_width, 1.0..=4096.0);
    number(ui, "Segments", &mut options.bevel_segments, 1..=Primitive::MOST_FACETS);
    widgets::action_button(ui, editor, "brush.bevel");
}
