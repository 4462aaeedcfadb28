//! The best place to pass one opening.

use glam::DVec3;
use hammerite_core::{Link, RimEdge};

use super::TOUCHING;

/// The point of an opening that makes the way between two others shortest.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub point: DVec3,
    /// The edge that it is on, unless it is clear of them all.
    pub edge: Option<usize>,
}

/// Where the way from `from` to `to` that touches `link` is shortest.
#[inline]
pub fn best_passage(link: &Link, from: DVec3, to: DVec3) -> Passage {
    // Mirroring an end in the plane changes no length, so only the sizes of the heights count.
    let (before, after) = (link.plane.height(from).abs(), link.plane.height(to).abs());
    let between = from.lerp(to, if before + after > 0.0 { before / (before + after) } else { 0.5 });
    let ideal = between - link.plane.normal * link.plane.height(between);
    let (mut best, mut shortest) = (Passage { point: ideal, edge: None }, f64::INFINITY);
    // The length is convex, so the answer is on an edge that the ideal point is outside of.
    for (index, edge) in link.rim.iter().enumerate().filter(|(_, edge)| edge.outward.dot(ideal - edge.start) > 0.0) {
        let along = best_along(edge, from, to);
        let passage = Passage { point: edge.start + edge.along * along.clamp(0.0, edge.length), edge: Some(index) };
        if (0.0..=edge.length).contains(&along) {
            return passage;
        }
        let length = from.distance(passage.point) + passage.point.distance(to);
        if length < shortest {
            (best, shortest) = (passage, length);
        }
    }
    best
}

/// How far along the endless line of `edge` the way from `from` to `to` round it is shortest.
#[inline]
pub fn best_along(edge: &RimEdge, from: DVec3, to: DVec3) -> f64 {
    let place = |point: DVec3| {
        let along = (point - edge.start).dot(edge.along);
        (along, (point - edge.start - edge.along * along).length())
    };
    let ((first, first_off), (last, last_off)) = (place(from), place(to));
    first + (last - first) * if first_off + last_off > 0.0 { first_off / (first_off + last_off) } else { 0.5 }
}

/// Where the way from `from` to `to` must bend to pass `link`, and how far that is off the straight line.
/// `None` if the straight line passes.
#[inline]
pub fn detour(link: &Link, from: DVec3, to: DVec3) -> Option<(Passage, f64)> {
    let (before, after) = (link.plane.height(from), link.plane.height(to));
    if before <= 0.0 && after > 0.0 && holds(link, from.lerp(to, before / (before - after))) {
        return None;
    }
    let passage = best_passage(link, from, to);
    let line = to - from;
    let share = ((passage.point - from).dot(line) / line.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    let off = passage.point.distance(from + line * share);
    (off > TOUCHING).then_some((passage, off))
}

/// Whether `point`, which is in the plane of `link`, is within its edges.
#[inline]
pub fn holds(link: &Link, point: DVec3) -> bool {
    link.rim.iter().all(|edge| edge.outward.dot(point - edge.start) <= TOUCHING)
}
