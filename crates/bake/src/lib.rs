//! Turns a compiled world and its textures into lightmaps: from scratch with [`bake`], and as it is edited with
//! [`LiveLight`]. Both drive one solver.
//!
//! | Module | Its job |
//! |---|---|
//! | `lights` | lamps, sun and sky from the map's entities |
//! | `trace` | rays against the level |
//! | `sheet` | one surface: where its samples stand, and what it reflects |
//! | `direct` | light straight from the lamps |
//! | `bounce` | every bounce, the sky and emissive textures |
//! | `probes` | light in the air |
//! | `solver` | what is out of date, and bringing it up to date |
//! | `rounds` | the order in which live light does that |

mod aabb;
mod bake;
mod bounce;
mod digest;
mod direct;
mod layers;
mod lightmap;
mod lights;
mod live;
mod places;
mod probes;
mod progress;
mod quality;
mod room;
mod rounds;
mod sampling;
mod sheet;
mod solver;
mod trace;

pub use bake::{Bake, BakeError, MOST_TEXELS, bake, direct_light};
pub use digest::digest;
pub use lightmap::{ChartLight, Lightmap, LitChart, LitChunk, SLOTS, Slot, Texel};
pub use lights::{
    Beam, DEFAULT_INTENSITY, DEFAULT_SKY_COLOR, DEFAULT_SUN_INTENSITY, Modulation, PATTERN_RATE, PATTERNS, SUN_CLASS,
    Source, default_direction, dynamic_light_count, is_light, is_quake_light, keys,
};
pub use live::{Activity, LiveLight};
pub use probes::{AmbientCube, Probe};
pub use quality::Quality;
pub use solver::Eye;
