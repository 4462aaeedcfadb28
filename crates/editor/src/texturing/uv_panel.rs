//! The UV editor: the face over its texture, buttons that align it, and its numbers.

use egui::{DragValue, ScrollArea, Ui, vec2};
use egui_material_icons::{MaterialIcon, icons::*};
use hammerite_core::{Alignment, Edit, FaceId, UvNumber, UvNumbers};
use hammerite_edit::{Editor, counted, texture_of};

use super::uv_canvas::UvCanvas;
use crate::panels::Panel;
use crate::{theme, widgets};

/// The most faces that are compared, to show that their numbers differ.
const COMPARED: usize = 256;
/// What the controls under the canvas take.
const CONTROLS_HEIGHT: f32 = 160.0;

const BUTTONS: [(&str, MaterialIcon); 21] = [
    ("uv.fit", ICON_FIT_SCREEN),
    ("uv.fit_width", ICON_FIT_PAGE_WIDTH),
    ("uv.fit_height", ICON_FIT_PAGE_HEIGHT),
    ("uv.hotspot", ICON_DASHBOARD),
    ("uv.left", ICON_ALIGN_HORIZONTAL_LEFT),
    ("uv.right", ICON_ALIGN_HORIZONTAL_RIGHT),
    ("uv.top", ICON_ALIGN_VERTICAL_TOP),
    ("uv.bottom", ICON_ALIGN_VERTICAL_BOTTOM),
    ("uv.centre", ICON_RECENTER),
    ("uv.as_one", ICON_JOIN),
    ("uv.turn_left", ICON_ROTATE_90_DEGREES_CCW),
    ("uv.turn_right", ICON_ROTATE_90_DEGREES_CW),
    ("uv.flip_across", ICON_SWAP_HORIZ),
    ("uv.flip_down", ICON_SWAP_VERT),
    ("uv.edge", ICON_SQUARE_FOOT),
    ("uv.flatten", ICON_FLIP_TO_FRONT),
    ("face.wrap_brush", ICON_360),
    ("face.flood", ICON_FORMAT_COLOR_FILL),
    ("uv.pin_corner", ICON_KEEP),
    ("uv.unpin", ICON_KEEP_OFF),
    ("uv.reset", ICON_RESTART_ALT),
];

/// A number, its name, and how much a point of dragging changes it.
type Number = (UvNumber, &'static str, f64);

const ROWS: [(&str, [Number; 2]); 3] = [
    ("Offset", [(UvNumber::OffsetU, "Offset U", 1.0), (UvNumber::OffsetV, "Offset V", 1.0)]),
    ("Scale", [(UvNumber::ScaleU, "Scale U", 0.01), (UvNumber::ScaleV, "Scale V", 0.01)]),
    ("Turn, shear", [(UvNumber::Rotation, "Turn", 1.0), (UvNumber::Shear, "Shear", 0.01)]),
];

#[derive(Default)]
pub struct UvPanel {
    canvas: UvCanvas,
}

impl Panel for UvPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(face) = editor.lead_face() else {
            return widgets::empty_note(ui, "Click a wall to align its texture. Shift+click selects faces.");
        };
        let height = (ui.available_height() - CONTROLS_HEIGHT).max(150.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.heading(ui, editor, face);
            self.canvas.ui(ui, editor, face, height);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
                for (id, icon) in BUTTONS {
                    // An action's button is a scope, which does not wrap by itself.
                    if ui.available_size_before_wrap().x < theme::ROW {
                        ui.end_row();
                    }
                    widgets::action_control(ui, editor, id, |ui, action, on| {
                        widgets::icon_button(ui, icon, action.label, on, theme::ROW)
                    });
                }
            });
            for (name, numbers) in ROWS {
                widgets::field(ui, name, |ui| {
                    let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
                    let [first, _] = numbers.map(|number| number_box(ui, editor, face, number, width));
                    first
                });
            }
        });
    }
}

impl UvPanel {
    fn heading(&mut self, ui: &mut Ui, editor: &Editor, face: FaceId) {
        let (name, size) = (texture_of(editor.map(), face), editor.texture_size(face));
        let selection = editor.selection();
        let scope = match (selection.faces.len(), selection.objects.len()) {
            (2.., _) => format!(" · {}", counted(selection.faces.len(), "face")),
            (_, 2..) => " · all selected brushes".into(),
            (_, 1) if selection.clicked_face != Some(face) => " · whole brush".into(),
            _ => String::new(),
        };
        let sides = egui::Sides::new().shrink_left().truncate().height(theme::ROW);
        let text = format!("{} · {} × {}{scope}", if name.is_empty() { "No texture" } else { name }, size.x, size.y);
        if sides
            .show(
                ui,
                |ui| ui.label(text),
                |ui| widgets::small_button(ui, ICON_CENTER_FOCUS_STRONG, "Show the whole face"),
            )
            .1
        {
            self.canvas.reframe();
        }
    }
}

fn number_box(
    ui: &mut Ui,
    editor: &mut Editor,
    lead: FaceId,
    (number, name, speed): Number,
    width: f32,
) -> egui::Response {
    let of = |face: FaceId| {
        editor.document.shown_map().face(face).map_or(0.0, |face| UvNumbers::of(&face.look.uv).get(number))
    };
    let mut value = of(lead);
    let is_mixed = editor.selection().faces.iter().take(COMPARED).any(|&face| (of(face) - value).abs() > 1e-6);
    let control =
        DragValue::new(&mut value).speed(speed).update_while_editing(false).custom_formatter(|value, _| tidy(value));
    let control = control
        .prefix(if is_mixed { crate::widgets::MIXED } else { "" })
        .suffix(if number == UvNumber::Rotation { "°" } else { "" });
    let response = widgets::named(ui.add_sized(vec2(width, theme::ROW), control), name);
    // Dragging a scale through zero mirrors the texture, and is no error.
    let passes_zero = response.dragged() && value == 0.0 && matches!(number, UvNumber::ScaleU | UvNumber::ScaleV);
    if response.changed() && !passes_zero {
        editor.adjust(
            "Align texture",
            &Edit::Align { faces: editor.aligned_faces(), how: Alignment::Set(number, value) },
        );
    }
    response.on_hover_text(if is_mixed { format!("{name}: the selected faces differ") } else { name.into() })
}

fn tidy(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}
