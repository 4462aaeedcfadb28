//! Boards, and things made of them.

use glam::{IVec2, Vec2, Vec2Swizzles, Vec3};

use super::noise::{courses, grain, ramp, random, squares, zigzag};
use super::{Spot, blend, hex, vary};

/// Wood whose grain runs across. `board` picks which part of the tree.
pub(super) fn timber(at: Vec2, colour: Vec3, board: f32) -> Spot {
    let own = at + Vec2::new(board, board * 7.0);
    let rings = zigzag(own.y * 14.0 + grain(own, 2, 8, 30) * 4.0 + grain(own, 8, 32, 31) * 0.5);
    let fibres = grain(own, 16, 256, 32);
    let shade = vary(rings * rings, -0.16) * vary(fibres, 0.18) * vary(grain(own, 2, 16, 33), 0.18);
    Spot::new(colour * shade, 0.78 + 0.12 * fibres - 0.08 * rings)
}

/// Darkened and sunk along the gap between boards.
pub(super) fn gapped(board: Spot, edge: f32) -> Spot {
    Spot::new(board.colour * 0.4, 0.0).mix(board, ramp(0.0, 0.007, edge))
}

fn nailed(board: Spot, from_nail: Vec2) -> Spot {
    Spot::new(hex(0x3C3834), 0.6).mix(board, ramp(0.004, 0.009, from_nail.length()))
}

pub(super) fn planks(at: Vec2, [dark, pale]: [Vec3; 2]) -> Spot {
    let piece = courses(at, 1, 8, |row| (row * 3 % 8) as f32 / 8.0 + 0.1 * random(IVec2::splat(row), 34));
    let board = timber(at, blend(dark, pale, piece.own(1)), piece.own(2));
    gapped(nailed(board, piece.offset.abs() - Vec2::new(0.472, 0.03)), piece.edge)
}

pub(super) fn parquet(at: Vec2) -> Spot {
    let block = squares(at, 4);
    let along = if (block.id.x + block.id.y) % 2 == 0 { at } else { at.yx() };
    let strip = courses(along, 4, 16, |_| 0.0);
    let board = timber(along, blend(hex(0x845630), hex(0xB07E48), strip.own(3)), strip.own(4));
    gapped(board, strip.edge + 0.0015)
}

/// A frame and a brace over boards, twice each way, so that a 32-unit cube wears one.
pub(super) fn packing_crate(at: Vec2) -> Spot {
    let side = squares(at, 2);
    let reach = side.offset.abs();
    let from_brace = (side.offset.x + side.offset.y).abs() * 0.707;
    let board = if side.edge < 0.065 {
        let along = if reach.y > 0.185 { at } else { at.yx() };
        let seam = (reach.y - 0.185).abs().min(0.065 - side.edge).min(side.edge);
        gapped(nailed(timber(along, hex(0xB48E5A), 0.3), reach - 0.217), seam)
    } else if from_brace < 0.035 {
        gapped(timber(Vec2::new(at.x - at.y, at.x + at.y), hex(0xAC8654), 0.6), 0.035 - from_brace)
    } else {
        let slat = courses(at, 1, 12, |_| 0.0);
        let shadow = 0.7 + 0.3 * ramp(0.0, 0.025, (side.edge - 0.065).min(from_brace - 0.035));
        let wood = gapped(timber(at, hex(0x9A7446) * shadow, slat.own(5)), slat.edge);
        Spot { height: wood.height * 0.4, ..wood }
    };
    Spot { colour: board.colour * vary(grain(at, 8, 8, 35), 0.1), ..board }
}
