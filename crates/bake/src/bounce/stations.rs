//! The points that gather bounced light. They are chosen in the world, not on charts, so that neighbouring faces
//! share them and there is no seam.

use std::ops::Range;

use glam::{IVec3, Vec3};
use hammerite_core::{Cancelled, Observer};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Quality,
    aabb::Aabb,
    sheet::{Sheet, Standing},
    solver::Stage,
    trace::Hit,
};

/// How far a station keeps from walls if it can, as a share of the spacing.
const ELBOW_ROOM: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Station {
    pub point: Vec3,
    pub normal: Vec3,
    /// The sheet that it stands on, by its place among those being solved.
    pub sheet: u32,
    pub texel: u32,
}

impl Station {
    pub fn on(sheet: &Sheet, index: usize, texel: usize, point: Vec3) -> Self {
        Self { point, normal: sheet.normal_at(texel), sheet: index as u32, texel: texel as u32 }
    }
}

/// How far apart a sheet's stations are. Scales are rounded to powers of two, so that similar ones share stations.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spacing {
    class: u8,
    pub units: f32,
}

impl Spacing {
    pub fn of(sheet: &Sheet, quality: Quality) -> Self {
        let class = (sheet.chart.scale.log2().round() as u8).min(20);
        let texels = quality.gather_spacing(sheet.coat.paleness);
        Self { class: 2 * class + u8::from(texels < quality.gather_spacing(0.0)), units: (1 << class) as f32 * texels }
    }

    /// Cells follow the grid that levels are built on, so most stations stand half a cell from the walls.
    fn cell(self, point: Vec3) -> IVec3 {
        (point / self.units).floor().as_ivec3()
    }

    /// Names two by two by two cells, in an order that keeps near ones near.
    fn bucket(self, doubled: IVec3) -> u64 {
        let pack = |at: IVec3, bits: i32| {
            at.to_array().into_iter().fold(0, |key, part| key << bits | (part & ((1 << bits) - 1)) as u64)
        };
        u64::from(self.class) << 51 | pack(doubled >> 2, 15) << 6 | pack(doubled, 2)
    }
}

/// A sample that could become a station. Of those with one bucket and slot, the least wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    bucket: u64,
    /// Its cell in the bucket, roughly its normal, and roughly its plane.
    slot: u16,
    /// The bits of a positive number that grows away from the cell's centre.
    score: u32,
    sheet: u32,
    texel: u32,
}

pub(super) struct Stations {
    pub all: Vec<Station>,
    buckets: FxHashMap<u64, Range<u32>>,
}

impl Stations {
    pub fn new(stage: &Stage, sheets: &[(u32, &Sheet)], observer: &dyn Observer) -> Result<Self, Cancelled> {
        let quality = stage.quality;
        let mut chosen: Vec<Candidate> = sheets
            .par_iter()
            .enumerate()
            .filter(|_| !observer.is_cancelled())
            .flat_map_iter(|(index, (_, sheet))| candidates(sheet, index, quality))
            .collect();
        observer.checkpoint()?;
        chosen.par_sort_unstable();
        chosen.dedup_by_key(|candidate| (candidate.bucket, candidate.slot));
        let (mut buckets, mut start) = (FxHashMap::default(), 0);
        for run in chosen.chunk_by(|a, b| a.bucket == b.bucket) {
            buckets.insert(run[0].bucket, start..start + run.len() as u32);
            start += run.len() as u32;
        }
        let station = |candidate: &Candidate| {
            let (index, texel) = (candidate.sheet as usize, candidate.texel as usize);
            let sheet = sheets[index].1;
            observer.checkpoint()?;
            let point = centred(stage, sheet, sheet.samples.foothold(texel));
            Ok(Station::on(sheet, index, texel, away_from_walls(stage, sheet, point)))
        };
        Ok(Self { all: chosen.par_iter().map(station).collect::<Result<_, _>>()?, buckets })
    }

    /// The stations of one spacing that may be inside `bounds`.
    pub fn within(&self, bounds: Aabb, spacing: Spacing) -> impl Iterator<Item = u32> {
        let (low, high): (IVec3, IVec3) = (spacing.cell(bounds.min) >> 1, spacing.cell(bounds.max) >> 1);
        let buckets = (low.x..=high.x)
            .flat_map(move |x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z))));
        buckets.filter_map(move |at| self.buckets.get(&spacing.bucket(at))).flat_map(Range::clone)
    }
}

/// Stations left on their texels would bunch wherever the spacing is no whole number of texels.
fn centred(stage: &Stage, sheet: &Sheet, point: Vec3) -> Vec3 {
    let spacing = Spacing::of(sheet, stage.quality);
    let step = ((spacing.cell(point).as_vec3() + 0.5) * spacing.units - point).reject_from_normalized(sheet.normal());
    let is_wanted = sheet.samples.normals.is_empty() && step.length() > spacing.units / 32.0;
    if is_wanted && is_open(stage, sheet, point, step) { point + step } else { point }
}

/// Whether a step stays over the sheet, and well clear of walls.
fn is_open(stage: &Stage, sheet: &Sheet, point: Vec3, step: Vec3) -> bool {
    sheet.covers(point + step) && stage.scene.cast_one(point, step, 1.5).distance >= 1.5
}

/// The light right in a corner is not that of the stretch of wall that a station stands for.
fn away_from_walls(stage: &Stage, sheet: &Sheet, point: Vec3) -> Vec3 {
    let [across, down] = sheet.chart.axes.map(|axis| axis.as_vec3());
    let (room, mut hits) = (Spacing::of(sheet, stage.quality).units * ELBOW_ROOM, [Hit::MISS; 4]);
    stage.scene.cast(point, &[across, -across, down, -down], room, &mut hits);
    let step = across * (hits[0].distance - hits[1].distance) + down * (hits[2].distance - hits[3].distance);
    let is_possible = |&step: &Vec3| step != Vec3::ZERO && is_open(stage, sheet, point, step);
    point + [step, step / 3.0].into_iter().find(is_possible).unwrap_or_default()
}

fn candidates(sheet: &Sheet, index: usize, quality: Quality) -> Vec<Candidate> {
    let spacing = Spacing::of(sheet, quality);
    let candidate = |texel: usize| {
        let (point, normal) = (sheet.samples.foothold(texel), sheet.normal_at(texel));
        let cell = spacing.cell(point);
        let offset = point / spacing.units - cell.as_vec3() - 0.5;
        let facing = (normal * 1.49 + 1.5).as_ivec3();
        let (corner, plane) = (cell & 1, (offset.dot(normal) * 2.0 + 2.3) as i32);
        let slot =
            [(corner.x, 2), (corner.y, 2), (corner.z, 2), (facing.x, 3), (facing.y, 3), (facing.z, 3), (plane, 5)];
        let slot = slot.into_iter().fold(0, |slot, (digit, base)| slot * base + digit) as u16;
        let penalty = if sheet.samples.standings[texel] == Standing::Inside { 0.0 } else { 0.1 };
        let score = (offset.reject_from_normalized(normal).length_squared() + penalty).to_bits();
        Candidate { bucket: spacing.bucket(cell >> 1), slot, score, sheet: index as u32, texel: texel as u32 }
    };
    let mut candidates: Vec<_> =
        (0..sheet.chart.texels()).filter(|&texel| sheet.samples.has(texel)).map(candidate).collect();
    candidates.sort_unstable();
    candidates.dedup_by_key(|candidate| (candidate.bucket, candidate.slot));
    candidates
}
