//! The points of a sheet from which shadow rays start, sixteen at a time.

use glam::IVec2;
use smallvec::SmallVec;

use crate::{
    aabb::Aabb,
    sheet::Sheet,
    trace::{Blocker, LANES, Packet, Scene, lanes},
};

/// Neighbouring points whose shadow rays travel together. Lanes past the last repeat the first ones.
pub(super) struct Group {
    /// The texel that each point speaks for.
    pub texels: SmallVec<usize, LANES>,
    pub packet: Packet,
    pub bounds: Aabb,
}

type Spot = (usize, glam::Vec3);

impl Group {
    fn new(spots: &[Spot]) -> Self {
        let (mut packet, points) = (Packet::default(), spots.iter().map(|spot| spot.1));
        points.clone().cycle().take(LANES).enumerate().for_each(|(lane, point)| packet.set(lane, point, point));
        Self { texels: spots.iter().map(|spot| spot.0).collect(), packet, bounds: points.collect() }
    }

    /// A bit for each lane that is no repeat.
    pub fn used(&self) -> u16 {
        u16::MAX >> (LANES - self.texels.len())
    }
}

/// A sheet's own samples.
pub(super) fn samples(sheet: &Sheet) -> Vec<Group> {
    let spots: Vec<Spot> =
        sheet.sampled_texels().into_iter().map(|texel| (texel, sheet.samples.points[texel])).collect();
    spots.chunks(LANES).map(Group::new).collect()
}

/// Points one texel beyond the outermost samples, where another sheet carries the wall on. Both sheets have texels
/// along their common edge, and these points let both notice a shadow that ends beside it, so that there is no seam.
pub(super) fn fringe(sheet: &Sheet, scene: &Scene) -> Vec<Group> {
    let (chart, samples) = (&sheet.chart, &sheet.samples);
    let (size, below) = (chart.size.as_ivec2(), sheet.normal() * samples.clearance * -2.0);
    let has_sample = |at: IVec2| at == at.clamp(IVec2::ZERO, size - 1) && samples.has((at.y * size.x + at.x) as usize);
    let mut outward: Vec<Spot> = Vec::new();
    for way in IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let step = ((chart.axes[0] * f64::from(way.x) + chart.axes[1] * f64::from(way.y)) * chart.scale).as_vec3();
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let outermost = places.filter(|&at| !has_sample(at + way) && has_sample(at));
        let texels = outermost.map(|at| (at.y * size.x + at.x) as usize);
        outward.extend(texels.map(|texel| (texel, samples.points[texel] + step)));
    }
    let mut kept: Vec<Spot> = Vec::new();
    for spots in outward.chunks(LANES) {
        let (mut out, mut down) = (Packet::default(), Packet::default());
        for (lane, &(texel, point)) in spots.iter().enumerate() {
            out.set(lane, samples.points[texel], point);
            down.set(lane, point, point + below);
        }
        out.active &= !scene.clear(&down, &mut Blocker::default());
        kept.extend(lanes(scene.clear(&out, &mut Blocker::default())).map(|lane| spots[lane]));
    }
    kept.chunks(LANES).map(Group::new).collect()
}
