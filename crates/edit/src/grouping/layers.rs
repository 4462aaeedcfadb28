//! Hiding and locking by layer or group. The map says which, so it is saved and can be undone.

use hammerite_core::{Edit, GroupId, Map, Owner};
use rustc_hash::FxHashSet;

use crate::{Editor, Object};

/// On a layer or group: its members are hidden.
pub const LAYER_HIDDEN: &str = hammerite_formats::import::keys::HIDDEN;
/// On a layer or group: its members cannot be selected.
pub const LAYER_LOCKED: &str = "editor/locked";

/// What the map's groups have hidden and locked.
#[derive(Default)]
struct PutAway {
    map: Map,
    revision: u64,
    flagged: [FxHashSet<GroupId>; 2],
    objects: [FxHashSet<Object>; 2],
    /// `objects` as the editor was last told them.
    applied: [FxHashSet<Object>; 2],
}

impl PutAway {
    /// Says whether anything may have changed. Only a change of the flags walks the level.
    fn follow(&mut self, map: &Map) -> bool {
        let old = std::mem::replace(&mut self.map, map.clone());
        if !old.groups.is_same(&map.groups) {
            let has = |id, key| map.ancestry(Some(id)).any(|group| group.properties.flag(key) == Some(true));
            let flagged = [LAYER_HIDDEN, LAYER_LOCKED]
                .map(|key| map.groups.iter().map(|it| it.id).filter(|id| has(*id, key)).collect());
            if std::mem::replace(&mut self.flagged, flagged) != self.flagged {
                self.objects = Default::default();
                self.sort(Object::all(map), map);
                return true;
            }
        }
        let brushes = map.brush_table().changes_since(old.brush_table()).map(|it| Object::Brush(it.id));
        let entities = map.entities.changes_since(&old.entities).map(|it| Object::Entity(it.id));
        let decals = map.decals.changes_since(&old.decals).map(|it| Object::Decal(it.id));
        let patches = map.patches.changes_since(&old.patches).map(|it| Object::Patch(it.id));
        self.flagged.iter().any(|it| !it.is_empty())
            && self.sort(brushes.chain(entities).chain(decals).chain(patches), map)
    }

    fn sort(&mut self, objects: impl Iterator<Item = Object>, map: &Map) -> bool {
        let mut changed = false;
        for object in objects {
            for (flagged, members) in self.flagged.iter().zip(&mut self.objects) {
                let is_in = object.group(map).is_some_and(|group| flagged.contains(&group));
                changed |= if is_in { members.insert(object) } else { members.remove(&object) };
            }
        }
        changed
    }

    /// Show all and Unlock all leave these alone, since the map still says that they are put away.
    fn apply(&mut self, editor: &mut Editor) {
        if self.objects.iter().chain(&self.applied).any(|objects| !objects.is_empty()) {
            let ([hidden, locked], visibility) = (&self.objects, &mut editor.visibility);
            visibility.set_hidden(self.applied[0].difference(hidden).copied(), false);
            visibility.set_locked(self.applied[1].difference(locked).copied(), false);
            visibility.set_hidden(hidden.iter().copied(), true);
            visibility.set_locked(locked.iter().copied(), true);
            self.applied.clone_from(&self.objects);
            if !editor.selection().objects.iter().all(|object| editor.visibility.can_select(*object)) {
                editor.select_objects(editor.selection().objects.clone());
            }
        }
        self.revision = editor.visibility.revision();
    }
}

pub(crate) fn update(editor: &mut Editor) {
    let open = editor.open_group().and_then(|id| editor.map().groups.get(id));
    match open.map(|group| format!("in {}", group.name)) {
        Some(text) => editor.statuses.insert("group", text),
        None => editor.statuses.remove("group"),
    };
    editor.with_state(|away: &mut PutAway, editor| {
        let changed = !away.map.is_same(editor.map()) && away.follow(editor.map());
        if changed || away.revision != editor.visibility.revision() {
            away.apply(editor);
        }
    });
}

impl Editor {
    /// Whether a layer or group has `flag` itself: [`LAYER_HIDDEN`] or [`LAYER_LOCKED`].
    pub fn layer_has(&self, layer: GroupId, flag: &str) -> bool {
        self.map().groups.get(layer).is_some_and(|group| group.properties.flag(flag) == Some(true))
    }

    /// Sets or clears it.
    pub fn toggle_layer(&mut self, layer: GroupId, flag: &str) {
        let value = (!self.layer_has(layer, flag)).then_some(true.into());
        let label = if flag == LAYER_HIDDEN { "Hide or show layer" } else { "Lock or unlock layer" };
        self.apply(label, &Edit::SetProperty { owners: vec![Owner::Group(layer)], key: flag.into(), value });
        update(self);
    }
}
