//! Metal, lamps, cloth and glass, and the measured grids for blocking out.

use glam::{DVec2, Vec2, Vec3};

use super::masonry::rendered;
use super::noise::{clouds, courses, grain, ramp, squares, zigzag};
use super::{Spot, blend, hex, vary};
use crate::Hotspot;

/// A line every 16 units, and a stronger one every 64.
pub(super) fn measured(at: Vec2, colour: Vec3) -> Spot {
    let (small, half) = (squares(at, 4), squares(at, 2));
    let lines = 0.07 * ramp(0.006, 0.002, small.edge) + 0.12 * ramp(0.01, 0.005, squares(at, 1).edge);
    let check = if (half.id.x + half.id.y) % 2 == 0 { 1.015 } else { 0.985 };
    Spot::new(colour * check * (1.0 - lines), 1.0 - 4.0 * lines)
}

pub(super) fn brushed(at: Vec2, colour: Vec3) -> Spot {
    let (tarnish, scratches) = (clouds(at, 4, 5, 40), grain(at, 8, 256, 41));
    Spot::new(colour * vary(tarnish, 0.3) * vary(scratches, 0.08), 0.6 + 0.12 * tarnish + 0.02 * scratches)
}

/// A dome of `radius` on top of `metal`.
fn riveted(metal: Spot, from_rivet: Vec2, radius: f32) -> Spot {
    let reach = from_rivet.length() / radius;
    let dome = (1.0 - reach * reach).max(0.0).sqrt();
    let ring = ramp(1.6, 1.0, reach) * ramp(0.7, 1.0, reach);
    Spot::new(metal.colour * (1.0 + 0.15 * dome - 0.3 * ring), metal.height + 0.3 * dome)
}

fn seamed(metal: Spot, edge: f32) -> Spot {
    let grimy = Spot { colour: metal.colour * (0.86 + 0.14 * ramp(0.0, 0.05, edge)), ..metal };
    Spot::new(metal.colour * 0.35, 0.0).mix(grimy, ramp(0.0, 0.009, edge))
}

pub(super) fn plate(at: Vec2, colour: Vec3) -> Spot {
    let piece = courses(at, 1, 2, |row| 0.5 * row as f32);
    let metal = brushed(at + piece.own(1), colour * vary(piece.own(2), 0.12));
    let from_rivet = Vec2::new((zigzag(at.x * 8.0) - 1.0) / 16.0, piece.offset.y.abs() - 0.21);
    seamed(riveted(metal, from_rivet, 0.013), piece.edge)
}

pub(super) fn tread(at: Vec2) -> Spot {
    let piece = squares(at, 12);
    let (x, y) = (piece.offset.x, if (piece.id.x + piece.id.y) % 2 == 0 { piece.offset.y } else { -piece.offset.y });
    let lug = ramp(1.0, 0.6, Vec2::new((x + y) * 15.0, (x - y) * 62.0).length());
    let metal = brushed(at, hex(0x7C8288));
    Spot::new(metal.colour * (0.92 + 0.26 * lug), 0.6 * metal.height + 0.5 * lug)
}

pub(super) fn rusty(at: Vec2) -> Spot {
    let (metal, flakes) = (plate(at, hex(0x5E7270)), clouds(at, 32, 3, 42));
    let rust = blend(hex(0x5C3624), hex(0xA2643A), flakes) * (0.5 + 0.8 * metal.height.min(0.65));
    let spread = clouds(at, 4, 6, 43) + 0.15 * grain(at, 32, 2, 44);
    metal.mix(Spot::new(rust, metal.height - 0.12 * flakes), ramp(0.52, 0.66, spread))
}

pub(super) fn hazard(at: Vec2) -> Spot {
    let paint = blend(hex(0x2C2C2E), hex(0xDCB030), ramp(0.47, 0.53, zigzag((at.x + at.y) * 4.0)));
    let worn = ramp(0.66, 0.72, clouds(at, 16, 4, 45));
    Spot::new(paint * vary(clouds(at, 4, 4, 46), 0.25), 0.8).mix(brushed(at, hex(0x6E6E6C)), worn)
}

pub(super) fn grate(at: Vec2) -> Spot {
    let hole = squares(at, 6);
    let metal = brushed(at, hex(0x55585C));
    let bar = ramp(0.026, 0.008, hole.edge);
    Spot { alpha: ramp(0.022, 0.018, hole.edge), ..Spot::new(metal.colour * (0.7 + 0.4 * bar), 0.4 + 0.6 * bar) }
}

/// A pane of frosted glass, 16 units square, in a thin frame.
pub(super) fn lamp(at: Vec2, light: Vec3) -> Spot {
    let pane = squares(at, 2);
    let glass = Spot::glowing(light * (0.9 + 0.1 * ramp(0.02, 0.16, pane.edge)), 0.7);
    brushed(at, hex(0x48443E)).mix(glass, ramp(0.014, 0.026, pane.edge))
}

pub(super) fn stained_glass(at: Vec2) -> Spot {
    const GLASS: [Vec3; 6] = [hex(0xE8B850), hex(0x4C86C8), hex(0xC8503C), hex(0x5AA078), hex(0xF0DCA8), hex(0x3C64B4)];
    let pane = squares(Vec2::new(at.x + at.y, at.x - at.y), 4);
    // The lattice repeats along the diagonals, so a pane is named by where its middle is in the picture.
    let middle = at - Vec2::new(pane.offset.x + pane.offset.y, pane.offset.x - pane.offset.y) / 2.0;
    let colour = GLASS[(squares(middle + 1.0 / 16.0, 8).own(47) * GLASS.len() as f32) as usize];
    let glass = Spot::glowing(colour * vary(clouds(at, 16, 3, 48), 0.3), 0.5);
    Spot::new(hex(0x2A2A2C), 1.0).mix(glass, ramp(0.008, 0.016, pane.edge))
}

pub(super) fn carpet(at: Vec2) -> Spot {
    let diamond = squares(at, 4).offset.abs().element_sum() * 8.0;
    let line = |at: f32, width: f32| ramp(width, width * 0.5, (diamond - at).abs());
    let dyed =
        blend(blend(hex(0x822C2A), hex(0x2C3A56), line(0.0, 0.5)), hex(0xC09A54), line(1.0, 0.06) + line(0.0, 0.14));
    let weave = grain(at, 256, 256, 49);
    Spot::new(dyed * vary(weave, 0.22) * vary(clouds(at, 8, 3, 50), 0.14), 0.7 + 0.2 * weave)
}

pub(super) const TRIM_SHEET: &str = "trim_sheet";
/// Where the trim sheet is cut, each way, so that it has every pair of five sizes.
const CUTS: [f32; 6] = [0.0, 0.5, 0.75, 0.875, 0.9375, 1.0];

/// Bevelled stone blocks of many shapes.
pub(super) fn trim_sheet(at: Vec2) -> Spot {
    let edge = CUTS.iter().map(|cut| (at - cut).abs().min_element()).fold(1.0, f32::min);
    let face = rendered(at, hex(0xAEA898), 0.3);
    let profile = ramp(-0.004, 0.011, edge) - 0.3 * ramp(0.034, 0.044, edge);
    let groove = ramp(0.007, 0.0, (edge - 0.042).abs());
    Spot::new(face.colour * (0.6 + 0.4 * ramp(0.0, 0.008, edge) - 0.2 * groove), 0.85 * profile + 0.15 * face.height)
}

pub(super) fn trim_hotspots(side: u32) -> Vec<Hotspot> {
    let corner = |x: f32, y: f32| DVec2::new(x.into(), y.into()) * f64::from(side);
    let hotspot = |across: &[f32], down: &[f32]| Hotspot {
        min: corner(across[0], down[0]),
        max: corner(across[1], down[1]),
        rotate: true,
        reflect: true,
        alternative: false,
    };
    CUTS.windows(2).flat_map(|down| CUTS.windows(2).map(move |across| hotspot(across, down))).collect()
}
