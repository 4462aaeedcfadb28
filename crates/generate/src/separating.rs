//! Pushing rooms apart, and then clusters.

use fastrand::Rng;
use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::scattering::scatter;
use crate::{Layout, Rect};

/// Leaves a gap between any two rooms of a cluster, and finds each cluster's bounds.
pub fn push_rooms_apart(layout: &mut Layout) {
    for cluster in &mut layout.clusters {
        let rooms = &mut layout.rooms[cluster.rooms.clone()];
        let rects: Vec<Rect> = rooms.iter().map(|room| room.rect).collect();
        let pushes = push_apart(&rects, layout.recipe.room_gap, layout.recipe.cell);
        rooms.iter_mut().zip(pushes).for_each(|(room, push)| room.rect = room.rect.moved(push));
        cluster.bounds = Rect::around(rooms.iter().map(|room| room.rect));
    }
}

/// Leaves a gap between the bounds of any two clusters, and centres the whole on the origin.
pub fn push_clusters_apart(layout: &mut Layout, random: &mut Rng) {
    let (gap, cell) = (layout.recipe.cluster_gap.max(layout.recipe.room_gap), layout.recipe.cell);
    let mut move_each = |moves: &mut dyn FnMut(&[Rect]) -> Vec<IVec2>| {
        let bounds: Vec<Rect> = layout.clusters.iter().map(|cluster| cluster.bounds).collect();
        moves(&bounds).into_iter().enumerate().for_each(|(cluster, by)| layout.move_cluster(cluster, by));
    };
    move_each(&mut |bounds| scatter(bounds, gap, cell, random));
    move_each(&mut |bounds| push_apart(bounds, gap, cell));
    move_each(&mut |bounds| vec![-Rect::around(bounds.iter().copied()).centre() / cell * cell; bounds.len()]);
}

/// How far each of `rects` must go for `gap` cells to be between any two.
///
/// The innermost settles first. Each of the others slides straight outward until it is clear of those that have
/// settled, which it must be in the end, so nothing can jostle for ever.
fn push_apart(rects: &[Rect], gap: i32, cell: i32) -> Vec<IVec2> {
    let bucket = rects.iter().map(|rect| rect.size().max_element()).max().unwrap_or(cell) + gap * cell;
    let mut settled = FxHashMap::<IVec2, Vec<Rect>>::default();
    let (mut order, mut pushes) = (Vec::from_iter(0..rects.len()), vec![IVec2::ZERO; rects.len()]);
    order.sort_by_key(|&index| rects[index].centre().as_i64vec2().length_squared());
    for index in order {
        let (rect, mut steps) = (rects[index], 0);
        let way = Some(rect.centre()).filter(|way| *way != IVec2::ZERO).unwrap_or(IVec2::X).as_i64vec2();
        let push = |steps: i64| (way * steps / way.abs().max_element()).as_ivec2() * cell;
        let blocker = |rect: Rect| {
            let mut near = rect.in_cells(bucket).cells().filter_map(|at| settled.get(&at)).flatten();
            near.find(|other| other.overlaps(rect)).copied()
        };
        while let Some(other) = blocker(rect.moved(push(steps))) {
            while other.overlaps(rect.moved(push(steps))) {
                steps += 1;
            }
        }
        pushes[index] = push(steps);
        let claim = rect.moved(pushes[index]).grown(gap * cell);
        claim.in_cells(bucket).cells().for_each(|at| settled.entry(at).or_default().push(claim));
    }
    pushes
}
