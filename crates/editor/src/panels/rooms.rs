//! The rooms and doorways, as a list or a plan. A click selects one, and a double click flies to it.

use egui::{Align, Layout, Ui};
use egui_material_icons::icons;
use hammerite_edit::{Editor, Space, SpaceKind, colours};

use super::Panel;
use crate::widgets::{self, Renaming, Row};
use crate::{plan, theme};

#[derive(Default)]
pub struct Rooms {
    query: String,
    shows_plan: bool,
    framing: Option<plan::Framing>,
    renaming: Option<Renaming<Space>>,
}

impl Rooms {
    fn begin_renaming(&mut self, space: &Space) {
        self.renaming = Some(Renaming::new(space.clone(), space.name.as_deref().unwrap_or_default()));
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, space: &Space) {
        let (icon, colour) = match space.kind {
            SpaceKind::Room { exterior: true, .. } => (icons::ICON_LIGHT_MODE, colours::AIR),
            SpaceKind::Room { .. } => (icons::ICON_CROP_SQUARE, colours::AIR),
            SpaceKind::Doorway { .. } => (icons::ICON_DOOR_FRONT, colours::DOORWAY),
        };
        let (note, selected) = (&space.measure, space.is_in(editor.selection()));
        let row = Row { note, selected, ..Row::new(icon, theme::colour(colour), &space.title) }.show(ui);
        row.context_menu(|ui| {
            if ui.button("Rename").clicked() {
                self.begin_renaming(space);
            }
        });
        if row.double_clicked() {
            editor.fly_to(space.bounds);
        } else if row.clicked() {
            editor.select_space(space);
        }
    }

    /// The search box, or in its place the name that is being typed.
    fn text_box(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if self.renaming.is_none() {
            widgets::search_box(ui, &mut self.query, "Find a room or a doorway");
        } else if let Some((space, name)) = Renaming::ui(&mut self.renaming, ui) {
            editor.rename_space(&space, &name);
        }
    }

    fn header(&mut self, ui: &mut Ui, editor: &mut Editor, spaces: &[Space]) {
        let switch = widgets::icon_button(ui, icons::ICON_MAP, "Plan", self.shows_plan, theme::ROW);
        if switch.on_hover_text("Show the rooms as a plan").clicked() {
            (self.shows_plan, self.framing) = (!self.shows_plan, None);
        }
        if widgets::small_button(ui, icons::ICON_EDIT, "Rename the selected room or doorway") {
            match spaces.iter().find(|space| space.is_in(editor.selection())) {
                Some(space) => self.begin_renaming(space),
                None => editor.refuse("Select a room or a doorway to rename."),
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.text_box(ui, editor));
    }
}

impl Panel for Rooms {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let spaces = editor.spaces(&self.query);
        let (size, layout) = (egui::vec2(ui.available_width(), theme::ROW), Layout::right_to_left(Align::Center));
        ui.allocate_ui_with_layout(size, layout, |ui| self.header(ui, editor, &spaces));
        if spaces.is_empty() {
            let note = if self.query.is_empty() { "No rooms yet. Draw some air." } else { "Nothing has that name" };
            widgets::empty_note(ui, note);
        } else if self.shows_plan && self.query.is_empty() {
            plan::ui(ui, editor, &mut self.framing);
        } else {
            widgets::list(ui, spaces.len(), None, |ui, range| {
                spaces[range].iter().for_each(|space| self.row(ui, editor, space));
            });
        }
    }
}
