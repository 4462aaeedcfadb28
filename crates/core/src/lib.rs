//! The map, its edits, and the exact incremental compiler. Nothing here touches a file, a GPU or a clock.

mod compiler;
mod decal;
pub mod dungeon;
mod edit;
mod faces;
mod geometry;
mod grouping;
mod lightmap;
mod map;
mod modelling;
mod observer;
mod terrain;
mod world;

pub use compiler::{BLOCK_SIZE, STAGES, compile, compile_observed};
pub use decal::DecalPiece;
pub use edit::*;
pub use faces::*;
pub use geometry::*;
pub use grouping::*;
pub use hammerite_terrain as sculpting;
pub use lightmap::*;
pub use map::*;
pub use modelling::*;
pub use observer::*;
pub use terrain::*;
pub use world::*;
