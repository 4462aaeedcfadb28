//! Lays out a dungeon from a [`Recipe`], and builds it of ordinary brushes.
//!
//! [`lay_out`] runs the stages and gives a [`Layout`], which is cheap enough to redo as a slider moves.
//! [`Layout::add_to`] then makes its brushes, lights and terrain. Every place is worked out in whole numbers, so a
//! recipe and a seed give the same map on every platform.

mod building;
mod floors;
mod graph;
mod layout;
mod limits;
mod recipe;
mod rect;
mod routing;
mod scattering;
mod separating;

use fastrand::Rng;

pub use layout::{Cluster, Corridor, Door, Layout, Room};
pub use limits::Impossible;
pub use recipe::*;
pub use rect::Rect;

use routing::Router;

/// Where the rooms, corridors and doors of `recipe` go.
pub fn lay_out(recipe: &Recipe) -> Result<Layout, Impossible> {
    recipe.check()?;
    // Each stage has its own numbers, so that a change to the loops moves no room.
    let random = |stage: u64| Rng::with_seed(recipe.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(stage << 40));
    let mut layout = scattering::scatter_rooms(recipe, &mut random(1));
    separating::push_rooms_apart(&mut layout);
    separating::push_clusters_apart(&mut layout, &mut random(2));
    layout.check_extent()?;

    let (mut router, edges) = (Router::among(&layout), graph::triangulate(&layout.rooms));
    let (tree, spare) = graph::spanning_tree(layout.rooms.len(), edges, |rooms| router.route(rooms, 0))?;
    let walk = graph::Walk::over(&tree, layout.rooms.len(), 0);
    floors::set_floors(&mut layout, &tree, &walk, &mut random(3));
    let drop = |[a, b]: [usize; 2]| (layout.rooms[a].floor - layout.rooms[b].floor).abs();
    let loops = graph::add_loops(spare, recipe.loops, &mut random(4), |rooms| router.route(rooms, drop(rooms)));

    layout.longest_path = graph::longest_path(&tree, &walk);
    layout.corridors = [tree, loops].concat();
    layout.find_doors();
    Ok(layout)
}
