//! Gives new ids to objects that share one, as they do after two designers' additions were merged as text.

use hammerite_core::Map;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Contents;

/// An object's id, and those by which it names its entity and its group.
pub(crate) struct Links<'a> {
    pub id: &'a mut u32,
    pub entity: Option<&'a mut u32>,
    pub group: Option<&'a mut u32>,
}

macro_rules! links {
    ($objects:expr $(, $entity:ident)?) => {
        $objects.iter_mut().map(|object| Links {
            id: &mut object.id.0,
            entity: None $(.or(object.$entity.as_mut().map(|id| &mut id.0)))?,
            group: object.group.as_mut().map(|id| &mut id.0),
        })
    };
}

impl Contents {
    /// Of every object: first the groups, then the entities, then the rest.
    pub(crate) fn links(&mut self) -> impl Iterator<Item = Links<'_>> {
        let owners = links!(self.groups).chain(links!(self.entities));
        owners
            .chain(links!(self.brushes, entity))
            .chain(links!(self.patches, entity))
            .chain(links!(self.decals))
            .chain(links!(self.terrains))
    }
}

/// Returns what the user should be told.
pub(super) fn make_ids_unique(contents: &mut Contents) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let clashes: Vec<bool> =
        contents.links().map(|links| *links.id > Map::LARGEST_ID || !taken.insert(*links.id)).collect();
    let count = clashes.iter().filter(|&&clashes| clashes).count();
    if count == 0 {
        return Vec::new();
    }
    let last = taken.iter().copied().max().unwrap_or(0);
    let mut unused = (last + 1..=Map::LARGEST_ID).chain(1..last).filter(|id| !taken.contains(id));
    let (groups, entities) = (contents.groups.len(), contents.entities.len());
    let (mut new_groups, mut new_entities) = (FxHashMap::default(), FxHashMap::default());
    let mut changes = Vec::new();
    for (index, links) in contents.links().enumerate().filter(|(index, _)| clashes[*index]) {
        let old = std::mem::replace(links.id, unused.next().expect("a file has fewer objects than there are ids"));
        changes.push(format!("{old} is now {}", links.id));
        if index < groups + entities {
            (if index < groups { &mut new_groups } else { &mut new_entities }).insert(old, *links.id);
        }
    }
    let kept_groups: FxHashSet<u32> = contents.groups.iter().map(|group| group.id.0).collect();
    let kept_entities: FxHashSet<u32> = contents.entities.iter().map(|entity| entity.id.0).collect();
    for (links, clashed) in contents.links().zip(clashes) {
        for (link, new, kept) in
            [(links.entity, &new_entities, &kept_entities), (links.group, &new_groups, &kept_groups)]
        {
            // Of two owners with one id, an object that came second itself means the second.
            if let Some(link) = link.filter(|link| clashed || !kept.contains(link)) {
                *link = new.get(link).copied().unwrap_or(*link);
            }
        }
    }
    let more = if count > 5 { ", and so on" } else { "" };
    changes.truncate(5);
    vec![format!(
        "Ids that were used twice or too large were renumbered ({count} in all): {}{more}.",
        changes.join(", ")
    )]
}
