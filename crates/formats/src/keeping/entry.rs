//! The text of one journal entry.

use hammerite_core::{BrushId, Identified, Map, Place, Table};
use serde::Deserialize;

use super::strokes::{self, Stroke};
use crate::native::{Contents, MapRecord, from_text};
use crate::{TextError, map_to_text};

#[derive(Deserialize)]
struct Entry {
    /// In a first entry: the digest of the map's file.
    base: Option<u64>,
    #[serde(default)]
    removed: Vec<u32>,
    /// Brushes that have a new place, in program order, each with the one that now stands before it.
    #[serde(default)]
    places: Vec<(u32, Option<u32>)>,
    #[serde(default)]
    strokes: Vec<Stroke>,
    /// The objects that are new or changed.
    map: MapRecord,
}

pub(super) fn whole(map: &Map, base: Option<u64>) -> String {
    format!("(base: {base:?}, map: {})", map_to_text(map))
}

/// What takes `old` to `new`. Its cost depends on the difference, not on the size of the map.
pub(super) fn changes(old: &Map, new: &Map) -> String {
    let (mut changed, mut removed) = (Map::default(), Vec::new());
    changed.properties = new.properties.clone();
    for change in new.brush_table().changes_since(old.brush_table()) {
        match change.new {
            Some(brush) => changed.set_brush(brush.clone()),
            None => removed.push(change.id.0),
        }
    }
    changed.entities = changed_rows(&old.entities, &new.entities, &mut removed);
    changed.groups = changed_rows(&old.groups, &new.groups, &mut removed);
    changed.patches = changed_rows(&old.patches, &new.patches, &mut removed);
    changed.decals = changed_rows(&old.decals, &new.decals, &mut removed);
    changed.terrains = changed_rows(&old.terrains, &new.terrains, &mut removed);
    let strokes = strokes::take_from(&mut changed.terrains, &old.terrains);
    let mut moved: Vec<_> = new.reordered_since(old).filter_map(|id| Some((new.order_of(id)?, id))).collect();
    moved.sort_unstable();
    let places: Vec<_> = moved.into_iter().map(|(_, id)| (id.0, new.brush_before(id).map(u32::from))).collect();
    format!("(removed: {removed:?}, places: {places:?}, strokes: {strokes}, map: {})", map_to_text(&changed))
}

fn changed_rows<T: Identified>(old: &Table<T>, new: &Table<T>, removed: &mut Vec<u32>) -> Table<T> {
    let mut changed = Table::default();
    for change in new.changes_since(old) {
        match change.new {
            Some(object) => changed.set(object.clone()),
            None => removed.push(change.id.into()),
        }
    }
    changed
}

/// Changes `map` as the entry says, and returns its base.
pub(super) fn apply(text: &str, map: &mut Map) -> Result<Option<u64>, TextError> {
    let entry: Entry = from_text(text)?;
    for id in entry.removed {
        map.remove_brush(id.into());
        map.entities.remove(id.into());
        map.groups.remove(id.into());
        map.patches.remove(id.into());
        map.decals.remove(id.into());
        map.terrains.remove(id.into());
    }
    strokes::apply(entry.strokes, map)?;
    Contents::from(entry.map).put_in(map);
    for (id, before) in entry.places {
        map.reorder_brush(BrushId(id), before.map_or(Place::First, |before| Place::After(BrushId(before))));
    }
    Ok(entry.base)
}
