//! Pulls a string tight through a row of openings.

use glam::DVec3;
use hammerite_core::{Link, RimEdge};

use super::opening::detour;
use super::{Bend, TOUCHING, length_of};

/// The string is caught and eased at most this often.
const MOST_ROUNDS: usize = 24;
/// It is tight when a round gains less than this share of its length.
const SETTLED: f64 = 1e-6;

/// The shortest line from `source` to `ear` that passes each of `links`.
pub fn pull(links: &[&Link], source: DVec3, ear: DVec3) -> Vec<Bend> {
    let end = |point, passed| Bend { point, passed, edge: None };
    let mut bends = vec![end(source, 0), end(ear, links.len() + 1)];
    if !catch(links, &mut bends) {
        return bends;
    }
    let (mut best, mut shortest, mut setbacks) = (bends.clone(), length_of(&bends), 0);
    for _ in 0..MOST_ROUNDS {
        ease(links, &mut bends);
        slide(links, &mut bends);
        let was_caught = catch(links, &mut bends);
        let length = length_of(&bends);
        let has_gained = length < shortest * (1.0 - SETTLED);
        if length <= shortest {
            best.clone_from(&bends);
            shortest = length;
        }
        setbacks += usize::from(!has_gained);
        if !has_gained && (!was_caught || setbacks > 2) {
            break;
        }
    }
    best
}

/// Adds bends until the string passes every opening, and says whether it had to.
fn catch(links: &[&Link], bends: &mut Vec<Bend>) -> bool {
    let (count, mut index) = (bends.len(), 1);
    while let Some(&to) = bends.get(index) {
        let from = bends[index - 1];
        let missed = (from.passed..to.passed - 1).filter_map(|at| Some((at, detour(links[at], from.point, to.point)?)));
        match missed.max_by(|(_, (_, a)), (_, (_, b))| a.total_cmp(b)) {
            Some((at, (passage, _))) => {
                bends.insert(index, Bend { point: passage.point, passed: at + 1, edge: passage.edge });
            }
            None => index += 1,
        }
    }
    bends.len() > count
}

/// Moves each bend to its best place between its neighbours, or drops it if the string no longer touches there.
fn ease(links: &[&Link], bends: &mut Vec<Bend>) {
    let mut index = 1;
    while index + 1 < bends.len() {
        match detour(links[bends[index].passed - 1], bends[index - 1].point, bends[index + 1].point) {
            Some((passage, _)) => {
                bends[index] = Bend { point: passage.point, edge: passage.edge, ..bends[index] };
                index += 1;
            }
            None => _ = bends.remove(index),
        }
    }
}

/// Slides all the bends along their edges at once. Bends that are close hold each other back when moved in turn.
///
/// Each length is replaced by its square over its present size, which leaves one tridiagonal system.
fn slide(links: &[&Link], bends: &mut Vec<Bend>) {
    if bends.len() < 4 {
        return;
    }
    let rails: Vec<Option<&RimEdge>> = bends.iter().map(|bend| rail_of(links, bend)).collect();
    let along = |index: usize| rails[index].map_or(DVec3::ZERO, |edge| edge.along);
    let leg = |index: usize| {
        let leg = bends[index + 1].point - bends[index].point;
        let weight = 1.0 / leg.length().max(TOUCHING);
        (leg * weight, weight, weight * along(index).dot(along(index + 1)))
    };
    // After elimination, each bend moves by `own` plus `share` of the next one's move.
    let mut rows = vec![(0.0, 0.0); bends.len()];
    for index in 1..bends.len() - 1 {
        let ((into, weight_in, tie_in), (out, weight_out, tie_out)) = (leg(index - 1), leg(index));
        let (own, share) = rows[index - 1];
        let pivot = weight_in + weight_out - tie_in * share;
        rows[index] = ((along(index).dot(out - into) + tie_in * own) / pivot, tie_out / pivot);
    }
    let (mut slid, mut moved) = (bends.clone(), 0.0);
    for index in (1..bends.len() - 1).rev() {
        moved = rows[index].0 + rows[index].1 * moved;
        if let Some(edge) = rails[index] {
            let place = (bends[index].point - edge.start).dot(edge.along) + moved;
            slid[index].point = edge.start + edge.along * place.clamp(0.0, edge.length);
        }
    }
    if length_of(&slid) < length_of(bends) {
        *bends = slid;
    }
}

/// The edge that a bend is free to slide on. One in a corner is held.
fn rail_of<'a>(links: &[&'a Link], bend: &Bend) -> Option<&'a RimEdge> {
    let edge = bend.edge.map(|edge| &links[bend.passed - 1].rim[edge])?;
    let place = (bend.point - edge.start).dot(edge.along);
    (place > TOUCHING && place < edge.length - TOUCHING).then_some(edge)
}
