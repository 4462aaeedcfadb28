//! Rock, ground, liquids and skies.

use glam::{Vec2, Vec3};

use super::noise::{clouds, grain, ramp, squares, stones, wobble, zigzag};
use super::{Spot, blend, hex, vary};

pub(super) fn rock(at: Vec2) -> Spot {
    let bent = wobble(at, 8, 0.03, 60);
    let (facet, rough) = (stones(bent, 4, 7, 0.9, 61), clouds(at, 8, 6, 62));
    let tilt = facet.offset.dot(Vec2::new(facet.own(1), facet.own(2)) - 0.5) * 2.5;
    let crack = ramp(0.009, 0.0, facet.edge) * ramp(0.25, 0.6, grain(at, 8, 8, 63));
    let strata = grain(bent, 4, 64, 64);
    let colour = blend(hex(0x6E6C6A), hex(0x8C8274), grain(at, 4, 4, 65)) * vary(rough, 0.55) * vary(strata, 0.12);
    let height = 0.15 + 0.55 * rough + 0.08 * strata + (0.12 + tilt) * ramp(0.0, 0.03, facet.edge);
    Spot::new(colour * (1.0 - 0.4 * crack + 0.3 * tilt), height * (1.0 - 0.5 * crack))
}

pub(super) fn ore(at: Vec2) -> Spot {
    let seam = ramp(0.22, 0.0, zigzag(at.x + 2.0 * at.y + clouds(at, 4, 4, 66) * 1.6));
    let gold = Spot::new(hex(0xD6AA46) * vary(grain(at, 128, 128, 67), 0.3), 0.8);
    rock(at).mix(gold, ramp(0.5, 0.56, seam * clouds(at, 32, 2, 68)))
}

pub(super) fn soil(at: Vec2, [dark, pale]: [Vec3; 2], pebbles: f32) -> Spot {
    let (lumps, grit) = (clouds(at, 8, 5, 69), grain(at, 256, 256, 70));
    let earth = Spot::new(blend(dark, pale, lumps) * vary(grit, 0.14), 0.7 * lumps + 0.1 * grit);
    let pebble = stones(at, 20, 20, 0.9, 71);
    let size = if pebble.own(1) < pebbles * 0.4 { 0.007 + 0.008 * pebble.own(2) } else { 0.0 };
    earth.mix(
        Spot::new(hex(0x8A8072) * vary(pebble.own(3), 0.4), 0.95),
        ramp(-0.002, 0.004, size - pebble.offset.length()),
    )
}

pub(super) fn grass(at: Vec2) -> Spot {
    let bent = wobble(at, 16, 0.02, 72);
    let blades = grain(bent, 256, 32, 73).max(grain(bent, 64, 128, 74));
    let green = blend(hex(0x4E663C), hex(0x82894E), clouds(at, 4, 4, 75));
    Spot::new(green * (0.45 + 0.7 * blades + 0.25 * grain(at, 16, 16, 86)), blades)
}

pub(super) fn water(at: Vec2) -> Spot {
    let ripple = ramp(0.03, 0.0, stones(wobble(at, 8, 0.035, 76), 5, 5, 0.9, 77).edge);
    let swell = clouds(at, 4, 3, 78);
    Spot::new(blend(hex(0x2A6478) * vary(swell, 0.3), hex(0x74B4BC), 0.35 * ripple * swell), swell)
}

pub(super) fn lava(at: Vec2) -> Spot {
    let (crust, rough) = (stones(wobble(at, 8, 0.025, 79), 5, 5, 0.9, 80), clouds(at, 8, 5, 81));
    let heat = ramp(0.015 + 0.05 * rough, 0.0, crust.edge);
    let melt = Spot::glowing(blend(hex(0xC82A08), hex(0xFFC040), heat * heat), 0.1);
    Spot::new(hex(0x3A2C28) * vary(rough, 0.9), 0.4 + 0.6 * rough).mix(melt, ramp(0.0, 0.6, heat))
}

/// A patch with a ragged rim, for a decal.
pub(super) fn moss(at: Vec2) -> Spot {
    let cover = clouds(at, 8, 5, 82) + 0.45 - (at - 0.5).length() * 1.5;
    let green = blend(hex(0x3C5226), hex(0x70823C), clouds(at, 32, 3, 83));
    Spot { alpha: ramp(0.4, 0.62, cover), ..Spot::new(green, 0.5) }
}

pub(super) fn sky(at: Vec2, clear: Vec3, cloud: Vec3, stars: f32) -> Spot {
    let cover = clouds(wobble(at, 4, 0.03, 84), 4, 6, 85);
    let patch = squares(at, 64);
    let from_star = patch.offset - (Vec2::new(patch.own(1), patch.own(2)) - 0.5) / 96.0;
    let star =
        stars * ramp(0.72, 1.0, patch.own(3)) * (0.15 + 0.6 * patch.own(4)) * ramp(0.0015, 0.0, from_star.length());
    Spot::new(blend(clear + star, cloud * (1.0 - 0.16 * ramp(0.62, 0.85, cover)), ramp(0.48, 0.72, cover)), 1.0)
}
