//! The terrain brush's settings.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{ComboBox, DragValue, Response, Slider, Ui};
use hammerite_core::sculpting::{DabKind, Falloff, FlattenDirection, StampBlend};
use hammerite_edit::{Editor, TerrainBrush};

use crate::widgets::{beside, field, named};

const KINDS: [(DabKind, &str); 7] = [
    (DabKind::Raise, "Raise"),
    (DabKind::Lower, "Lower"),
    (DabKind::Smooth, "Smooth"),
    (DabKind::Flatten, "Flatten"),
    (DabKind::Stamp, "Stamp"),
    (DabKind::Paint, "Paint"),
    (DabKind::PaintChannel, "Channel"),
];

/// What the brush does, how widely, and how strongly.
pub fn options(ui: &mut Ui, editor: &mut Editor) {
    let TerrainBrush { dab, stamp_height_mm, .. } = editor.state_mut();
    KINDS.into_iter().for_each(|(kind, name)| drop(ui.selectable_value(&mut dab.kind, kind, name)));
    ui.separator();
    let radii =
        [TerrainBrush::SMALLEST_RADIUS_MM, dab.kind.largest_radius_mm()].map(|radius| f64::from(radius) / 1000.0);
    beside(ui, "Radius", metres(&mut dab.radius_mm, radii[0]..=radii[1]));
    match dab.kind {
        DabKind::Stamp => beside(ui, "Height", metres(stamp_height_mm, -2000.0..=2000.0)),
        DabKind::Paint => beside(ui, "Opacity", DragValue::new(&mut dab.paint_opacity)),
        DabKind::PaintChannel => beside(ui, "Value", DragValue::new(&mut dab.channel_value)),
        _ => beside(ui, "Strength", metres(&mut dab.strength_mm, 0.001..=100.0)),
    }
    if dab.kind == DabKind::Flatten {
        use FlattenDirection::{Both, Down, Up};
        choice(ui, "Direction", &mut dab.flatten_direction, &[Both, Up, Down]);
    } else if dab.kind == DabKind::Stamp {
        use StampBlend::{Add, Max, Min, Replace};
        choice(ui, "Blend", &mut dab.stamp_blend, &[Add, Max, Min, Replace]);
    }
}

pub(super) fn stroke(ui: &mut Ui, brush: &mut TerrainBrush) {
    use Falloff::{Constant, Linear, Sharp, Smooth, Sphere};
    let dab = &mut brush.dab;
    field(ui, "Falloff", |ui| choice(ui, "Falloff", &mut dab.falloff, &[Smooth, Linear, Sphere, Sharp, Constant]));
    field(ui, "Inner radius", |ui| ui.add(percent(&mut dab.falloff_start_q16, 65_536.0, 0.0..=99.0)));
    if matches!(dab.kind, DabKind::Flatten | DabKind::Stamp) {
        field(ui, "Fixed level", |ui| {
            let switch = ui.checkbox(&mut brush.has_fixed_level, "");
            named(ui.add_enabled(brush.has_fixed_level, metres(&mut dab.flatten_to_mm, -4000.0..=4000.0)), "Level");
            switch.on_hover_text("Without one, the level is the ground where the stroke begins.")
        });
    }
    field(ui, "Spacing", |ui| ui.add(percent(&mut brush.spacing, 1.0, 5.0..=300.0)));
    field(ui, "Scatter", |ui| ui.add(percent(&mut brush.scatter, 1.0, 0.0..=300.0)));
    field(ui, "Size jitter", |ui| ui.add(percent(&mut brush.size_jitter, 1.0, 0.0..=90.0)));
}

fn choice<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut Ui, name: &str, value: &mut T, among: &[T]) -> Response {
    let shown = ComboBox::from_id_salt(name).selected_text(format!("{value:?}")).show_ui(ui, |ui| {
        among.iter().for_each(|&each| drop(ui.selectable_value(value, each, format!("{each:?}"))));
    });
    named(shown.response, name)
}

/// Reads and writes `value` in a unit that is `unit` of its own.
pub(super) fn in_units<T: Numeric>(value: &mut T, unit: f64) -> impl FnMut(Option<f64>) -> f64 {
    move |new| {
        if let Some(new) = new.filter(|new| new.is_finite()) {
            *value = T::from_f64(if T::INTEGRAL { (new * unit).round() } else { new * unit });
        }
        value.to_f64() / unit
    }
}

/// Shows millimetres as metres.
pub(super) fn metres<T: Numeric>(millimetres: &mut T, range: RangeInclusive<f64>) -> DragValue<'_> {
    let speed = (millimetres.to_f64().abs() / 100_000.0).max(0.005);
    DragValue::from_get_set(in_units(millimetres, 1000.0)).range(range).speed(speed).max_decimals(3).suffix(" m")
}

/// Shows a number of which `whole` is all.
pub fn percent<T: Numeric>(value: &mut T, whole: f64, range: RangeInclusive<f64>) -> Slider<'_> {
    Slider::from_get_set(range, in_units(value, whole / 100.0)).fixed_decimals(0).suffix("%")
}
