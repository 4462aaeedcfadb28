//! The strip of tools at the left, and the bar of settings above the viewport.

use egui::{Align, Button, ComboBox, Frame, Layout, Margin, RichText, Ui};
use egui_material_icons::icons;
use hammerite_core::BrushKind;
use hammerite_edit::{Action, Editor, Grid, colours, length_text};

use crate::tool_options::TOOL_OPTIONS;
use crate::{theme, widgets};

const KINDS: [(&str, BrushKind); 3] =
    [("brush.air", BrushKind::Air), ("brush.solid", BrushKind::Solid), ("brush.detail", BrushKind::Detail)];

/// The side of a tool's button, at most and at least.
const TOOL_SIZES: [f32; 2] = [32.0, 26.0];

fn tools() -> impl Iterator<Item = &'static Action> {
    Action::all().filter(|action| action.id.starts_with("tool."))
}

/// Draws a button for each tool at the left of `ui`: smaller, and then in more columns, until they all fit.
pub fn tool_strip(ui: &mut Ui, editor: &mut Editor) {
    let ([largest, smallest], count, height) = (TOOL_SIZES, tools().count(), ui.available_height() - 4.0);
    let columns = (count as f32 * smallest / height).ceil().clamp(1.0, 4.0);
    let size = (height / (count as f32 / columns).ceil()).floor().clamp(smallest, largest);
    let strip = egui::Panel::left("tools").frame(theme::bar(5, 2)).resizable(false).show_separator_line(false);
    strip.exact_size(columns * size + 10.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        for row in Vec::from_iter(tools()).chunks(columns as usize) {
            ui.horizontal(|ui| row.iter().for_each(|action| widgets::action_icon(ui, editor, action.id, size)));
        }
    });
}

/// Draws the bar above the viewport.
pub fn ui(ui: &mut Ui, editor: &mut Editor) {
    bar(ui, theme::PANEL, |ui| {
        kinds(ui, editor);
        ui.separator();
        grid_size(ui, editor);
        widgets::action_icon(ui, editor, "view.texture_lock", 24.0);
        ui.separator();
        for id in ["edit.undo", "edit.redo"] {
            widgets::action_icon(ui, editor, id, 24.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for id in ["play.here", "sound.view", "light.bake", "view.four_views", "view.section", "view.frame"] {
                widgets::action_icon(ui, editor, id, 24.0);
            }
            view_mode(ui, editor);
        });
    });
}

/// Draws the options of the tool in hand over the top of the viewport, so that taking up a tool moves nothing.
pub fn tool_options(ui: &Ui, editor: &mut Editor, at: egui::Pos2) {
    let in_hand = |id: &str| Action::find(id).is_some_and(|action| action.is_on(editor));
    let Some((id, options)) = TOOL_OPTIONS.iter().find(|(id, _)| in_hand(id)) else { return };
    egui::Area::new(egui::Id::unique(id)).fixed_pos(at).show(ui.ctx(), |ui| {
        theme::dialog().corner_radius(6).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
            ui.horizontal(|ui| options(ui, editor));
        });
    });
}

fn bar(ui: &mut Ui, fill: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::NONE.fill(fill).inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
        let size = egui::vec2(ui.available_width(), 24.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            contents(ui);
        });
    });
}

fn kinds(ui: &mut Ui, editor: &mut Editor) {
    for (id, kind) in KINDS {
        widgets::action_control(ui, editor, id, |ui, action, on| {
            let colour = theme::colour(colours::of_kind(kind));
            let icon = widgets::icon(crate::icons::of_kind(kind)).color(colour);
            let text = RichText::new(action.label).color(if on { theme::STRONG } else { theme::TEXT });
            let button = Button::selectable(on, (icon, text));
            widgets::named(ui.add(if on { button.fill(colour.gamma_multiply(0.24)) } else { button }), action.label)
        });
    }
}

fn grid_size(ui: &mut Ui, editor: &mut Editor) {
    ui.label(widgets::icon(icons::ICON_GRID_4X4).color(theme::WEAK));
    let list =
        ComboBox::from_id_salt("grid").width(56.0).selected_text(length_text(editor.grid.size)).show_ui(ui, |ui| {
            for size in Grid::SIZES {
                ui.selectable_value(&mut editor.grid.size, size, length_text(size));
            }
        });
    widgets::named(list.response, "Grid size").on_hover_text("Grid size: keys 1 to 9");
}

fn view_mode(ui: &mut Ui, editor: &mut Editor) {
    let shown = editor.display.stage.map_or(editor.display.mode.name().into(), |it| format!("Stage: {}", it.name()));
    let list = ComboBox::from_id_salt("mode").width(112.0).selected_text(shown).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (menu, heading) in [("View/Mode", "Show"), ("View/Compiler stage", "Compiler stage")] {
            ui.add(egui::Label::new(RichText::new(heading).small().color(theme::WEAK)));
            for action in Action::all().filter(|action| action.menu == menu) {
                widgets::action_control(ui, editor, action.id, |ui, action, on| ui.selectable_label(on, action.label));
            }
        }
    });
    widgets::named(list.response, "View mode");
}
