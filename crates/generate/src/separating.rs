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
/// The innermost settles first. Each of the others slides straight until it is clear of those that have settled,
/// which it must be in the end, so nothing can jostle for ever. It goes the way that leaves it nearest the middle.
fn push_apart(rects: &[Rect], gap: i32, cell: i32) -> Vec<IVec2> {
    let bucket = rects.iter().map(|rect| rect.size().max_element()).max().unwrap_or(cell) + gap * cell;
    let mut settled = Settled { claims: FxHashMap::default(), bucket };
    let (mut order, mut pushes) = (Vec::from_iter(0..rects.len()), vec![IVec2::ZERO; rects.len()]);
    let remoteness = |rect: Rect| rect.centre().as_i64vec2().length_squared();
    order.sort_by_key(|&index| remoteness(rects[index]));
    for index in order {
        let rect = rects[index];
        let out = Some(rect.centre()).filter(|way| *way != IVec2::ZERO).unwrap_or(IVec2::X);
        let ways = [out, out + out.perp(), out - out.perp(), out.perp(), -out.perp(), -out];
        let slides = ways.into_iter().map(|way| settled.slide(rect, way, cell));
        pushes[index] = slides.min_by_key(|push| remoteness(rect.moved(*push))).unwrap_or_default();
        settled.claim(rect.moved(pushes[index]).grown(gap * cell));
    }
    pushes
}

/// The ground that is taken, filed under each square of side `bucket` that it reaches.
struct Settled {
    claims: FxHashMap<IVec2, Vec<Rect>>,
    bucket: i32,
}

impl Settled {
    fn claim(&mut self, rect: Rect) {
        rect.in_cells(self.bucket).cells().for_each(|at| self.claims.entry(at).or_default().push(rect));
    }

    /// The least move of whole cells along `way` that leaves `rect` on free ground.
    fn slide(&self, rect: Rect, way: IVec2, cell: i32) -> IVec2 {
        let (way, mut steps) = (way.as_i64vec2(), 0);
        let push = |steps: i64| (way * steps / way.abs().max_element()).as_ivec2() * cell;
        while let Some(other) = self.blocker(rect.moved(push(steps))) {
            while other.overlaps(rect.moved(push(steps))) {
                steps += 1;
            }
        }
        push(steps)
    }

    fn blocker(&self, rect: Rect) -> Option<Rect> {
        let mut near = rect.in_cells(self.bucket).cells().filter_map(|at| self.claims.get(&at)).flatten();
        near.find(|other| other.overlaps(rect)).copied()
    }
}
