//! Gives copies names of their own, so that a copied button opens the copied door and not the first one.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Entity, EntityId, Map, keys};

fn name_of(entity: &Entity) -> Option<&str> {
    entity.properties.text(keys::NAME).filter(|name| !name.is_empty())
}

fn targets_of(entity: &Entity) -> impl Iterator<Item = &str> {
    keys::TARGETS.into_iter().filter_map(|key| entity.properties.text(key))
}

/// Renames the links that have both ends among `copies`, if another entity has the same name. A link that leads out
/// of the copies, or into them, is left alone. A copy that was in `before` gets back the name that it had there.
pub(crate) fn separate_names(map: &mut Map, copies: &[EntityId], before: &Map) {
    let (now, ids) = (map.clone(), BTreeSet::from_iter(copies.iter().copied()));
    let copies = || ids.iter().filter_map(|id| now.entities.get(*id));
    let targeted: BTreeSet<&str> = copies().flat_map(|entity| targets_of(entity)).collect();
    let inner: Vec<_> =
        copies().filter_map(|it| Some((it.id, name_of(it).filter(|name| targeted.contains(name))?))).collect();
    if inner.is_empty() {
        return;
    }
    let others = now.entities.iter().filter(|entity| !ids.contains(&entity.id));
    let taken: BTreeSet<&str> = others.filter_map(|entity| name_of(entity)).collect();
    let own: BTreeSet<&str> = copies().filter_map(|entity| name_of(entity)).chain(targeted).collect();
    let mut renamed = BTreeMap::<&str, String>::new();
    for (id, name) in inner.into_iter().filter(|(_, name)| taken.contains(name)) {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let earlier = before.entities.get(id).and_then(|entity| name_of(entity)).map(String::from);
        let is_free =
            |new: &String| !taken.contains(&**new) && !own.contains(&**new) && renamed.values().all(|it| it != new);
        let new = earlier.into_iter().chain((2_u64..).map(|number| format!("{stem}{number}"))).find(is_free);
        renamed.entry(name).or_insert(new.unwrap_or_default());
    }
    for entity in copies() {
        let keys = keys::TARGETS.into_iter().chain([keys::NAME]);
        for (key, new) in keys.filter_map(|key| Some((key, renamed.get(entity.properties.text(key)?)?))) {
            map.entities.get_mut(entity.id).into_iter().for_each(|it| it.properties.set(key, new.clone()));
        }
    }
}
