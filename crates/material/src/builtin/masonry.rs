//! Brick, stone, tile and plaster.

use glam::{IVec2, Vec2, Vec3};

use super::noise::{Piece, clouds, courses, grain, ramp, random, squares, stones, wobble, zigzag};
use super::{Spot, blend, hex, vary};

/// A stone's own colour between two, mottled and speckled.
fn weathered(at: Vec2, piece: &Piece, [dark, pale]: [Vec3; 2]) -> Spot {
    let own = at + Vec2::new(piece.own(1), piece.own(2));
    let (mottle, speckle) = (clouds(own, 8, 5, 3), grain(at, 256, 256, 4));
    let colour = blend(dark, pale, piece.own(5)) * vary(piece.own(6), 0.1) * vary(mottle, 0.36) * vary(speckle, 0.09);
    Spot::new(colour, 0.55 + 0.34 * mottle + 0.1 * piece.own(7))
}

/// `face` set in a joint of `mortar` that is `gap` wide on each side, and rounded off over `bevel`.
fn jointed(at: Vec2, face: Spot, edge: f32, [gap, bevel]: [f32; 2], mortar: Vec3) -> Spot {
    let grit = grain(at, 128, 128, 9);
    let rounding = ramp(gap - bevel, gap + bevel, edge);
    let rim = Spot::new(face.colour * (0.72 + 0.28 * rounding), face.height * (0.1 + 0.9 * rounding));
    Spot::new(mortar * vary(grit, 0.2), 0.15 + 0.1 * grit).mix(rim, ramp(gap * 0.6, gap * 1.4, edge))
}

pub(super) fn brick(at: Vec2, colours: [Vec3; 2], mortar: Vec3) -> Spot {
    let piece = courses(wobble(at, 32, 0.0022, 1), 4, 12, |row| 0.5 * row as f32);
    let mut face = weathered(at, &piece, colours);
    face.colour *= if piece.own(8) < 0.14 { 0.84 } else { 1.0 };
    jointed(at, face, piece.edge, [0.005, 0.007], mortar)
}

pub(super) fn ashlar(at: Vec2, colours: [Vec3; 2]) -> Spot {
    let at_joint = wobble(at, 32, 0.0016, 2);
    let row = courses(at_joint, 1, 8, |_| 0.0).id.y;
    let across = [4, 3, 4, 5, 3, 4, 3, 5][row as usize];
    let piece = courses(at_joint, across, 8, |row| [0.0, 0.4, 0.05, 0.55, 0.62, 0.5, 0.2, 0.7][row as usize]);
    let chips = ramp(0.62, 0.85, grain(at, 32, 32, 11)) * 0.003;
    jointed(at, weathered(at, &piece, colours), piece.edge - chips, [0.002, 0.007], colours[0] * 0.62)
}

pub(super) fn laid_stones(at: Vec2, [across, down]: [i32; 2], colours: [Vec3; 2], rounding: f32) -> Spot {
    let piece = stones(wobble(at, 16, 0.006, 3), across, down, 0.75, 12);
    jointed(at, weathered(at, &piece, colours), piece.edge, [rounding * 0.15 + 0.001, rounding], hex(0x4C463C))
}

pub(super) fn flagstone(at: Vec2) -> Spot {
    let at_joint = wobble(at, 16, 0.002, 4);
    let slab = courses(at_joint, 3, 3, |row| row as f32 / 3.0);
    // Some slabs are cut in two, one way or the other.
    let cut = [Some(slab.offset.x), Some(slab.offset.y), None][(slab.own(13) * 3.0) as usize];
    let piece = match cut {
        Some(side) => Piece { id: slab.id + 9 * i32::from(side > 0.0), edge: slab.edge.min(side.abs()), ..slab },
        None => slab,
    };
    jointed(at, weathered(at, &piece, [hex(0x84827C), hex(0xA29A8A)]), piece.edge, [0.0025, 0.006], hex(0x504C44))
}

pub(super) fn marble(at: Vec2, ground: Vec3, vein: Vec3) -> Spot {
    let swirl = clouds(at, 4, 6, 14);
    let veins = |phase: f32, width: f32| 1.0 - ramp(0.0, width, zigzag(phase));
    let share = 0.55 * veins(at.x + at.y + swirl * 2.2, 0.16) + 0.3 * veins(at.x - 2.0 * at.y + swirl * 4.0, 0.1);
    Spot::new(blend(ground, vein, share * grain(at, 4, 4, 15) + 0.45 * ramp(0.35, 0.9, swirl)), 1.0)
}

pub(super) fn checker(at: Vec2) -> Spot {
    let piece = squares(at, 2);
    let own = at + piece.own(1);
    let face = match (piece.id.x + piece.id.y) % 2 {
        0 => marble(own, hex(0xD6D0C2), hex(0xA09A90)),
        _ => marble(own, hex(0x464A4E), hex(0x7A7E80)),
    };
    jointed(at, face, piece.edge, [0.002, 0.003], hex(0x6A665E))
}

pub(super) fn glazed(at: Vec2, count: i32, [dark, pale]: [Vec3; 2]) -> Spot {
    let piece = squares(at, count);
    let ripple = clouds(at + piece.own(1), 16, 3, 16);
    let face = Spot::new(blend(dark, pale, piece.own(2)) * vary(ripple, 0.2), 0.8 + 0.2 * ripple);
    jointed(at, face, piece.edge, [0.004, 0.008], hex(0xB0A898))
}

pub(super) fn rendered(at: Vec2, colour: Vec3, stains: f32) -> Spot {
    let (patches, fine) = (clouds(at, 4, 6, 17), grain(at, 128, 128, 18));
    let pits = ramp(0.9, 1.0, grain(at, 128, 128, 19)) * stains;
    let height = 0.35 + 0.4 * clouds(at, 16, 3, 20) + 0.1 * fine - pits;
    Spot::new(colour * vary(patches, stains) * vary(fine, 0.04) * (1.0 - 0.6 * pits), height)
}

pub(super) fn panels(at: Vec2) -> Spot {
    let piece = courses(at, 1, 2, |_| 0.0);
    let mut face = rendered(at, hex(0x9A9A96) * vary(piece.own(1), 0.1), 0.3);
    face.colour *= vary(grain(at, 64, 4, 21), 0.08);
    face.height = 0.7 + 0.3 * face.height;
    let tie = squares(at, 4).offset.length();
    jointed(at, face, piece.edge.min(tie - 0.007), [0.002, 0.003], hex(0x585856))
}

/// Bands 16 units high: a fillet, a row of dentils and a round bead.
pub(super) fn moulding(at: Vec2) -> Spot {
    let band = courses(at, 16, 4, |_| 0.0);
    let down = band.offset.y * 4.0 + 0.5;
    let dentil = ramp(0.021, 0.016, band.offset.x.abs()) * ramp(0.24, 0.28, down) * ramp(0.62, 0.57, down);
    let bead = (1.0 - (down - 0.84) * (down - 0.84) * 39.0).max(0.0).sqrt();
    let profile = ramp(0.24, 0.18, down).max(0.85 * dentil).max(0.9 * bead);
    let face = rendered(at, hex(0xB8B0A0), 0.3);
    Spot::new(face.colour * (0.66 + 0.34 * profile), 0.85 * profile + 0.15 * face.height)
}

pub(super) fn roof(at: Vec2, colours: [Vec3; 2]) -> Spot {
    let piece = courses(at, 8, 8, |row| 0.5 * row as f32);
    let down = piece.offset.y * 8.0 + 0.5;
    let face = weathered(at, &piece, colours);
    let lip = 0.94 + 0.06 * random(piece.id + IVec2::ONE, 22);
    let top = ramp(0.0625, 0.055, piece.offset.x.abs()) * ramp(lip, lip - 0.07, down);
    Spot::new(face.colour * (0.55 + 0.45 * top * ramp(-0.4, 0.5, down)), top * (0.3 + 0.6 * down) + 0.1 * face.height)
}
