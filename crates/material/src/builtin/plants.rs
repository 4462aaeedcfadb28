//! Leaves and trees, cut out for cards and decals.

use glam::{IVec2, Vec2, Vec3};

use super::noise::{clouds, grain, ramp, random, squares, wobble, zigzag};
use super::{Spot, blend, hex, vary};

/// Leaves lying over each other, in three layers of `count` each way. `cover` is how likely one is at a place.
fn leaves(at: Vec2, count: i32, [dark, pale]: [Vec3; 2], cover: impl Fn(Vec2) -> f32) -> Spot {
    let mut spot = Spot { alpha: 0.0, ..Spot::new(dark, 0.0) };
    for (layer, shift) in (0..).zip([Vec2::ZERO, Vec2::new(0.5, 0.33), Vec2::new(0.21, 0.68)]) {
        let cell = squares(at + shift / count as f32, count);
        let own = |seed: u32| cell.own(100 + 8 * layer + seed);
        let from_middle = cell.offset * count as f32 - (Vec2::new(own(0), own(1)) - 0.5) * 0.16;
        let along = Vec2::new(own(2) - 0.5, own(3) - 0.2).normalize_or(Vec2::Y);
        let (length, side) = (from_middle.dot(along) / 0.5, from_middle.perp_dot(along));
        let inside = 0.32 * (1.0 - length * length) * (1.0 - 0.35 * length) - side.abs();
        if inside > -0.03 && length.abs() < 1.0 && own(4) < cover(at - cell.offset) {
            let shade = (0.7 + 0.15 * layer as f32) * vary(ramp(-0.03, 0.03, side), 0.2);
            let leaf = Spot::new(blend(dark, pale, own(5)) * shade, 0.3 * layer as f32 + inside);
            spot = spot.mix(leaf, ramp(-0.03, 0.03, inside));
        }
    }
    spot
}

/// A round clump, for the crown of a tree or a bush.
pub(super) fn foliage(at: Vec2) -> Spot {
    let cover = |at: Vec2| ramp(0.47, 0.24, (at - 0.5).length()) * (0.2 + 1.3 * grain(at, 8, 8, 130));
    leaves(at, 22, [hex(0x44622E), hex(0x86A04A)], cover)
}

/// Shoots that climb from the bottom of the picture.
pub(super) fn ivy(at: Vec2) -> Spot {
    let cover = |at: Vec2| {
        let height = (0.3 + 0.9 * grain(at.with_y(0.0), 8, 1, 131)) * ramp(0.5, 0.15, (at.x - 0.5).abs());
        ramp(0.0, 0.3, height.min(1.0) + at.y - 1.02) * ramp(0.985, 0.97, at.y) * (0.4 + grain(at, 16, 8, 132))
    };
    leaves(at, 34, [hex(0x34522A), hex(0x6C8E44)], cover)
}

/// A whole tree, twice as high as wide when it is in proportion.
pub(super) fn pine(at: Vec2) -> Spot {
    let bent = wobble(at, 32, 0.012, 133);
    let across = (bent.x - 0.5).abs();
    let tiers = (bent.y - 0.3 * across + 0.25 * across * across) * 13.0 + 2.0;
    let (tier, within) = (tiers as i32, tiers - (tiers as i32) as f32);
    let bough = 0.7 + 0.3 * random(IVec2::new(tier, i32::from(bent.x < 0.5)), 134);
    let needles = grain(at, 128, 32, 135);
    let reach = 0.54 * (bent.y - 0.02) * bough * (0.4 + 0.6 * within) * (0.8 + 0.3 * needles);
    let crown = ramp(-0.004, 0.004, (reach - across).min(0.9 - bent.y));
    let trunk = ramp(0.004, -0.004, (at.x - 0.5).abs() - 0.02 * at.y + 0.004) * ramp(0.998, 0.99, at.y);
    let green = blend(hex(0x223A28), hex(0x4E6E44), within * needles);
    Spot { alpha: crown.max(trunk), ..Spot::new(blend(hex(0x3E3026), green, crown), 0.5) }
}

pub(super) fn bark(at: Vec2) -> Spot {
    let ridges = zigzag(at.x * 12.0 + grain(at, 16, 4, 136) * 2.0).sqrt();
    let rough = clouds(at, 16, 4, 137);
    Spot::new(blend(hex(0x382C24), hex(0x74624E), ridges) * vary(rough, 0.5), 0.7 * ridges + 0.3 * rough)
}

/// A scatter of it, for a decal.
pub(super) fn straw(at: Vec2) -> Spot {
    let bent = wobble(at, 4, 0.08, 138);
    let lays = [bent, Vec2::new(bent.y, bent.x), Vec2::new(bent.x + bent.y, bent.x - bent.y) * 0.7];
    let stalks = (0..).zip(lays).map(|(lay, at)| grain(at, 16, 128, 139 + lay)).fold(0.0, f32::max);
    let cover = stalks + 0.42 * ramp(0.5, 0.05, (at - 0.5).length());
    Spot { alpha: ramp(1.0, 1.08, cover), ..Spot::new(hex(0xB89A54) * (0.4 + 0.7 * stalks), stalks) }
}
