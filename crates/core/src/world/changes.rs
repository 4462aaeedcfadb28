//! What differs between two worlds.

use imbl::ordmap::DiffItem;
use rustc_hash::FxHashSet;

use crate::compiler::cells::{Air, Part};
use crate::compiler::tiles::{Tile, TileChanges, TileId};
use crate::{Bounds, Chunk, ChunkKey, World};

impl World {
    /// The chunks that came, went or changed since `old`, or have a surface that became or ceased to be void.
    /// They are in order. What the two worlds share is skipped, not walked.
    pub fn changes_since(&self, old: &Self) -> Vec<ChunkKey> {
        let mut keys: Vec<ChunkKey> = old.walls.chunks.diff(&self.walls.chunks).map(|item| *key_of(&item)).collect();
        let has_void = !old.void_rooms().is_empty() || !self.void_rooms().is_empty();
        if has_void && !old.walls.chunks.is_empty() {
            let mut seen: FxHashSet<ChunkKey> = keys.iter().copied().collect();
            let mut compare = |chunk: &Chunk| {
                if seen.insert(chunk.key) && chunk.surfaces.iter().any(|s| self.is_void(s) != old.is_void(s)) {
                    keys.push(chunk.key);
                }
            };
            for bounds in self.where_parts_changed_sides(old) {
                self.walls.surfaces.touching(&bounds.grown(1.0), |chunk| compare(chunk));
            }
            // A rebuilt tile may give its parts' names to other air, so there the cells themselves are compared.
            let TileChanges { lost, made } = TileChanges::between(&old.cells, &self.cells);
            for (world, other, tiles) in [(old, self, lost), (self, old, made)] {
                for (void, lived_in) in tiles.iter().filter_map(|tile| world.void_of(tile, other)) {
                    self.walls.surfaces.touching(&void.grown(1.0), |chunk| {
                        // A brush's walls face air in both worlds, but a patch may have been buried.
                        let is_patch = chunk.surfaces.first().is_some_and(|surface| surface.spots.is_empty());
                        if is_patch || chunk.bounds.grown(1.0).touches(&lived_in) {
                            compare(chunk);
                        }
                    });
                }
            }
            keys.sort_unstable();
        }
        keys
    }

    /// `None` for a part that it does not have.
    fn is_void_part(&self, part: &Part) -> Option<bool> {
        self.portals.rooms.labels.get(part).map(|label| self.void_rooms().contains(label))
    }

    /// The tiles with a part that both worlds have, and that is void in only one.
    fn where_parts_changed_sides(&self, old: &Self) -> Vec<Bounds> {
        let relabelled = old.portals.rooms.labels.diff(&self.portals.rooms.labels).map(|item| key_of(&item));
        let flipped = self.void_rooms().symmetric_difference(old.void_rooms());
        let flipped = flipped.filter_map(|label| self.portals.rooms.members.get(label)).flatten();
        let differs = |part: &&Part| self.is_void_part(part).zip(old.is_void_part(part)).is_some_and(|(a, b)| a != b);
        let tiles: FxHashSet<TileId> = relabelled.chain(flipped).filter(differs).map(Part::tile).collect();
        tiles.into_iter().filter_map(|id| Some(self.tile(id)?.bounds)).collect()
    }

    /// If `tile` has void, the box round that, and the box round so much of it as may be lived in in `other`.
    fn void_of(&self, tile: &Tile<Air>, other: &Self) -> Option<(Bounds, Bounds)> {
        let cells = tile.content.cells.iter().enumerate();
        let void = cells.filter(|(index, _)| self.is_void_part(&tile.part_of_cell(*index)) == Some(true));
        let void: Vec<Bounds> = void.map(|(_, cell)| cell.bounds().grown(Bounds::SLACK)).collect();
        let all = void.iter().copied().reduce(|all, cell| all.union(&cell))?;
        let theirs = other.cells_touching(all).into_iter().filter(|cell| other.is_void_part(&cell.part) != Some(true));
        let shared = theirs.flat_map(|cell| {
            let theirs = cell.shape.bounds();
            void.iter().filter(move |own| own.meets(&theirs)).map(move |own| own.intersection(&theirs))
        });
        Some((all, shared.fold(Bounds::EMPTY, |all, part| all.union(&part))))
    }
}

fn key_of<'a, K, V>(item: &DiffItem<'a, 'a, K, V>) -> &'a K {
    match item {
        DiffItem::Add(key, _) | DiffItem::Remove(key, _) | DiffItem::Update { new: (key, _), .. } => key,
    }
}
