//! The first stage: which rooms there are, and roughly where in their clusters.

use fastrand::Rng;
use glam::IVec2;

use crate::{Cluster, Layout, Recipe, Rect, Room, RoomKind};

/// Each cluster lies round the origin, and its rooms may overlap.
pub fn scatter_rooms(recipe: &Recipe, random: &mut Rng) -> Layout {
    let (mut clusters, mut rooms) = (Vec::new(), Vec::new());
    for (kind, count) in deal_clusters(recipe) {
        let (kinds, first, cluster) = (&recipe.clusters[kind].rooms, rooms.len(), clusters.len());
        let counts = apportion(count, kinds.iter().map(|kind| kind.count.into()).collect());
        for (kind, count) in counts.into_iter().enumerate() {
            rooms.extend((0..count).map(|_| Room { cluster, kind, ..sized(&kinds[kind], recipe.cell, random) }));
        }
        let rects: Vec<Rect> = rooms[first..].iter().map(|room| room.rect).collect();
        for (room, place) in rooms[first..].iter_mut().zip(scatter(&rects, recipe.room_gap, recipe.cell, random)) {
            room.rect = room.rect.moved(place);
        }
        clusters.push(Cluster { kind, rooms: first..rooms.len(), bounds: Rect::default() });
    }
    Layout { recipe: recipe.clone(), clusters, rooms, corridors: Vec::new(), longest_path: Vec::new() }
}

/// For each of `rects`, a move of whole cells that puts its middle within a disc too small for them all.
pub fn scatter(rects: &[Rect], gap: i32, cell: i32, random: &mut Rng) -> Vec<IVec2> {
    let area: i64 = rects.iter().map(|rect| (rect.size() / cell + gap).as_i64vec2().element_product()).sum();
    let radius = (area / 6).isqrt() as i32 + 1;
    let mut in_disc = || {
        let mut tries = std::iter::repeat_with(|| IVec2::from([(); 2].map(|()| random.i32(-radius..=radius))));
        tries.find(|point| point.length_squared() <= radius * radius).unwrap_or_default()
    };
    rects.iter().map(|rect| (in_disc() - rect.centre() / cell) * cell).collect()
}

fn sized(kind: &RoomKind, cell: i32, random: &mut Rng) -> Room {
    let size = IVec2::from([(); 2].map(|()| random.i32(kind.size.0..=kind.size.1)));
    let height = kind.height.0 + 32 * random.i32(0..=(kind.height.1 - kind.height.0) / 32);
    Room { rect: Rect { min: IVec2::ZERO, max: size * cell }, height, ..Room::default() }
}

/// The kind of each cluster, and how many rooms it has. More rooms make more clusters, not larger ones.
fn deal_clusters(recipe: &Recipe) -> Vec<(usize, u64)> {
    let (kinds, rooms) = (&recipe.clusters, recipe.room_count());
    let counts: Vec<u64> = kinds.iter().map(|kind| if kind.room_count() > 0 { kind.count.into() } else { 0 }).collect();
    let clusters = rounded(counts.iter().sum(), rooms, recipe.counted_rooms()).max(1);
    let copies = apportion(clusters, counts).into_iter().enumerate();
    let dealt: Vec<usize> = copies.flat_map(|(kind, copies)| std::iter::repeat_n(kind, copies as usize)).collect();
    let sizes = apportion(rooms, dealt.iter().map(|&kind| kinds[kind].room_count()).collect());
    dealt.into_iter().zip(sizes).filter(|(_, size)| *size > 0).collect()
}

/// Whole shares of `total`, in proportion to `weights`, that add up to it exactly.
fn apportion(total: u64, weights: Vec<u64>) -> Vec<u64> {
    let (all, mut counted, mut given) = (weights.iter().sum(), 0, 0);
    let share = |weight| {
        counted += weight;
        let due = rounded(total, counted, all);
        due - std::mem::replace(&mut given, due)
    };
    weights.into_iter().map(share).collect()
}

/// `amount` times `part` over `whole`.
fn rounded(amount: u64, part: u64, whole: u64) -> u64 {
    ((u128::from(amount) * u128::from(part) + u128::from(whole / 2)) / u128::from(whole)) as u64
}
