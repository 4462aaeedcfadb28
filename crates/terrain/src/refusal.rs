//! Why a dab, a mask or a grid is not accepted.

use thiserror::Error;

use crate::{DabKind, Grid, Mask};

/// The rule that was broken. Fields are named as the map file names them.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum Refusal {
    #[error("unknown mask: the terrain holds none with the mask_hash {0}")]
    UnknownMask(u64),
    #[error("mask_flags is {0}, which has a stray flag; they are 1 (mirror), 2 (square) and 4 (bicubic)")]
    StrayFlag(u8),
    #[error("mask_aspect_q8 is 0; a square mask has the aspect 256")]
    ZeroAspect,
    #[error("radius_mm is {radius_mm}, and the radius of a {kind:?} must be from 1 to {}", kind.largest_radius_mm())]
    Radius { kind: DabKind, radius_mm: u32 },
    #[error("{field} is set on the wrong kind: a {kind:?} does not use it")]
    WrongKind { kind: DabKind, field: &'static str },
    #[error("{0} is set, but there is no mask")]
    NoMask(&'static str),
    #[error("strength_mm is negative, but for a {0:?} it is how far a post may move")]
    NegativeStrength(DabKind),
    #[error("posts is {0:?}, and a terrain has from 2 to {most} posts a side", most = Grid::MOST_POSTS)]
    Posts((u32, u32)),
    #[error("spacing_mm is {0}, and it must be from 1 to {widest}", widest = Grid::WIDEST_SPACING_MM)]
    Spacing(u32),
    #[error("a mask is {0} by {1}, and its sides must be from 1 to {longest}", longest = Mask::LONGEST_SIDE)]
    MaskSize(u32, u32),
    #[error("a mask's values are damaged, or are not as many as its size says")]
    MaskValues,
    #[error("a mask says that its hash is {stated}, but its values have the hash {found}")]
    MaskHash { stated: u64, found: u64 },
    #[error("the terrain is too wide, or its heights are too far apart, for one stamp")]
    TooLargeToStamp,
}

/// A dab that was refused, and with it its whole stroke.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("dab {}: {cause}", index + 1)]
pub struct RefusedDab {
    /// Its place in the stroke, from 0.
    pub index: usize,
    /// The rule that it broke.
    pub cause: Refusal,
}
