//! Draws a compiled world with wgpu.
//!
//! [`Renderer::show`] brings the GPU up to date with a [`Scene`], uploading only what changed. [`Renderer::draw`]
//! then draws any number of [`View`]s of it, each into its own [`Target`], with [`Overlay`]s on top.

mod arena;
mod batches;
mod camera;
mod culling;
mod detail;
mod gpu;
mod ground;
mod light;
mod mesh;
mod overlay;
mod pipelines;
mod props;
mod renderer;
mod stage;
mod sun;
mod target;
mod textures;
mod view;

pub use camera::{Camera, Projection};
pub use gpu::{RenderError, device_descriptor};
pub use overlay::{Overlay, Shape};
pub use renderer::Renderer;
pub use stage::{Scene, Tally};
pub use target::Target;
pub use view::{Grid, View, ViewMode};
