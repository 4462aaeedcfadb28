//! Height fields, and the brush that sculpts and paints them.
//!
//! A [`Sculpture`] is a list of [`Dab`]s and the [`Field`] that they make. There is not one float here, so the same
//! dabs give the same tiles on any machine, thread count and build profile.

mod brush;
mod dab;
mod field;
mod fixed;
mod footprint;
mod mask;
mod noise;
mod refusal;
mod replay;
mod sculpture;
mod shapes;
mod stamps;
mod tile;

pub use dab::{Dab, DabKind, Falloff, FlattenDirection, StampBlend};
pub use field::{Field, Grid, Posts};
pub use mask::{Mask, MaskRecord};
pub use noise::Noise;
pub use refusal::{Refusal, RefusedDab};
pub use sculpture::Sculpture;
pub use shapes::MaskShape;
pub use stamps::HeightMap;
pub use tile::TILE_CELLS;
