//! Light straight from the lamps. Every texel gets one shadow ray, and more only where a shadow's edge crosses it.

mod groups;
mod sum;

use std::array::from_fn;

use glam::Vec3;

use groups::Group;
pub(crate) use sum::Sum;

use crate::{
    Quality,
    aabb::Aabb,
    layers::{Layers, pack_direction},
    lights::{Lamp, LampId, Shape},
    sampling::{disc, noise, tent},
    sheet::Sheet,
    solver::Stage,
    trace::{Blocker, LANES, Packet, Row, Stream, lanes},
};

/// The weight of a part of the footprint that is in a wall. The texel's own sample stands in for it.
const BURIED: f32 = 0.1;

/// Within this many texels of a lamp, its light changes too fast for one sample.
const NEAR: f32 = 2.5;

#[derive(Clone, Default)]
pub(crate) struct Direct {
    pub light: Layers,
    /// Toward the static lamps.
    pub directions: Vec<[i8; 3]>,
    /// The lamps that shine on it.
    pub lamps: Box<[LampId]>,
}

/// What a texel's first shadow rays found of one lamp.
#[derive(Clone, Copy, Default)]
struct Sight {
    is_lit: bool,
    /// Whether the fringe beside it is otherwise.
    differs_from_fringe: bool,
}

/// Lights one sheet.
pub(crate) struct Lighter<'a> {
    stage: &'a Stage,
    sheet: &'a Sheet,
    groups: Vec<Group>,
    /// Found when first needed.
    fringe: Option<Vec<Group>>,
    bounds: Aabb,
    /// Offsets that spread samples over a texel.
    footprint: [Vec3; LANES],
    /// For each texel, which of those offsets can be reached through the air, once that has been asked.
    reachable: Vec<Option<u16>>,
    blocker: Blocker,
    stream: &'a mut Stream,
    pub rays: u64,
}

impl<'a> Lighter<'a> {
    pub fn new(stage: &'a Stage, sheet: &'a Sheet, stream: &'a mut Stream) -> Self {
        let groups = groups::samples(sheet);
        let bounds = groups.iter().fold(Aabb::EMPTY, |bounds, group| bounds.union(group.bounds));
        let [across, down] = sheet.chart.axes.map(|axis| (axis * sheet.chart.scale).as_vec3());
        Self {
            stage,
            sheet,
            groups,
            fringe: None,
            bounds,
            footprint: tent().map(|at| across * at.x + down * at.y),
            reachable: vec![None; sheet.chart.texels()],
            blocker: Blocker::default(),
            stream,
            rays: 0,
        }
    }

    /// The light of every lamp.
    pub fn light(&mut self) -> Direct {
        let count = self.sheet.chart.texels();
        let (mut sum, mut weighted, mut lamps) = (Sum::new(count), vec![(Vec3::ZERO, 0.0); count], Vec::new());
        let (mut sights, mut strengths) = (vec![Sight::default(); count], Vec::new());
        for (id, lamp) in self.stage.lights.reaching(self.bounds) {
            if !self.find_lit(lamp, &mut sights) {
                continue;
            }
            strengths.clear();
            for texel in (0..count).filter(|&texel| self.sheet.samples.has(texel)) {
                let (toward, strength) = self.strength(lamp, texel, &sights);
                if strength > 0.0 {
                    strengths.push((texel, strength));
                    let weight = if lamp.source.is_none() { Sum::weight(lamp, strength) } else { 0.0 };
                    weighted[texel] = (weighted[texel].0 + toward * weight, weighted[texel].1 + weight);
                }
            }
            if !strengths.is_empty() {
                sum.add(lamp, strengths.iter().copied());
                lamps.push(id);
            }
            sights.fill(Sight::default());
        }
        let light = sum.finish(self.stage.lights.surroundings.least.max(self.sheet.finish.least));
        Direct {
            light,
            directions: weighted.into_iter().map(|(sum, total)| pack_direction(sum, total)).collect(),
            lamps: lamps.into(),
        }
    }

    /// Whether a lamp shines on any texel.
    pub fn is_reached_by(&mut self, lamp: &Lamp) -> bool {
        self.find_lit(lamp, &mut vec![Sight::default(); self.sheet.chart.texels()])
    }

    /// Marks the texels that see the lamp, or for a soft one those that may, and says whether there are any.
    #[inline]
    fn find_lit(&mut self, lamp: &Lamp, sights: &mut [Sight]) -> bool {
        if self.groups.is_empty() || !lamp.is_in_range(&self.bounds) || !self.faces(lamp) {
            return false;
        }
        let (mut groups, mut any) = (std::mem::take(&mut self.groups), false);
        self.blocker = Blocker::default();
        for group in groups.iter_mut().filter(|group| lamp.is_in_range(&group.bounds)) {
            let used = group.used();
            group.packet.active = if lamp.is_soft() { u16::MAX } else { used };
            let mut seen = 0;
            self.see(lamp, &mut group.packet, if lamp.is_soft() { 2 } else { 1 }, |more| seen |= more);
            let seen = if lamp.is_soft() && seen != 0 { used } else { seen };
            for texel in lanes(seen).map(|lane| group.texels[lane]) {
                sights[texel].is_lit =
                    lamp.is_soft() || lamp.may_shine(self.sheet.samples.points[texel], self.sheet.normal_at(texel));
                any |= sights[texel].is_lit;
            }
        }
        self.groups = groups;
        let has_sharp_edges = !lamp.is_soft() && self.stage.quality != Quality::Draft;
        any | (has_sharp_edges && self.compare_fringe(lamp, sights))
    }

    /// Marks the texels that the fringe beside them disagrees with, and says whether there are any.
    fn compare_fringe(&mut self, lamp: &Lamp, sights: &mut [Sight]) -> bool {
        let mut fringe = self.fringe.take().unwrap_or_else(|| groups::fringe(self.sheet, &self.stage.scene));
        let mut any = false;
        for group in fringe.iter_mut().filter(|group| lamp.is_in_range(&group.bounds)) {
            let mut seen = 0;
            group.packet.active = group.used();
            self.see(lamp, &mut group.packet, 1, |more| seen = more);
            for (lane, &texel) in group.texels.iter().enumerate() {
                let is_lit =
                    seen >> lane & 1 != 0 && lamp.may_shine(group.packet.start(lane), self.sheet.normal_at(texel));
                sights[texel].differs_from_fringe |= is_lit != sights[texel].is_lit;
                any |= sights[texel].differs_from_fringe;
            }
        }
        self.fringe = Some(fringe);
        any
    }

    /// A smooth surface's samples go round its edge, and see more than its plane does.
    fn faces(&self, lamp: &Lamp) -> bool {
        let point = self.sheet.samples.points[self.groups[0].texels[0]];
        !self.sheet.samples.normals.is_empty() || (lamp.position_from(point) - point).dot(self.sheet.normal()) > 0.0
    }

    /// The direction to a lamp, and what its power is multiplied by at a texel.
    #[inline]
    fn strength(&mut self, lamp: &Lamp, texel: usize, sights: &[Sight]) -> (Vec3, f32) {
        let (sheet, quality) = (self.sheet, self.stage.quality);
        let Sight { is_lit, differs_from_fringe } = sights[texel];
        let differs = |other: usize| sights[other].is_lit != is_lit && sheet.samples.has(other);
        let is_edge = quality != Quality::Draft && (differs_from_fringe || sheet.around(texel).any(differs));
        if !is_lit && !is_edge {
            return (Vec3::ZERO, 0.0);
        }
        let (point, normal) = (sheet.samples.points[texel], sheet.normal_at(texel));
        let (toward, strength) = lamp.arriving(point);
        let is_near = lamp.position_from(point).distance_squared(point) < (NEAR * sheet.chart.scale as f32).powi(2);
        let is_varied = is_near || lamp.cone.is_some() && is_edge;
        if !(is_edge || is_near || lamp.is_soft() || quality == Quality::Final) {
            return (toward, strength * lamp.slanted(toward.dot(normal)));
        }
        let (mut packet, shares) = self.footprint(texel);
        let ceiling = Sum::ceiling(lamp);
        let strengths: Row = from_fn(|lane| {
            let (toward, strength) = if is_varied { lamp.arriving(packet.start(lane)) } else { (toward, strength) };
            (strength * lamp.slanted(toward.dot(normal))).min(ceiling) * shares[lane]
        });
        if strengths == [0.0; LANES] {
            return (toward, 0.0);
        }
        let mut total = |rounds: usize| {
            let mut total = 0.0;
            self.see(lamp, &mut packet, rounds, |seen| total += lanes(seen).map(|lane| strengths[lane]).sum::<f32>());
            total / rounds as f32
        };
        let (first, whole, more) = (total(1), strengths.iter().sum::<f32>(), quality.penumbra_packets());
        let is_penumbra = lamp.is_soft() && more > 0 && first > 0.0 && first < whole * 0.999;
        (toward, if is_penumbra { (first + total(more) * more as f32) / (more + 1) as f32 } else { first })
    }

    /// A packet that starts all over a texel, as far as the air round its sample goes, and each ray's share.
    fn footprint(&mut self, texel: usize) -> (Packet, Row) {
        let (point, mut packet) = (self.sheet.samples.points[texel], Packet::default());
        let reachable = *self.reachable[texel].get_or_insert_with(|| {
            self.footprint.iter().enumerate().for_each(|(lane, offset)| packet.set(lane, point, point + offset * 1.02));
            self.stage.scene.clear(&packet, &mut Blocker::default())
        });
        let mut weights = [1.0; LANES];
        for (lane, offset) in self.footprint.iter().enumerate() {
            let is_reachable = reachable >> lane & 1 != 0;
            packet.set(lane, if is_reachable { point + offset } else { point }, point);
            weights[lane] = if is_reachable { 1.0 } else { BURIED };
        }
        let each = weights.iter().sum::<f32>().recip();
        (packet, weights.map(|weight| weight * each))
    }

    /// Tells `seen` which of a packet's starts see the lamp, `rounds` times, a power of two. If the lamp has a size,
    /// each ray goes to another part of it.
    fn see(&mut self, lamp: &Lamp, packet: &mut Packet, rounds: usize, mut seen: impl FnMut(u16)) {
        self.rays += u64::from(packet.active.count_ones()) * rounds as u64;
        let (stage, start) = (self.stage, packet.start(0));
        let parts = |toward, size, height| disc(toward, size, height, rounds * LANES, noise(start, rounds as u64));
        match lamp.shape {
            Shape::Sun { toward, spread } => {
                self.stream.clear();
                parts(toward, spread, 1.0)
                    .for_each(|directions| self.stream.push(&packet.from, &shuffled(&directions)));
                stage.scene.trace(self.stream);
                for first in (0..rounds).map(|round| round * LANES) {
                    let sees = |lane: &usize| stage.is_sky(self.stream.arrival(&stage.scene, first + lane).1);
                    seen(lanes(packet.active).filter(sees).fold(0, |seen, lane| seen | 1 << lane));
                }
            }
            Shape::Ball { centre, radius } => {
                let toward = (centre - start).normalize_or(Vec3::Y);
                // Just short of the lamp, so that one placed exactly on a wall shines.
                let end = centre - toward * self.sheet.samples.clearance * 2.0;
                if radius == 0.0 {
                    packet.aim_at(end);
                    return seen(stage.scene.clear(packet, &mut self.blocker));
                }
                for offsets in parts(toward, radius, 0.0).map(|offsets| shuffled(&offsets)) {
                    packet.to = from_fn(|axis| offsets[axis].map(|offset| end[axis] + offset));
                    seen(stage.scene.clear(packet, &mut self.blocker));
                }
            }
        }
    }
}

/// In another order, so that the part of a lamp that a ray goes to does not follow the part of the texel it starts at.
fn shuffled(rows: &[Row; 3]) -> [Row; 3] {
    rows.map(|row| from_fn(|lane| row[lane * 7 % LANES]))
}
