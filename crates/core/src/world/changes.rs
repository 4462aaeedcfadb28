//! What differs between two worlds.

use imbl::ordmap::DiffItem;
use rustc_hash::FxHashSet;

use crate::compiler::cells::Part;
use crate::compiler::tiles::{TileChanges, TileId};
use crate::{Bounds, ChunkKey, World};

impl World {
    /// The chunks that came, went or changed since `old`, or have a surface that became or ceased to be void.
    /// They are in order. What the two worlds share is skipped, not walked.
    pub fn changes_since(&self, old: &Self) -> Vec<ChunkKey> {
        let mut keys: Vec<ChunkKey> = old.walls.chunks.diff(&self.walls.chunks).map(|item| *key_of(&item)).collect();
        let has_void = !old.void_rooms().is_empty() || !self.void_rooms().is_empty();
        if has_void && !old.walls.chunks.is_empty() {
            let mut seen: FxHashSet<ChunkKey> = keys.iter().copied().collect();
            for bounds in self.where_void_may_differ(old) {
                self.walls.surfaces.touching(&bounds.grown(1.0), |chunk| {
                    if seen.insert(chunk.key) && chunk.surfaces.iter().any(|s| self.is_void(s) != old.is_void(s)) {
                        keys.push(chunk.key);
                    }
                });
            }
            keys.sort_unstable();
        }
        keys
    }

    fn where_void_may_differ(&self, old: &Self) -> Vec<Bounds> {
        let is_void =
            |world: &Self, part: &Part| world.portals.rooms.labels.get(part).map(|l| world.void_rooms().contains(l));
        let relabelled = old.portals.rooms.labels.diff(&self.portals.rooms.labels).map(|item| key_of(&item));
        let flipped = self.void_rooms().symmetric_difference(old.void_rooms());
        let flipped = flipped.filter_map(|label| self.portals.rooms.members.get(label)).flatten();
        let changed = relabelled.chain(flipped).filter(|part| is_void(self, part) != is_void(old, part));
        let tiles: FxHashSet<TileId> = changed.map(Part::tile).collect();
        let mut places: Vec<Bounds> = tiles.into_iter().filter_map(|id| Some(self.tile(id)?.bounds)).collect();
        // A rebuilt tile may give its parts' names to other air, which matters if any of that is void.
        let TileChanges { lost, made } = TileChanges::between(&old.cells, &self.cells);
        for (world, tiles) in [(old, lost), (self, made)] {
            let with_void = tiles.iter().filter(|tile| tile.parts().any(|part| is_void(world, &part) == Some(true)));
            places.extend(with_void.map(|tile| tile.bounds));
        }
        places
    }
}

fn key_of<'a, K, V>(item: &DiffItem<'a, 'a, K, V>) -> &'a K {
    match item {
        DiffItem::Add(key, _) | DiffItem::Remove(key, _) | DiffItem::Update { new: (key, _), .. } => key,
    }
}
