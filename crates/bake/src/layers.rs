//! Light kept apart by where it came from: the static light, and each dynamic one.

use std::collections::BTreeMap;

use glam::Vec3;
use thin_vec::ThinVec;

use crate::{Modulation, SLOTS, Source};

/// A dynamic light takes no slot where it is never brighter than this, or than this share of the static light.
const FAINTEST_SLOT: f32 = 0.0002;
const FAINTEST_SHARE: f32 = 0.01;

/// How bright a colour is, for weighing lights against each other.
#[inline]
pub(crate) fn brightness(light: Vec3) -> f32 {
    light.element_sum() / 3.0
}

/// The dynamic lights of a map.
pub(crate) type Modulations = BTreeMap<Source, Modulation>;

fn color(modulations: &Modulations, source: Source) -> Vec3 {
    modulations.get(&source).map_or(Vec3::ZERO, |modulation| modulation.color)
}

/// One value for the static light, and one for each dynamic light that is present.
#[derive(Clone, Debug, Default)]
pub(crate) struct Split<T> {
    pub fixed: T,
    /// Thin, because every station has two, and most are empty.
    pub dynamic: ThinVec<(Source, T)>,
}

impl<T> Split<T> {
    pub fn fixed(fixed: T) -> Self {
        Self { fixed, dynamic: ThinVec::new() }
    }

    #[inline]
    pub fn part(&mut self, source: Option<Source>, nothing: impl FnOnce() -> T) -> &mut T {
        let Some(source) = source else { return &mut self.fixed };
        let index = self.dynamic.iter().position(|part| part.0 == source).unwrap_or_else(|| {
            self.dynamic.push((source, nothing()));
            self.dynamic.len() - 1
        });
        &mut self.dynamic[index].1
    }
}

/// The light at one point.
pub(crate) type Mix = Split<Vec3>;

impl Mix {
    #[inline]
    pub fn add(&mut self, source: Source, light: Vec3) {
        *self.part(Some(source), Vec3::default) += light;
    }

    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        self.fixed += other.fixed * scale;
        for &(source, light) in &other.dynamic {
            self.add(source, light * scale);
        }
    }

    /// With every dynamic light white and on.
    pub fn brightness(&self) -> f32 {
        brightness(self.fixed + self.dynamic.iter().map(|part| part.1).sum::<Vec3>())
    }
}

/// The light on a row of texels. With no texels, it is dark everywhere.
pub(crate) type Layers = Split<Vec<Vec3>>;

impl Layers {
    pub fn dark(texels: usize) -> Self {
        Self::fixed(vec![Vec3::ZERO; texels])
    }

    #[inline]
    pub fn layer(&mut self, source: Option<Source>) -> &mut [Vec3] {
        let texels = self.fixed.len();
        self.part(source, || vec![Vec3::ZERO; texels])
    }

    pub fn layers_mut(&mut self) -> impl Iterator<Item = &mut Vec<Vec3>> {
        std::iter::once(&mut self.fixed).chain(self.dynamic.iter_mut().map(|part| &mut part.1))
    }

    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        add_tinted(&mut self.fixed, &other.fixed, Vec3::splat(scale));
        for (source, texels) in &other.dynamic {
            add_tinted(self.layer(Some(*source)), texels, Vec3::splat(scale));
        }
    }

    /// The light at one texel, with every dynamic light white and on.
    pub fn total(&self, texel: usize) -> Vec3 {
        self.fixed.get(texel).copied().unwrap_or_default() + self.dynamic.iter().map(|part| part.1[texel]).sum::<Vec3>()
    }

    /// Adds some dynamic lights to the static light, in their colours.
    pub fn make_static(&mut self, which: impl Fn(Source) -> bool, modulations: &Modulations) {
        for (source, texels) in self.dynamic.extract_if(.., |part| which(part.0)) {
            add_tinted(&mut self.fixed, &texels, color(modulations, source));
        }
    }

    /// Keeps the strongest dynamic lights apart, and adds the rest to the static light. Returns those that lost
    /// only for want of a slot.
    pub fn fit_slots(&mut self, modulations: &Modulations) -> Vec<Source> {
        if self.dynamic.is_empty() {
            return Vec::new();
        }
        let peak = |texels: &[Vec3]| texels.iter().fold(0.0, |peak, light| light.max_element().max(peak));
        let mean = brightness(self.fixed.iter().sum()) / self.fixed.len() as f32;
        let mut ranked: Vec<_> =
            self.dynamic.drain(..).map(|(source, texels)| (peak(&texels), source, texels)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut left_out = Vec::new();
        for (peak, source, texels) in ranked {
            let counts = peak > FAINTEST_SLOT.max(mean * FAINTEST_SHARE) && modulations.contains_key(&source);
            if counts && self.dynamic.len() < SLOTS {
                self.dynamic.push((source, texels));
            } else {
                left_out.extend(counts.then_some(source));
                add_tinted(&mut self.fixed, &texels, color(modulations, source));
            }
        }
        left_out
    }
}

fn add_tinted(sum: &mut [Vec3], texels: &[Vec3], tint: Vec3) {
    sum.iter_mut().zip(texels).for_each(|(sum, light)| *sum += *light * tint);
}

/// The mean direction that light comes from, in 127ths, given the sum of directions weighted by `total` brightness.
pub(crate) fn pack_direction(weighted: Vec3, total: f32) -> [i8; 3] {
    (weighted * (127.0 / total.max(1e-12))).to_array().map(|part| (part + 0.5_f32.copysign(part)) as i8)
}

pub(crate) fn unpack_direction(direction: [i8; 3]) -> Vec3 {
    Vec3::from(direction.map(f32::from)) / 127.0
}
