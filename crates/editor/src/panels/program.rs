//! The brushes in the order in which they carve, and then the entities. Dragging a row reorders the program.

use egui::{Response, Stroke, Ui};
use egui_material_icons::icons as pictures;
use hammerite_core::{BrushId, Edit, Map, Place, keys};
use hammerite_edit::{Editor, Object, Selection, colours, length_text, symbol_of};

use super::Panel;
use crate::widgets::{self, Row};
use crate::{icons, theme};

/// A list that is this wide has room for both a name and a size.
const ROOMY: f32 = 340.0;

#[derive(Default)]
pub struct Program {
    query: String,
    rows: Vec<Object>,
    /// The map and the query that `rows` lists.
    listed: (Map, String),
    /// The selection that the list last scrolled to.
    revealed: Selection,
    /// The row from which Shift+click selects.
    anchor: usize,
}

/// What is dragged when rows are.
struct DraggedBrushes;

/// The name of its room, its entity's class, or its group's name.
fn given_name(map: &Map, id: BrushId) -> Option<&str> {
    let brush = map.brush(id)?;
    let group = brush.group.and_then(|id| map.groups.get(id)).filter(|group| !group.layer);
    let entity = brush.entity.and_then(|id| map.entities.get(id));
    brush.properties.text(keys::ROOM_NAME).or(entity.map(|it| &*it.class)).or(group.map(|it| &*it.name))
}

fn name_of(map: &Map, object: Object) -> String {
    match object {
        Object::Brush(id) => map.brush(id).map_or_else(String::new, |brush| {
            format!("{:?} {id}  {}", brush.kind, given_name(map, id).unwrap_or_default()).trim_end().into()
        }),
        Object::Entity(id) => map.entities.get(id).map_or_else(String::new, |entity| format!("{} {id}", entity.class)),
        Object::Decal(id) => format!("Decal {id}"),
        Object::Patch(id) => format!("Surface {id}"),
    }
}

impl Program {
    fn refresh(&mut self, map: &Map) {
        let (old, query) = &self.listed;
        let same_rows = map.reordered_since(old).next().is_none() && map.entities.len() == old.entities.len();
        let is_current =
            if query.is_empty() { same_rows && Object::added(map, old).is_empty() } else { map.is_same(old) };
        if !is_current || *query != self.query || map.decals.len() != old.decals.len() {
            let others = map
                .entities
                .iter()
                .map(|it| Object::Entity(it.id))
                .chain(map.decals.iter().map(|it| Object::Decal(it.id)));
            self.rows = map.brush_ids().map(Object::Brush).chain(others).collect();
            let query = self.query.trim().to_lowercase();
            let has_query = |text: &str| text.to_lowercase().contains(&query);
            let wears_it =
                |id| map.brush(id).is_some_and(|brush| brush.faces.iter().any(|face| has_query(&face.look.texture)));
            if !query.is_empty() {
                self.rows.retain(|row| has_query(&name_of(map, *row)) || row.brush().is_some_and(wears_it));
            }
        }
        self.listed = (map.clone(), self.query.clone());
    }

    fn row_to_reveal(&mut self, selection: &Selection) -> Option<usize> {
        let changed = !std::mem::replace(&mut self.revealed, selection.clone()).is_same(selection);
        let first = selection.objects.get_min().filter(|_| changed)?;
        self.rows.iter().position(|row| row == first)
    }

    fn react(&mut self, ui: &Ui, editor: &mut Editor, index: usize, row: &Response) {
        let (object, modifiers) = (self.rows[index], widgets::click_modifiers(ui));
        if row.double_clicked() {
            editor.select_objects(editor.with_companions([object]));
            editor.frame_selection();
        } else if row.clicked() && modifiers.shift {
            let anchor = self.anchor.min(self.rows.len() - 1);
            editor.select_objects(self.rows[anchor.min(index)..=anchor.max(index)].iter().copied());
        } else if row.clicked() || row.drag_started() && !editor.selection().contains(object) {
            let others = if modifiers.command { editor.selection().objects.clone() } else { Default::default() };
            // The list is the way back to what cannot be picked in the viewport.
            editor.visibility.set_hidden([object], false);
            editor.visibility.set_locked([object], false);
            editor.select_objects(others.symmetric_difference(Selection::of([object]).objects));
            self.anchor = index;
        }
        if let Some(id) = object.brush() {
            row.dnd_set_drag_payload(DraggedBrushes);
            take_drop(ui, editor, id, row);
        }
    }
}

fn take_drop(ui: &Ui, editor: &mut Editor, id: BrushId, row: &Response) {
    let Some(pointer) = row.dnd_hover_payload::<DraggedBrushes>().and(ui.ctx().pointer_latest_pos()) else { return };
    let is_above = pointer.y < row.rect.center().y;
    let (y, place) = if is_above { (row.rect.top(), Place::Before(id)) } else { (row.rect.bottom(), Place::After(id)) };
    ui.painter().hline(row.rect.x_range(), y, Stroke::new(2.0, theme::ACCENT));
    if row.dnd_release_payload::<DraggedBrushes>().is_some() && !editor.selection().contains(Object::Brush(id)) {
        editor.apply("Reorder", &Edit::Reorder { brushes: editor.selection().brushes().collect(), place });
    }
}

fn show_row(ui: &mut Ui, editor: &mut Editor, object: Object) -> Response {
    let is_idle = object.brush().is_some_and(|id| editor.is_without_effect(id));
    let (map, bounds) = (editor.map(), editor.object_bounds(object));
    let (icon, colour) = match object {
        Object::Brush(id) => map.brush(id).map(|it| (icons::of_kind(it.kind), colours::of_kind(it.kind))),
        Object::Entity(id) => {
            map.entities.get(id).map(|it| symbol_of(it)).map(|(it, colour)| (icons::of_symbol(it), colour))
        }
        _ => None,
    }
    .unwrap_or((pictures::ICON_IMAGE, colours::HOVER));
    let note = match object {
        _ if editor.visibility.hidden().contains(&object) => "hidden".into(),
        _ if editor.visibility.locked().contains(&object) => "locked".into(),
        Object::Brush(_) if bounds.is_empty() => "invalid".into(),
        Object::Brush(_) if is_idle => "no effect".into(),
        // A name says more than a size, and there is seldom room for both.
        Object::Brush(id) if given_name(map, id).is_some() && ui.available_width() < ROOMY => String::new(),
        Object::Brush(_) => bounds.size().round().to_array().map(length_text).join(" × "),
        _ => String::new(),
    };
    let (text, selected) = (name_of(map, object), editor.selection().contains(object));
    let faint = is_idle || !editor.visibility.can_select(object);
    Row { note: &note, selected, faint, ..Row::new(icon, theme::colour(colour), &text) }.show(ui)
}

impl Panel for Program {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::search_box(ui, &mut self.query, "Find by name, kind, id or texture");
        self.refresh(editor.map());
        if self.rows.is_empty() {
            return widgets::empty_note(ui, if self.query.is_empty() { "No brushes yet" } else { "Nothing matches" });
        }
        let reveal = self.row_to_reveal(editor.selection());
        widgets::list(ui, self.rows.len(), reveal, |ui, range| {
            for index in range {
                let row = ui.push_id(self.rows[index], |ui| show_row(ui, editor, self.rows[index])).inner;
                self.react(ui, editor, index, &row);
            }
        });
        self.revealed = editor.selection().clone();
    }
}
