//! Merges two designers' changes to one map, object by object.
//!
//! A merge of the text stops wherever both added something, since both added it at the end of the same list.

use std::collections::BTreeSet;

use hammerite_core::{Identified, Map, Properties};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Contents, clashes};

/// The outcome of a merge.
#[derive(Clone, Debug)]
pub struct Merged {
    /// Both sides' changes. Where they disagree, it has ours, unless ours was to delete.
    pub map: Map,
    /// What both sides changed, in different ways.
    pub conflicts: Vec<String>,
}

/// Makes in `ours` the changes that took `base` to `theirs`.
pub fn merge(base: &Map, ours: &Map, theirs: &Map) -> Merged {
    let [mut base, mut ours, mut theirs] = [base, ours, theirs].map(Contents::of);
    clashes::set_apart(&mut base, &mut ours, &mut theirs);
    let mut conflicts = Vec::new();
    let contents = Contents {
        properties: merge_properties([&base.properties, &ours.properties, &theirs.properties], &mut conflicts),
        brushes: merge_list("brush", [&base.brushes, &ours.brushes, &theirs.brushes], &mut conflicts),
        entities: merge_list("entity", [&base.entities, &ours.entities, &theirs.entities], &mut conflicts),
        groups: merge_list("group", [&base.groups, &ours.groups, &theirs.groups], &mut conflicts),
        patches: merge_list("surface", [&base.patches, &ours.patches, &theirs.patches], &mut conflicts),
        decals: merge_list("decal", [&base.decals, &ours.decals, &theirs.decals], &mut conflicts),
        terrains: merge_list("terrain", [&base.terrains, &ours.terrains, &theirs.terrains], &mut conflicts),
    };
    let mut map = Map::default();
    contents.put_in(&mut map);
    Merged { map, conflicts }
}

pub(super) fn by_id<T: Identified>(objects: &[T]) -> FxHashMap<u32, &T> {
    objects.iter().map(|object| (object.id().into(), object)).collect()
}

/// The version to keep, as an error if the two sides disagree.
fn choose<T: PartialEq>([base, ours, theirs]: [Option<T>; 3]) -> Result<Option<T>, Option<T>> {
    match () {
        () if ours == base => Ok(theirs),
        () if theirs == base || theirs == ours => Ok(ours),
        () => Err(ours.or(theirs)),
    }
}

fn merge_properties(sides: [&Properties; 3], conflicts: &mut Vec<String>) -> Properties {
    let keys: BTreeSet<_> = sides.iter().flat_map(|side| side.iter()).map(|(key, _)| key).collect();
    let merged = |key| {
        let chosen =
            choose(sides.map(|side| side.get(key))).inspect_err(|_| conflicts.push(format!("the map's {key:?}")));
        Some((key, chosen.unwrap_or_else(|kept| kept)?.clone()))
    };
    keys.into_iter().filter_map(merged).collect()
}

fn merge_list<T: Identified>(kind: &str, sides: [&[T]; 3], conflicts: &mut Vec<String>) -> Vec<T> {
    let objects = sides.map(by_id);
    let order = merge_order(sides.map(|side| side.iter().map(|object| object.id().into()).collect()));
    let merged = |id: u32| {
        let chosen = choose([0, 1, 2].map(|side| objects[side].get(&id).copied()));
        chosen.inspect_err(|_| conflicts.push(format!("{kind} {id}"))).unwrap_or_else(|kept| kept).cloned()
    };
    order.into_iter().filter_map(merged).collect()
}

/// The ids of both sides. One side's order leads, ours unless only they changed theirs. What only the other has
/// goes where it stood there: just before the next object that both have, or at the end.
fn merge_order([base, ours, theirs]: [Vec<u32>; 3]) -> Vec<u32> {
    let set = |ids: &[u32]| ids.iter().copied().collect::<FxHashSet<_>>();
    let (in_base, in_ours, in_theirs) = (set(&base), set(&ours), set(&theirs));
    let keeps_order = |side: &[u32], has: &FxHashSet<u32>| {
        side.iter().filter(|id| in_base.contains(id)).eq(base.iter().filter(|id| has.contains(id)))
    };
    let follows_them = keeps_order(&ours, &in_ours) && !keeps_order(&theirs, &in_theirs);
    let (leader, led, other) = if follows_them { (theirs, in_theirs, ours) } else { (ours, in_ours, theirs) };
    let (mut before, mut waiting) = (FxHashMap::default(), Vec::new());
    for id in other {
        match led.contains(&id) {
            true => _ = before.insert(id, std::mem::take(&mut waiting)),
            false => waiting.push(id),
        }
    }
    leader.into_iter().flat_map(|id| before.remove(&id).into_iter().flatten().chain([id])).chain(waiting).collect()
}
