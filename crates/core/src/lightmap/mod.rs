//! The lightmap packer: a grid of texels for each surface, and a place for each grid in the atlas.

mod atlas;
mod chart;

pub use atlas::{Atlas, AtlasPlace, PAGE_SIZE};
pub use chart::{Chart, FINEST_LIGHTMAP_SCALE, LONGEST_CHART};
