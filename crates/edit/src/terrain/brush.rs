//! The terrain brush's settings, and the dabs that they make.

use std::f64::consts::TAU;

use glam::DVec2;
use hammerite_core::sculpting::{Dab, DabKind, Mask, MaskShape, StampBlend};

use crate::Modifiers;

/// A mask that the picker offers.
#[derive(Clone, Debug)]
pub struct MaskChoice {
    /// What it is called.
    pub name: String,
    /// The mask.
    pub mask: Mask,
}

/// The heights of a height map's black and white, in metres. An export sets them, so that its import is the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightRange(pub [f64; 2]);

impl Default for HeightRange {
    fn default() -> Self {
        Self([0.0, 64.0])
    }
}

/// What the next stroke does.
#[derive(Clone, Debug)]
pub struct TerrainBrush {
    /// Every setting that a dab has. Each dab takes only those that its kind and its mask allow.
    pub dab: Dab,
    /// A Stamp's own strength, which is the height of a whole hill.
    pub stamp_height_mm: i32,
    /// Whether a Flatten or a Stamp uses `dab.flatten_to_mm`, and not the ground where the stroke begins.
    pub has_fixed_level: bool,
    /// From one dab to the next, as a share of the radius.
    pub spacing: f64,
    /// How far a dab may stray from the path, as a share of the radius.
    pub scatter: f64,
    /// The share by which a dab may be smaller.
    pub size_jitter: f64,
    /// The share of a whole turn by which a mask may be turned.
    pub angle_jitter: f64,
    /// Whether a mask turns to follow the stroke.
    pub follows_stroke: bool,
    /// The masks on offer. `dab.mask_hash` is 0 or one of theirs.
    pub masks: Vec<MaskChoice>,
}

impl Default for TerrainBrush {
    fn default() -> Self {
        let built_in = MaskShape::ALL.map(|shape| MaskChoice { name: format!("{shape:?}"), mask: shape.mask() });
        Self {
            dab: Dab { radius_mm: 16_000, strength_mm: 600, paint_layer: 1, channel_value: u8::MAX, ..Dab::default() },
            stamp_height_mm: 12_000,
            has_fixed_level: false,
            spacing: 0.25,
            scatter: 0.0,
            size_jitter: 0.0,
            angle_jitter: 0.0,
            follows_stroke: false,
            masks: built_in.into(),
        }
    }
}

impl TerrainBrush {
    /// The smallest radius that the wheel and the panel give, in millimetres.
    pub const SMALLEST_RADIUS_MM: u32 = 250;

    /// The mask in use.
    pub fn mask(&self) -> Option<&Mask> {
        self.masks.iter().map(|choice| &choice.mask).find(|mask| mask.hash() == self.dab.mask_hash)
    }

    /// Puts a mask on offer, unless it is already.
    pub fn offer(&mut self, name: &str, mask: &Mask) {
        if self.masks.iter().all(|choice| choice.mask != *mask) {
            self.masks.push(MaskChoice { name: name.into(), mask: mask.clone() });
        }
    }

    /// Makes the radius `factor` times as large, within its limits.
    pub fn resize(&mut self, factor: f64) {
        let radius = (f64::from(self.dab.radius_mm) * factor).round() as u32;
        self.dab.radius_mm = radius.clamp(Self::SMALLEST_RADIUS_MM, self.dab.kind.largest_radius_mm());
    }

    /// The dab before any jitter. Shift smooths, and Ctrl does the opposite. `ground_mm` is where the stroke began.
    pub fn plain_dab(&self, modifiers: Modifiers, ground_mm: i32) -> Dab {
        let (set, sign) = (self.dab, if modifiers.ctrl { -1 } else { 1 });
        let level = if self.has_fixed_level { set.flatten_to_mm } else { ground_mm };
        let kind = match set.kind {
            kind if modifiers.shift && kind.sculpts() => DabKind::Smooth,
            DabKind::Raise if modifiers.ctrl => DabKind::Lower,
            DabKind::Lower if modifiers.ctrl => DabKind::Raise,
            kind => kind,
        };
        let Dab { falloff, falloff_start_q16, mask_hash, mask_angle, mask_flags, mask_aspect_q8, .. } = set;
        let radius_mm = set.radius_mm.min(kind.largest_radius_mm());
        let mut dab = Dab { kind, falloff, falloff_start_q16, radius_mm, ..Dab::default() };
        if self.mask().is_some() {
            dab = Dab { mask_hash, mask_angle, mask_flags, mask_aspect_q8, ..dab };
        }
        let (strength_mm, unless_erasing) = (set.strength_mm, |value: u8| if modifiers.ctrl { 0 } else { value });
        match kind {
            DabKind::Raise | DabKind::Lower | DabKind::Smooth => Dab { strength_mm, ..dab },
            DabKind::Flatten => {
                Dab { strength_mm, flatten_to_mm: level, flatten_direction: set.flatten_direction, ..dab }
            }
            DabKind::Stamp => {
                let flatten_to_mm = if set.stamp_blend == StampBlend::Add && !self.has_fixed_level { 0 } else { level };
                Dab { strength_mm: sign * self.stamp_height_mm, flatten_to_mm, stamp_blend: set.stamp_blend, ..dab }
            }
            DabKind::Paint => {
                Dab { paint_layer: set.paint_layer, paint_opacity: unless_erasing(set.paint_opacity), ..dab }
            }
            DabKind::PaintChannel => {
                Dab { channel: set.channel, channel_value: unless_erasing(set.channel_value), ..dab }
            }
        }
    }

    /// `dab` at `centre`, in millimetres, on a stroke that runs along `heading`. It carries its final values.
    pub(super) fn placed(&self, mut dab: Dab, centre: DVec2, heading: DVec2, random: &mut fastrand::Rng) -> Dab {
        let radius = f64::from(dab.radius_mm);
        let stray = DVec2::from_angle(TAU * random.f64()) * random.f64().sqrt() * self.scatter * radius;
        dab.centre_mm = (centre + stray).round().as_i64vec2().into();
        dab.radius_mm = ((radius * (1.0 - self.size_jitter * random.f64())).round() as u32).max(1);
        if dab.mask_hash != 0 {
            let along = if self.follows_stroke { heading.to_angle() / TAU } else { 0.0 };
            let turns = along + self.angle_jitter * (random.f64() - 0.5);
            dab.mask_angle = dab.mask_angle.wrapping_add((turns * 65_536.0).round() as i64 as u16);
        }
        dab
    }
}
