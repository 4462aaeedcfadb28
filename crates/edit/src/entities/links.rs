//! The links from entities to their targets: drawing them, making them, and following them.

use std::collections::BTreeSet;

use glam::DVec3;
use hammerite_core::{Edit, EditError, EntityId, Owner, keys};

use super::index::Index;
use super::symbols_in;
use crate::{Colour, Editor, Input, Object, Overlay, Pointer, Tool, View, colours};

/// The most links in one view.
const MOST: usize = 512;
/// The length of an arrow's head, in points.
const HEAD: f64 = 11.0;

/// Whether the links of every entity in sight are drawn, and not only the selection's.
#[derive(Default)]
pub(super) struct ShowsAllLinks(pub bool);

fn arrow(overlay: &mut Overlay, view: &View, [from, to]: [DVec3; 2], colour: Colour) {
    let Some(way) = (to - from).try_normalize() else { return };
    let tip = from.lerp(to, 0.6);
    let length = (HEAD * view.units_per_point(tip).abs()).min(0.3 * from.distance(to));
    let toward_eye = if view.is_flat() { view.forward() } else { view.position - tip };
    let side = 0.45 * way.cross(toward_eye).normalize_or_zero();
    overlay.line(from, to, colour);
    [side, -side].into_iter().for_each(|side| overlay.line(tip, tip + (side - way) * length, colour));
}

impl Editor {
    /// The links that begin or end at an entity, each from its source to its target.
    pub fn links_of(&self, id: EntityId) -> impl Iterator<Item = [EntityId; 2]> {
        let known = self.state::<Index>().zip(self.document.shown_map().entities.get(id));
        known.into_iter().flat_map(move |(index, entity)| {
            index.targets_of(entity).map(move |to| [id, to]).chain(index.sources_of(entity).map(move |from| [from, id]))
        })
    }

    /// The entity that `object` is, or is part of.
    fn entity_of(&self, object: Object) -> Option<EntityId> {
        if let Object::Entity(id) = object { Some(id) } else { self.map().brush(object.brush()?)?.entity }
    }

    /// The edit that makes `target` the target of the selected entities. It gets a name if it has none.
    fn linking(&self, target: EntityId) -> Result<Edit, EditError> {
        let mut sources = self.selected_entities();
        sources.remove(&target);
        let entity = self.map().entities.get(target).filter(|_| !sources.is_empty());
        let entity = entity.ok_or_else(|| EditError::refused("an entity cannot be its own target"))?;
        let stem = entity.class.rsplit('_').next().unwrap_or_default();
        let is_free = |name: &String| self.state::<Index>().is_none_or(|it| !it.is_used(name));
        let own = entity.properties.text(keys::NAME).filter(|name| !name.is_empty()).map(String::from);
        let name = own.or_else(|| (1_u32..).map(|number| format!("{stem}{number}")).find(is_free));
        let set = |ids: BTreeSet<EntityId>, key: &str| {
            let owners = ids.into_iter().map(Owner::Entity).collect();
            Edit::SetProperty { owners, key: key.into(), value: name.clone().map(Into::into) }
        };
        Ok(Edit::All(vec![set([target].into(), keys::NAME), set(sources, keys::TARGETS[0])]))
    }

    /// Selects every entity that links lead to from the selected ones, in either direction.
    pub(super) fn select_linked(&mut self) {
        let (mut pending, mut found) = (Vec::from_iter(self.selected_entities()), BTreeSet::new());
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.links_of(id).flatten());
            }
        }
        self.select_objects(self.with_companions(found.into_iter().map(Object::Entity)));
    }
}

pub(super) fn draw(editor: &Editor, view: &View, overlay: &mut Overlay) {
    let links = |objects: &mut dyn Iterator<Item = Object>| -> BTreeSet<[EntityId; 2]> {
        objects.filter_map(|it| editor.entity_of(it)).flat_map(|id| editor.links_of(id)).take(MOST).collect()
    };
    let selection = editor.selection();
    let entities = selection.entities().map(Object::Entity).take(MOST);
    let selected = links(&mut entities.chain(selection.brushes().map(Object::Brush).take(MOST)));
    let shows_all = editor.state::<ShowsAllLinks>().is_some_and(|all| all.0);
    let others = links(&mut symbols_in(editor, view).filter(|_| shows_all).map(|(object, _)| object));
    for link in selected.union(&others) {
        let colour = match selected.contains(link) {
            true if selection.contains(Object::Entity(link[0])) => colours::ACTIVE,
            true => colours::DOORWAY,
            false => colours::faded(colours::DOORWAY, 130),
        };
        if let [Some(from), Some(to)] = link.map(|id| editor.centre_of(id)) {
            arrow(overlay, view, [from, to], colour);
        }
    }
}

/// Makes the entity that is clicked the target of the selected ones.
#[derive(Default)]
pub struct LinkTool;

fn target_under(editor: &Editor, pointer: &Pointer) -> Option<EntityId> {
    editor.entity_of(editor.object_under(pointer)?.0)
}

impl Tool for LinkTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        match input {
            _ if editor.selected_entities().is_empty() => return false,
            Input::Click(pointer) | Input::DragEnd(pointer) => {
                match target_under(editor, &pointer).map(|it| editor.linking(it)) {
                    Some(Ok(edit)) => {
                        editor.apply("Link", &edit);
                        editor.put_tool_down();
                    }
                    Some(Err(error)) => editor.refuse(crate::sentence(&error)),
                    None => editor.refuse("Only an entity can be a target. Click one, or a door or a trigger."),
                }
            }
            _ => {}
        }
        true
    }

    fn overlay(&self, editor: &Editor, view: &View, overlay: &mut Overlay) {
        let Some(pointer) = editor.pointer() else { return };
        let target = target_under(editor, &pointer).and_then(|id| editor.centre_of(id));
        let (to, colour) =
            target.map_or_else(|| (editor.point_under(&pointer), colours::HOVER), |at| (at, colours::ACTIVE));
        for from in editor.selected_entities().into_iter().take(MOST).filter_map(|id| editor.centre_of(id)) {
            arrow(overlay, view, [from, to], colour);
        }
    }

    fn hint(&self, _: &Editor) -> String {
        "Click an entity: make it the selection's target | Esc: cancel".into()
    }
}
