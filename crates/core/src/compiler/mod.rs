//! The compiler: six stages, each of which redoes only what an edit can have reached.

pub(crate) mod blocks;
mod bodies;
pub(crate) mod cells;
mod faces;
pub(crate) mod index;
pub(crate) mod jobs;
mod patches;
pub(crate) mod portals;
pub(crate) mod program;
mod region;
pub(crate) mod seats;
pub(crate) mod solids;
pub(crate) mod tiles;
pub(crate) mod union_find;
pub(crate) mod walls;

pub use blocks::BLOCK_SIZE;
pub(crate) use faces::{Aperture, Opening};

use program::{Dirty, Program};

use crate::terrain::stage;
use crate::{Cancelled, Map, Observer, Unobserved, Work, World};

/// The names under which an [`Observer`] hears of the stages.
pub const STAGES: [&str; 6] = ["program", "solids", "cells", "faces", "walls", "portals"];

/// Faces become walls this many chunks at a time, while they are still in the processor's cache.
const CHUNKS_PER_BATCH: usize = 128;

/// Compiles `map`, reusing every part of `previous` that the change cannot have reached.
/// The result depends on `map` alone.
pub fn compile(map: &Map, previous: &World) -> World {
    compile_observed(map, previous, &Unobserved).expect("nothing can cancel it")
}

/// [`compile`], with progress, and a way to stop it.
pub fn compile_observed(map: &Map, previous: &World, observer: &dyn Observer) -> Result<World, Cancelled> {
    begin(observer, "program", 0.0)?;
    let (program, dirty) = previous.program.update(&previous.map, map);
    jobs::among_workers(dirty.is_large(), || later_stages(map, previous, program, dirty, observer))
}

fn later_stages(
    map: &Map,
    previous: &World,
    program: Program,
    dirty: Dirty,
    observer: &dyn Observer,
) -> Result<World, Cancelled> {
    begin(observer, "solids", 0.1)?;
    let (solids, solid_tiles) = solids::update(&previous.solids, &program, &dirty);
    begin(observer, "cells", 0.3)?;
    let (cells, cell_tiles) = cells::update(&previous.cells, &program, &dirty);
    let mut chunks = walls::Revision::new(&previous.walls, &dirty);
    let faces = faces_and_walls(&program, &dirty, map, &mut chunks, observer)?;
    patches::update(&mut chunks, &previous.map, map);
    let setting = stage::Setting { map, program: &program };
    let grounds = stage::update(previous, &setting, &dirty, &mut chunks);
    let (walls, changed_chunks) = chunks.dress(&dirty, map);
    begin(observer, "portals", 0.9)?;
    let (portals, relabelled) = portals::update(previous, &cells, &cell_tiles, &walls, &changed_chunks);
    let relabelled = relabelled.iter().filter_map(|tile| cells.get(&tile.brush)?.get(tile.path));
    let seating = seats::Seating { map, program: &program, cells: &cells, rooms: &portals.rooms };
    let seats =
        seating.update(previous.seats.as_ref(), &dirty, cell_tiles.made.iter().map(|tile| &**tile).chain(relabelled));
    let work = Work { tiles: solid_tiles + cell_tiles.made.len(), faces };
    Ok(World {
        map: map.clone(),
        program,
        solids,
        cells,
        walls,
        portals,
        seats,
        grounds,
        work,
        on_demand: Default::default(),
    })
}

/// Runs the two stages in turn on each batch, and returns how many faces were redone.
fn faces_and_walls(
    program: &Program,
    dirty: &Dirty,
    map: &Map,
    chunks: &mut walls::Revision,
    observer: &dyn Observer,
) -> Result<usize, Cancelled> {
    begin(observer, "faces", 0.4)?;
    let (jobs, mut count) = (faces::plan(dirty), 0);
    for (number, batch) in jobs.chunks(CHUNKS_PER_BATCH).enumerate() {
        let done = 0.4 + 0.5 * (number * CHUNKS_PER_BATCH) as f32 / jobs.len() as f32;
        begin(observer, "faces", done)?;
        let carved = faces::carve(batch, program, dirty, map);
        count += carved.iter().map(faces::Carved::count).sum::<usize>();
        begin(observer, "walls", done)?;
        chunks.build(carved, map);
    }
    begin(observer, "walls", 0.9).map(|()| count)
}

fn begin(observer: &dyn Observer, stage: &'static str, done: f32) -> Result<(), Cancelled> {
    observer.stage(stage);
    observer.progress(done);
    observer.checkpoint()
}
