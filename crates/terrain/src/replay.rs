//! Applies dabs on every core, with the result of applying them one by one.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::Field;
use crate::brush::Touch;
use crate::footprint::Footprint;
use crate::tile::Tile;

/// Waking another thread costs about as much as this many posts.
const FEWEST_POSTS_TO_SHARE: usize = 60_000;

pub fn apply(field: &mut Field, footprints: &[Footprint]) {
    if footprints.len() == 1 {
        return apply_together(field, &[&footprints[0]]);
    }
    for wave in waves(field, footprints) {
        apply_together(field, &wave);
    }
}

/// Sorts dabs into waves whose members share no tile. A dab's wave follows those of all earlier dabs that it meets.
fn waves<'a>(field: &Field, footprints: &'a [Footprint<'a>]) -> Vec<Vec<&'a Footprint<'a>>> {
    let (grid, [columns, rows]) = (field.grid(), field.grid().tiles());
    let mut free_from = vec![0; (columns * rows) as usize];
    let mut waves: Vec<Vec<&Footprint>> = Vec::new();
    for footprint in footprints {
        // A Smooth reads one post further than it writes.
        let tiles = grid.tiles_of(footprint.posts.grown(1)).map(|[column, row]| (row * columns + column) as usize);
        let wave = tiles.clone().map(|tile| free_from[tile]).max().unwrap_or(0);
        tiles.for_each(|tile| free_from[tile] = wave + 1);
        waves.resize_with(waves.len().max(wave + 1), Vec::new);
        waves[wave].push(footprint);
    }
    waves
}

fn apply_together(field: &mut Field, wave: &[&Footprint]) {
    let (grid, before) = (field.grid(), &*field);
    let tiles = wave.iter().flat_map(|&footprint| grid.tiles_of(footprint.posts).map(move |tile| (footprint, tile)));
    let touches: Vec<Touch> = tiles.filter_map(|(footprint, tile)| Touch::new(footprint, tile, before)).collect();
    let mut tiles: Vec<Arc<Tile>> =
        touches.iter().map(|touch| field.slot(touch.tile).take().unwrap_or_default()).collect();
    let level = Level::new();
    let work = |(touch, tile): (&Touch, &mut Arc<Tile>)| dispatch!(level, _simd => touch.apply(Arc::make_mut(tile)));
    if touches.iter().map(Touch::post_count).sum::<usize>() < FEWEST_POSTS_TO_SHARE {
        touches.iter().zip(&mut tiles).for_each(work);
    } else {
        touches.par_iter().zip(&mut tiles).for_each(work);
    }
    touches.iter().zip(tiles).for_each(|(touch, tile)| *field.slot(touch.tile) = Some(tile));
}
