//! The texture library and the material synthesizer.
//!
//! A [`Library`] finds a [`Texture`] by name on its [`Shelf`]s, and last among the built-in ones. It reads no files:
//! a shelf holds functions that hand it decoded [`Picture`]s. The synthesizer ([`paint`]) makes a texture's normal
//! and specular [`Maps`] from its colour and a few [`Params`].

mod builtin;
mod hotspot;
mod library;
mod maps;
mod mips;
mod model;
mod names;
mod params;
mod picture;
mod placeholder;
mod shelf;
pub mod srgb;
mod synthesizer;
mod texture;

pub use hotspot::{Hotspot, HotspotFit, best_hotspot};
pub use library::{Library, Listing};
pub use maps::{FLAT_NORMAL, Maps};
pub use mips::{Halving, mask_levels, mip_chain};
pub use model::{Model, ModelPart, Prop, Props};
pub use names::{is_masked, is_sky, name_key};
pub use params::{Inclusion, Metal, PRESETS, Params};
pub use picture::{Picture, Rgba};
pub use shelf::{Shelf, Source};
pub use synthesizer::{paint, specular_texel};
pub use texture::Texture;
