//! The rooms and doorways that the compiler found. A click selects one, and a double click flies to it.

use egui::Ui;
use egui_material_icons::icons;
use hammerite_core::{Bounds, BrushId, FaceId, Map, UNITS_PER_METRE, World};
use hammerite_edit::{Editor, Object, Selection, colours};

use super::Panel;
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct Rooms {
    query: String,
}

enum Subject {
    Room { brushes: Vec<BrushId>, exterior: bool },
    Doorway { faces: Vec<FaceId> },
}

struct Line {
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
        Line { text, note, bounds: doorway.bounds, subject: Subject::Doorway { faces: doorway.faces.clone() } }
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

fn show_line(ui: &mut Ui, editor: &mut Editor, line: &Line) {
    let (icon, colour, selection) = match &line.subject {
        Subject::Room { brushes, exterior } => {
            let icon = if *exterior { icons::ICON_LIGHT_MODE } else { icons::ICON_CROP_SQUARE };
            let brushes = brushes.iter().map(|id| Object::Brush(*id));
            (icon, colours::AIR, Selection::of(brushes.filter(|brush| brush.is_in(editor.map()))))
        }
        Subject::Doorway { faces } => {
            (icons::ICON_DOOR_FRONT, colours::DOORWAY, Selection::of_faces(editor.naming_face(faces)))
        }
    };
    let selected = selection.objects.get_min().is_some_and(|first| editor.selection().contains(*first))
        || selection.clicked_face.is_some_and(|face| editor.selection().faces.contains(&face));
    let row = Row { note: &line.note, selected, ..Row::new(icon, theme::colour(colour), &line.text) }.show(ui);
    if row.double_clicked() {
        editor.frame(line.bounds);
    } else if row.clicked() {
        editor.select(selection);
    }
}

impl Panel for Rooms {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::search_box(ui, &mut self.query, "Find a room or a doorway");
        editor.with_state(|listing: &mut Listing, editor| {
            listing.refresh(editor, &self.query);
            if listing.lines.is_empty() {
                return widgets::empty_note(ui, "No rooms");
            }
            widgets::list(ui, listing.lines.len(), None, |ui, range| {
                listing.lines[range].iter().for_each(|line| show_line(ui, editor, line));
            });
        });
    }
}
