//! One application of the brush, with every value that a replay needs.

use serde::{Deserialize, Serialize};

use crate::Refusal;

/// What a dab does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DabKind {
    /// Adds height.
    #[default]
    Raise,
    /// Takes away exactly what the same Raise adds.
    Lower,
    /// Moves each post toward its neighbours.
    Smooth,
    /// Moves each post toward a level.
    Flatten,
    /// Lays its mask on the ground as a shape.
    Stamp,
    /// Changes the weight of a material layer.
    Paint,
    /// Changes the value of a channel.
    PaintChannel,
}

impl DabKind {
    /// The limit of its radius. A stamp may cover the whole world.
    pub fn largest_radius_mm(self) -> u32 {
        if self == Self::Stamp { 8_192_000 } else { 1_024_000 }
    }

    /// Whether it changes heights.
    pub fn sculpts(self) -> bool {
        !matches!(self, Self::Paint | Self::PaintChannel)
    }
}

/// How a dab weakens toward its rim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Falloff {
    /// Level at the centre and at the rim.
    #[default]
    Smooth,
    /// A cone.
    Linear,
    /// A dome.
    Sphere,
    /// A spike.
    Sharp,
    /// Full strength up to the rim.
    Constant,
}

/// Which way a Flatten may move the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FlattenDirection {
    /// It fills and cuts.
    #[default]
    Both,
    /// It only fills.
    Up,
    /// It only cuts.
    Down,
}

/// How a Stamp's target meets the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StampBlend {
    /// Their sum.
    #[default]
    Add,
    /// The higher.
    Max,
    /// The lower.
    Min,
    /// The target.
    Replace,
}

/// One application of the brush. X and Y run along the rows and columns of posts, from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dab {
    /// What it does.
    pub kind: DabKind,
    /// How it weakens toward its rim.
    pub falloff: Falloff,
    /// Where it is.
    pub centre_mm: (i64, i64),
    /// The radius of its disc; with a mask, half of the mask's longer side.
    pub radius_mm: u32,
    /// How far the centre moves, at most. For a Stamp, the height of its peak above `flatten_to_mm`.
    pub strength_mm: i32,
    /// The level of a Flatten, or the base of a Stamp.
    pub flatten_to_mm: i32,
    /// The channel that a PaintChannel changes.
    pub channel: u8,
    /// What that channel moves toward.
    pub channel_value: u8,
    /// The share of the radius that has full strength, in 65,536ths.
    pub falloff_start_q16: u16,
    /// Which way a Flatten works.
    pub flatten_direction: FlattenDirection,
    /// The layer that a Paint changes.
    pub paint_layer: u8,
    /// The weight that that layer moves toward; at 255 it is alone.
    pub paint_opacity: u8,
    /// The hash of its mask, or 0 for none.
    pub mask_hash: u64,
    /// How far the mask is turned from +X toward +Y, in 65,536ths of a turn.
    pub mask_angle: u16,
    /// Any of [`Self::MIRROR`], [`Self::SQUARE`] and [`Self::BICUBIC`].
    pub mask_flags: u8,
    /// How a Stamp meets the ground.
    pub stamp_blend: StampBlend,
    /// The mask's width over its height, in 256ths.
    pub mask_aspect_q8: u16,
}

impl Default for Dab {
    fn default() -> Self {
        Self {
            kind: DabKind::Raise,
            falloff: Falloff::Smooth,
            centre_mm: (0, 0),
            radius_mm: 10_000,
            strength_mm: 100,
            flatten_to_mm: 0,
            channel: 0,
            channel_value: 0,
            falloff_start_q16: 0,
            flatten_direction: FlattenDirection::Both,
            paint_layer: 0,
            paint_opacity: u8::MAX,
            mask_hash: 0,
            mask_angle: 0,
            mask_flags: 0,
            stamp_blend: StampBlend::Add,
            mask_aspect_q8: Self::SQUARE_ASPECT,
        }
    }
}

impl Dab {
    /// The mask's columns run the other way.
    pub const MIRROR: u8 = 1;
    /// The falloff follows the mask's rectangle, not the ellipse inside it.
    pub const SQUARE: u8 = 2;
    /// The mask is read with a cubic filter, not a linear one.
    pub const BICUBIC: u8 = 4;
    /// The aspect of a mask that is as wide as it is high.
    pub const SQUARE_ASPECT: u16 = 256;

    /// Holds it to every rule of the record. `is_known` says whether the terrain has the mask with a hash.
    pub fn check(&self, is_known: impl FnOnce(u64) -> bool) -> Result<(), Refusal> {
        let (kind, radius_mm) = (self.kind, self.radius_mm);
        if self.mask_flags & !(Self::MIRROR | Self::SQUARE | Self::BICUBIC) != 0 {
            Err(Refusal::StrayFlag(self.mask_flags))
        } else if self.mask_aspect_q8 == 0 {
            Err(Refusal::ZeroAspect)
        } else if !(1..=kind.largest_radius_mm()).contains(&radius_mm) {
            Err(Refusal::Radius { kind, radius_mm })
        } else if let Some(field) = self.field_of_another_kind() {
            Err(Refusal::WrongKind { kind, field })
        } else if self.strength_mm < 0 && matches!(kind, DabKind::Smooth | DabKind::Flatten) {
            Err(Refusal::NegativeStrength(kind))
        } else if self.mask_hash == 0 {
            self.mask_field().map_or(Ok(()), |field| Err(Refusal::NoMask(field)))
        } else if is_known(self.mask_hash) {
            Ok(())
        } else {
            Err(Refusal::UnknownMask(self.mask_hash))
        }
    }

    fn field_of_another_kind(&self) -> Option<&'static str> {
        use DabKind::{Flatten, Paint, PaintChannel, Stamp};
        let (usual, kind) = (Self::default(), self.kind);
        first_set([
            ("flatten_to_mm", self.flatten_to_mm != usual.flatten_to_mm && !matches!(kind, Flatten | Stamp)),
            ("flatten_direction", self.flatten_direction != usual.flatten_direction && kind != Flatten),
            ("stamp_blend", self.stamp_blend != usual.stamp_blend && kind != Stamp),
            ("paint_layer", self.paint_layer != usual.paint_layer && kind != Paint),
            ("paint_opacity", self.paint_opacity != usual.paint_opacity && kind != Paint),
            ("channel", self.channel != usual.channel && kind != PaintChannel),
            ("channel_value", self.channel_value != usual.channel_value && kind != PaintChannel),
        ])
    }

    fn mask_field(&self) -> Option<&'static str> {
        first_set([
            ("mask_angle", self.mask_angle != 0),
            ("mask_flags", self.mask_flags != 0),
            ("mask_aspect_q8", self.mask_aspect_q8 != Self::SQUARE_ASPECT),
        ])
    }

    /// Half of the mask's width and height. The longer is the radius, and the shorter is rounded up.
    pub fn half_sides_mm(&self) -> [u64; 2] {
        let (radius, aspect, square) =
            (u64::from(self.radius_mm), u64::from(self.mask_aspect_q8), u64::from(Self::SQUARE_ASPECT));
        if aspect >= square {
            [radius, (radius * square).div_ceil(aspect)]
        } else {
            [(radius * aspect).div_ceil(square), radius]
        }
    }

    pub(crate) fn has(&self, flag: u8) -> bool {
        self.mask_flags & flag != 0
    }
}

fn first_set<const N: usize>(fields: [(&'static str, bool); N]) -> Option<&'static str> {
    fields.into_iter().find_map(|(name, is_set)| is_set.then_some(name))
}
