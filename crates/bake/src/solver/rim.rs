//! The sheets that are solved along with some chunks, so that those get the stations that a bake would give them.

use std::collections::BTreeMap;

use hammerite_core::{ChunkKey, World};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Due, Resident};
use crate::{
    Quality,
    bounce::{shares_stations, station_reach},
    sheet::Sheet,
};

/// The sheets of other chunks that may share a station with one of `keys`, of those that are ready for their bounces.
pub(super) fn rim_of<'a>(
    keys: &[ChunkKey],
    residents: &'a BTreeMap<ChunkKey, Box<Resident>>,
    world: &World,
    quality: Quality,
) -> Vec<(u32, &'a Sheet)> {
    if keys.len() == residents.len() {
        return Vec::new();
    }
    let inner: FxHashSet<&ChunkKey> = keys.iter().collect();
    let beside = |(_, sheet): &'a (u32, Sheet)| {
        let reach = station_reach(sheet, quality);
        let others = world.chunks_touching(reach.into()).into_iter().filter(|chunk| !inner.contains(&chunk.key));
        let others = others.filter_map(|chunk| residents.get(&chunk.key));
        let ready = others.filter(|other| other.task.due().is_none_or(|due| due == Due::Bounces));
        let sheets = ready.flat_map(|other| &other.sheets).map(|(id, other)| (*id, other));
        sheets.filter(move |(_, other)| shares_stations(sheet, other, quality) && reach.overlaps(&other.bounds()))
    };
    let rim: BTreeMap<u32, &Sheet> =
        keys.par_iter().flat_map_iter(|key| residents[key].sheets.iter().flat_map(beside)).collect();
    rim.into_iter().collect()
}
