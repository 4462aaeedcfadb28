//! How often each texture is used in a map.

use std::collections::BTreeMap;

use hammerite_core::{Identified, Map, Table};

/// The number of faces, patches and decals that wear each texture. It follows a map at the cost of what changed.
#[derive(Default)]
pub struct Usage {
    map: Map,
    counts: BTreeMap<String, usize>,
}

impl Usage {
    /// Counts for `map`, and says whether a texture came into use or went out of it.
    pub fn follow(&mut self, map: &Map) -> bool {
        let old = std::mem::replace(&mut self.map, map.clone());
        let kinds = self.counts.len();
        self.recount(map.brush_table(), old.brush_table(), |it| {
            it.faces.iter().map(|face| &*face.look.texture).collect()
        });
        self.recount(&map.decals, &old.decals, |decal| vec![&decal.texture]);
        self.recount(&map.patches, &old.patches, |patch| vec![&patch.look.texture]);
        let with_new = self.counts.len();
        self.counts.retain(|_, count| *count > 0);
        with_new != kinds || with_new != self.counts.len()
    }

    /// The names, as the map spells them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.counts.keys().map(String::as_str)
    }

    /// How often a name is used.
    pub fn count(&self, name: &str) -> usize {
        self.counts.get(name).copied().unwrap_or(0)
    }

    fn recount<T: Identified>(&mut self, now: &Table<T>, before: &Table<T>, names: impl Fn(&T) -> Vec<&str>) {
        for change in now.changes_since(before) {
            for name in change.new.into_iter().flat_map(|object| names(object)).filter(|name| !name.is_empty()) {
                match self.counts.get_mut(name) {
                    Some(count) => *count += 1,
                    None => drop(self.counts.insert(name.into(), 1)),
                }
            }
            for name in change.old.into_iter().flat_map(|object| names(object)) {
                self.counts.get_mut(name).into_iter().for_each(|count| *count -= 1);
            }
        }
    }
}
