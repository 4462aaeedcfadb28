//! The brush's outline, laid on the ground.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use hammerite_core::sculpting::{Dab, DabKind, Posts};
use hammerite_core::{Bounds, Ground, UNITS_PER_MM};

use crate::{Overlay, colours};

const SEGMENTS: u32 = 96;
/// A channel is shown at no more than this many posts across.
const MOST_MARKS: u32 = 48;

/// Draws the rim of `dab`, were it at `centre`, and where its falloff starts.
pub(super) fn draw(ground: &Ground, centre: DVec3, dab: &Dab, overlay: &mut Overlay) {
    let half = DVec2::from(dab.half_sides_mm().map(|side| side as f64 * UNITS_PER_MM));
    let turn = DVec2::from_angle(f64::from(dab.mask_angle) / 65_536.0 * TAU);
    let on_ground = |local: DVec2| {
        let offset = turn.rotate(local * half);
        ground.under(centre + DVec3::new(offset.x, 0.0, -offset.y))
    };
    let inner = f64::from(dab.falloff_start_q16) / 65_536.0;
    for (share, colour) in [(1.0, colours::ACTIVE), (inner, colours::faded(colours::ACTIVE, 130))] {
        let rim = |step: u32| {
            let way = DVec2::from_angle(f64::from(step) / f64::from(SEGMENTS) * TAU);
            on_ground(share * if dab.mask_flags & Dab::SQUARE == 0 { way } else { way / way.abs().max_element() })
        };
        if share > 0.0 {
            overlay.outline(&(0..SEGMENTS).map(rim).collect::<Vec<_>>(), colour);
        }
    }
    for arm in [DVec2::X, DVec2::Y] {
        overlay.line(on_ground(-0.05 * arm), on_ground(0.05 * arm), colours::ACTIVE);
    }
    let near = ground.posts_under(Bounds::around([centre]).grown(2.0 * half.max_element()));
    if let Some(posts) = near.filter(|_| dab.kind == DabKind::PaintChannel) {
        draw_channel(ground, posts, dab.channel, overlay);
    }
}

/// A channel has no look of its own, so each post near the brush gets a pin as tall as its value.
fn draw_channel(ground: &Ground, posts: Posts, channel: u8, overlay: &mut Overlay) {
    let stride =
        ((posts.last[0] - posts.first[0]).max(posts.last[1] - posts.first[1]) / MOST_MARKS + 1).next_power_of_two();
    let tallest = ground.terrain().spacing() * f64::from(stride);
    let sparse = Posts { first: posts.first.map(|at| at.div_ceil(stride)), last: posts.last.map(|at| at / stride) };
    for post in sparse.iter().map(|post| post.map(|at| at * stride)) {
        let (foot, value) = (ground.point(post), ground.terrain().field().channel(post, channel));
        if value > 0 {
            overlay.line(foot, foot + DVec3::Y * tallest * f64::from(value) / 255.0, colours::VOLUME);
        }
    }
}
