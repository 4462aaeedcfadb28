//! The rooms and doorways that the compiler found, as a list or a plan. A click selects one, and a double click flies to it.

use egui::{Align, Key, Layout, Ui};
use egui_material_icons::icons;
use hammerite_core::{Bounds, BrushId, Edit, FaceId, Map, Owner, UNITS_PER_METRE, World, keys};
use hammerite_edit::{Editor, Object, Selection, colours};

use super::Panel;
use crate::widgets::{self, Row};
use crate::{plan, theme};

#[derive(Default)]
pub struct Rooms {
    query: String,
    shows_plan: bool,
    framing: Option<plan::Framing>,
    renaming: Option<Renaming>,
}

/// A name while it is being typed.
struct Renaming {
    subject: Subject,
    text: String,
    has_begun: bool,
}

#[derive(Clone, PartialEq)]
enum Subject {
    Room { brushes: Vec<BrushId>, exterior: bool },
    Doorway { faces: Vec<FaceId> },
}

struct Line {
    name: Option<String>,
    text: String,
    note: String,
    bounds: Bounds,
    subject: Subject,
}

/// Listing the rooms walks the level, so it is done in the background.
#[derive(Default)]
struct Listing {
    lines: Vec<Line>,
    /// The map and the query of the latest listing that was begun.
    asked: (Map, String),
    is_waiting: bool,
}

fn list(world: &World, query: &str) -> Vec<Line> {
    let name_of = |index: usize| {
        let room = &world.rooms()[index];
        room.name.clone().unwrap_or_else(|| format!("Room {}", room.id.brush()))
    };
    let rooms = world.rooms().iter().enumerate().filter(|(_, room)| !room.void).map(|(index, room)| Line {
        name: room.name.clone(),
        text: name_of(index),
        note: format!("{:.0} m³", room.volume / UNITS_PER_METRE.powi(3)),
        bounds: room.bounds,
        subject: Subject::Room { brushes: room.brushes.clone(), exterior: room.exterior },
    });
    let doorways = world.doorways().iter().map(|doorway| {
        let [a, b] = doorway.rooms.map(|room| world.room_index(room).map(name_of).unwrap_or_default());
        let text = doorway.name.clone().unwrap_or_else(|| format!("{a} – {b}"));
        let note = if doorway.is_loop() {
            "loop".into()
        } else {
            format!("{:.1} m²", doorway.area / UNITS_PER_METRE.powi(2))
        };
        Line {
            name: doorway.name.clone(),
            text,
            note,
            bounds: doorway.bounds,
            subject: Subject::Doorway { faces: doorway.faces.clone() },
        }
    });
    let query = query.trim().to_lowercase();
    rooms.chain(doorways).filter(|line| line.text.to_lowercase().contains(&query)).collect()
}

impl Listing {
    fn refresh(&mut self, editor: &mut Editor, query: &str) {
        let world = editor.world().clone();
        if !self.is_waiting && (!self.asked.0.is_same(world.map()) || self.asked.1 != query) {
            (self.asked, self.is_waiting) = ((world.map().clone(), query.into()), true);
            let query = query.to_string();
            editor.spawn(
                "",
                move |_| list(&world, &query),
                |editor, lines| {
                    let listing = editor.state_mut::<Self>();
                    (listing.lines, listing.is_waiting) = (lines, false);
                },
            );
        }
    }
}

impl Subject {
    fn selection(&self, editor: &Editor) -> Selection {
        match self {
            Self::Room { brushes, .. } => {
                Selection::of(brushes.iter().map(|id| Object::Brush(*id)).filter(|brush| brush.is_in(editor.map())))
            }
            Self::Doorway { faces } => Selection::of_faces(editor.naming_face(faces)),
        }
    }

    fn is_selected(&self, editor: &Editor) -> bool {
        match self {
            Self::Room { brushes, .. } => {
                brushes.first().is_some_and(|id| editor.selection().contains(Object::Brush(*id)))
            }
            Self::Doorway { faces } => faces.iter().any(|face| editor.selection().faces.contains(face)),
        }
    }

    /// The name is taken off every brush or face of it, and put on one.
    fn rename(&self, editor: &mut Editor, name: &str) {
        let (key, owners, bearer): (_, Vec<Owner>, _) = match self {
            Self::Room { brushes, .. } => (
                keys::ROOM_NAME,
                brushes.iter().map(|id| Owner::Brush(*id)).collect(),
                brushes.first().map(|id| Owner::Brush(*id)),
            ),
            Self::Doorway { faces } => (
                keys::PORTAL_NAME,
                faces.iter().map(|id| Owner::Face(*id)).collect(),
                editor.naming_face(faces).map(Owner::Face),
            ),
        };
        let set = |owners, value| Edit::SetProperty { owners, key: key.into(), value };
        let value = (!name.is_empty()).then(|| name.into());
        editor.apply("Rename", &Edit::All(vec![set(owners, None), set(bearer.into_iter().collect(), value)]));
    }
}

impl Rooms {
    fn begin_renaming(&mut self, line: &Line) {
        let text = line.name.clone().unwrap_or_default();
        self.renaming = Some(Renaming { subject: line.subject.clone(), text, has_begun: false });
    }

    fn show_line(&mut self, ui: &mut Ui, editor: &mut Editor, line: &Line) {
        let (icon, colour) = match line.subject {
            Subject::Room { exterior: true, .. } => (icons::ICON_LIGHT_MODE, colours::AIR),
            Subject::Room { .. } => (icons::ICON_CROP_SQUARE, colours::AIR),
            Subject::Doorway { .. } => (icons::ICON_DOOR_FRONT, colours::DOORWAY),
        };
        let selected = line.subject.is_selected(editor);
        let row = Row { note: &line.note, selected, ..Row::new(icon, theme::colour(colour), &line.text) }.show(ui);
        row.context_menu(|ui| {
            if ui.button("Rename").clicked() {
                self.begin_renaming(line);
            }
        });
        if row.double_clicked() {
            editor.fly_to(line.bounds);
        } else if row.clicked() {
            editor.select(line.subject.selection(editor));
        }
    }

    /// The search box, or in its place the name that is being typed.
    fn text_box(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(Renaming { subject, text, has_begun }) = &mut self.renaming else {
            widgets::search_box(ui, &mut self.query, "Find a room or a doorway");
            return;
        };
        let field = widgets::text_box(ui, text, "New name");
        if !std::mem::replace(has_begun, true) {
            widgets::focus_and_select(&field, text);
        } else if !field.has_focus() {
            if !ui.input(|input| input.key_pressed(Key::Escape)) {
                subject.rename(editor, text.trim());
            }
            self.renaming = None;
        }
    }

    fn header(&mut self, ui: &mut Ui, editor: &mut Editor, listing: &Listing) {
        let switch = widgets::icon_button(ui, icons::ICON_MAP, "Plan", self.shows_plan, theme::ROW);
        if switch.on_hover_text("Show the rooms as a plan").clicked() {
            (self.shows_plan, self.framing) = (!self.shows_plan, None);
        }
        if widgets::small_button(ui, icons::ICON_EDIT, "Rename the selected room or doorway") {
            match listing.lines.iter().find(|line| line.subject.is_selected(editor)) {
                Some(line) => self.begin_renaming(line),
                None => editor.refuse("Select a room or a doorway to rename."),
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.text_box(ui, editor));
    }
}

impl Panel for Rooms {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        editor.with_state(|listing: &mut Listing, editor| {
            listing.refresh(editor, &self.query);
            let (size, layout) = (egui::vec2(ui.available_width(), theme::ROW), Layout::right_to_left(Align::Center));
            ui.allocate_ui_with_layout(size, layout, |ui| self.header(ui, editor, listing));
            if listing.lines.is_empty() {
                widgets::empty_note(ui, "No rooms");
            } else if self.shows_plan && self.query.is_empty() {
                plan::ui(ui, editor, &mut self.framing);
            } else {
                widgets::list(ui, listing.lines.len(), None, |ui, range| {
                    listing.lines[range].iter().for_each(|line| self.show_line(ui, editor, line));
                });
            }
        });
    }
}
