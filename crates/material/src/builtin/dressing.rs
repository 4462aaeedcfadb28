//! Doors, windows, furniture and hangings.

use glam::{IVec2, Vec2, Vec2Swizzles, Vec3};

use super::fittings::brushed;
use super::masonry::rendered;
use super::noise::{clouds, courses, grain, ramp, random, squares, stones, wobble, zigzag};
use super::wood::{gapped, timber};
use super::{Spot, blend, hex, vary};

/// Upright boards, bound by an iron strap at each of `straps` down the picture.
pub(super) fn bound_boards(at: Vec2, colour: Vec3, straps: [f32; 2]) -> Spot {
    let piece = courses(at, 8, 1, |_| 0.0);
    let board = timber(at.yx(), colour * vary(piece.own(1), 0.3), piece.own(2));
    let board = gapped(board, 0.0625 - piece.offset.x.abs());
    let from_strap = (at.y - straps[0]).abs().min((at.y - straps[1]).abs());
    let stud = ramp(0.019, 0.008, Vec2::new(piece.offset.x, from_strap).length());
    let iron = Spot::new(brushed(at, hex(0x3E3E44)).colour * (1.0 + 0.6 * stud), 0.8 + 0.2 * stud);
    let shaded = Spot::new(board.colour * (0.6 + 0.4 * ramp(0.03, 0.06, from_strap)), board.height * 0.6);
    shaded.mix(iron, ramp(0.038, 0.032, from_strap))
}

/// One storey of posts, rails and braces, filled with plaster.
pub(super) fn half_timber(at: Vec2) -> Spot {
    let bent = wobble(at, 8, 0.003, 90);
    let (across, down) = (zigzag(bent.x) / 2.0, bent.y);
    let post = (across - 0.25).abs().min(across).min(0.5 - across) - 0.022;
    let rail = (zigzag(down) / 2.0 - 0.04).min((down - 0.64).abs() - 0.018);
    let brace = if down < 0.64 { (across - down * 0.39).abs() } else { (across - 0.25 - (down - 0.64) * 0.7).abs() };
    let edge = post.min(rail).min(brace - 0.016);
    let wood = timber(if rail < 0.0 { at } else { at.yx() }, hex(0x4C382A), 0.0);
    let fill = rendered(at, hex(0xD4CAB6), 0.25);
    wood.mix(Spot::new(fill.colour * (0.8 + 0.2 * ramp(0.0, 0.03, edge)), 0.3 * fill.height), ramp(0.0, 0.004, edge))
}

fn leaded(glass: Vec3, edge: f32) -> Spot {
    Spot::new(hex(0x2A2A2C), 1.0).mix(Spot::glowing(glass, 0.5), ramp(0.5, 1.0, edge))
}

/// Diamonds of plain glass with candlelight behind them.
pub(super) fn lit_window(at: Vec2) -> Spot {
    let pane = squares(Vec2::new(3.0 * at.x + 2.0 * at.y, 3.0 * at.x - 2.0 * at.y), 1);
    let glass = blend(hex(0xF09030), hex(0xFFDC8C), clouds(at, 2, 4, 91) + 0.5 * pane.edge);
    leaded(glass, pane.edge / 0.075)
}

/// One round window of eight petals.
pub(super) fn rose_window(at: Vec2) -> Spot {
    const TRACERY: Vec3 = hex(0xA8A090);
    let quarter = (at - 0.5).abs();
    let eighth = Vec2::new(quarter.max_element(), quarter.min_element());
    // Mirrored about 22.5°, every petal lies along X.
    let mirror = Vec2::new(-0.382_683_4, 0.923_879_5);
    let folded = eighth - mirror * (2.0 * eighth.dot(mirror).max(0.0));
    let reach = folded.length();
    let petal = (folded - Vec2::new(0.31, 0.0)).length().min(0.1 + folded.dot(mirror).max(reach - 0.31) + 0.018);
    let lights = [
        (0.085 - reach, hex(0xFFE09A)),
        ((0.1 - petal).min(reach - 0.105), blend(hex(0xFFC45A), hex(0xD8482C), ramp(0.16, 0.36, reach))),
        (0.046 - (folded - Vec2::new(0.392, 0.162)).length(), hex(0x5C94E0)),
        (0.028 - (folded - Vec2::new(0.455, 0.0)).length(), hex(0x6CB888)),
    ];
    let (depth, colour) = lights.into_iter().fold(lights[0], |best, light| if light.0 > best.0 { light } else { best });
    if depth < -0.003 {
        return rendered(at, TRACERY, 0.3);
    }
    let shard = stones(folded, 22, 22, 0.8, 92);
    let glass = leaded(colour * vary(shard.own(1), 0.4), shard.edge / 0.0022);
    Spot::new(TRACERY, 0.5).mix(glass, ramp(-0.003, 0.003, depth))
}

/// A swallow-tailed hanging with a gold hammer on it, twice as high as wide when it is in proportion.
pub(super) fn banner(at: Vec2, dye: Vec3) -> Spot {
    let (across, down) = ((at.x - 0.5).abs(), at.y * 2.0);
    let hem = (0.47 - across).min(down - 0.02).min((1.68 + across * 0.62 - down) * 0.85);
    let head = (0.2 - across).min(0.075 + across * 0.12 - (down - 0.62).abs());
    let haft = (0.028 - across).min(0.33 - (down - 0.82).abs());
    let lozenge = 0.012 - (across + (down - 0.78).abs() * 0.6 - 0.36).abs();
    let gold = ramp(-0.004, 0.004, head.max(haft).max(lozenge).max(0.016 - (hem - 0.055).abs()));
    let folds = grain(at, 8, 1, 93);
    let cloth = blend(dye, hex(0xD8AC54), gold) * vary(folds, 0.4) * vary(grain(at, 256, 256, 94), 0.12);
    Spot { alpha: ramp(-0.006, 0.006, hem), ..Spot::new(cloth, folds) }
}

/// Four shelves of them.
pub(super) fn books(at: Vec2) -> Spot {
    const LEATHER: [Vec3; 5] = [hex(0x7A302A), hex(0x34503C), hex(0x6A4A2C), hex(0x32405E), hex(0x9C8458)];
    let book = courses(at, 26, 4, |row| random(IVec2::splat(row), 95));
    let down = book.offset.y * 4.0 + 0.5;
    let top = if book.own(1) < 0.1 { 1.0 } else { 0.08 + 0.26 * book.own(2) };
    let round = ramp(0.0192, 0.008, book.offset.x.abs());
    let gilt = ramp(0.022, 0.012, (down - top - 0.12).abs().min((down - 0.76).abs()));
    let leather = blend(LEATHER[(book.own(3) * 5.0) as usize] * vary(book.own(4), 0.5), hex(0xC09A54), 0.7 * gilt);
    let spine = Spot::new(leather * (0.5 + 0.5 * round), 0.5 + 0.3 * round);
    let row = Spot::new(hex(0x16100C), 0.0).mix(spine, ramp(top, top + 0.02, down));
    row.mix(timber(at, hex(0x5C402A), 0.0), ramp(0.87, 0.89, down))
}

/// Three tongues of fire, standing on the bottom of the picture.
pub(super) fn flame(at: Vec2) -> Spot {
    let up = 0.97 - at.y;
    let across = at.x - 0.5 + (clouds(at, 4, 2, 96) - 0.5) * 0.4 * up;
    let tongue = |lean: f32, height: f32, width: f32| {
        let along = (up / height).clamp(0.0, 1.0);
        width * along.sqrt() * (1.0 - along) * (1.0 - 0.6 * along) - (across - lean * along.sqrt()).abs() - 0.004
    };
    let depth = tongue(0.0, 0.94, 0.95).max(tongue(-0.3, 0.6, 0.55)).max(tongue(0.28, 0.7, 0.5));
    let colour =
        blend(blend(hex(0xF86414), hex(0xFFBE3C), ramp(0.0, 0.08, depth)), hex(0xFFF8D8), ramp(0.07, 0.2, depth));
    // It reflects nothing, or the lamp that stands in it would bleach it.
    Spot { alpha: ramp(-0.008, 0.008, depth), glow: colour, ..Spot::new(Vec3::ZERO, 0.5) }
}

/// A smudge that fades at its rim, for a decal: soot, damp or blood.
pub(super) fn stain(at: Vec2, colour: Vec3) -> Spot {
    let cover = ramp(0.5, 0.05, (at - 0.5).length()) * (0.35 + grain(at, 32, 4, 97) * 0.4 + clouds(at, 8, 4, 98) * 0.6);
    Spot { alpha: cover.min(0.88), ..Spot::new(colour, 0.5) }
}
