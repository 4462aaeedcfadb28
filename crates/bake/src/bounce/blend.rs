//! How each texel blends the stations near it. It uses only those that it can see, so nothing blurs across a wall.

use glam::{Mat3, Vec3};
use smallvec::SmallVec;

use super::stations::{Spacing, Station, Stations};
use crate::{
    Quality,
    aabb::Aabb,
    layers::{Layers, Mix},
    sheet::Sheet,
    solver::Stage,
    trace::{Blocker, LANES, Packet, lanes},
};

/// How far a texel looks for stations, in their spacings: along its surface, and off it.
const RADIUS: f32 = 1.65;
const HEIGHT: f32 = 0.45;

/// The cosine of the angle at which a station's normal is too different to count.
const LEAST_ALIKE: f32 = 0.7;

/// A texel whose stations weigh less than this together gets one of its own.
const ENOUGH: f32 = 0.12;

/// Keeps a fitted plane from tilting wildly when the stations are nearly in line.
const RIDGE: f32 = 0.02;

const WEIGHT_BITS: u32 = 7;
const HEAVIEST: u32 = (1 << WEIGHT_BITS) - 1;

/// A station's number, and its weight in the last bits.
#[derive(Clone, Copy)]
struct Tap(u32);

impl Tap {
    fn station(self) -> usize {
        (self.0 >> WEIGHT_BITS) as usize
    }

    fn weight(self) -> f32 {
        (self.0 & HEAVIEST) as f32
    }
}

type Weights = SmallVec<(u32, Station, f32), LANES>;

/// The taps of one sheet.
pub(super) struct Blend {
    /// Where each texel's taps start, and then where the last one's end.
    starts: Vec<u32>,
    taps: Vec<Tap>,
    /// Stations for texels that saw no other. They are numbered on from the shared ones until [`Self::settle`].
    own: Vec<Station>,
}

impl Blend {
    pub fn new(stage: &Stage, sheet: &Sheet, index: usize, stations: &Stations) -> Self {
        let spacing = Spacing::of(sheet, stage.quality);
        let (mut own, mut taps, mut spans) = (Vec::new(), Vec::new(), vec![0..0; sheet.chart.texels()]);
        let mut near: Vec<(u32, Station)> = Vec::new();
        for group in sheet.sampled_texels().chunks(LANES) {
            let bounds: Aabb = group.iter().map(|&texel| sheet.samples.points[texel]).collect();
            let off_plane =
                if sheet.samples.normals.is_empty() { sheet.normal().abs() * (RADIUS - HEIGHT) } else { Vec3::ZERO };
            let reach = (Vec3::splat(RADIUS) - Vec3::select(off_plane.cmpgt(Vec3::splat(1.19)), off_plane, Vec3::ZERO))
                * spacing.units;
            let bounds = Aabb { min: bounds.min - reach, max: bounds.max + reach };
            let shared = stations.within(bounds, spacing).map(|number| (number, stations.all[number as usize]));
            let facing = if sheet.samples.normals.is_empty() { LEAST_ALIKE } else { 0.0 };
            near.clear();
            near.extend(shared.chain((stations.all.len() as u32..).zip(own.iter().copied())).filter(|(_, station)| {
                station.normal.dot(sheet.normal()) > facing && bounds.overlaps(&Aabb::at(station.point))
            }));
            for &texel in group {
                let here = Station::on(sheet, index, texel, sheet.samples.points[texel]);
                let mut weights = visible(stage, here, weigh(here, &near, spacing));
                if weights.iter().map(|weight| weight.2).sum::<f32>() < ENOUGH {
                    let number = (stations.all.len() + own.len()) as u32;
                    own.push(here);
                    near.push((number, here));
                    weights.push((number, here, 1.0));
                }
                level(here, &mut weights, spacing);
                let (start, heaviest) = (taps.len(), weights.iter().fold(0.0, |most, weight| weight.2.max(most)));
                let tap = |&(number, _, weight): &(u32, Station, f32)| {
                    Tap(number << WEIGHT_BITS | (weight / heaviest * HEAVIEST as f32 + 0.5) as u32)
                };
                taps.extend(weights.iter().map(tap).filter(|tap| tap.weight() > 0.0));
                spans[texel] = start..taps.len();
            }
        }
        let mut blend = Self { starts: Vec::with_capacity(spans.len() + 1), taps: Vec::with_capacity(taps.len()), own };
        blend.starts.push(0);
        for span in spans {
            blend.taps.extend_from_slice(&taps[span]);
            blend.starts.push(blend.taps.len() as u32);
        }
        blend
    }

    /// Moves this sheet's own stations to the end of `all`, of which the first `shared` are everyone's.
    pub fn settle(&mut self, all: &mut Vec<Station>, shared: usize) {
        if !self.own.is_empty() {
            let shift = ((all.len() - shared) as u32) << WEIGHT_BITS;
            self.taps.iter_mut().filter(|tap| tap.station() >= shared).for_each(|tap| tap.0 += shift);
            all.append(&mut self.own);
        }
    }

    /// Every station that the sheet reads, some many times.
    pub fn stations(&self) -> impl Iterator<Item = usize> {
        self.taps.iter().map(|tap| tap.station())
    }

    #[inline]
    fn taps(&self, texel: usize) -> &[Tap] {
        &self.taps[self.starts[texel] as usize..self.starts[texel + 1] as usize]
    }

    /// The weighted mean at a texel of something that each station has.
    #[inline]
    pub fn mean(&self, texel: usize, value: impl Fn(usize) -> Vec3) -> Vec3 {
        let add =
            |(sum, total): (Vec3, f32), tap: &Tap| (sum + value(tap.station()) * tap.weight(), total + tap.weight());
        let (sum, total) = self.taps(texel).iter().fold((Vec3::ZERO, 0.0), add);
        sum * total.max(1.0).recip()
    }

    /// The light on every texel, given that at every station.
    pub fn spread(&self, light: &[Mix]) -> Layers {
        let texels = 0..self.starts.len() - 1;
        let mut layers =
            Layers::fixed(texels.clone().map(|texel| self.mean(texel, |station| light[station].fixed)).collect());
        if self.stations().all(|station| light[station].dynamic.is_empty()) {
            return layers;
        }
        for texel in texels {
            let share = self.taps(texel).iter().map(|tap| tap.weight()).sum::<f32>().recip();
            for tap in self.taps(texel) {
                for &(source, light) in &light[tap.station()].dynamic {
                    layers.layer(Some(source))[texel] += light * (tap.weight() * share);
                }
            }
        }
        layers
    }
}

/// Round all the samples that compete to be a station which `sheet` may read.
pub(crate) fn station_reach(sheet: &Sheet, quality: Quality) -> Aabb {
    sheet.bounds().grown((RADIUS + 0.5) * Spacing::of(sheet, quality).units)
}

/// Whether two sheets that are near each other can read each other's stations.
pub(crate) fn shares_stations(a: &Sheet, b: &Sheet, quality: Quality) -> bool {
    let is_flat = a.samples.normals.is_empty() && b.samples.normals.is_empty();
    Spacing::of(a, quality) == Spacing::of(b, quality)
        && a.normal().dot(b.normal()) > if is_flat { LEAST_ALIKE } else { 0.0 }
}

/// The up to sixteen stations that count most at `here`.
fn weigh(here: Station, near: &[(u32, Station)], spacing: Spacing) -> Weights {
    let (mut weights, per_unit) = (Weights::new(), spacing.units.recip());
    for &(number, station) in near {
        let offset = (station.point - here.point) * per_unit;
        let closeness = 1.0 - offset.length_squared() * (RADIUS * RADIUS).recip();
        if closeness > 0.0 {
            let height = offset.dot(here.normal + station.normal) * (0.5 / HEIGHT);
            let alike = (station.normal.dot(here.normal) - LEAST_ALIKE) * (1.0 - LEAST_ALIKE).recip();
            let weight = (closeness * alike.max(0.0) * (1.0 - height * height).max(0.0)).powi(2);
            weights.extend((weight > 0.005).then_some((number, station, weight)));
        }
    }
    if weights.len() > LANES {
        weights.sort_by(|a, b| b.2.total_cmp(&a.2));
        weights.truncate(LANES);
    }
    weights
}

/// Keeps the stations that a straight path joins to `here`, or one that arches over a curve or a step.
fn visible(stage: &Stage, here: Station, weights: Weights) -> Weights {
    let mut packet = Packet::default();
    weights.iter().enumerate().for_each(|(lane, (_, station, _))| packet.set(lane, here.point, station.point));
    let mut seen = stage.scene.clear(&packet, &mut Blocker::default());
    if seen == packet.active {
        return weights;
    }
    let (mut up, mut down) = (Packet::default(), Packet::default());
    for lane in lanes(packet.active & !seen) {
        let station = weights[lane].1;
        let (apart, rise) = (station.point.distance(here.point), (station.point - here.point).dot(here.normal).abs());
        if rise > 0.01 || station.normal != here.normal {
            let top = here.point.midpoint(station.point) + (here.normal + station.normal) * (apart * 0.1 + rise * 0.4);
            up.set(lane, here.point, top);
            down.set(lane, top, station.point);
        }
    }
    down.active = stage.scene.clear(&up, &mut Blocker::default());
    seen |= stage.scene.clear(&down, &mut Blocker::default());
    lanes(seen).map(|lane| weights[lane]).collect()
}

/// Beside a wall all the stations are on one side, and their plain mean would be the light of somewhere else.
/// This reweighs them to give the value at `here` of the plane that fits them best.
fn level(here: Station, weights: &mut Weights, spacing: Spacing) {
    let offset = |station: &Station| (station.point - here.point) * spacing.units.recip();
    let total: f32 = weights.iter().map(|weight| weight.2).sum();
    let mean = weights.iter().map(|(_, station, weight)| offset(station) * *weight).sum::<Vec3>() / total;
    if mean.length_squared() < 1e-3 {
        return;
    }
    let mut spread = Mat3::IDENTITY * RIDGE;
    for (_, station, weight) in weights.iter() {
        let from_mean = offset(station) - mean;
        let scaled = from_mean * (weight / total);
        spread += Mat3::from_cols(scaled * from_mean.x, scaled * from_mean.y, scaled * from_mean.z);
    }
    let slope = spread.inverse() * mean;
    for (_, station, weight) in weights {
        *weight *= (1.0 - (offset(station) - mean).dot(slope)).max(0.0);
    }
}
