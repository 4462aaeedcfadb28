//! Stage six: which parts of the air each opening lies between, and from that the rooms and the doorways.

pub mod doorways;
pub mod rooms;

use std::sync::Arc;

use imbl::OrdMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Air, Cells, Part};
use super::jobs;
use super::tiles::{Tile, TileChanges, TileId};
use super::walls::{ChunkChange, Walls};
use crate::{Chunk, ChunkKey, World};
use rooms::{Graph, GraphChanges, Rooms};

/// The parts within and beyond each opening of a chunk.
pub type Links = Arc<[[Part; 2]]>;

#[derive(Clone, Debug, Default)]
pub struct Portals {
    pub links: OrdMap<ChunkKey, Links>,
    /// Which parts are open to each other.
    graph: Graph,
    pub rooms: Rooms,
    pub doorway_count: usize,
}

/// How the number of reasons why two parts are open to each other has changed. The lesser part is first.
type Tally = FxHashMap<[Part; 2], i32>;

/// Also returns the tiles that have a part in another room than before.
pub fn update(
    previous: &World,
    cells: &Cells,
    tiles: &TileChanges<Air>,
    walls: &Walls,
    chunks: &[ChunkChange],
) -> (Portals, FxHashSet<TileId>) {
    let (mut portals, mut tally) = (previous.portals.clone(), Tally::default());
    let stale = stale_chunks(walls, tiles, chunks);
    let lost: FxHashSet<TileId> = tiles.lost.iter().map(|tile| tile.id).collect();
    let relinked = jobs::each(&stale, stale.len() >= 24, |change| {
        relink(change, previous.portals.links.get(&change.key), cells, &lost)
    });
    let mut changed = Vec::new();
    for (change, relinked) in stale.iter().zip(relinked) {
        let Some(Relinked { links, open }) = relinked else { continue };
        open.into_iter().for_each(|(pair, count)| *tally.entry(pair).or_default() += count);
        match links {
            Some(links) => portals.links.insert(change.key, links),
            None => portals.links.remove(&change.key),
        };
        changed.push(change);
    }
    tally_seams(&previous.portals.graph, cells, tiles, &mut tally);
    let changes = GraphChanges::apply(&mut portals.graph, tally, tiles);
    let relabelled = portals.rooms.update(&portals.graph, &changes);
    portals.doorway_count = doorways::recount(previous, walls, &portals, cells, &changed, &relabelled);
    (portals, relabelled.iter().map(Part::tile).collect())
}

/// The chunks whose openings changed, or may lead into a tile that did.
fn stale_chunks(walls: &Walls, tiles: &TileChanges<Air>, chunks: &[ChunkChange]) -> Vec<ChunkChange> {
    let has_openings = |chunk: &Option<Arc<Chunk>>| chunk.as_ref().is_some_and(|chunk| !chunk.openings.is_empty());
    let changed = chunks.iter().filter(|change| has_openings(&change.old) || has_openings(&change.new));
    let mut stale: Vec<_> =
        changed.map(|c| ChunkChange { key: c.key, old: c.old.clone(), new: c.new.clone() }).collect();
    let mut seen: FxHashSet<ChunkKey> = stale.iter().map(|change| change.key).collect();
    for tile in &tiles.lost {
        walls.openings.touching(&tile.bounds, |&key| {
            if seen.insert(key) {
                stale.push(ChunkChange { key, old: walls.get(&key).cloned(), new: walls.get(&key).cloned() });
            }
        });
    }
    stale
}

struct Relinked {
    links: Option<Links>,
    open: Vec<([Part; 2], i32)>,
}

/// `None` if nothing about the chunk's openings differs.
fn relink(
    change: &ChunkChange,
    old_links: Option<&Links>,
    cells: &Cells,
    lost: &FxHashSet<TileId>,
) -> Option<Relinked> {
    let (old, new) = (change.old.as_deref(), change.new.as_deref());
    let is_kept = old.zip(new).is_some_and(|(old, new)| std::ptr::eq(old, new) || old.openings == new.openings);
    let kept = old_links.filter(|_| is_kept);
    if kept.is_some_and(|links| !links.as_flattened().iter().any(|part| lost.contains(&part.tile()))) {
        return None;
    }
    let links = new.filter(|chunk| !chunk.openings.is_empty()).map(|chunk| locate(chunk, kept, cells, lost));
    if is_kept && links.as_ref() == old_links {
        return None;
    }
    let (before, after) = (open_pairs(old, old_links), open_pairs(new, links.as_ref()));
    let only_in = |these: &[[Part; 2]], those: &[[Part; 2]], count| {
        these.iter().filter(|pair| those.binary_search(pair).is_err()).map(|pair| (*pair, count)).collect::<Vec<_>>()
    };
    Some(Relinked { links, open: [only_in(&before, &after, -1), only_in(&after, &before, 1)].concat() })
}

fn locate(chunk: &Chunk, kept: Option<&Links>, cells: &Cells, lost: &FxHashSet<TileId>) -> Links {
    let link = |(index, opening): (usize, &super::Opening)| {
        let end = |end: usize, brush, spot| {
            let still = kept.map(|links| links[index][end]).filter(|part| !lost.contains(&part.tile()));
            still.or_else(|| cells.get(&brush)?.part_at(&spot)).expect("an opening has air on both sides")
        };
        [end(0, chunk.key.brush, opening.spot.flipped()), end(1, opening.beyond, opening.spot)]
    };
    chunk.openings.iter().enumerate().map(link).collect()
}

/// The pairs of parts that a chunk's openings join, in order and each once.
fn open_pairs(chunk: Option<&Chunk>, links: Option<&Links>) -> Vec<[Part; 2]> {
    let openings = chunk.zip(links).into_iter().flat_map(|(chunk, links)| chunk.openings.iter().zip(links.iter()));
    let mut pairs: Vec<_> =
        openings.filter(|(opening, _)| opening.joins_rooms()).map(|(_, &pair)| ordered(pair)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn ordered([a, b]: [Part; 2]) -> [Part; 2] {
    [a.min(b), a.max(b)]
}

/// Seams join the tiles of one brush, which no opening does.
fn tally_seams(graph: &Graph, cells: &Cells, tiles: &TileChanges<Air>, tally: &mut Tally) {
    let is_tiled = |tile: &&Arc<Tile<Air>>| tile.id.path > 1;
    for part in tiles.lost.iter().filter(is_tiled).flat_map(|tile| tile.parts()) {
        let seams = rooms::neighbours(graph, part).filter(|other| other.brush == part.brush);
        tally.extend(seams.map(|other| (ordered([part, other]), -1)));
    }
    let made: Vec<_> = tiles.made.iter().filter(is_tiled).collect();
    let is_made: FxHashSet<TileId> = made.iter().map(|tile| tile.id).collect();
    let seams = jobs::each(&made, made.len() >= 12, |tile| {
        let mut seams = Vec::new();
        cells[&tile.id.brush].touching(&tile.bounds, &mut |other| {
            let shares_a_side =
                tile.bounds.intersection(&other.bounds).size().to_array().map(|size| usize::from(size > 0.5));
            if shares_a_side.iter().sum::<usize>() >= 2 && (other.id > tile.id || !is_made.contains(&other.id)) {
                seams.extend(tile.seams_with(other));
            }
        });
        seams
    });
    seams.into_iter().flatten().for_each(|pair| *tally.entry(ordered(pair)).or_default() += 1);
}
